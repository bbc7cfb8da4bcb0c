//! What came of a check, for the reports.

use std::ptr;

use puzzle_fixture::judge::Verdict;

use super::examine::Checked;
use crate::solvers::Submission;
use crate::status::Status;
use crate::suite::Unbuilt;

#[derive(Default)]
pub struct Outcome<'a> {
    /// Puzzle by puzzle, and then case by case.
    pub results: Vec<Checked<'a>>,
    pub unchecked: Vec<Unchecked<'a>>,
    /// What else went unchecked, so that the run cannot pass.
    pub gaps: Vec<String>,
    /// A sentence on each doubtful example.
    pub doubts: Vec<String>,
    /// Each puzzle whose club is judged, with the solutions in languages that we do not run.
    pub clubs: Vec<(&'a str, &'a [Submission])>,
}

/// A puzzle, or a solver of one, of which no case could be run.
pub struct Unchecked<'a> {
    pub puzzle: &'a str,
    /// Empty if it is the whole puzzle.
    pub solver: &'a str,
    pub cause: String,
    /// Wrong for a puzzle that does not compile.
    pub status: Status,
}

impl<'a> Unchecked<'a> {
    pub fn new(puzzle: &'a str, solver: &'a str, cause: String) -> Self {
        Self {
            puzzle,
            solver,
            cause,
            status: Status::CannotTell,
        }
    }

    pub fn verdict(&self) -> &'static str {
        match self.status {
            Status::Wrong => "unbuilt",
            _ => "unchecked",
        }
    }
}

impl<'a> From<&'a Unbuilt> for Unchecked<'a> {
    fn from(puzzle: &'a Unbuilt) -> Self {
        Self {
            status: Status::Wrong,
            ..Self::new(&puzzle.name, "", puzzle.errors.clone())
        }
    }
}

impl<'a> Outcome<'a> {
    pub fn status(&self) -> Status {
        let results = self.results.iter().map(|result| result.verdict().into());
        let unchecked = self.unchecked.iter().map(|unchecked| unchecked.status);
        let gaps = self.gaps.iter().map(|_| Status::CannotTell);
        Status::of_all(results.chain(unchecked).chain(gaps))
    }

    /// The causes, if there is nothing else to report.
    pub fn why_nothing_ran(&self) -> Option<String> {
        let has_more =
            !self.results.is_empty() || !self.clubs.is_empty() || self.status() == Status::Wrong;
        if has_more || self.unchecked.is_empty() {
            return None;
        }
        let mut causes: Vec<&str> = self.unchecked.iter().map(|one| &*one.cause).collect();
        causes.dedup();
        Some(causes.join("\n"))
    }

    /// A puzzle or a solver that cannot be run counts as one case.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::of(&self.results);
        for unchecked in &self.unchecked {
            match unchecked.status {
                Status::Wrong => totals.wrong += 1,
                _ => totals.unclear += 1,
            }
        }
        totals
    }

    /// The results of each solver of each puzzle.
    pub fn by_solver(&self) -> Vec<Vec<&Checked<'a>>> {
        let mut groups = Vec::new();
        for puzzle in self.results.chunk_by(|a, b| ptr::eq(a.puzzle, b.puzzle)) {
            let mut sorted: Vec<&Checked> = puzzle.iter().collect();
            // A lineup's participants lie in order in memory.
            sorted.sort_by_key(|result| ptr::from_ref(result.participant));
            let solvers = sorted.chunk_by(|a, b| ptr::eq(a.participant, b.participant));
            groups.extend(solvers.map(<[_]>::to_vec));
        }
        groups
    }
}

/// The results of each case together.
pub fn by_case<'r, 'a>(results: &'r [Checked<'a>]) -> impl Iterator<Item = &'r [Checked<'a>]> {
    results.chunk_by(|a, b| ptr::eq(a.case, b.case))
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub passed: usize,
    pub wrong: usize,
    pub unclear: usize,
    pub skipped: usize,
    pub seconds: f64,
}

impl Totals {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Checked<'a>>) -> Self {
        let mut totals = Self::default();
        for result in results {
            totals.seconds += result.attempt.seconds;
            match result.verdict() {
                Verdict::Pass => totals.passed += 1,
                Verdict::Skipped => totals.skipped += 1,
                Verdict::Unclear => totals.unclear += 1,
                _ => totals.wrong += 1,
            }
        }
        totals
    }

    /// The cases that keep the run from passing.
    pub fn failed(self) -> usize {
        self.wrong + self.unclear
    }
}
