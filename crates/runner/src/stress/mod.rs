//! `runner stress`: finds an input on which the solvers disagree, shrinks it, and says who is wrong.
//!
//! `search` puts inputs to a `panel` of solvers. `vote` rules on what they make of one input.
//! `triage` turns a suspicion into a finding, and `outcome` is what the reports get.

mod entrant;
mod given;
mod outcome;
mod panel;
mod save;
mod search;
mod size_limit;
mod triage;
mod trial;
mod vote;

pub use entrant::Entrant;
pub use outcome::{AnswerGroup, Finding, Outcome, Reference, Tally, Tested};
pub use panel::Panel;
pub use save::save;
pub use search::{Inputs, Plan, lineup, require_examples, run};
pub use vote::{Question, Ruling};
