//! Lists the ways to cut a text, lazily.
//!
//! The search runs back from the end of the text and steps only onto reachable
//! positions. Each of those leads on to the start, so it never meets a dead end,
//! and every split comes promptly however many there are.

use super::bits::Bits;
use super::machine::{Machine, State};
use super::reach::Reach;

/// The ways to cut a text, from [`Dictionary::splits`](super::Dictionary::splits).
/// Those with the longest last word come first.
#[derive(Clone, Debug)]
pub struct Splits<'a> {
    machine: &'a Machine,
    text: &'a str,
    /// The state after each byte.
    states: Vec<State>,
    reach: Reach<'a>,
    /// The cuts of the next split, with both ends of the text, or none.
    cuts: Bits,
}

/// One way to cut a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split<'a> {
    text: &'a str,
    cuts: Bits,
}

impl<'a> Split<'a> {
    /// The words, in order.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let end = self.cuts.next_after(start)?;
            Some(&self.text[std::mem::replace(&mut start, end)..end])
        })
    }
}

impl<'a> Splits<'a> {
    pub(super) fn new(machine: &'a Machine, text: &'a str) -> Self {
        let mut states = Vec::with_capacity(text.len());
        let mut reach = Reach::new(machine, text.len());
        reach.walk(text.as_bytes(), |state| states.push(state));
        let mut splits = Self {
            machine,
            text,
            states,
            reach,
            cuts: Bits::default(),
        };
        if !text.is_empty() && splits.reach.contains(text.len()) {
            splits.cut_from(text.len());
        }
        splits
    }

    /// The longest start of the text that is made of whole words. If the text
    /// has no split, this is where it gets stuck.
    pub fn longest_prefix(&self) -> &'a str {
        let end = (0..=self.states.len()).rfind(|&end| self.reach.contains(end));
        &self.text[..end.unwrap_or(0)]
    }

    /// The reachable starts of the words that end at `end`, earliest first.
    fn starts(&self, end: usize) -> impl Iterator<Item = usize> {
        let ending = self.machine.ending(self.states[end - 1]);
        self.reach.starts(ending, end)
    }

    /// Cuts at the reachable position `cut`, and then takes the longest words back to 0.
    fn cut_from(&mut self, mut cut: usize) {
        self.cuts.set(cut);
        while cut > 0 {
            cut = self
                .starts(cut)
                .next()
                .expect("a word leads to each reachable position");
            self.cuts.set(cut);
        }
    }

    /// Shortens the first word that can be shortened, and cuts afresh before it.
    fn advance(&mut self) {
        let mut start = 0;
        while let Some(end) = self.cuts.next_after(start) {
            self.cuts.clear(start);
            let later = self.starts(end).find(|&other| other > start);
            if let Some(later) = later {
                return self.cut_from(later);
            }
            start = end;
        }
        self.cuts = Bits::default();
    }
}

impl<'a> Iterator for Splits<'a> {
    type Item = Split<'a>;

    fn next(&mut self) -> Option<Split<'a>> {
        let text = self.text;
        let cuts = self.cuts.clone();
        self.advance();
        (!cuts.0.is_empty()).then_some(Split { text, cuts })
    }
}
