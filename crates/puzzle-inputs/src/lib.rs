//! Which inputs a puzzle allows, and how to draw and shrink them.
//!
//! A [`Model`] has two tiers of rules. *Stated* rules come from the puzzle's schema, and no input
//! ever breaks them. *Inferred* rules are what the examples have in common; a search may step
//! outside them. A [`Generator`] draws the inputs of one search, and [`shrink`] makes a failing one
//! small. Nothing here knows a particular puzzle, or runs a solver.
//!
//! This crate is internal, and can change in any release. The meaning of a schema cannot.

mod model;
mod search;
mod size;
mod values;

pub use model::{Model, Rules};
pub use search::{Effort, Generator, Reach, Shrunk, shrink};
pub use size::Size;
