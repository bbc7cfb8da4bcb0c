//! Runs code in another process, where it can fail in any way without harm.

mod attempt;
mod client;
mod process;
mod server;

pub use attempt::{Attempt, Exchange, MAX_ANSWER_BYTES};
pub use client::Worker;
pub use process::{finish, spawn};
