//! The options that several commands share.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzle_fixture::case;
use puzzle_io::cli;
use supervise::CommandError;

use super::terminal::notify;
use crate::report::Rerun;
use crate::shell::shell_word;
use crate::solvers::{Limits, Sources};
use crate::stress::{Inputs, Plan};
use crate::suite::{Catalog, Filter, Selection, checkout};

#[derive(clap::Args)]
pub struct Fixtures {
    /// Read DIR/<puzzle>/*.json instead of the checkout's fixtures/
    #[arg(long = "fixtures", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Fixtures {
    pub fn load(
        &self,
        catalog: &Catalog,
        names: &[String],
        club: Option<&Path>,
    ) -> cli::Result<Selection> {
        Selection::load(catalog, names, self.folder.as_deref(), club, &notify)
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
    pub fn rerun(&self, sources: &Sources) -> Rerun {
        let runner = if !checkout::run_by_cargo() {
            shell_word(&env::args_os().next().unwrap_or_default().to_string_lossy())
        } else if cfg!(debug_assertions) {
            "cargo run -p runner --".to_owned()
        } else {
            "cargo run --release -p runner --".to_owned()
        };
        let mut conditions = Vec::new();
        if let Some(folder) = &self.fixtures.folder {
            conditions.extend(["--fixtures".into(), folder.display().to_string()]);
        }
        if let Some(time) = self.timeout {
            conditions.extend(["--timeout".into(), time.as_secs_f64().to_string()]);
        }
        if let Some(megabytes) = self.memory {
            conditions.extend(["--memory".into(), megabytes.to_string()]);
        }
        Rerun {
            runner,
            sources: sources.clone(),
            conditions,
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
    /// Judge this Perl, Python or Raku script: whole if it takes input, or else the function that it runs; may be repeated
    #[arg(long, value_name = "FILE[:FUNCTION]")]
    call: Vec<String>,
    #[command(flatten)]
    club: Club,
}

/// The club's scripts, and the judge of all answers.
#[derive(clap::Args, Default)]
pub struct Club {
    /// Use every script for the task in this clone of the club's repository, or in a part of it
    #[arg(long, value_name = "DIR")]
    club: Option<PathBuf>,
    /// Run the club's scripts even if this system cannot keep them from your files and the network
    #[arg(long, requires = "club")]
    trust_club: bool,
    /// Have this program judge each answer that differs from the expected one
    ///
    /// It reads {"input": …, "expected": …, "actual": …} from standard input, and prints `accept` or
    /// `refuse: REASON`.
    #[arg(long, value_name = "COMMAND", value_parser = command_line)]
    judge: Option<String>,
}

impl From<Outside> for Sources {
    fn from(outside: Outside) -> Self {
        Self {
            programs: outside.cmd,
            uses_stdin: outside.stdin,
            scripts: outside.call,
            ..outside.club.into()
        }
    }
}

impl From<Club> for Sources {
    fn from(club: Club) -> Self {
        Self {
            club: club.club,
            trusts_club: club.trust_club,
            judge: club.judge,
            ..Self::default()
        }
    }
}

#[derive(clap::Args)]
pub struct Search {
    /// Try the same inputs as an earlier run [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many accepted inputs to try [default: 5000, or 1000 with --cmd, --gen, --club or a whole script]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
}

impl Search {
    pub fn plan(&self, inputs: Inputs) -> Plan {
        let new_seed = || RandomState::new().hash_one(()) % 1_000_000;
        Plan {
            inputs,
            seed: self.seed.unwrap_or_else(new_seed),
            runs: self.runs.map(|runs| runs as usize),
        }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Markdown,
}

pub fn command_line(line: &str) -> Result<String, CommandError> {
    supervise::command(line).map(|_| line.to_owned())
}
