//! Runs solvers on cases within their limits, and judges what comes of it.

pub mod bench;
mod coverage;
mod discover;
mod examiner;
mod jobs;
mod outside;
mod placeholder;
mod program;
mod reading;
mod script;

pub use coverage::cover;
pub use examiner::{Examiner, Limits, STALE_STATE, Solver};
pub use jobs::{Checked, Job, jobs, run_jobs};
pub use outside::{Outsider, program, script};
pub use program::{finish, spawn};
pub use script::Call;
