//! A scratch folder with fixtures in it, and the runner at work there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};

pub const RUNNER: &str = env!("CARGO_BIN_EXE_runner");
/// The runner over the broken solvers.
pub const BROKEN: &str = env!("CARGO_BIN_EXE_runner-broken");

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A scratch folder whose `fixtures/<puzzle>/cases.json` has these cases, one a line from line 2.
    pub fn with(puzzle: &str, cases: &[Value]) -> Self {
        let scratch = Self::new();
        scratch.cases(puzzle, cases);
        scratch
    }

    pub fn cases(&self, puzzle: &str, cases: &[Value]) {
        let cases: Vec<String> = cases.iter().map(Value::to_string).collect();
        self.write(
            &format!("fixtures/{puzzle}/cases.json"),
            format!("{{\"cases\": [\n{}\n]}}", cases.join(",\n")),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments)
            .current_dir(self.path(""))
            .env_remove("CARGO_PKG_NAME")
            .env("NO_COLOR", "1");
        command
    }

    /// Runs the runner that has the broken solvers.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(BROKEN, arguments))
    }
}

pub fn case(name: &str, input: Value, expected: Value) -> Value {
    json!({"name": name, "input": input, "expected": expected})
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Asserts the exit status, and that each of `pieces` was printed on one stream or the other.
    #[track_caller]
    pub fn shows(&self, status: i32, pieces: &[&str]) -> &Self {
        let printed = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, Some(status), "{printed}");
        for piece in pieces {
            assert!(printed.contains(piece), "no {piece:?} in:\n{printed}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The `key` of each result in a JSON report.
    #[track_caller]
    pub fn each(&self, key: &str) -> Vec<String> {
        let text = |result: &Value| result[key].as_str().unwrap_or_default().to_owned();
        self.json()["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(text)
            .collect()
    }

    /// The text after each `label` in a report for people.
    pub fn details(&self, label: &str) -> Vec<&str> {
        self.out
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.strip_prefix(label))
            .map(str::trim)
            .collect()
    }
}
