//! One regular expression.
//!
//! **Idea.** Match the text against `^(?:word|word|…)+$`.
//!
//! **Why it is right.** The pattern is the puzzle's statement, given that the
//! words are escaped and that the empty string is ruled out: an empty word, or an
//! empty list, would let it through.
//!
//! **Cost.** Linear in the text, since the `regex` crate never backtracks without
//! bound. It builds its automaton while matching, which is quick for a few words
//! and slow for many.

use regex::{Regex, RegexBuilder};

use crate::limit::{TooLarge, usable};

const MOST_MEGABYTES: usize = 4;

/// Room for the automaton. With the default, matching slows past 1,000 words.
const CACHE_BYTES: usize = 128 << 20;

/// A compiled list of words.
#[derive(Clone, Debug)]
pub struct Dictionary(Regex);

impl Dictionary {
    /// Takes up to 4 MB of words.
    pub fn new(words: &[impl AsRef<str>]) -> Result<Self, TooLarge> {
        let words = usable(words, "regex", MOST_MEGABYTES)?;
        let escaped: Vec<_> = words.map(regex::escape).collect();
        let pattern = format!("^(?:{})+$", escaped.join("|"));
        RegexBuilder::new(&pattern)
            .size_limit(usize::MAX)
            .dfa_size_limit(CACHE_BYTES)
            .build()
            .map(Self)
            .map_err(|_| TooLarge::Memory)
    }

    /// Whether `text` can be cut into one or more of the words.
    pub fn can_split(&self, text: &str) -> bool {
        !text.is_empty() && self.0.is_match(text)
    }
}
