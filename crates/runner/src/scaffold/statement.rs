//! A statement's tasks, and their examples as a fixture file.

use std::path::Path;

use puzzle_fixture::file;
use puzzle_io::text::{excerpt, printable};
use puzzle_io::{cli, input};
use puzzle_statement::{MAX_BYTES, Task, Warning, WarningKind, read_club_examples};
use regex::regex;

use crate::notice::{Notice, Notify};

/// The tasks of a page, and what messages call it.
pub struct Statement {
    pub name: String,
    pub tasks: Vec<Task>,
}

impl Statement {
    pub fn open(path: &Path) -> cli::Result<Self> {
        Self::parse(
            input::name(path),
            &input::read_text(path, MAX_BYTES as u64)?,
        )
    }

    pub fn parse(name: String, text: &str) -> cli::Result<Self> {
        if name.ends_with(".json") || regex!(r#"\A\s*\{\s*""#).is_match(text) {
            let in_text = |fault| file::Error::in_text(Path::new(&name), text, &fault);
            let tasks = vec![read_club_examples(text).map_err(in_text)?];
            return Ok(Self { name, tasks });
        }
        let tasks =
            puzzle_statement::read(text).map_err(|error| printable(&format!("{name}: {error}")))?;
        Ok(Self { name, tasks })
    }

    /// The task with this number, or the only one. A lone task with no heading has any number.
    pub fn task(&self, number: Option<u32>) -> cli::Result<&Task> {
        let found = match &self.tasks[..] {
            [only] if number.is_none() || only.number.is_none() => Some(only),
            tasks => tasks.iter().find(|task| task.number == number),
        };
        let describe = |task: &Task| {
            let title = task
                .title
                .as_deref()
                .map(|title| format!(" ({})", excerpt(title)));
            format!(
                "--task {}{}",
                task.number.unwrap_or(1),
                title.unwrap_or_default()
            )
        };
        found.ok_or_else(|| {
            let choices: Vec<_> = self.tasks.iter().map(describe).collect();
            let problem =
                number.map_or("several tasks".into(), |number| format!("no task {number}"));
            format!(
                "{} has {problem}; choose {}",
                self.name,
                choices.join(" or ")
            )
            .into()
        })
    }

    /// Like [`Self::task`], but shows the task's warnings and insists on an example.
    pub fn readable_task(&self, number: Option<u32>, notify: Notify) -> cli::Result<&Task> {
        let task = self.task(number)?;
        self.show_warnings(task, notify);
        if task.examples.is_empty() {
            let was_skipped = |warning: &Warning| warning.kind == WarningKind::Skipped;
            let why = if task.warnings.iter().any(was_skipped) {
                "each one was skipped"
            } else {
                "an example has `Input:` and `Output:` lines, or TopCoder's `0)` and `Returns:`"
            };
            return Err(format!("{}: no example could be read; {why}", self.name).into());
        }
        Ok(task)
    }

    pub fn show_warnings(&self, task: &Task, notify: Notify) {
        for warning in &task.warnings {
            notify(Notice::Warning(format!(
                "{}:{}: {}",
                self.name, warning.line, warning.message
            )));
        }
    }
}
