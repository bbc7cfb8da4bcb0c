//! What all of a puzzle's examples have in common, which its statement is likely to require.
//!
//! Most puzzles have no `check`, so these stand in for one. Size and magnitude are never a rule.

mod calendar;
mod path;
mod property;
mod rule;

pub use rule::{Rule, broken, conform, infer};
