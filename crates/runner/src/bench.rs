//! `runner bench`: times a puzzle's solvers side by side, once their answers are checked.
//!
//! A ratio is fair only over the same inputs, so inputs that some solvers decline are timed as a
//! group of their own, among the solvers that take them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::process::ExitCode;

use puzzle_io::cli;
use puzzle_kit::Puzzle;
use puzzle_kit::fixture::{self, Case};
use puzzle_kit::judge::Verdict;
use serde::Serialize;

use crate::attempt::Limits;
use crate::check::{self, Checked};
use crate::filter::Filter;
use crate::report::Report;
use crate::rerun::Rerun;
use crate::suite::Fixtures;
use crate::terminal::{self, DIM, GOOD, PLAIN, duration};
use crate::worker::Worker;

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles by name or week [default: all that can be timed]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    fixtures: Fixtures,
    #[command(flatten)]
    limits: Limits,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Markdown,
}

/// Some solvers' times for one pass over the same cases.
#[derive(Serialize)]
struct Group {
    puzzle: &'static str,
    cases: usize,
    parsing: Timing,
    solvers: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    solver: &'static str,
    #[serde(flatten)]
    timing: Timing,
    /// Its median over the fastest solver's.
    ratio: f64,
}

#[derive(Serialize)]
struct Timing {
    median_seconds: f64,
    /// Half the distance between the quartiles.
    spread_seconds: f64,
    samples: usize,
}

impl Timing {
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let quartile = |quarters: usize| samples[(samples.len() - 1) * quarters / 4];
        Self {
            median_seconds: quartile(2),
            spread_seconds: (quartile(3) - quartile(1)) / 2.0,
            samples: samples.len(),
        }
    }
}

pub fn run(args: Args, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    let Args {
        puzzles: mut names,
        filter,
        fixtures,
        limits,
        format,
    } = args;
    if names.is_empty() {
        let timed = puzzles
            .iter()
            .filter(|puzzle| puzzle.takes_stress_and_bench());
        names.extend(timed.map(|puzzle| puzzle.name().to_owned()));
    }
    let (_, mut suites) = fixtures.load(puzzles, &names)?;
    suites
        .iter()
        .try_for_each(|suite| suite.takes_part_in("bench"))?;
    filter.apply(&mut suites)?;
    let optimised = !cfg!(debug_assertions);
    if !optimised {
        terminal::warn(
            "this build is unoptimised, so its times mislead; use `cargo run --release -p runner -- bench`",
        );
    }

    let (mut groups, mut failed) = (Vec::new(), false);
    for suite in &suites {
        let mut jobs = check::jobs(suite, filter.solvers(suite.puzzle));
        jobs.retain(|job| !job.case.expectation.answers().is_empty());
        let results = check::run_jobs(jobs, &limits, 1)?;
        let report = Report {
            results: &results,
            rerun: Rerun::new(&fixtures, &limits, None),
            seconds: 0.0,
        };
        report.write_failures(&mut anstream::stderr())?;
        failed |= report.failures().next().is_some();
        for (solvers, cases) in fair_groups(&results) {
            match time(suite.puzzle, &solvers, &cases, &limits)? {
                Ok(group) => groups.push(group),
                Err(death) => {
                    terminal::fail(cli::printable(&format!(
                        "while timing {}: {death}",
                        suite.puzzle.name()
                    )));
                    failed = true;
                }
            }
        }
    }
    terminal::print(|out| match format {
        Format::Json => writeln!(
            out,
            "{:#}",
            serde_json::json!({"optimised": optimised, "results": groups})
        ),
        _ if groups.is_empty() => Ok(()),
        Format::Human | Format::Markdown => table(&groups, format, out),
    })?;
    if groups.is_empty() {
        terminal::fail("nothing was timed");
    } else if failed {
        terminal::fail("solvers that failed are left out");
    }
    Ok(ExitCode::from(u8::from(failed || groups.is_empty())))
}

