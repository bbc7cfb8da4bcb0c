//! `runner bench`: times solvers side by side, on their fixtures or on drawn inputs.

mod cases;
mod growth;
mod outcome;

pub use cases::{Group, Timing};
pub use growth::{Curve, Curves, Effort, curves};
pub use outcome::{Outcome, lineup};
