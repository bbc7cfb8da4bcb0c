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
        let text = input::read_text(path, MAX_BYTES as u64)?;
        Self::parse(input::name(path), &text)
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
        let choice = |task: &Task| {
            let flag = format!("--task {}", task.number.unwrap_or(1));
            match &task.title {
                Some(title) => format!("{flag} ({})", excerpt(title)),
                None => flag,
            }
        };
        let choices: Vec<_> = self.tasks.iter().map(choice).collect();
        let problem = number.map_or("several tasks".into(), |number| format!("no task {number}"));
        let (name, choices) = (&self.name, choices.join(" or "));
        Ok(found.ok_or(format!("{name} has {problem}; choose {choices}"))?)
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
        for Warning { line, message, .. } in &task.warnings {
            notify(Notice::Warning(format!("{}:{line}: {message}", self.name)));
        }
    }
}
