//! From what a script printed to a value. Nothing here can reach an expected answer.

mod frame;
mod label;
mod mention;
mod parser;
mod place;

pub(crate) use label::labelled;
pub(crate) use mention::{mention_at, mentions};
pub use parser::OutputParser;
pub(crate) use place::{Output, Place};
