//! Drawing inputs from a model, and shrinking one that fails.

mod corpus;
mod draw;
mod generator;
mod growth;
mod mutate;
mod random;
mod shrink;
mod simplify;

pub use generator::{Generator, Reach};
pub use shrink::{Effort, Shrunk, shrink};
