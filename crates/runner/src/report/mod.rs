//! Results, for people and for programs.

pub mod bench;
pub mod club;
mod finding;
pub mod human;
pub mod json;
pub mod junit;
mod rerun;
mod results;
pub mod review;
pub mod stress;
pub mod style;

pub use rerun::Rerun;
pub use results::Report;
