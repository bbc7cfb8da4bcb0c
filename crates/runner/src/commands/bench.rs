//! `runner bench`.

use std::process::ExitCode;

use puzzle_io::cli;

use super::options::{Choice, Conditions, Outside};
use super::terminal;
use crate::catalog::Catalog;
use crate::execute::{self, Solver, bench};
use crate::load::Filter;
use crate::report::{self, Report};

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles by name or week [default: all that can be timed]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    conditions: Conditions,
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

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let (conditions, filter) = (&args.conditions, Filter::from(args.choice));
    let mut selection = conditions.fixtures.load(catalog, &args.puzzles)?;
    let is_named = !args.puzzles.is_empty();
    (selection.suites).retain(|suite| is_named || suite.puzzle.takes_stress_and_bench);
    (selection.suites.iter()).try_for_each(|suite| suite.takes_part_in("bench"))?;
    filter.apply(&mut selection)?;
    let optimised = !cfg!(debug_assertions);
    if !optimised {
        terminal::warn(
            "this build is unoptimised, so its times mislead; use `cargo run --release -p runner -- bench`",
        );
    }

    supervise::catch_interrupts();
    report::unbuilt(&selection.unbuilt, &mut anstream::stderr())?;
    let (mut groups, mut failed) = (Vec::new(), !selection.unbuilt.is_empty());
    'suites: for suite in &selection.suites {
        let solvers = Vec::from_iter(filter.solvers(&suite.puzzle).map(Solver::Own));
        let mut jobs = execute::jobs(suite, &solvers);
        jobs.retain(|job| !job.case.expectation.answers().is_empty());
        let bar = terminal::progress(jobs.len());
        let results = execute::run_jobs(&jobs, conditions.limits(), 1, &move || bar.inc(1))?;
        if supervise::interrupted() {
            break;
        }
        let report = Report {
            results: &results,
            unrun: &[],
            gaps: &[],
            rerun: &conditions.rerun(&Outside::default()),
            seconds: 0.0,
        };
        report::failures(&report, &mut anstream::stderr())?;
        failed |= report.totals().failed > 0;
        let fair_groups = bench::fair_groups(&results);
        if is_named
            && fair_groups.is_empty()
            && !solvers.is_empty()
            && suite.cases().next().is_some()
        {
            terminal::fail(&format!("nothing was timed of {}", suite.puzzle.name));
            failed = true;
        }
        for (solvers, cases) in fair_groups {
            match bench::time(&suite.puzzle, &solvers, &cases, conditions.limits()) {
                Err(_) if supervise::interrupted() => break 'suites,
                Err(error) => return Err(error.into()),
                Ok(Ok(group)) => groups.push(group),
                Ok(Err(death)) => {
                    terminal::fail(&format!("while timing {}: {death}", suite.puzzle.name));
                    failed = true;
                }
            }
        }
    }
    let json = || serde_json::json!({"optimised": optimised, "results": groups});
    terminal::print(|out| match args.format {
        Format::Json => writeln!(out, "{:#}", json()),
        _ if groups.is_empty() => Ok(()),
        Format::Human => write!(out, "{}", report::bench::table(&groups)),
        Format::Markdown => write!(out, "{}", report::bench::table(&groups).markdown()),
    })?;
    if groups.is_empty() {
        terminal::fail("nothing was timed");
    } else if failed {
        terminal::fail("what failed is left out");
    }
    Ok(ExitCode::from(u8::from(failed || groups.is_empty())))
}
