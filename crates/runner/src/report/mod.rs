//! The results of a check, for people and for programs.

mod human;
mod json;
mod junit;

use std::io::{self, Write};

use puzzle_io::text::clip;
use puzzle_kit::judge::Verdict;

use crate::check::Checked;
use crate::rerun::Rerun;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
    Junit,
}

pub struct Report<'a> {
    pub results: &'a [Checked<'a>],
    pub rerun: Rerun,
    /// How long the whole run took.
    pub seconds: f64,
}

impl Report<'_> {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Human => human::write(self, out),
            Format::Json => json::write(self, out),
            Format::Junit => junit::write(self, out),
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Checked<'_>> {
        self.results
            .iter()
            .filter(|result| result.judgement.verdict.fails())
    }

    /// Prints each failure for people.
    pub fn write_failures(&self, out: &mut dyn Write) -> io::Result<()> {
        self.failures()
            .try_for_each(|result| human::failure(self, result, out))
    }

    /// The results of each solver of each puzzle.
    fn by_solver(&self) -> Vec<Vec<&Checked<'_>>> {
        let mut groups = Vec::new();
        for puzzle in self
            .results
            .chunk_by(|a, b| std::ptr::eq(a.job.puzzle, b.job.puzzle))
        {
            let solvers = crate::check::by_case(puzzle).next().map_or(0, <[_]>::len);
            groups.extend(
                (0..solvers).map(|first| puzzle[first..].iter().step_by(solvers).collect()),
            );
        }
        groups
    }

    /// All there is to know about a failure, as labelled texts.
    fn details(
        &self,
        Checked {
            job,
            attempt,
            judgement,
        }: &Checked,
    ) -> Vec<(&'static str, String)> {
        /// How many characters of a value are shown.
        const WIDTH: usize = 200;

        let details = [
            ("note", job.case.note.clone()),
            ("input", Some(clip(&job.case.input, WIDTH))),
            (
                "expected",
                Some(clip(&job.case.expectation.to_string(), WIDTH)),
            ),
            (
                "actual",
                attempt
                    .outcome
                    .answer()
                    .map(|answer| clip(&answer.to_string(), WIDTH)),
            ),
            (
                "why",
                judgement
                    .message
                    .as_ref()
                    .map(|message| clip(message, 10 * WIDTH)),
            ),
            (
                "printed",
                Some(last_lines(&attempt.printed)).filter(|printed| !printed.is_empty()),
            ),
            ("rerun", Some(self.rerun.case(job))),
        ];
        details
            .into_iter()
            .filter_map(|(label, text)| Some((label, text?)))
            .collect()
    }
}

/// As much of the end of a solver's printing as suits a report.
pub fn last_lines(printed: &str) -> String {
    const LINES: usize = 30;

    let printed = printed.trim_matches('\n');
    match printed.rmatch_indices('\n').nth(LINES - 1) {
        Some((cut, _)) => format!("…{}", &printed[cut..]),
        None => printed.to_owned(),
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: usize,
    seconds: f64,
}

impl Tally {
    fn of<'a>(results: impl IntoIterator<Item = &'a Checked<'a>>) -> Self {
        let mut tally = Self::default();
        for result in results {
            tally.seconds += result.attempt.seconds;
            match result.judgement.verdict {
                Verdict::Pass => tally.passed += 1,
                Verdict::Skipped => tally.skipped += 1,
                _ => tally.failed += 1,
            }
        }
        tally
    }
}
