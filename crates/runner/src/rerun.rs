//! The command that repeats a failure, as the user can paste it.

use std::fmt::Write;

use crate::attempt::{Limits, Solver};
use crate::check::Job;
use crate::program::Program;
use crate::suite::Fixtures;
use crate::workspace;

/// Writes commands that run again under the same conditions.
pub struct Rerun {
    options: Vec<String>,
}

impl Rerun {
    pub fn new(fixtures: &Fixtures, limits: &Limits, program: Option<&Program>) -> Self {
        let options = [
            program.map(|program| format!("--cmd {}", shell_word(&program.cmd))),
            program
                .filter(|program| program.stdin)
                .map(|_| "--stdin".to_owned()),
            fixtures
                .folder
                .as_ref()
                .map(|folder| format!("--fixtures {}", shell_word(&folder.to_string_lossy()))),
            limits
                .timeout
                .map(|timeout| format!("--timeout {}", timeout.as_secs_f64())),
            limits
                .memory
                .map(|megabytes| format!("--memory {megabytes}")),
        ];
        Self {
            options: options.into_iter().flatten().collect(),
        }
    }

    /// The runner, called as it was this time, with these arguments.
    pub fn command(&self, arguments: &[&str]) -> String {
        let runner = match (workspace::run_by_cargo(), cfg!(debug_assertions)) {
            (true, true) => "cargo run -p runner --".to_owned(),
            (true, false) => "cargo run --release -p runner --".to_owned(),
            (false, _) => shell_word(
                &std::env::args_os()
                    .next()
                    .unwrap_or_default()
                    .to_string_lossy(),
            ),
        };
        let arguments = arguments.iter().map(|argument| shell_word(argument));
        [runner]
            .into_iter()
            .chain(arguments)
            .chain(self.options.clone())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The command for just this job.
    pub fn case(&self, job: &Job) -> String {
        let case = format!("{}:{}", job.file.name(), job.case.name);
        let mut arguments = vec!["check", job.puzzle.name(), "--case", &case];
        if let Solver::Own(_) = job.solver {
            arguments.extend(["--solver", job.solver.name(job.puzzle)]);
        }
        self.command(&arguments)
    }
}

/// `word` as a shell reads it back, with no character that could steer a terminal.
fn shell_word(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_./:+,@".contains(c))
    {
        return word.to_owned();
    }
    if !word.contains(char::is_control) {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    let mut quoted = "$'".to_owned();
    for byte in word.bytes() {
        match byte {
            b' '..=b'~' if !br"'\!".contains(&byte) => quoted.push(byte.into()),
            _ => _ = write!(quoted, "\\{byte:03o}"),
        }
    }
    quoted + "'"
}
