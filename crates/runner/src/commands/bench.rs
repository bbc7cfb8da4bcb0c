//! `runner bench`.

use std::process::ExitCode;

use puzzle_fixture::judge::Verdict;
use puzzle_io::cli;
use puzzle_io::table::Table;

use super::options::{Choice, Conditions, Outside};
use super::{seating, terminal};
use crate::execute::{self, Limits, Solver, bench};
use crate::report::{self, Report};
use crate::stress::{Panel, Role, growth};
use crate::suite::{Catalog, Filter, Suite};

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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Markdown,
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let conditions = &args.conditions;
    let filter = Filter::from(args.choice);
    let mut selection = conditions.fixtures.load(catalog, &args.puzzles)?;
    let is_named = !args.puzzles.is_empty();
    (selection.suites).retain(|suite| is_named || suite.puzzle.takes_stress_and_bench);
    (selection.suites.iter()).try_for_each(|suite| suite.takes_part_in("bench"))?;
    supervise::catch_interrupts();
    let limits = conditions.limits();
    let roster = |suite| args.outside.roster(suite, limits, false);
    let rosters: Vec<_> = selection
        .suites
        .iter()
        .map(roster)
        .collect::<Result<_, _>>()?;
    filter.apply(&mut selection)?;
    let optimised = !cfg!(debug_assertions);
    if !optimised {
        terminal::warn(
            "this build is unoptimised, so its times mislead; use `cargo run --release -p runner -- bench`",
        );
    }

    report::unbuilt(&selection.unbuilt, &mut anstream::stderr())?;
    let mut groups = Vec::new();
    let mut failed = !selection.unbuilt.is_empty();
    let mut curves = Vec::new();
    'suites: for (suite, roster) in selection.suites.iter().zip(&rosters) {
        let chosen = Vec::from_iter(filter.solvers(&suite.puzzle));
        if chosen.is_empty() && args.outside.is_empty() && !filter.solvers.is_empty() {
            continue;
        }
        let mut seats = seating::seats(suite, &filter, roster, limits)?;
        if let Some(size) = args.size {
            match grow(suite, seats, size as usize, limits) {
                Err(_) if supervise::interrupted() => break,
                grown => curves.push(grown?),
            }
            continue;
        }
        seats.retain(|(solver, ..)| solver.index().is_none_or(|index| chosen.contains(&index)));
        let solvers = Vec::from_iter(seats.into_iter().map(|(solver, ..)| solver));
        let mut jobs = execute::jobs(suite, &solvers);
        jobs.retain(|job| !job.case.expectation.answers().is_empty());
        let bar = terminal::progress(jobs.len());
        let mut results = execute::run_jobs(&jobs, conditions.limits(), 1, &move || bar.inc(1))?;
        if supervise::interrupted() {
            break;
        }
        let fair_groups = bench::fair_groups(&results);
        // Beside scripts, a solver need not be written. Nor are the club's faults the user's.
        results.retain(|result| {
            let is_unsolved = result.judgement.verdict == Verdict::Unsolved;
            !result.job.solver.is_of_club() && (args.outside.is_empty() || !is_unsolved)
        });
        let report = Report {
            results: &results,
            unchecked: &[],
            gaps: &[],
            rerun: &conditions.rerun(&args.outside),
            seconds: 0.0,
        };
        report::failures(&report, &mut anstream::stderr())?;
        failed |= report.totals().failed > 0;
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
    let mut tables = Vec::from_iter((!groups.is_empty()).then(|| report::bench::table(&groups)));
    let grown = curves
        .iter()
        .filter(|curves| curves.solvers.iter().any(|curve| !curve.seconds.is_empty()));
    tables.extend(grown.map(report::bench::growth));
    let all = |show: fn(&Table) -> String| Vec::from_iter(tables.iter().map(show)).join("\n");
    let mut json = serde_json::json!({"optimised": optimised, "results": groups});
    if args.size.is_some() {
        json["growth"] = serde_json::json!(curves);
    }
    terminal::print(|out| match args.format {
        Format::Json => writeln!(out, "{json:#}"),
        Format::Human => write!(out, "{}", all(Table::to_string)),
        Format::Markdown => write!(out, "{}", all(Table::markdown)),
    })?;
    for fault in curves.iter().flat_map(|curves| &curves.faults) {
        terminal::fail(fault);
        failed = true;
    }
    seating::tell_needs(rosters.iter().flat_map(|roster| &roster.uncheckable));
    if tables.is_empty() {
        terminal::fail("nothing was timed");
    } else if failed {
        terminal::fail("what failed is left out");
    }
    Ok(ExitCode::from(u8::from(failed || tables.is_empty())))
}

fn grow<'a>(
    suite: &'a Suite,
    seats: Vec<(Solver<'a>, Role, bool)>,
    size: usize,
    limits: Limits,
) -> cli::Result<growth::Curves<'a>> {
    let domain = suite.domain()?;
    let mut panel = Panel::new(suite, &domain, seats, limits);
    let bar = terminal::progress(growth::sizes(size).count());
    let curves = growth::curves(&mut panel, &domain, size, &|| bar.inc(1))?;
    if curves.sizes.last() != Some(&size) {
        terminal::warn(&format!(
            "the rules of {} let no input of about size {size} be drawn",
            curves.puzzle
        ));
    }
    Ok(curves)
}
