//! The results of a check, for people and for programs.

mod human;
mod json;
mod junit;

use std::io::{self, Write};

use puzzle_kit::judge::Verdict;
use puzzle_kit::text::clip;

use crate::attempt::{Limits, Solver};
use crate::check::{Checked, Job};
use crate::program::Program;
use crate::suite::Fixtures;
use crate::terminal::shell_word;
use crate::workspace;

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

/// Writes commands that run again under the same conditions.
pub struct Rerun {
    options: Vec<String>,
}

impl Rerun {
    pub fn new(fixtures: &Fixtures, limits: &Limits, program: Option<&Program>) -> Self {
        let options = [
            program.map(|program| format!("--cmd {}", shell_word(&program.cmd))),
            program
                .filter(|program| program.stdin)
                .map(|_| "--stdin".to_owned()),
            fixtures
                .folder
                .as_ref()
                .map(|folder| format!("--fixtures {}", shell_word(&folder.to_string_lossy()))),
            limits
                .timeout
                .map(|timeout| format!("--timeout {}", timeout.as_secs_f64())),
            limits
                .memory
                .map(|megabytes| format!("--memory {megabytes}")),
        ];
        Self {
            options: options.into_iter().flatten().collect(),
        }
    }

    /// The runner, called as it was this time, with these arguments.
    pub fn command(&self, arguments: &[&str]) -> String {
        let runner = match (workspace::run_by_cargo(), cfg!(debug_assertions)) {
            (true, true) => "cargo run -p runner --".to_owned(),
            (true, false) => "cargo run --release -p runner --".to_owned(),
            (false, _) => shell_word(
                &std::env::args_os()
                    .next()
                    .unwrap_or_default()
                    .to_string_lossy(),
            ),
        };
        let arguments = arguments.iter().map(|argument| shell_word(argument));
        [runner]
            .into_iter()
            .chain(arguments)
            .chain(self.options.clone())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn case(&self, job: &Job) -> String {
        let case = format!("{}:{}", job.file.name(), job.case.name);
        let mut arguments = vec!["check", job.puzzle.name(), "--case", &case];
        if let Solver::Own(_) = job.solver {
            arguments.extend(["--solver", job.solver.name(job.puzzle)]);
        }
        self.command(&arguments)
    }
}
