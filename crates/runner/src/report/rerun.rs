//! The command that repeats a failure, as the user can paste it.

use std::fmt::Write;

use crate::execute::Job;

/// Writes commands that run again under the same conditions.
pub struct Rerun {
    /// How the runner is called, in the shell's notation.
    pub runner: String,
    /// Those that name the solvers from outside.
    pub outside: Vec<String>,
    pub options: Vec<String>,
}

impl Rerun {
    pub fn command(&self, arguments: &[&str]) -> String {
        let outside = Vec::from_iter(self.outside.iter().map(String::as_str));
        self.with_options(&[arguments, &outside].concat())
    }

    fn with_options(&self, arguments: &[&str]) -> String {
        let words = (arguments.iter().copied()).chain(self.options.iter().map(String::as_str));
        words.fold(self.runner.clone(), |line, word| {
            line + " " + &shell_word(word)
        })
    }

    /// The command for just this job.
    pub fn case(&self, job: Job) -> String {
        let case = format!("{}:{}", job.file.name(), job.case.name);
        let mut arguments = vec!["check", &job.puzzle.name, "--case", &case];
        if let Some(call) = job.solver.call().filter(|_| job.solver.is_of_club()) {
            arguments.extend(["--club", &call.target.script.path]);
            return self.with_options(&arguments);
        } else if !job.solver.is_outside() {
            arguments.extend(["--solver", job.solver_name()]);
        }
        self.command(&arguments)
    }
}

/// `word` as a shell reads it back, with no character that could steer a terminal.
pub fn shell_word(word: &str) -> String {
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
