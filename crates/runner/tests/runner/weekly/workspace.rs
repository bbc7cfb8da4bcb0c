//! A checkout in which Cargo really builds puzzles, for a runner that was installed earlier.
//!
//! It has only the kit, so the user's puzzles cannot affect it, and it stays in the target folder, so
//! only the first run builds the dependencies.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Ran, read, runner, write};

/// One case for each puzzle that is linked into the runner.
const SHIPPED: [(&str, &str); 4] = [
    ("jump-game", r#"{"ints": [1]}, "expected": 0"#),
    ("tron", r#"{}, "rejected": true"#),
    ("turtle-game", r#"{"board": ["."]}, "expected": "Lose""#),
    (
        "word-break",
        r#"{"str": "", "words": []}, "expected": false"#,
    ),
];

pub struct Workspace {
    pub root: PathBuf,
    /// The tests take turns.
    _lock: File,
}

impl Workspace {
    pub fn new() -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkout");
        fs::create_dir_all(&scratch).unwrap();
        let lock = File::open(&scratch).unwrap();
        lock.lock().unwrap();
        let (root, original) = (scratch.join("workspace"), Path::new("../.."));
        _ = fs::remove_dir_all(&root);
        for path in [
            "Cargo.lock",
            "crates/puzzle-fixture",
            "crates/puzzle-io",
            "crates/puzzle-kit",
        ] {
            copy(&original.join(path), &root.join(path));
        }
        let manifest = read(original, "Cargo.toml");
        let shared = &manifest
            [manifest.find("[workspace.package]").unwrap()..manifest.find("[profile").unwrap()];
        let puzzles = manifest
            .lines()
            .find(|line| line.contains("crates/puzzles/*"))
            .unwrap();
        let members = format!("[workspace]\nresolver = \"3\"\nmembers = [{puzzles}]");
        write(
            &root,
            "Cargo.toml",
            format!("{members}\n{shared}[profile.dev]\ndebug = false\n"),
        );
        write(&root, "crates/runner/src/puzzles.rs", "");
        for (puzzle, case) in SHIPPED {
            let file = format!(r#"{{"cases": [{{"name": "one", "input": {case}}}]}}"#);
            write(&root, &format!("fixtures/{puzzle}/one.json"), file);
        }
        Self { root, _lock: lock }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut runner = runner(&self.root, arguments);
        runner.env("CARGO_TARGET_DIR", self.root.with_file_name("target"));
        runner.env("CARGO_NET_OFFLINE", "true");
        runner
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs the binary that the runner has had built.
    pub fn binary(&self, name: &str, arguments: &str) -> Ran {
        let profile = if cfg!(debug_assertions) {
            "debug"
        } else {
            "release"
        };
        let binary = self.root.with_file_name("target").join(profile).join(name);
        Ran::of(Command::new(binary).args(arguments.split(' ')))
    }

    /// Replaces the `todo!` of a puzzle, and nothing else.
    pub fn solve(&self, name: &str, body: &str) {
        let path = format!("crates/puzzles/{name}/src/solution.rs");
        let source = read(&self.root, &path);
        let (before, _) = source.split_once("todo!(").unwrap();
        write(&self.root, &path, format!("{before}{body}\n}}\n"));
    }
}

/// Copies without links, and keeps each file's time, by which Cargo knows what it has built.
pub fn copy(from: &Path, to: &Path) {
    let metadata = from.symlink_metadata().unwrap();
    if metadata.is_dir() {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else if metadata.is_file() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
        File::open(to)
            .unwrap()
            .set_modified(metadata.modified().unwrap())
            .unwrap();
    }
}
