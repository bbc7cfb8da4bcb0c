//! `runner bench`: times solvers side by side, on their fixtures or on drawn inputs.

mod cases;
mod growth;
mod outcome;

pub use cases::{Group, Timing};
pub use growth::Curves;
pub use outcome::{Outcome, lineup};
