//! `runner check`: every chosen solver meets every chosen case.

mod doubt;
mod examine;
mod outcome;
mod run;

pub use doubt::doubts;
pub use examine::{Checked, Examination, not_repeated};
pub use outcome::{Outcome, Totals, Unchecked, by_case};
pub use run::{lineup, run};
