//! The command that repeats a failure, as the user can paste it.

use crate::shell::shell_word;

use crate::check::Checked;
use crate::solvers::{Origin, Sources};

/// Writes commands that run again under the same conditions.
pub struct Rerun {
    /// How the runner is called, in the shell's notation.
    pub runner: String,
    pub sources: Sources,
    /// The flags for the fixtures and the limits.
    pub conditions: Vec<String>,
}

impl Rerun {
    pub fn command(&self, arguments: &[&str]) -> String {
        self.with_sources(arguments, &self.sources)
    }

    /// The command for just this solver and case.
    pub fn case(&self, result: &Checked) -> String {
        let case = result.case_name();
        let mut arguments = vec!["check", &result.puzzle.name, "--case", &case];
        let mut sources = self.sources.clone();
        match &result.participant.origin {
            Origin::Puzzle(_) => arguments.extend(["--solver", &result.participant.name]),
            Origin::Club(submission) => sources.club = Some(submission.path.clone()),
            Origin::User | Origin::Reference => {}
        }
        self.with_sources(&arguments, &sources)
    }

    fn with_sources(&self, arguments: &[&str], sources: &Sources) -> String {
        let club = sources.club.as_ref().map(|club| club.to_string_lossy());
        let mut words = arguments.to_vec();
        words.extend(sources.scripts.iter().flat_map(|script| ["--call", script]));
        words.extend(sources.programs.iter().flat_map(|line| ["--cmd", line]));
        if sources.uses_stdin {
            words.push("--stdin");
        }
        words.extend(club.iter().flat_map(|club| ["--club", club]));
        if sources.trusts_club {
            words.push("--trust-club");
        }
        words.extend(sources.judge.iter().flat_map(|line| ["--judge", line]));
        words.extend(self.conditions.iter().map(String::as_str));
        let words: Vec<String> = words.into_iter().map(shell_word).collect();
        format!("{} {}", self.runner, words.join(" "))
    }
}
