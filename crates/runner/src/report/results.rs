//! What every form of a check's report is made from.

use std::ptr;

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::clip;
use serde::Serialize;

use super::rerun::Rerun;
use super::style::last_lines;
use crate::execute::{Call, Checked};
use crate::suite::Unbuilt;

/// The verdict where there was nothing to judge.
pub const UNCHECKED: &str = "unchecked";

/// A puzzle, or a solver of one, of which no case could be run.
pub struct Unchecked<'a> {
    pub puzzle: &'a str,
    /// Empty unless it is one of several from outside.
    pub solver: &'a str,
    pub verdict: &'static str,
    pub cause: &'a str,
}

impl<'a> Unchecked<'a> {
    /// The script or program for it is missing, or does not fit.
    pub fn of_solver(puzzle: &'a str, solver: &'a str, cause: &'a str) -> Self {
        Self {
            puzzle,
            solver,
            verdict: UNCHECKED,
            cause,
        }
    }
}

impl<'a> From<&'a Unbuilt> for Unchecked<'a> {
    fn from(puzzle: &'a Unbuilt) -> Self {
        Self {
            puzzle: &puzzle.name,
            solver: "",
            verdict: "unbuilt",
            cause: &puzzle.errors,
        }
    }
}

/// What was called in a script, and how.
#[derive(Serialize)]
pub struct Called<'a> {
    pub script: &'a str,
    /// None for the whole script.
    pub function: Option<&'a str>,
    pub call: String,
    pub answer: &'static str,
}

impl<'a> From<&'a Call> for Called<'a> {
    fn from(call: &'a Call) -> Self {
        Self {
            script: &call.target.script.path,
            function: call.target.name(),
            call: call.written(),
            answer: call.answer.describe(),
        }
    }
}

pub struct Report<'a> {
    pub results: &'a [Checked<'a>],
    pub unchecked: &'a [Unchecked<'a>],
    /// What went unchecked. Any of these fails the run.
    pub gaps: &'a [String],
    pub rerun: &'a Rerun,
    /// How long the whole run took.
    pub seconds: f64,
}

impl Report<'_> {
    /// A puzzle that cannot be run counts as one failure.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::of(self.results);
        totals.failed += self.unchecked.len();
        totals
    }

    /// The results of each solver of each puzzle.
    pub(super) fn by_solver(&self) -> Vec<Vec<&Checked<'_>>> {
        let mut groups = Vec::new();
        for puzzle in (self.results).chunk_by(|a, b| ptr::eq(a.job.puzzle, b.job.puzzle)) {
            let mut sorted = Vec::from_iter(puzzle);
            sorted.sort_by_key(|result| (result.job.solver.index(), result.job.solver_name()));
            let solvers = sorted.chunk_by(|a, b| a.job.solver_name() == b.job.solver_name());
            groups.extend(solvers.map(<[_]>::to_vec));
        }
        groups
    }

    /// All there is to know about a failure, as labelled texts.
    pub(super) fn details(&self, result: &Checked) -> Vec<(&'static str, String)> {
        /// How many characters of a value are shown.
        const WIDTH: usize = 200;

        let (case, attempt) = (result.job.case, &result.attempt);
        let actual = attempt.response.answer().map(ToString::to_string);
        let why = result.judgement.message.as_deref();
        let details = [
            ("note", case.note.clone().unwrap_or_default()),
            ("input", clip(&case.input, WIDTH)),
            ("expected", clip(&case.expectation.to_string(), WIDTH)),
            ("actual", clip(&actual.unwrap_or_default(), WIDTH)),
            ("why", clip(why.unwrap_or_default(), 10 * WIDTH)),
            ("printed", last_lines(&attempt.printed)),
            ("rerun", self.rerun.case(result.job)),
        ];
        Vec::from_iter(details.into_iter().filter(|(_, text)| !text.is_empty()))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub seconds: f64,
}

impl Totals {
    pub(super) fn of<'a>(results: impl IntoIterator<Item = &'a Checked<'a>>) -> Self {
        let mut totals = Self::default();
        for result in results {
            totals.seconds += result.attempt.seconds;
            match result.judgement.verdict {
                Verdict::Pass => totals.passed += 1,
                Verdict::Skipped => totals.skipped += 1,
                _ => totals.failed += 1,
            }
        }
        totals
    }
}
