//! Makes attempts and judges them, one at a time and within the limits.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, judge};

use super::program::Program;
use crate::catalog::Puzzle;
use crate::worker::{Attempt, Worker};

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

#[derive(Clone, Copy)]
pub enum Solver<'a> {
    /// The puzzle's solver of this index.
    Own(usize),
    Program(&'a Program),
}

impl Solver<'_> {
    /// Its index, if it is the puzzle's own.
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Own(index) => Some(index),
            Self::Program(_) => None,
        }
    }

    pub fn name(self, puzzle: &Puzzle) -> &str {
        match self {
            Self::Own(index) => &puzzle.solvers[index],
            Self::Program(_) => "cmd",
        }
    }
}

/// Examines the solvers of one puzzle.
pub struct Examiner<'a> {
    pub puzzle: &'a Puzzle,
    limits: Limits,
    worker: Worker,
}

impl<'a> Examiner<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: Limits) -> Self {
        Self {
            puzzle,
            limits,
            worker: puzzle.worker(limits.megabytes()),
        }
    }

    pub fn attempt(&mut self, solver: Solver, case: &Case) -> io::Result<Attempt> {
        let (timeout, megabytes) = (self.limits.timeout_of(case), self.limits.megabytes());
        match solver {
            Solver::Own(index) => self.worker.solve(index, &case.input, timeout),
            Solver::Program(program) => program.run(self.puzzle, case, timeout, megabytes),
        }
    }

    pub fn judge(&mut self, case: &Case, attempt: &Attempt) -> io::Result<Judgement> {
        let (timeout, mut failure) = (self.limits.timeout_of(case), Ok(()));
        let own_judge = |expected: &Value, actual: &Value| {
            let ruling = (self.puzzle.has_judge)
                .then(|| self.worker.judge(&case.input, expected, actual, timeout))?;
            ruling.map_err(|error| failure = Err(error)).ok()?
        };
        let judgement = judge(&case.expectation, case.leeway, &attempt.response, own_judge);
        failure.map(|()| judgement)
    }
}
