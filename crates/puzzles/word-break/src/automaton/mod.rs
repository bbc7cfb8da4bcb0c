//! An Aho-Corasick automaton with length masks.
//!
//! **Idea.** Call a position *reachable* if the text before it can be cut into
//! words. After each byte, the automaton knows the lengths of all the words that
//! end there, as a bit mask. Keep the last 32 positions in another mask, with a
//! bit for each reachable one, and a single AND says whether some word ending
//! here starts at a reachable position, however many words there are.
//! Written plainly, for words of up to 32 bytes, that is all there is to it:
//!
//! ```text
//! window = LATEST                        // the empty prefix is reachable
//! for byte in text:
//!     state = step(state, byte)
//!     reached = window & lengths[state] != 0
//!     window = window >> 1 | (LATEST if reached)
//! return window & LATEST != 0
//! ```
//!
//! **Why it is right.** This is the recurrence of [`dp`](crate::dp), with the
//! automaton in place of the hash set and the AND in place of the loop.
//!
//! **Cost.** Building sorts the words, then takes linear time and about 20 bytes
//! for each distinct prefix. Matching takes at most two probes and one AND for
//! each byte, and a bit of memory. Where words of over 32 bytes end, it takes up
//! to one more AND for each 32 bytes of the longest.
//!
//! In the source, read `lengths` and `reach` for the masks, `machine` and `build`
//! for the automaton, `lanes` for what makes long texts fast, and `trie` for
//! what makes short ones fast.

mod bits;
mod build;
mod lanes;
mod lengths;
mod machine;
mod reach;
mod splits;
mod trie;

use build::Skeleton;
use machine::{Machine, ROOT};
use reach::Reach;
pub use splits::{Split, Splits};
use trie::Trie;

use crate::limit::{TooLarge, usable};

/// Few enough that states fit in 32 bits, and indices of long words in 24.
const MOST_MEGABYTES: usize = 64;

/// A list of words, built once to answer many strings.
#[derive(Clone, Debug)]
pub struct Dictionary {
    all_words: Machine,
    /// The same without the compound words, if that is much smaller.
    simple_words: Option<Machine>,
    /// The smaller of the two, for short texts. A list of over 8 million prefixes does without.
    trie: Option<Trie>,
}

impl Dictionary {
    /// Takes up to 64 MB of words.
    pub fn new(list: &[impl AsRef<str>]) -> Result<Self, TooLarge> {
        let mut words = Vec::with_capacity(list.len());
        words.extend(usable(list, "automaton", MOST_MEGABYTES)?.map(str::as_bytes));
        words.sort_unstable();
        words.dedup();
        let skeleton = Skeleton::new(&words);
        let (mut trie, all_words) = (skeleton.trie(), skeleton.into_machine());

        // A word that can be cut into others changes no answer. A large list has
        // so many short words that nearly all the rest are such compounds, and
        // what is left without them fits in the cache.
        let half = words.len() / 2;
        let simple = words
            .into_iter()
            .filter(|word| !is_compound(&all_words, word));
        let simple: Vec<_> = simple.take(half + 1).collect();
        let mut simple_words = None;
        if simple.len() <= half {
            let skeleton = Skeleton::new(&simple);
            trie = skeleton.trie();
            simple_words = Some(skeleton.into_machine());
        }
        Ok(Self {
            all_words,
            simple_words,
            trie,
        })
    }

    /// Whether `text` can be cut into one or more of the words.
    pub fn can_split(&self, text: &str) -> bool {
        let text = text.as_bytes();
        match &self.trie {
            Some(trie) if text.len() <= trie::LONGEST_TEXT => trie.can_split(text),
            _ => self.walk(text),
        }
    }

    /// The same answer, from the automaton.
    fn walk(&self, text: &[u8]) -> bool {
        let machine = self.simple_words.as_ref().unwrap_or(&self.all_words);
        let mut reach = Reach::new(machine, text.len());
        if lanes::are_faster(machine, text) {
            lanes::walk(machine, text, &mut reach);
        } else {
            reach.walk(text, |_| ());
        }
        !text.is_empty() && reach.contains(text.len())
    }

    /// The ways to cut `text` into words, each found only when it is asked for.
    ///
    /// ```
    /// let dictionary = word_break::Dictionary::new(&["a", "an", "nice", "ice"])?;
    /// let splits = dictionary.splits("anice");
    /// let splits: Vec<Vec<&str>> = splits.map(|split| split.words().collect()).collect();
    /// assert_eq!(splits, [["a", "nice"], ["an", "ice"]]);
    /// # Ok::<(), word_break::TooLarge>(())
    /// ```
    pub fn splits<'a>(&'a self, text: &'a str) -> Splits<'a> {
        Splits::new(&self.all_words, text)
    }
}

/// Whether `word` can be cut into shorter words of `machine`. To keep to linear time it may miss a
/// way, which only keeps a needless word.
fn is_compound(machine: &Machine, word: &[u8]) -> bool {
    let mut reach = Reach::new(machine, word.len());
    reach.most_masks = 2;
    let mut last = ROOT;
    reach.walk(word, |state| last = state);
    // The longest word that ends here is `word` itself.
    reach
        .starts(machine.ending(last), word.len())
        .nth(1)
        .is_some()
}