/// The cases, by the solvers that pass them, the most solvers first. One that fails any is left out.
fn fair_groups<'a>(results: &[Checked<'a>]) -> Vec<(Vec<usize>, Vec<&'a Case>)> {
    let failures = results
        .iter()
        .filter(|result| result.judgement.verdict.fails());
    let failing: BTreeSet<_> = failures
        .filter_map(|result| result.job.solver.index())
        .collect();
    let passing = |Checked { job, judgement, .. }: &Checked| {
        job.solver
            .index()
            .filter(|index| judgement.verdict == Verdict::Pass && !failing.contains(index))
    };
    let mut groups = BTreeMap::<Vec<usize>, Vec<&Case>>::new();
    for results in check::by_case(results) {
        groups
            .entry(results.iter().filter_map(passing).collect())
            .or_default()
            .push(results[0].job.case);
    }
    let mut groups: Vec<_> = groups
        .into_iter()
        .filter(|(solvers, _)| !solvers.is_empty())
        .collect();
    groups.sort_by_key(|(solvers, _)| std::cmp::Reverse(solvers.len()));
    groups
}

/// The times, or how the worker died.
fn time(
    puzzle: &Puzzle,
    solvers: &[usize],
    cases: &[&Case],
    limits: &Limits,
) -> io::Result<Result<Group, String>> {
    // Room for the warm-up and the fewest rounds of the slowest passes allowed, and to spare.
    let pass: f64 = cases
        .iter()
        .map(|case| limits.timeout_of(case).as_secs_f64())
        .sum();
    let timeout = fixture::timeout(60.0 + 10.0 * pass * solvers.len() as f64).unwrap_or_default();
    let inputs: Vec<&str> = cases.iter().map(|case| case.input.as_str()).collect();
    let samples = match Worker::new(limits.megabytes()).time(puzzle, solvers, &inputs, timeout)? {
        Ok(samples) => samples,
        Err(death) => return Ok(Err(death.summary())),
    };
    let timings: Vec<Timing> = samples.solvers.into_iter().map(Timing::of).collect();
    let fastest = timings
        .iter()
        .map(|timing| timing.median_seconds)
        .fold(f64::INFINITY, f64::min);
    let entry = |(&index, timing): (&usize, Timing)| Entry {
        solver: puzzle.solvers()[index],
        ratio: timing.median_seconds / fastest,
        timing,
    };
    let solvers = solvers.iter().zip(timings).map(entry).collect();
    Ok(Ok(Group {
        puzzle: puzzle.name(),
        cases: cases.len(),
        parsing: Timing::of(samples.parsing),
        solvers,
    }))
}

fn table(groups: &[Group], format: Format, out: &mut dyn Write) -> io::Result<()> {
    let heading = ["puzzle", "solver", "cases", "median", "spread", "ratio"];
    let mut rows = Vec::new();
    for group in groups {
        let mut row = |style, name: &str, timing: &Timing, ratio| {
            let spread = format!(
                "±{:.1}%",
                100.0 * timing.spread_seconds / timing.median_seconds
            );
            let cells = [
                group.puzzle.to_owned(),
                name.to_owned(),
                group.cases.to_string(),
                duration(timing.median_seconds),
                spread,
                ratio,
            ];
            rows.push(cells.map(|cell| (style, cell)).to_vec());
        };
        for Entry {
            solver,
            timing,
            ratio,
        } in &group.solvers
        {
            row(
                if *ratio == 1.0 { GOOD } else { PLAIN },
                solver,
                timing,
                format!("{ratio:.2}×"),
            );
        }
        row(DIM, "(parsing)", &group.parsing, String::new());
    }
    if let Format::Human = format {
        return terminal::table(out, &heading, 2, rows);
    }
    writeln!(
        out,
        "| {} |\n|---|---|--:|--:|--:|--:|",
        heading.join(" | ")
    )?;
    rows.iter().try_for_each(|row| {
        let cells: Vec<String> = row
            .iter()
            .map(|(_, cell)| cell.replace('|', "\\|"))
            .collect();
        writeln!(out, "| {} |", cells.join(" | "))
    })
}
