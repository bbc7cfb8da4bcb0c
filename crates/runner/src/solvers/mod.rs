//! Whatever can answer an input, behind one trait: a puzzle's own solver, a program or a script.

mod club;
mod judge;
mod lineup;
mod own;
mod placeholder;
mod program;
mod script;
mod session;
mod solver;

pub use club::Submission;
pub use lineup::{Lineup, Sources, needs};
pub use session::Session;
pub use solver::{Judged, Limits, Origin, Participant};
