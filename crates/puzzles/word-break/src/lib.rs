//! Word Break: can a string be cut into one or more words from a list?
//!
//! Words may repeat or go unused. The empty string cannot be cut, empty words
//! are ignored, matching is exact, and no character is special. This is task 1
//! of The Weekly Challenge 295.
//!
//! Each solver has a `Dictionary`, which is built once and answers many strings.
//! [`Dictionary`] is the fastest, and can also list the ways to cut.
//!
//! ```
//! let dictionary = word_break::Dictionary::new(&["raku", "perl"])?;
//! assert!(dictionary.can_split("perlrakuperl"));
//! assert!(!dictionary.can_split("perlrak"));
//! # Ok::<(), word_break::TooLarge>(())
//! ```

pub mod automaton;
mod case;
pub mod dp;
pub mod regex;

pub use automaton::Dictionary;
pub use case::fold_case;
use puzzle_kit::Puzzle;

/// Why a solver cannot take a word list or a text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// The words are longer in all than the solver's limit.
    #[error("the {solver} solver takes at most {megabytes} MB of words")]
    Words {
        /// The solver's name.
        solver: &'static str,
        /// Its limit.
        megabytes: usize,
    },
    /// The system would not give the memory needed.
    #[error("the input is too large for the memory available")]
    Memory,
}

impl From<std::collections::TryReserveError> for TooLarge {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::Memory
    }
}

/// The words that count, which are those that are not empty, if they are within
/// the limit of `solver`.
fn usable<'a>(
    words: &'a [impl AsRef<str>],
    solver: &'static str,
    megabytes: usize,
) -> Result<impl Iterator<Item = &'a str> + Clone, TooLarge> {
    let words = words.iter().map(AsRef::as_ref);
    if words.clone().map(str::len).sum::<usize>() > megabytes << 20 {
        return Err(TooLarge::Words { solver, megabytes });
    }
    Ok(words.filter(|word| !word.is_empty()))
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    str: String,
    words: Vec<String>,
}

/// The puzzle, for the runner.
pub fn puzzle() -> Puzzle {
    Puzzle::builder::<Input, bool>("word-break")
        .partial_solver("automaton", |input| {
            Dictionary::new(&input.words).map(|words| words.can_split(&input.str))
        })
        .partial_solver("regex", |input| {
            regex::Dictionary::new(&input.words).map(|words| words.can_split(&input.str))
        })
        .partial_solver("dp", |input| {
            dp::Dictionary::new(&input.words).map(|words| words.can_split(&input.str))
        })
        .reference("dp")
        .build()
}
