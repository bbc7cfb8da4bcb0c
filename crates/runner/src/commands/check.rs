//! `runner all` and `runner check`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_io::cli;

use super::options::{Choice, Conditions, Outside};
use super::{seating, terminal};
use crate::execute::{self, Roster, Solver};
use crate::report::{self, FORMATS, Format, Report, Unchecked};
use crate::suite::{Catalog, Filter};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    conditions: Conditions,
    /// How many cases to run at once [default: one for each core; 1 with --call]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the report
    #[arg(long, default_value = FORMATS[0].0, value_parser = format())]
    format: (&'static str, Format),
}

fn format() -> impl TypedValueParser<Value = (&'static str, Format)> {
    PossibleValuesParser::new(FORMATS.iter().map(|(name, _)| name)).try_map(|chosen| {
        let found = FORMATS.iter().find(|(name, _)| *name == chosen);
        found.copied().ok_or("no such format")
    })
}

#[derive(clap::Args)]
#[command(mut_arg("cmd", |cmd| cmd.conflicts_with("solvers")))]
#[command(mut_arg("call", |call| call.conflicts_with("solvers")))]
#[command(mut_arg("club", |club| club.conflicts_with("solvers")))]
pub struct Args {
    /// Puzzles by name; a week's number stands for both of its tasks
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    outside: Outside,
    #[command(flatten)]
    options: Options,
}

pub fn all(options: Options, catalog: &Catalog) -> cli::Result<ExitCode> {
    let args = Args {
        puzzles: Vec::new(),
        choice: Choice::default(),
        outside: Outside::default(),
        options,
    };
    run(args, catalog)
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let options = args.options;
    let filter = Filter::from(args.choice);
    let conditions = &options.conditions;
    let mut selection = conditions.fixtures.load(catalog, &args.puzzles)?;
    supervise::catch_interrupts();
    let start = Instant::now();
    let roster = |suite| args.outside.roster(suite, conditions.limits(), true);
    let rosters = Vec::from_iter(selection.suites.iter().map(roster));
    filter.apply(&mut selection)?;

    let (mut jobs, mut uncheckable) = (Vec::new(), Vec::new());
    for (suite, roster) in selection.suites.iter().zip(&rosters) {
        let name = &*suite.puzzle.name;
        match roster {
            Ok(_) if args.outside.is_empty() && suite.puzzle.solvers.is_empty() => {
                uncheckable.push((name, "", suite.puzzle.lacks_solvers()))
            }
            Ok(_) if args.outside.is_empty() => {
                jobs.extend(execute::jobs(
                    suite,
                    &Vec::from_iter(filter.solvers(&suite.puzzle).map(Solver::Own)),
                ));
            }
            Ok(roster) => {
                jobs.extend(execute::jobs(
                    suite,
                    &Vec::from_iter(roster.outsiders.iter().map(Solver::Outside)),
                ));
                let reported = roster
                    .uncheckable
                    .iter()
                    .filter(|one| one.of_club.is_none() || !roster.has_users());
                uncheckable.extend(reported.map(|one| (name, &*one.name, one.cause.clone())));
            }
            Err(cause) => uncheckable.push((name, "", cause.to_string())),
        }
    }
    // With one process for a script, state that it keeps shows in the same way on every run.
    let cores = thread::available_parallelism()
        .ok()
        .filter(|_| !args.outside.has_scripts());
    let threads = options.jobs.or(cores).map_or(1, usize::from);
    let bar = terminal::progress(jobs.len());
    let coverage = execute::cover(&jobs, conditions.limits(), threads, &move || bar.inc(1))?;
    let (mut results, gaps) = (coverage.results, coverage.gaps);
    uncheckable.extend(
        coverage
            .uncheckable
            .into_iter()
            .map(|(puzzle, cause)| (&*puzzle.name, "", cause)),
    );
    for of_case in execute::by_case(&results).filter(|_| !args.outside.is_empty()) {
        let verdicts = Vec::from_iter(of_case.iter().map(|result| result.judgement.verdict));
        execute::doubt(of_case[0].job.case, &verdicts)
            .iter()
            .for_each(|doubt| terminal::warn(doubt));
    }
    if rosters.iter().flatten().any(Roster::has_users) {
        results.retain(|result| !result.job.solver.is_of_club());
    }
    let all_uncheckable = rosters
        .iter()
        .flatten()
        .flat_map(|roster| &roster.uncheckable);
    if results.is_empty()
        && !uncheckable.is_empty()
        && (!args.outside.is_review() || all_uncheckable.clone().count() == 0)
    {
        let mut causes = Vec::from_iter(uncheckable.into_iter().map(|(.., cause)| cause));
        causes.dedup();
        return Err(causes.join("\n").into());
    }

    let uncheckable = uncheckable
        .iter()
        .map(|(puzzle, solver, cause)| Unchecked::of_solver(puzzle, solver, cause));
    let report = Report {
        results: &results,
        unchecked: &Vec::from_iter(
            selection
                .unbuilt
                .iter()
                .map(Unchecked::from)
                .chain(uncheckable),
        ),
        gaps: &gaps,
        rerun: &conditions.rerun(&args.outside),
        seconds: start.elapsed().as_secs_f64(),
    };
    let (format, write) = options.format;
    let write = if args.outside.is_review() && format == FORMATS[0].0 {
        report::club::write
    } else {
        write
    };
    terminal::print(|out| write(&report, out))?;
    seating::tell_needs(all_uncheckable);
    gaps.iter().for_each(|gap| terminal::fail(gap));
    let passed = report.totals().failed == 0 && gaps.is_empty();
    Ok(ExitCode::from(u8::from(!passed)))
}
