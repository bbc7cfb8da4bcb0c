//! The methods that `automaton` is measured against, each in its best forms.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;

/// A dynamic programme that looks words up from reachable positions only, and
/// only at lengths that words have and ends that are not yet reached.
pub struct HashDp<'a, Hasher> {
    words: HashSet<&'a [u8], Hasher>,
    lengths: Vec<usize>,
}

impl<'a, Hasher: BuildHasher + Default> HashDp<'a, Hasher> {
    pub fn new(words: &[&'a str]) -> Self {
        let lengths: BTreeSet<_> = words.iter().map(|word| word.len()).collect();
        Self {
            words: words.iter().map(|word| word.as_bytes()).collect(),
            lengths: lengths.into_iter().collect(),
        }
    }

    pub fn can_split(&self, text: &str) -> bool {
        reaches_end(text, |text, reached| {
            for start in 0..text.len() {
                if reached[start] {
                    let ends = self.lengths.iter().map(|length| start + length);
                    for end in ends.take_while(|&end| end <= text.len()) {
                        reached[end] = reached[end] || self.words.contains(&text[start..end]);
                    }
                }
            }
        })
    }
}

/// The daachorse crate's matches, fed to a dynamic programme.
pub struct Daachorse(daachorse::DoubleArrayAhoCorasick<daachorse::Empty>);

impl Daachorse {
    pub fn new(words: &[&str]) -> Self {
        Self(daachorse::DoubleArrayAhoCorasick::new(words).expect("the words are distinct"))
    }

    /// Takes every match, with no branch on it.
    pub fn by_all_matches(&self, text: &str) -> bool {
        reaches_end(text, |text, reached| {
            for found in self.0.find_overlapping_iter(text) {
                reached[found.end()] |= reached[found.start()];
            }
        })
    }

    /// Stops, at each byte, at the first match that fits.
    pub fn by_first_fit(&self, text: &str) -> bool {
        reaches_end(text, |text, reached| {
            let mut stepper = self.0.find_overlapping_stepper();
            for (end, &byte) in (1..).zip(text) {
                stepper.consume(byte);
                reached[end] = stepper.matches().any(|found| reached[found.start()]);
            }
        })
    }
}

fn reaches_end(text: &str, mark: impl Fn(&[u8], &mut [bool])) -> bool {
    let mut reached = vec![false; text.len() + 1];
    reached[0] = true;
    mark(text.as_bytes(), &mut reached);
    reached[text.len()]
}
