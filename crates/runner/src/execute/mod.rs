//! Runs solvers on cases within their limits, and judges what comes of it.

pub mod bench;
mod club;
mod coverage;
mod discover;
mod examiner;
mod jobs;
mod outside;
mod placeholder;
mod program;
mod reading;
mod script;
mod vote;

pub use club::needs;
pub use coverage::cover;
pub use examiner::{Examiner, Limits, STALE_STATE, Solver};
pub use jobs::{Checked, Job, by_case, in_parallel, jobs, run_jobs};
pub use outside::{Outsider, Roster, Uncheckable};
pub use program::{finish, spawn};
pub use script::Call;
pub use vote::{Electorate, doubt};
