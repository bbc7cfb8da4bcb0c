//! The cases of the chosen puzzles.

mod filter;
mod source;
mod suite;

pub use filter::Filter;
pub use source::Source;
pub use suite::{Selection, Suite};
