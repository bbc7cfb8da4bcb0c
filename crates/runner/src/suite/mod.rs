//! Which puzzles there are, and the cases of those that a command names.

mod cargo;
mod cases;
mod catalog;
pub mod checkout;
mod club_examples;
mod filter;
mod names;
mod puzzle;
mod selection;
mod source;

pub use cargo::update_lock;
pub use cases::{EXAMPLES, Suite};
pub use catalog::Catalog;
pub use filter::Filter;
pub use names::week_and_task;
pub use puzzle::{Puzzle, Unbuilt};
pub use selection::Selection;
pub use source::Source;
