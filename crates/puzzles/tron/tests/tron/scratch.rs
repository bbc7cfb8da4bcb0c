//! A scratch folder in which to run the binary.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const TRON: &str = env!("CARGO_BIN_EXE_tron");
pub const BOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/bots");

/// Only east saves player 1, and only north player 2. Transposed, neither move would.
pub const LOPSIDED: &str = "########\n#1    ##\n###### #\n######2#\n########\n";

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `tron` with these arguments, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = supervise::command(&format!("'{TRON}' {arguments}")).unwrap();
        command.current_dir(self.0.path());
        command
    }

    pub fn stdout(&self, arguments: &str) -> String {
        succeeded(self.command(arguments).output().unwrap())
    }

    /// What a run that succeeds writes to standard error.
    pub fn stderr(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        succeeded(output);
        errors
    }

    /// The JSON summary, without the times.
    pub fn summary(&self, arguments: &str) -> Value {
        without(
            &self.stdout(&format!("{arguments} --format json")),
            "move_ms",
        )
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains(cause), "{arguments}: {error}");
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(2), 0),
            "{arguments}"
        );
    }

    /// The games of some logs, in order and without the times.
    pub fn games(&self, logs: &[&str]) -> Vec<Value> {
        let text: String = logs.iter().map(|log| self.read(log)).collect();
        let mut games: Vec<_> = text.lines().map(|line| without(line, "time")).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn without(json: &str, key: &str) -> Value {
    fn remove(value: &mut Value, key: &str) {
        match value {
            Value::Object(fields) => {
                fields.remove(key);
                fields.values_mut().for_each(|field| remove(field, key));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| remove(item, key)),
            _ => {}
        }
    }
    let mut value = serde_json::from_str(json).unwrap();
    remove(&mut value, key);
    value
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "waited two minutes in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}
