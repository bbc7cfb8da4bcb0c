//! `runner import`, `new` and `export`, driven as a user drives them.

mod club_examples;
mod download;
mod export;
mod folders;
mod import;
mod new;
mod whole_week;
mod workspace;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::scratch::{RUNNER, Ran};

const WEEK: &str = r#"## Task 1: Long Words {#TASK1}

Return the `@words` of at least `$N` letters, in any order. */ </code>

```
assert!(false, "this is no doctest");
```

#### Example 1

    Input: $N = 2, @words = ("a", "b\"c", "42")
    Output: ("42", "b\"c")

## Task 2: Row [Means] {#TASK2}

#### Example 1

    Input: @type = ([1, 2], [0, 0, 1])
    Ouput: (1.5, 0.33333)

#### Example 2

    Input: @type = ([])
    Output: -1
"#;

impl Ran {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    fn refused(self, cause: &str) {
        assert!(
            self.status == Some(2) && self.out.is_empty() && self.err.contains(cause),
            "{self:?}"
        );
    }
}

/// The runner in a folder. Should it download, it does not ask the real site.
fn runner(folder: &Path, arguments: &str) -> Command {
    let mut runner = Command::new(RUNNER);
    runner
        .env("NO_COLOR", "1")
        .current_dir(folder)
        .args(arguments.split(' '));
    runner
        .env("RUNNER_BASE_URL", "file:///no-such-folder")
        .env("no_proxy", "*");
    runner
}

fn run(folder: &Path, arguments: &str) -> Ran {
    Ran::of(&mut runner(folder, arguments))
}

fn write(folder: &Path, path: &str, text: impl AsRef<[u8]>) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn read(folder: &Path, path: &str) -> String {
    fs::read_to_string(folder.join(path)).unwrap()
}

/// As much of a checkout as `new` and `export` look at, with a saved week in it.
fn checkout() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in [
        ("Cargo.toml", "[workspace.dependencies]\nserde = \"1\"\n"),
        (
            "Cargo.lock",
            "[[package]]\nname = \"serde\"\nsource = \"registry\"\n\n\
             [[package]]\nname = \"serde_core\"\nsource = \"registry\"\n\n\
             [[package]]\nname = \"removed\"\n",
        ),
        ("crates/runner/src/puzzles.rs", ""),
        ("week.md", WEEK),
    ] {
        write(folder.path(), path, text);
    }
    folder
}

/// Everything under a folder: each file with its bytes, and each folder with `None`.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

/// Runs the tests of an export, and returns the command for its binary.
fn build_export(folder: &Path, export: Ran) -> Command {
    write(folder, "ch-1.rs", export.success());
    let rustc = |flags: &[&str]| {
        Ran::of(
            Command::new("rustc")
                .current_dir(folder)
                .args(["-Dwarnings", "ch-1.rs"])
                .args(flags),
        )
        .success();
        Command::new(folder.join("ch-1"))
    };
    let report = Ran::of(&mut rustc(&["--test"])).success();
    assert!(report.contains("example_1 ... ok"), "{report}");
    rustc(&[])
}
