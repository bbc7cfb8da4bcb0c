//! Runs code in another process, where it can fail in any way without harm.

mod client;
mod server;

pub use client::Worker;
pub use script_solver::{Attempt, Exchange, MAX_ANSWER_BYTES, finish, spawn};
