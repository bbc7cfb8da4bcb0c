//! Word Break: can a string be cut into one or more words from a list?
//!
//! Words may repeat or go unused. The empty string cannot be cut, empty words
//! are ignored, matching is exact, and no character is special. This is task 1
//! of The Weekly Challenge 295.
//!
//! [`regex`] follows the statement. [`dp`] has the insight: whether a prefix can be cut
//! depends only on its last word and a shorter prefix. [`automaton`] is the same made fast.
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
mod limit;
pub mod regex;

pub use automaton::Dictionary;
pub use case::fold_case;
pub use limit::TooLarge;
use puzzle_kit::Puzzle;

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
