//! Makes attempts and judges them, one at a time and within the limits.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Verdict, judge};

use super::program::Program;
use super::script::{Call, Script};
use crate::catalog::Puzzle;
use crate::worker::{Attempt, Server, Worker};

/// What is said of a script that fails a case only after other calls.
pub const STALE_STATE: &str =
    "it is right in a fresh process, so it depends on state left by an earlier call, or on chance";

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

/// A solver that is no part of its puzzle.
pub enum Outsider {
    Program(Program),
    Script(Script, Call),
}

#[derive(Clone, Copy)]
pub enum Solver<'a> {
    /// The puzzle's solver of this index.
    Own(usize),
    Outside(&'a Outsider),
}

impl Solver<'_> {
    /// Its index, if it is the puzzle's own.
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Own(index) => Some(index),
            Self::Outside(_) => None,
        }
    }

    pub fn is_outside(self) -> bool {
        matches!(self, Self::Outside(_))
    }

    pub fn name(self, puzzle: &Puzzle) -> &str {
        match self {
            Self::Own(index) => &puzzle.solvers[index],
            Self::Outside(Outsider::Program(_)) => "cmd",
            Self::Outside(Outsider::Script(..)) => "call",
        }
    }
}

/// Examines the solvers of one puzzle.
pub struct Examiner<'a> {
    pub puzzle: &'a Puzzle,
    limits: Limits,
    worker: Worker,
    /// The process of the puzzle's script, if it has one.
    driver: Option<Server>,
    /// Another, which only forks. That gives a fresh process without loading the script again.
    pristine: Option<Server>,
}

impl<'a> Examiner<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: Limits) -> Self {
        Self {
            puzzle,
            limits,
            worker: puzzle.worker(limits.megabytes()),
            driver: None,
            pristine: None,
        }
    }

    /// Makes an attempt and judges it. A script's failure is confirmed in a fresh process.
    pub fn examine(&mut self, solver: Solver, case: &Case) -> io::Result<(Attempt, Judgement)> {
        let is_running = |driver: &Option<Server>| driver.as_ref().is_some_and(Server::is_running);
        let was_used = solver.is_outside() && is_running(&self.driver);
        let attempt = self.attempt(solver, case, false)?;
        let judgement = self.judge(case, &attempt)?;
        if !(was_used && judgement.verdict.fails()) {
            return Ok((attempt, judgement));
        }
        // A driver that has died starts afresh by itself.
        let again = self.attempt(solver, case, is_running(&self.driver))?;
        let second = self.judge(case, &again)?;
        Ok(match judgement.verdict {
            verdict @ (Verdict::Wrong | Verdict::Crash) if !second.verdict.fails() => {
                self.driver = None;
                let cause = String::from_iter(judgement.message.map(|cause| cause + "\n"));
                (attempt, Judgement::new(verdict, cause + STALE_STATE))
            }
            // What earlier cases leaked is not this one's fault.
            _ => (again, second),
        })
    }

    fn attempt(&mut self, solver: Solver, case: &Case, in_fork: bool) -> io::Result<Attempt> {
        let (timeout, megabytes) = (self.limits.timeout_of(case), self.limits.megabytes());
        match solver {
            Solver::Own(index) => self.worker.solve(index, &case.input, timeout),
            Solver::Outside(Outsider::Program(program)) => {
                program.run(self.puzzle, case, timeout, megabytes)
            }
            Solver::Outside(Outsider::Script(script, call)) => {
                let driver = match in_fork {
                    true => &mut self.pristine,
                    false => &mut self.driver,
                };
                let driver = driver.get_or_insert_with(|| script.driver(megabytes));
                let exchange = call.make(driver, &case.input, timeout, in_fork)?;
                Ok(script.attempt(call.answer, case, &exchange))
            }
        }
    }

    pub(super) fn judge(&mut self, case: &Case, attempt: &Attempt) -> io::Result<Judgement> {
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
