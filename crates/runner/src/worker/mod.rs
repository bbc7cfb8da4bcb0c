//! Runs code in another process, where it can fail in any way without harm.

mod attempt;
mod client;
mod server;

pub use attempt::{Attempt, MAX_ANSWER_BYTES};
pub use client::Worker;
pub use server::Exchange;
