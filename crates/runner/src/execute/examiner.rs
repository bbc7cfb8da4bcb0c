//! Makes attempts and judges them, one at a time and within the limits.

use std::io;
use std::sync::atomic::Ordering;
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Verdict, judge};

use super::outside::{Outsider, Way};
use super::script::Call;
use crate::suite::Puzzle;
use crate::worker::{Attempt, Worker};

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

#[derive(Clone, Copy)]
pub enum Solver<'a> {
    /// The puzzle's solver of this index.
    Own(usize),
    Outside(&'a Outsider),
}

impl<'a> Solver<'a> {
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

    pub fn is_of_club(self) -> bool {
        matches!(self, Self::Outside(outsider) if outsider.is_of_club())
    }

    pub fn name(self, puzzle: &'a Puzzle) -> &'a str {
        match self {
            Self::Own(index) => &puzzle.solvers[index],
            Self::Outside(outsider) => &outsider.name,
        }
    }

    /// How it is called, if it is in a script.
    pub fn call(self) -> Option<&'a Call> {
        match self {
            Self::Own(_) => None,
            Self::Outside(outsider) => outsider.call(),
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

    /// Makes an attempt and judges it. A script's failure is confirmed in a fresh process.
    pub fn examine(&mut self, solver: Solver, case: &Case) -> io::Result<(Attempt, Judgement)> {
        let (attempt, was_used) = self.attempt(solver, case)?;
        let judgement = self.judge(case, &attempt)?;
        let Solver::Outside(outsider) = solver else {
            return Ok((attempt, judgement));
        };
        let is_known = outsider.has_failed_afresh.load(Ordering::Relaxed);
        // What earlier cases leaked is not this one's fault.
        if !(was_used && judgement.verdict.fails())
            || is_known && judgement.verdict != Verdict::Memory
        {
            return Ok((attempt, judgement));
        }
        let (again, second) = self.examine_afresh(solver, case)?;
        outsider
            .has_failed_afresh
            .store(second.verdict.fails(), Ordering::Relaxed);
        Ok(match judgement.verdict {
            verdict @ (Verdict::Wrong | Verdict::Crash) if !second.verdict.fails() => {
                let cause = String::from_iter(judgement.message.map(|cause| cause + "\n"));
                (attempt, Judgement::new(verdict, cause + STALE_STATE))
            }
            _ => (again, second),
        })
    }

    /// The same, in a process that has made no call before.
    pub fn examine_afresh(
        &mut self,
        solver: Solver,
        case: &Case,
    ) -> io::Result<(Attempt, Judgement)> {
        solver.call().into_iter().for_each(Call::end_processes);
        let (attempt, _) = self.attempt(solver, case)?;
        let judgement = self.judge(case, &attempt)?;
        Ok((attempt, judgement))
    }

    /// An attempt, and whether it was a script's in a process that had made calls before.
    pub fn attempt(&mut self, solver: Solver, case: &Case) -> io::Result<(Attempt, bool)> {
        let timeout = self.limits.timeout_of(case);
        let attempt = match solver {
            Solver::Own(index) => self.worker.solve(index, &case.input, timeout),
            Solver::Outside(outsider) => match &outsider.way {
                Way::Program(program) => {
                    program.run(self.puzzle, case, timeout, self.limits.megabytes())
                }
                Way::Script(call) => return call.attempt(case, timeout),
            },
        };
        Ok((attempt?, false))
    }

    pub fn judge(&mut self, case: &Case, attempt: &Attempt) -> io::Result<Judgement> {
        let timeout = self.limits.timeout_of(case);
        let mut failure = Ok(());
        let own_judge = |expected: &Value, actual: &Value| {
            let ruling = (self.puzzle.has_judge)
                .then(|| self.worker.judge(&case.input, expected, actual, timeout))?;
            ruling.map_err(|error| failure = Err(error)).ok()?
        };
        let judgement = judge(&case.expectation, case.leeway, &attempt.response, own_judge);
        failure.map(|()| judgement)
    }
}
