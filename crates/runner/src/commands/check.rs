//! `runner all` and `runner check`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Instant;

use puzzle_io::cli;

use super::options::{Choice, Conditions, Outside};
use super::terminal::{self, notify};
use crate::check::{self, Outcome, Unchecked};
use crate::report::{self, Report};
use crate::solvers::{self, Sources};
use crate::suite::{Catalog, Filter};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    conditions: Conditions,
    /// How many cases to run at once [default: one for each core, but one for each script]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Junit,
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
    let Options {
        conditions,
        jobs,
        format,
    } = args.options;
    let (filter, sources) = (Filter::from(args.choice), Sources::from(args.outside));
    let mut selection =
        conditions
            .fixtures
            .load(catalog, &args.puzzles, sources.club.as_deref())?;
    supervise::catch_interrupts();
    let start = Instant::now();
    let lineup = |suite| check::lineup(suite, &filter, &sources, conditions.limits(), &notify);
    let lineups: Vec<_> = selection.suites.iter().map(lineup).collect();
    filter.apply(&mut selection)?;

    let mut outcome = Outcome::default();
    outcome
        .unchecked
        .extend(selection.unbuilt.iter().map(Unchecked::from));
    for (suite, lineup) in selection.suites.iter().zip(&lineups) {
        match lineup {
            Ok(lineup) => check::run(suite, lineup, jobs.map(usize::from), &mut outcome, &notify)?,
            Err(cause) => {
                outcome
                    .unchecked
                    .push(Unchecked::new(&suite.puzzle.name, "", cause.to_string()))
            }
        }
    }
    outcome
        .doubts
        .iter()
        .for_each(|doubt| terminal::warn(doubt));
    if let Some(causes) = outcome.why_nothing_ran() {
        return Err(causes.into());
    }

    let report = Report {
        outcome: &outcome,
        rerun: &conditions.rerun(&sources),
        seconds: start.elapsed().as_secs_f64(),
    };
    terminal::print(|out| match format {
        Format::Human if outcome.clubs.is_empty() => report::human::write(&report, out),
        Format::Human => report::club::write(&report, out),
        Format::Json => report::json::write(&report, out),
        Format::Junit => report::junit::write(&report, out),
    })?;
    terminal::note_all(solvers::needs(lineups.iter().flatten()));
    outcome.gaps.iter().for_each(|gap| terminal::fail(gap));
    Ok(outcome.status().into())
}
