//! Results, for people and for programs.

pub mod bench;
pub mod club;
mod finding;
mod human;
mod json;
mod junit;
mod rerun;
mod results;
pub mod stress;
pub mod style;

use std::io::{self, Write};

pub use human::{failures, unchecked};
pub use rerun::Rerun;
pub use results::Report;

/// A form of the report of a check.
pub type Format = fn(&Report, &mut dyn Write) -> io::Result<()>;

/// Each value of `--format`, the default first.
pub const FORMATS: &[(&str, Format)] = &[
    ("human", human::write),
    ("json", json::write),
    ("junit", junit::write),
];
