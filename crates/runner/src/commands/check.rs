//! `runner all` and `runner check`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_io::cli;

use super::options::{Choice, Conditions, Outside};
use super::terminal;
use crate::catalog::Catalog;
use crate::execute::{self, Solver};
use crate::load::Filter;
use crate::report::{FORMATS, Format, Report, Unrun};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    conditions: Conditions,
    /// How many cases to run at once [default: one for each core; 1 with --call]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the report
    #[arg(long, default_value = FORMATS[0].0, value_parser = format())]
    format: Format,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(FORMATS.iter().map(|(name, _)| name)).try_map(|chosen| {
        let found = FORMATS.iter().find(|(name, _)| *name == chosen);
        found.map(|(_, format)| *format).ok_or("no such format")
    })
}

#[derive(clap::Args)]
#[command(mut_arg("cmd", |cmd| cmd.conflicts_with("solvers")))]
#[command(mut_arg("call", |call| call.conflicts_with("solvers")))]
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
    let (options, filter) = (args.options, Filter::from(args.choice));
    let conditions = &options.conditions;
    let mut selection = conditions.fixtures.load(catalog, &args.puzzles)?;
    supervise::catch_interrupts();
    let outsider = |suite| args.outside.solvers(suite, conditions.limits());
    let outsiders = Vec::from_iter(selection.suites.iter().map(outsider));
    filter.apply(&mut selection)?;

    let (start, mut jobs, mut unfit) = (Instant::now(), Vec::new(), Vec::new());
    for (suite, outsider) in selection.suites.iter().zip(&outsiders) {
        let solvers = match outsider {
            Ok(none) if none.is_empty() => filter.solvers(&suite.puzzle).map(Solver::Own).collect(),
            Ok(outsiders) => Vec::from_iter(outsiders.iter().map(Solver::Outside)),
            Err(cause) => {
                unfit.push((&suite.puzzle, cause.to_string()));
                continue;
            }
        };
        jobs.extend(execute::jobs(suite, &solvers));
    }
    // With one process for a script, state that it keeps shows in the same way on every run.
    let cores = thread::available_parallelism()
        .ok()
        .filter(|_| !args.outside.is_script());
    let threads = options.jobs.or(cores).map_or(1, usize::from);
    let bar = terminal::progress(jobs.len());
    let coverage = execute::cover(&jobs, conditions.limits(), threads, &move || bar.inc(1))?;
    let (results, gaps) = (coverage.results, coverage.gaps);
    unfit.extend(coverage.unfit);
    if results.is_empty() && !unfit.is_empty() {
        let mut causes = Vec::from_iter(unfit.into_iter().map(|(_, cause)| cause));
        causes.dedup();
        return Err(causes.join("\n").into());
    }

    let unfit = unfit
        .iter()
        .map(|(puzzle, cause)| Unrun::unfit(&puzzle.name, cause));
    let report = Report {
        results: &results,
        unrun: &Vec::from_iter(selection.unbuilt.iter().map(Unrun::from).chain(unfit)),
        gaps: &gaps,
        rerun: &conditions.rerun(&args.outside),
        seconds: start.elapsed().as_secs_f64(),
    };
    terminal::print(|out| (options.format)(&report, out))?;
    gaps.iter().for_each(|gap| terminal::fail(gap));
    let passed = report.totals().failed == 0 && gaps.is_empty();
    Ok(ExitCode::from(u8::from(!passed)))
}
