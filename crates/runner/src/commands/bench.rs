//! `runner bench`.

use std::process::ExitCode;

use puzzle_io::cli;
use puzzle_io::table::Table;

use super::options::{Choice, Conditions, Format, Outside};
use super::terminal::{self, notify};
use crate::bench;
use crate::check::Unchecked;
use crate::report::{self, Report};
use crate::solvers::{self, Sources};
use crate::suite::{Catalog, Filter};

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles by name or week [default: all that can be timed]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    outside: Outside,
    /// Time drawn inputs of growing size, up to about this many items and characters
    #[arg(long, value_name = "N", conflicts_with = "cases", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    size: Option<u32>,
    #[command(flatten)]
    conditions: Conditions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let conditions = &args.conditions;
    let (filter, sources) = (Filter::from(args.choice), Sources::from(args.outside));
    let mut selection =
        conditions
            .fixtures
            .load(catalog, &args.puzzles, sources.club.as_deref())?;
    if args.puzzles.is_empty() {
        selection
            .suites
            .retain(|suite| suite.puzzle.takes_stress_and_bench);
    }
    let size = args.size.map(|size| size as usize);
    supervise::catch_interrupts();
    let lineup =
        |suite| bench::lineup(suite, &filter, &sources, size, conditions.limits(), &notify);
    let lineups: Vec<_> = selection
        .suites
        .iter()
        .map(lineup)
        .collect::<Result<_, _>>()?;
    filter.apply(&mut selection)?;
    let optimised = !cfg!(debug_assertions);
    if !optimised {
        terminal::warn(
            "this build is unoptimised, so its times mislead; use `cargo run --release -p runner -- bench`",
        );
    }

    let mut outcome = bench::Outcome::default();
    outcome
        .checks
        .unchecked
        .extend(selection.unbuilt.iter().map(Unchecked::from));
    for (suite, lineup) in selection.suites.iter().zip(&lineups) {
        match outcome.add(suite, lineup, size, &notify) {
            Err(_) if supervise::interrupted() => break,
            result => result?,
        }
    }
    terminal::clear_progress();
    let checks = Report {
        outcome: &outcome.checks,
        rerun: &conditions.rerun(&sources),
        seconds: 0.0,
    };
    report::human::failures(&checks, &mut anstream::stderr())?;
    let tables = report::bench::tables(&outcome);
    let all = |show: fn(&Table) -> String| tables.iter().map(show).collect::<Vec<_>>().join("\n");
    let mut json = serde_json::json!({"optimised": optimised, "results": outcome.groups});
    if size.is_some() {
        json["growth"] = serde_json::json!(outcome.curves);
    }
    terminal::print(|out| match args.format {
        Format::Json => writeln!(out, "{json:#}"),
        Format::Human => write!(out, "{}", all(Table::to_string)),
        Format::Markdown => write!(out, "{}", all(Table::markdown)),
    })?;
    terminal::note_all(solvers::needs(&lineups));
    outcome.faults().for_each(|fault| terminal::fail(&fault));
    Ok(outcome.status().into())
}
