//! `runner review`.

use std::process::ExitCode;
use std::slice;

use puzzle_io::cli;

use super::options::{Club, Conditions, Format, Search};
use super::terminal::{self, notify};
use crate::report::review::{Page, TaskReport};
use crate::report::stress::{self as report, StressReport};
use crate::review;
use crate::solvers::{self, Lineup, Sources};
use crate::stress::{self, Inputs};
use crate::suite::Catalog;

#[derive(clap::Args)]
#[command(mut_arg("club", |club| club.required(true)))]
pub struct Args {
    /// A week's number, or one task as WEEK-TASK
    week: String,
    #[command(flatten)]
    club: Club,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    conditions: Conditions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

pub fn run(args: Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let (conditions, sources) = (&args.conditions, Sources::from(args.club));
    let selection = conditions.fixtures.load(
        catalog,
        slice::from_ref(&args.week),
        sources.club.as_deref(),
    )?;
    let plan = args.search.plan(Inputs::Drawn);
    let rerun = conditions.rerun(&sources);
    let (reports, errors) = super::stress::each_suite(&selection, |suite| {
        stress::require_examples(suite, "review")?;
        let lineup = Lineup::new(suite, [], &sources, conditions.limits(), &notify)?;
        terminal::note_all(solvers::needs([&lineup]));
        let (outcome, task) = review::run(suite, &lineup, &plan, &notify)?;
        let stress = StressReport {
            outcome,
            plan: &plan,
            solvers: &[],
            rerun: &rerun,
            folder: selection.source.folder(&suite.puzzle.name),
            saved: Vec::new(),
        };
        Ok(TaskReport { task, stress })
    })?;
    let statuses = reports.iter().map(|one| one.stress.outcome.status());
    let status = super::stress::status(statuses, &errors);
    terminal::print(|out| match args.format {
        Format::Json => {
            let results = reports.iter().map(TaskReport::json);
            report::write_json(status, results, &errors, out)
        }
        format => {
            let is_markdown = format == Format::Markdown;
            Page { out, is_markdown }.write(&reports)
        }
    })?;
    Ok(status.into())
}
