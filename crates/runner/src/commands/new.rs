//! `runner new`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{iter, slice};

use puzzle_io::cli;
use puzzle_io::text::{clip, printable};

use super::options::seconds;
use super::terminal::notify;
use crate::notice::Notice;
use crate::report::style::counted;
use crate::scaffold::{self, Plan, SOLUTION, STATEMENT, Statement, download, examples_path};
use crate::suite::checkout::PUZZLES;
use crate::suite::{Catalog, update_lock, week_and_task};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("statement").args(["week", "from"]).multiple(true))]
pub struct Args {
    /// The puzzle's name; with no statement, it starts from a small template
    #[arg(required_unless_present = "statement", conflicts_with = "week")]
    name: Option<String>,
    /// Add the tasks of this week of The Weekly Challenge, as pwc-WEEK-TASK-TITLE
    #[arg(long, value_name = "N")]
    week: Option<u32>,
    /// Read the statement from a file (Markdown, HTML, text or the club's JSON), or from - for standard input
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
    let week = match &saved {
        Some(saved) if args.name.is_none() => {
            let unknown = || format!("{} shows no week; give a NAME, or --week N", saved.name);
            Some(args.week.or(saved.tasks[0].week).ok_or_else(unknown)?)
        }
        _ => args.week,
    };
    let plans = match (week, saved) {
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
    let selector = match (week, &plans[..]) {
        (Some(week), [_, _, ..]) => week.to_string(),
        (_, plans) => match week_and_task(&plans[0].name) {
            Some((week, task)) => format!("{week}-{task}"),
            None => plans[0].name.clone(),
        },
    };
    let mut out = io::stdout().lock();
    let Some(root) = &catalog.root else {
        if let Some(Plan { name, .. }) = plans.iter().find(|p| catalog.names.contains(&p.name)) {
            let taken = format!("the runner already has a puzzle called {name}");
            return Err(format!("{taken}; nothing was added").into());
        }
        scaffold::add_fixtures(&plans)?;
        for plan in &plans {
            show(&mut out, plan, Path::new(""), &[])?;
        }
        let script = match &plans[..] {
            [only] => {
                let number = week_and_task(&only.name).map(|(_, task)| task);
                format!("ch-{}.pl", number.or(args.task).unwrap_or(1))
            }
            _ => "'ch-{task}.pl'".into(),
        };
        let next = format!("runner check {selector} --call {script}");
        writeln!(
            out,
            "This is no checkout, so there is no crate. Next: {next}"
        )?;
        return Ok(ExitCode::SUCCESS);
    };

    let packages = scaffold::add(root, &plans)?;
    if !update_lock(root) {
        let note = "Cargo could not update Cargo.lock now; the next build will";
        notify(Notice::Note(note.into()));
    }
    for (plan @ Plan { name, .. }, package) in plans.iter().zip(packages) {
        let path = |file| {
            root.join(PUZZLES)
                .join(name)
                .join(file)
                .display()
                .to_string()
        };
        let mut rows = vec![("task", path(STATEMENT)), ("solution", path(SOLUTION))];
        if package != *name {
            let why = format!("as a crate cannot be called {name} here");
            rows.push(("crate", format!("{package}, {why}")));
        }
        show(&mut out, plan, root, &rows)?;
    }
    let next = format!("cargo runner check {selector}");
    writeln!(out, "Next, write the body of `solve` and run: {next}")?;
    Ok(ExitCode::SUCCESS)
}

/// Says what was added, and what its inputs are taken to be, so that a wrong reading is seen at once.
fn show(out: &mut impl Write, plan: &Plan, root: &Path, rows: &[(&str, String)]) -> io::Result<()> {
    let examples = match plan.task.examples.len() {
        0 => "no examples".into(),
        _ if plan.is_template() => "the template's example, which is yours to replace".into(),
        count => counted(count, "example"),
    };
    writeln!(out, "Added {}, with {examples}", plan.name)?;
    let mut row = |label: &str, lines: &[String]| {
        let labels = iter::once(label).chain(iter::repeat(""));
        (labels.zip(lines))
            .try_for_each(|(label, line)| writeln!(out, "  {label:9} {}", printable(line)))
    };
    for (label, text) in rows {
        row(label, slice::from_ref(text))?;
    }
    let path = |path| [root.join(path).display().to_string()];
    row("examples", &path(examples_path(&plan.name)))?;
    row("limits", &path(plan.schema_path()))?;
    if plan.task.examples.is_empty() {
        return writeln!(out);
    }
    let model = &plan.schema.model;
    row("inputs", &model.describe())?;
    let samples = model
        .samples(1)
        .take(3)
        .map(|input| clip(&input.to_string(), 100));
    row("such as", &samples.collect::<Vec<_>>())?;
    row("not read", model.unread())?;
    writeln!(out)
}
