//! Runs solvers on cases within their limits, and judges what comes of it.

pub mod bench;
mod examiner;
mod jobs;
mod program;
mod reading;

pub use examiner::{Examiner, Limits, Solver};
pub use jobs::{Checked, Job, gaps, jobs, run_jobs};
pub use program::Program;
