//! Dynamic programming over a hash set: the plain solver that the others are checked against.
//!
//! **Idea.** A prefix of the text can be cut if it is empty, or if it ends in a
//! word and the prefix before that word can be cut.
//!
//! **Why it is right.** Every way to cut has a last word, and each length that a
//! word has is tried for it.
//!
//! **Cost.** At worst one look-up for each byte of text and each length of word,
//! and a byte of memory for each byte of text.

use std::collections::{BTreeSet, HashSet};

use crate::limit::{TooLarge, usable};

const MOST_MEGABYTES: usize = 64;

/// A set of words.
#[derive(Clone, Debug)]
pub struct Dictionary<'a> {
    words: HashSet<&'a [u8]>,
    /// The lengths that the words have, shortest first.
    lengths: Vec<usize>,
}

impl<'a> Dictionary<'a> {
    /// Takes up to 64 MB of words.
    pub fn new(list: &'a [impl AsRef<str>]) -> Result<Self, TooLarge> {
        let mut words = HashSet::with_capacity(list.len());
        words.extend(usable(list, "dp", MOST_MEGABYTES)?.map(str::as_bytes));
        let lengths: BTreeSet<_> = words.iter().map(|word| word.len()).collect();
        let lengths = lengths.into_iter().collect();
        Ok(Self { words, lengths })
    }

    /// Whether `text` can be cut into one or more of the words.
    pub fn can_split(&self, text: &str) -> bool {
        let text = text.as_bytes();
        let mut can_cut = vec![false; text.len() + 1];
        can_cut[0] = true;
        for end in 1..=text.len() {
            can_cut[end] = self
                .lengths
                .iter()
                .map_while(|&length| end.checked_sub(length))
                .any(|start| can_cut[start] && self.words.contains(&text[start..end]));
        }
        !text.is_empty() && can_cut[text.len()]
    }
}
