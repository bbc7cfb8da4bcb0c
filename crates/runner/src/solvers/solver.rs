//! What the rest of the runner knows of a solver.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::Case;

use super::club::Submission;
use crate::worker::Attempt;

pub trait Solver: Sync {
    /// A new instance, which shares no state with any earlier one.
    fn start(&self, limits: Limits) -> io::Result<Box<dyn Instance + '_>>;

    /// What is judged, if the solver is in a script.
    fn judged(&self) -> Option<&Judged> {
        None
    }
}

pub trait Instance: Send {
    /// Runs the solver on `input`, which is one line of JSON. A crash or a timeout is an attempt
    /// like any other, after which the instance must go on. An error means that it cannot be run.
    fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt>;
}

/// The limits that were asked for.
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Option<Duration>,
    pub megabytes: Option<u64>,
}

impl Limits {
    pub fn megabytes(self) -> u64 {
        self.megabytes.unwrap_or(1024)
    }

    pub fn timeout_of(self, case: &Case) -> Duration {
        self.timeout.unwrap_or(case.timeout)
    }
}

/// What is called in a script, and how, in the words of a report.
pub struct Judged {
    pub script: String,
    /// None for the whole script.
    pub function: Option<String>,
    /// As in `f($str, @words)`.
    pub call: String,
    /// Where the answer is taken from.
    pub answer: String,
}

/// A solver as it takes part in a run.
pub struct Participant {
    pub name: String,
    pub origin: Origin,
    pub solver: Box<dyn Solver>,
}

pub enum Origin {
    /// The puzzle's own solver of this index.
    Puzzle(usize),
    /// A `--call` or a `--cmd`.
    User,
    /// The script that `--reference` names.
    Reference,
    Club(Submission),
}

impl Participant {
    /// Its index, if it is one of the puzzle's own solvers.
    pub fn own_index(&self) -> Option<usize> {
        match self.origin {
            Origin::Puzzle(index) => Some(index),
            _ => None,
        }
    }

    pub fn is_own(&self) -> bool {
        self.own_index().is_some()
    }

    pub fn is_users(&self) -> bool {
        matches!(self.origin, Origin::User)
    }

    /// Its file, if it is one of the club's scripts.
    pub fn submission(&self) -> Option<&Submission> {
        match &self.origin {
            Origin::Club(submission) => Some(submission),
            _ => None,
        }
    }

    pub fn is_whole_script(&self) -> bool {
        let judged = self.solver.judged();
        judged.is_some_and(|judged| judged.function.is_none())
    }

    pub fn is_of_club(&self) -> bool {
        self.submission().is_some()
    }
}
