//! The puzzle contract, the fixture format, the judge and the input reader.
//!
//! A puzzle's crate needs [`Puzzle`] and [`test_fixtures!`], and its binary may use [`main`] or
//! [`input`]. The hidden modules serve this workspace's own programs, and can change in any
//! release.

#[doc(hidden)]
pub mod compare;
mod fields;
#[doc(hidden)]
pub mod fixture;
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod judge;
mod puzzle;
mod script;
mod testing;

pub use puzzle::{Builder, Puzzle};
pub use puzzle_io::input;
pub use script::main;
#[doc(hidden)]
pub use testing::check_fixtures;
