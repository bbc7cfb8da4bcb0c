//! A Perl, Python or Raku script, unchanged, as a solver.
//!
//! [`discover`] works in two steps. `observe` runs the script in a few ways and gathers facts, and
//! `decide` is a pure function from those to what will be judged, or to why nothing can be.
//!
//! The right answers stay outside this crate. A [`Task`] has the examples' inputs and the type of
//! the answers, which is all that `source` and `output` get to find where a script puts its answer.
//! Only then does the caller's [`Check`] mark what was found, which can settle how the input is
//! passed, or raise a doubt.
//!
//! This crate is internal, and can change in any release.

// Elsewhere it is empty, and leaves puzzle-io to give the one error.
#![cfg(unix)]

mod agreement;
mod attempt;
mod call;
mod decide;
mod driver;
mod installation;
mod language;
mod layout;
mod observe;
mod output;
mod process;
mod program_layout;
mod running;
mod script;
mod source;
mod task;
mod traced;
mod trial;

pub use attempt::{Attempt, Exchange, MAX_ANSWER_BYTES};
pub use call::{Call, Instance};
pub use language::{LANGUAGES, Language};
pub use observe::{Found, Refusal, discover};
pub use output::OutputParser;
pub use process::{finish, spawn};
pub use script::Script;
pub use task::{Check, Example, Task};
