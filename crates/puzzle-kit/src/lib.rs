//! What a puzzle's author meets.
//!
//! A puzzle's library builds a [`Puzzle`] and tests it with [`test_fixtures!`]. Its binary calls
//! [`main`], which also lets the runner use it. [`input`] reads people's files.

mod builder;
mod code;
mod puzzle;
mod script;
mod testing;
mod worker;

pub use builder::Builder;
pub use puzzle::Puzzle;
pub use puzzle_io::input;
pub use script::main;
#[doc(hidden)]
pub use testing::check_fixtures;
