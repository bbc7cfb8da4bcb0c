//! The three verdicts on a solver, or on a whole run.

use std::process::ExitCode;

use puzzle_fixture::judge::Verdict;
use serde::{Serialize, Serializer};

/// Several verdicts together give the greatest of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Right,
    CannotTell,
    Wrong,
}

impl Status {
    pub fn of_all(statuses: impl IntoIterator<Item = Self>) -> Self {
        statuses.into_iter().max().unwrap_or(Self::Right)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::CannotTell => "cannot tell",
            Self::Wrong => "wrong",
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass | Verdict::Skipped => Self::Right,
            Verdict::Unclear => Self::CannotTell,
            _ => Self::Wrong,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Right => 0,
            Status::Wrong => 1,
            Status::CannotTell => 2,
        })
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
