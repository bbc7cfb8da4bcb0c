//! Gives one input to all the solvers, and holds their answers against the reference's.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::compare::Leeway;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};

use crate::catalog::Puzzle;
use crate::execute::{Examiner, Limits, Program, Solver};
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
    /// One for each of the panel's solvers.
    pub attempts: Vec<Attempt>,
    /// The first of them to fail, and how.
    pub fault: Option<(usize, Verdict)>,
    /// What the judge said of a wrong answer.
    pub remark: Option<String>,
}

impl Trial {
    /// How many solvers took the input on.
    pub fn takers(&self) -> usize {
        let took = |attempt: &&Attempt| {
            !matches!(attempt.response, Response::Declined(_) | Response::Unsolved)
        };
        self.attempts.iter().filter(took).count()
    }
}

impl<'a> Panel<'a> {
    pub fn new(suite: &'a Suite, program: Option<&'a Program>, limits: Limits) -> Self {
        let puzzle = &suite.puzzle;
        let mut own: Vec<usize> = (0..puzzle.solvers.len()).collect();
        own.sort_by_key(|&index| index != puzzle.reference);
        let solvers = own
            .into_iter()
            .map(Solver::Own)
            .chain(program.map(Solver::Program))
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

    /// Runs every solver on `input`, unless the puzzle rejects it.
    pub fn try_input(&mut self, input: Value) -> io::Result<Option<Trial>> {
        let mut case = Case {
            name: String::new(),
            line: 0,
            input: input.to_string(),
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
            let attempt = self.examiner.attempt(solver, &case)?;
            match &attempt.response {
                Response::Rejected(_) => return Ok(None),
                Response::Declined(_) | Response::Unsolved => {}
                // The first answer is the standard, and that is the reference's unless it declined.
                Response::Answered(answer) if case.expectation.answers().is_empty() => {
                    case.expectation = Expectation::Answer(answer.clone());
                }
                _ => {
                    let judgement = self.examiner.judge(&case, &attempt)?;
                    if judgement.verdict.fails() && trial.fault.is_none() {
                        trial.fault = Some((index, judgement.verdict));
                        trial.remark = judgement
                            .message
                            .filter(|_| judgement.verdict == Verdict::Wrong);
                    }
                }
            }
            trial.attempts.push(attempt);
        }
        Ok(Some(trial))
    }
}
