//! The options that several commands share.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use puzzle_fixture::case;
use puzzle_io::cli;
use supervise::{CommandError, Confinement};

use super::terminal::{notify, progress};
use crate::execute::{Limits, Roster};
use crate::report::{Rerun, shell_word};
use crate::suite::{Catalog, Filter, Selection, Suite, checkout};

#[derive(clap::Args)]
pub struct Fixtures {
    /// Read DIR/<puzzle>/*.json instead of the checkout's fixtures/
    #[arg(long = "fixtures", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Fixtures {
    pub fn load(&self, catalog: &Catalog, names: &[String]) -> cli::Result<Selection> {
        Selection::load(catalog, names, self.folder.as_deref(), &notify)
    }
}

/// What a run's results depend on, apart from its cases and solvers.
#[derive(clap::Args)]
pub struct Conditions {
    #[command(flatten)]
    pub fixtures: Fixtures,
    /// The time for each case, whatever its fixture says [default: 10; for stress, 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// The memory for each case [default: 1024]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    memory: Option<u64>,
}

impl Conditions {
    pub fn limits(&self) -> Limits {
        Limits {
            timeout: self.timeout,
            megabytes: self.memory,
        }
    }

    /// The runner, called as it was this time and under the same conditions.
    pub fn rerun(&self, outside: &Outside) -> Rerun {
        let runner = match (checkout::run_by_cargo(), cfg!(debug_assertions)) {
            (true, true) => "cargo run -p runner --".to_owned(),
            (true, false) => "cargo run --release -p runner --".to_owned(),
            (false, _) => shell_word(&env::args_os().next().unwrap_or_default().to_string_lossy()),
        };
        let folder = self.fixtures.folder.as_ref();
        let values = |flag: &str, values: Vec<String>| {
            Vec::from_iter(
                values
                    .into_iter()
                    .flat_map(|value| [flag.to_owned(), value]),
            )
        };
        let flag = |flag: &str, is_set: bool| Vec::from_iter(is_set.then(|| flag.to_owned()));
        let shown = |path: &PathBuf| path.display().to_string();
        let solvers = [
            values("--call", outside.call.clone()),
            values("--cmd", outside.cmd.clone()),
            flag("--stdin", outside.stdin),
            values("--club", outside.club.iter().map(shown).collect()),
        ];
        let options = [
            values("--fixtures", folder.into_iter().map(shown).collect()),
            values(
                "--timeout",
                self.timeout
                    .iter()
                    .map(|time| time.as_secs_f64().to_string())
                    .collect(),
            ),
            values("--memory", self.memory.iter().map(u64::to_string).collect()),
            flag("--trust-club", outside.trust_club),
        ];
        Rerun {
            runner,
            outside: solvers.concat(),
            options: options.concat(),
        }
    }
}

/// Reads the value of a `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    (text.parse().ok().and_then(case::timeout)).ok_or("it must be a number of seconds above 0")
}

#[derive(clap::Args, Default)]
pub struct Choice {
    /// Only this solver; may be repeated
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// Only this case; `*` is a wildcard; may be repeated
    #[arg(long = "case", value_name = "[FILE:]NAME", allow_hyphen_values = true)]
    cases: Vec<String>,
}

impl From<Choice> for Filter {
    fn from(Choice { solvers, cases }: Choice) -> Self {
        Self { solvers, cases }
    }
}

/// Solvers from outside the puzzle.
#[derive(clap::Args, Default)]
pub struct Outside {
    /// Run this program as a solver: it gets the input as arguments and prints the answer; may be repeated
    ///
    /// A word such as {ints} stands for that field of the input, and {week} and {task} for a weekly
    /// puzzle's numbers.
    #[arg(long, value_name = "COMMAND", value_parser = command_line)]
    cmd: Vec<String>,
    /// Give the program its input as JSON on standard input instead
    #[arg(long, requires = "cmd")]
    stdin: bool,
    /// Use this Perl, Python or Raku script as a solver: the function that it runs on an example; may be repeated
    #[arg(long, value_name = "FILE[:FUNCTION]")]
    call: Vec<String>,
    /// Use every script for the task in this clone of the club's repository, or in a part of it
    #[arg(long, value_name = "DIR")]
    club: Option<PathBuf>,
    /// Run the club's scripts even if this system cannot keep them from your files and the network
    #[arg(long, requires = "club")]
    trust_club: bool,
}

impl Outside {
    pub fn has_scripts(&self) -> bool {
        !self.call.is_empty() || self.club.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.cmd.is_empty() && !self.has_scripts()
    }

    /// Whether it is a folder of the club's, with nothing of the user's.
    pub fn is_review(&self) -> bool {
        self.call.is_empty()
            && self.cmd.is_empty()
            && self.club.as_ref().is_some_and(|club| !club.is_file())
    }

    pub fn add_script(&mut self, target: &String) {
        if !self.call.contains(target) {
            self.call.push(target.clone());
        }
    }

    /// The solvers for this suite, which must still have all of its cases. A run `is_brief` if it
    /// tries only those.
    pub fn roster(&self, suite: &Suite, limits: Limits, is_brief: bool) -> cli::Result<Roster> {
        let mut roster = Roster::of_user(&self.cmd, self.stdin, &self.call, suite, limits, &notify);
        let Some(folder) = self.club.as_ref().filter(|_| roster.uncheckable.is_empty()) else {
            return Ok(roster);
        };
        if !self.trust_club && !Confinement::is_enforced() {
            let lack =
                "this system cannot keep other people's scripts from your files and the network";
            return Err(format!(
                "{lack}, as Linux 5.13 with Landlock can; to run them anyway, add --trust-club"
            )
            .into());
        }
        let bar = progress(1).with_message("watching the club's scripts");
        let script_done = |count| {
            bar.set_length(count as u64);
            bar.inc(1);
        };
        roster.add_club(folder, suite, limits, is_brief, &script_done)?;
        Ok(roster)
    }
}

pub fn command_line(line: &str) -> Result<String, CommandError> {
    supervise::command(line).map(|_| line.to_owned())
}
