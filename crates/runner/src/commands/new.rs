//! `runner new`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use puzzle_io::cli;

use super::options::seconds;
use super::terminal::notify;
use crate::notice::Notice;
use crate::report::style::counted;
use crate::scaffold::{self, Plan, SOLUTION, STATEMENT, Statement, download, examples_path};
use crate::suite::checkout::PUZZLES;
use crate::suite::{Catalog, update_lock};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("statement").args(["week", "from"]).multiple(true))]
pub struct Args {
    /// The puzzle's name; with no statement, it starts from a small template
    #[arg(required_unless_present = "week", conflicts_with = "week")]
    name: Option<String>,
    /// Add the tasks of this week of The Weekly Challenge, as pwc-WEEK-TASK-TITLE
    #[arg(long, value_name = "N")]
    week: Option<u32>,
    /// Read the statement from a file (Markdown, HTML or text), or from - for standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The task to take, if the page has several
    #[arg(long, value_name = "N", requires = "statement")]
    task: Option<u32>,
    /// Where --week finds content/blog/perl-weekly-challenge-NNN.md
    #[arg(long, value_name = "URL", env = "RUNNER_BASE_URL", default_value = download::BASE_URL)]
    base_url: String,
    /// The time that the download gets
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    timeout: Duration,
}

pub fn run(args: &Args, catalog: &Catalog) -> cli::Result<ExitCode> {
    let saved = args.from.as_deref().map(Statement::open).transpose()?;
    let plans = match (args.week, saved) {
        (Some(week), saved) => {
            let download = || download::week(&args.base_url, week, args.timeout);
            Plan::of_week(week, &saved.map_or_else(download, Ok)?, args.task, &notify)?
        }
        (None, saved) => {
            let task = saved
                .as_ref()
                .map(|saved| saved.readable_task(args.task, &notify));
            let name = args.name.as_deref().unwrap_or_default();
            vec![Plan::named(name, task.transpose()?)?]
        }
    };
    let selector = args
        .week
        .map_or(plans[0].name.clone(), |week| week.to_string());
    let mut out = io::stdout().lock();
    let Some(root) = &catalog.root else {
        if let Some(plan) = plans.iter().find(|plan| catalog.names.contains(&plan.name)) {
            return Err(format!(
                "the runner already has a puzzle called {}; nothing was added",
                plan.name
            )
            .into());
        }
        scaffold::add_fixtures(&plans)?;
        for Plan { name, task } in &plans {
            let examples = counted(task.examples.len(), "example");
            writeln!(
                out,
                "Added {name}, with {examples} in {}",
                examples_path(name).display()
            )?;
        }
        let script = if plans.len() > 1 {
            "'ch-{task}.pl'"
        } else {
            "ch-1.pl"
        };
        writeln!(
            out,
            "\nThis is no checkout, so there is no crate. Next: runner check {selector} --call {script}"
        )?;
        return Ok(ExitCode::SUCCESS);
    };

    let packages = scaffold::add(root, &plans)?;
    if !update_lock(root) {
        notify(Notice::Note(
            "Cargo could not update Cargo.lock now; the next build will".into(),
        ));
    }
    for (Plan { name, task }, package) in plans.iter().zip(packages) {
        let folder = root.join(PUZZLES).join(name);
        let examples = task.examples.len();
        writeln!(out, "Added {name}, with {}", counted(examples, "example"))?;
        writeln!(out, "  task      {}", folder.join(STATEMENT).display())?;
        writeln!(
            out,
            "  examples  {}",
            root.join(examples_path(name)).display()
        )?;
        writeln!(out, "  solution  {}", folder.join(SOLUTION).display())?;
        if package != *name {
            writeln!(
                out,
                "  crate     {package}, as a crate cannot be called {name} here"
            )?;
        }
    }
    writeln!(
        out,
        "\nNext, write the body of `solve` and run: cargo runner check {selector}"
    )?;
    Ok(ExitCode::SUCCESS)
}
