//! Gives one input to all the solvers, and holds their answers against the reference's.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::compare::Leeway;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};

use crate::catalog::Puzzle;
use crate::execute::{Examiner, Limits, Outsider, STALE_STATE, Solver};
use crate::load::Suite;
use crate::worker::Attempt;

/// Shorter than a fixture's, since the inputs are small and shrinking a timeout meets many.
const TIMEOUT: Duration = Duration::from_secs(2);

/// The solvers under stress.
pub struct Panel<'a> {
    pub puzzle: &'a Puzzle,
    /// The reference comes first.
    pub solvers: Vec<Solver<'a>>,
    /// The loosest that any fixture allows.
    pub leeway: Leeway,
    examiner: Examiner<'a>,
}

pub struct Trial {
    pub input: Value,
    /// One for each of the panel's solvers, unless the reference ran out of time or memory.
    pub attempts: Vec<Attempt>,
    /// The first of them to fail.
    pub fault: Option<Failure>,
    /// What the judge said of a wrong answer.
    pub remark: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Failure {
    pub solver: usize,
    pub verdict: Verdict,
    /// Whether a script failed only because of its earlier calls.
    pub is_stale_state: bool,
}

impl Trial {
    /// The solvers that took the input on.
    pub fn takers(&self) -> Vec<usize> {
        let took = |&index: &usize| {
            !matches!(
                self.attempts[index].response,
                Response::Declined(_) | Response::Unsolved
            )
        };
        (0..self.attempts.len()).filter(took).collect()
    }

    /// The reference's time, which is infinite if it ran out of time or memory.
    pub fn reference_seconds(&self) -> f64 {
        match self.attempts[0].response {
            Response::TimedOut(_) | Response::OutOfMemory(_) => f64::INFINITY,
            _ => self.attempts[0].seconds,
        }
    }
}

impl<'a> Panel<'a> {
    /// A panel of the puzzle's `own` solvers and the `outsiders`. A solver that would be alone is
    /// held against the reference.
    pub fn new(
        suite: &'a Suite,
        mut own: Vec<usize>,
        outsiders: &'a [Outsider],
        limits: Limits,
    ) -> Self {
        let puzzle = &suite.puzzle;
        if own.len() == 1 && outsiders.is_empty() && own[0] != puzzle.reference {
            own.push(puzzle.reference);
        }
        own.sort_by_key(|&index| index != puzzle.reference);
        let solvers = own
            .into_iter()
            .map(Solver::Own)
            .chain(outsiders.iter().map(Solver::Outside))
            .collect();
        let leeway = Leeway {
            any_order: suite.cases().any(|case| case.leeway.any_order),
            tolerance: suite
                .cases()
                .map(|case| case.leeway.tolerance)
                .fold(0.0, f64::max),
        };
        Self {
            puzzle,
            solvers,
            leeway,
            examiner: Examiner::new(puzzle, limits),
        }
    }

    pub fn name(&self, index: usize) -> &'a str {
        self.solvers[index].name(self.puzzle)
    }

    /// Runs every solver on `input`, whose text is `json`, unless the puzzle rejects it.
    pub fn try_input(&mut self, input: Value, json: String) -> io::Result<Option<Trial>> {
        let mut case = Case {
            name: String::new(),
            line: 0,
            input: json,
            expectation: Expectation::AnyOf(Vec::new()),
            leeway: self.leeway,
            timeout: TIMEOUT,
            note: None,
        };
        let mut trial = Trial {
            input,
            attempts: Vec::new(),
            fault: None,
            remark: None,
        };
        for (index, &solver) in self.solvers.iter().enumerate() {
            let (attempt, judgement) = self.examiner.examine(solver, &case)?;
            let verdict = judgement.verdict;
            match &attempt.response {
                Response::Rejected(_) => return Ok(None),
                Response::Unsolved => {}
                // The first answer is the standard, and that is the reference's unless it declined.
                Response::Answered(answer) if case.expectation.answers().is_empty() => {
                    case.expectation = Expectation::Answer(answer.clone());
                }
                _ if verdict.fails() && trial.fault.is_none() => {
                    let is_stale_state = judgement
                        .message
                        .as_ref()
                        .is_some_and(|why| why.ends_with(STALE_STATE));
                    trial.fault = Some(Failure {
                        solver: index,
                        verdict,
                        is_stale_state,
                    });
                    trial.remark = judgement
                        .message
                        .filter(|_| verdict == Verdict::Wrong || is_stale_state);
                }
                _ => {}
            }
            trial.attempts.push(attempt);
            if trial.reference_seconds().is_infinite() {
                break;
            }
        }
        Ok(Some(trial))
    }
}
