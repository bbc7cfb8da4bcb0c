//! `runner all` and `runner check`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_io::cli;

use super::options::{Choice, Conditions, Outsider};
use super::terminal;
use crate::catalog::Catalog;
use crate::execute::{self, Solver};
use crate::load::Filter;
use crate::report::{FORMATS, Format, Report};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    conditions: Conditions,
    /// How many cases to run at once [default: one for each core]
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
pub struct Args {
    /// Puzzles by name; a week's number stands for both of its tasks
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    outsider: Outsider,
    #[command(flatten)]
    options: Options,
}

pub fn all(options: Options, catalog: &Catalog) -> cli::Result<ExitCode> {
    let args = Args {
        puzzles: Vec::new(),
        choice: Choice::default(),
        outsider: Outsider::default(),
        options,
    };
    run(args, catalog)
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let (options, filter) = (args.options, Filter::from(args.choice));
    let conditions = &options.conditions;
    let mut selection = conditions.fixtures.load(catalog, &args.puzzles)?;
    // A program's output is read by all of a puzzle's answers, whichever cases are chosen.
    let programs = Vec::from_iter(
        selection
            .suites
            .iter()
            .map(|suite| args.outsider.program(suite)),
    );
    filter.apply(&mut selection)?;

    let start = Instant::now();
    supervise::catch_interrupts();
    let mut jobs = Vec::new();
    for (suite, program) in selection.suites.iter().zip(&programs) {
        let solvers = match program {
            Some(program) => vec![Solver::Program(program)],
            None => filter.solvers(&suite.puzzle).map(Solver::Own).collect(),
        };
        jobs.extend(execute::jobs(suite, &solvers));
    }
    let threads = options.jobs.or(thread::available_parallelism().ok());
    let (threads, bar) = (
        threads.map_or(1, usize::from),
        terminal::progress(jobs.len()),
    );
    let results = execute::run_jobs(&jobs, conditions.limits(), threads, &move || bar.inc(1))?;
    let gaps = execute::gaps(&results, jobs.len());
    drop(jobs);

    let report = Report {
        results: &results,
        unbuilt: &selection.unbuilt,
        gaps: &gaps,
        rerun: &conditions.rerun(&args.outsider),
        seconds: start.elapsed().as_secs_f64(),
    };
    terminal::print(|out| (options.format)(&report, out))?;
    gaps.iter().for_each(|gap| terminal::fail(gap));
    let passed = report.totals().failed == 0 && gaps.is_empty();
    Ok(ExitCode::from(u8::from(!passed)))
}
