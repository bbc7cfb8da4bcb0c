//! The options that several commands share.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use puzzle_fixture::case;
use puzzle_io::cli;
use supervise::CommandError;

use super::terminal::notify;
use crate::catalog::{Catalog, checkout};
use crate::execute::{self, Limits, Outsider};
use crate::load::{Filter, Selection, Suite};
use crate::report::{Rerun, shell_word};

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
        let options = [
            ("--cmd", outside.cmd.clone()),
            ("--call", outside.call.clone()),
            ("--fixtures", folder.map(|path| path.display().to_string())),
            (
                "--timeout",
                self.timeout.map(|t| t.as_secs_f64().to_string()),
            ),
            ("--memory", self.memory.map(|memory| memory.to_string())),
        ];
        let given = |(flag, value): (&str, Option<String>)| Some([flag.to_owned(), value?]);
        let mut options = Vec::from_iter(options.into_iter().filter_map(given).flatten());
        options.extend(outside.stdin.then(|| "--stdin".into()));
        Rerun { runner, options }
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

/// A solver from outside the puzzle.
#[derive(clap::Args, Default)]
pub struct Outside {
    /// Run this program as a solver: it gets the input as arguments and prints the answer
    ///
    /// A word such as {ints} stands for that field of the input, and {week} and {task} for a weekly
    /// puzzle's numbers.
    #[arg(long, value_name = "COMMAND", value_parser = command_line)]
    cmd: Option<String>,
    /// Give the program its input as JSON on standard input instead
    #[arg(long, requires = "cmd")]
    stdin: bool,
    /// Use this Perl, Python or Raku script as a solver: the function that it runs on an example
    #[arg(long, value_name = "FILE[:FUNCTION]", conflicts_with = "cmd")]
    call: Option<String>,
}

impl Outside {
    pub fn is_script(&self) -> bool {
        self.call.is_some()
    }

    /// The solvers for this suite, which must still have all of its cases.
    pub fn solvers(&self, suite: &Suite, limits: Limits) -> cli::Result<Vec<Outsider>> {
        let program = self
            .cmd
            .as_ref()
            .map(|line| execute::program(line, self.stdin, suite));
        let script = || Some(execute::script(self.call.as_ref()?, suite, limits, &notify));
        program.or_else(script).unwrap_or(Ok(Vec::new()))
    }
}

pub fn command_line(line: &str) -> Result<String, CommandError> {
    supervise::command(line).map(|_| line.to_owned())
}
