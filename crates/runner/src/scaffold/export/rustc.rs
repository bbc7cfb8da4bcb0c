//! Builds an export and runs its tests, as its readers will.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use puzzle_io::cli;
use puzzle_io::text::printable;

use crate::notice::{Notice, Notify};
use crate::worker::{finish, spawn};

/// The edition of the puzzles' crates. Plain `rustc` builds that of 2015.
const NEWER: &str = " --edition 2024";
const TEST_TIME: Duration = Duration::from_secs(30);
const TEST_MEGABYTES: u64 = 1024;

enum Outcome {
    Passes,
    Fails,
    /// With the compiler's errors.
    Unbuilt(String),
}

/// What `rustc` needs for `code` to build alone, and to mean what it does in its crate.
pub fn flags_to_build(code: &str, notify: Notify) -> cli::Result<&'static str> {
    let warn = |warning: &str| notify(Notice::Warning(warning.into()));
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("solution.rs"), code)?;
    // The lint finds the borrows that last longer before 2024, though no example may show it.
    let plain = match test(folder.path(), "-D if_let_rescope") {
        Ok(Outcome::Passes) => return Ok(""),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            warn("`rustc` is not on the PATH, so the export has not been tried");
            return Ok(NEWER);
        }
        outcome => outcome?,
    };
    match (plain, test(folder.path(), NEWER)?) {
        (plain, Outcome::Fails) => {
            warn("the export fails its own tests");
            if matches!(plain, Outcome::Fails) {
                return Ok("");
            }
        }
        (_, Outcome::Passes) => {}
        (_, Outcome::Unbuilt(errors)) => return Err(why_unbuilt(&errors).into()),
    }
    warn(&format!(
        "the solution needs newer Rust than plain `rustc` takes: build it with `rustc{NEWER}`"
    ));
    Ok(NEWER)
}

fn test(folder: &Path, flags: &str) -> io::Result<Outcome> {
    let output = Command::new("rustc")
        .args("--test -O -A warnings --error-format=short solution.rs".split(' '))
        .args(flags.split_whitespace())
        .current_dir(folder)
        .output()?;
    if !output.status.success() {
        return Ok(Outcome::Unbuilt(
            String::from_utf8_lossy(&output.stderr).into(),
        ));
    }
    let tests = spawn(Command::new(folder.join("solution")).current_dir(folder));
    Ok(match finish(tests, "", TEST_TIME, TEST_MEGABYTES)? {
        Ok(_) => Outcome::Passes,
        Err(_) => Outcome::Fails,
    })
}

fn why_unbuilt(errors: &str) -> String {
    let reaches_out = ["E0432", "E0433", "E0463", "E0583"]
        .iter()
        .any(|code| errors.contains(code));
    let cause = if reaches_out {
        "it needs another crate or file, but an export is one file that may use only `std`"
    } else {
        "it does not build alone"
    };
    let errors: Vec<_> = errors.lines().take(5).map(printable).collect();
    format!("{cause}\n  {}", errors.join("\n  "))
}
