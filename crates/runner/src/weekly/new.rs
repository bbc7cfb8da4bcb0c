//! `runner new`: from a statement to a crate in which one function is left to write.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use puzzle_io::cli;
use puzzle_statement::Task;

use super::changes::Changes;
use super::import::{Statement, fixture_text};
use super::registry::{MANIFEST, Registry};
use super::scaffold::{SOLUTION, Scaffold};
use super::{checkout, download, examples_path, names, warn};
use crate::attempt::seconds;
use crate::terminal::counted;
use crate::workspace::{PUZZLE_LIST, PUZZLES};

/// The statement of a puzzle that comes with none.
const TEMPLATE: &str = "\
Write the task here. This example stands in for the real ones: add up the numbers.

    Input: @ints = (1, 2, 3)
    Output: 6
";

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

/// A puzzle that is about to be added.
struct Plan {
    name: String,
    task: Task,
}

pub fn run(args: &Args) -> cli::Result<ExitCode> {
    let root = checkout()?;
    let plans = match (&args.name, args.week) {
        (_, Some(week)) => plan_week(args, week)?,
        (name, None) => vec![plan_one(args, name.as_deref().unwrap_or_default())?],
    };
    let packages = add(&root, &plans)?;

    let mut out = io::stdout().lock();
    for (Plan { name, task }, package) in plans.iter().zip(packages) {
        let folder = root.join(PUZZLES).join(name);
        writeln!(
            out,
            "Added {name}, with {}",
            counted(task.examples.len(), "example")
        )?;
        writeln!(
            out,
            "  task      {}",
            folder.join("statement.txt").display()
        )?;
        writeln!(out, "  examples  {}", examples_path(&root, name).display())?;
        writeln!(out, "  solution  {}", folder.join(SOLUTION).display())?;
        if package != *name {
            writeln!(
                out,
                "  crate     {package}, as a crate cannot be called {name} here"
            )?;
        }
    }
    let (manifest, list) = (root.join(MANIFEST), root.join(PUZZLE_LIST));
    writeln!(
        out,
        "Registered in {} and {}",
        manifest.display(),
        list.display()
    )?;
    let selector = args
        .week
        .map_or(plans[0].name.clone(), |week| week.to_string());
    writeln!(
        out,
        "\nNext, write the body of `solve` and run: cargo runner check {selector}"
    )?;
    Ok(ExitCode::SUCCESS)
}

fn plan_one(args: &Args, name: &str) -> cli::Result<Plan> {
    let name = names::puzzle(name)?;
    let task = match &args.from {
        Some(path) => Statement::open(path)?.readable_task(args.task)?.clone(),
        None => template(),
    };
    Ok(Plan { name, task })
}

fn plan_week(args: &Args, week: u32) -> cli::Result<Vec<Plan>> {
    let statement = match &args.from {
        Some(path) => Statement::open(path)?,
        None => download::week(&args.base_url, week, args.timeout)?,
    };
    let tasks = match args.task {
        Some(_) => std::slice::from_ref(statement.task(args.task)?),
        None => &statement.tasks[..],
    };
    let plan = |task: &Task| {
        let number = task.number.or(args.task);
        let unnumbered = || {
            format!(
                "{} has no heading such as `Task 1: Title`; if it is one task, give --task N",
                statement.name
            )
        };
        let number = number.ok_or_else(unnumbered)?;
        let name = names::of_task(week, number, task.title.as_deref().unwrap_or_default());
        statement.show_warnings(task);
        let mut task = task.clone();
        task.source = format!("The Weekly Challenge {week}, task {number}");
        if task.examples.is_empty() {
            // One task in free form should not hold back the other.
            warn(&format!(
                "task {number} has no example that can be read, so {name} has a template's types and case: replace them"
            ));
            let template = template();
            (task.fields, task.output, task.examples) =
                (template.fields, template.output, template.examples);
        }
        Ok(Plan { name, task })
    };
    tasks.iter().map(plan).collect()
}

fn template() -> Task {
    let mut task = puzzle_statement::read(TEMPLATE)
        .expect("the template is a statement")
        .remove(0);
    task.source = "The template".into();
    task
}

/// Writes and registers all of the puzzles or none, and returns the names of their packages.
fn add(root: &Path, plans: &[Plan]) -> cli::Result<Vec<String>> {
    // Another `new` waits here, so that neither loses the other's registration.
    let lock = File::open(root.join("crates"))?;
    _ = lock.lock();
    let mut registry = Registry::read(root)?;
    let mut files = Vec::new();
    let mut packages = Vec::new();
    for Plan { name, task } in plans {
        refuse_existing(root, name)?;
        let package = registry.add(name)?;
        let folder = root.join(PUZZLES).join(name);
        let scaffold = Scaffold {
            name,
            package: &package,
            task,
        };
        files.extend(
            scaffold
                .files()
                .map(|(path, text)| (folder.join(path), text)),
        );
        files.push((examples_path(root, name), fixture_text(task)));
        packages.push(package);
    }

    // From here on Ctrl-C waits for the moment that writing takes.
    supervise::catch_interrupts();
    let mut changes = Changes::default();
    let written = files
        .iter()
        .try_for_each(|(path, text)| changes.create(path, text));
    written
        .and_then(|()| registry.write(&mut changes))
        .map_err(|error| format!("{error}; nothing was added"))?;
    changes.keep();
    Ok(packages)
}

/// Cargo takes `a-b` and `a_b` for one crate, and some file systems take `A` and `a` for one folder.
fn refuse_existing(root: &Path, name: &str) -> cli::Result {
    let folders = [PUZZLES, "fixtures"]
        .into_iter()
        .filter_map(|folder| fs::read_dir(root.join(folder)).ok());
    for entry in folders.flatten().flatten() {
        if names::library(&entry.file_name().to_string_lossy().to_lowercase())
            == names::library(name)
        {
            return Err(format!(
                "{} already exists; nothing was added",
                entry.path().display()
            )
            .into());
        }
    }
    Ok(())
}
