//! Which puzzles there are: those linked into the runner, and the folders of a checkout.

mod cargo;
pub mod checkout;
mod index;
mod names;
mod puzzle;

pub use cargo::update_lock;
pub use index::Catalog;
pub use names::{select, week_and_task};
pub use puzzle::{Puzzle, Unbuilt};
