//! The commands that take a puzzle from its statement to a submission: `import`, `new`, `export`.

mod changes;
mod download;
pub mod export;
pub mod import;
mod names;
pub mod new;
mod registry;
mod scaffold;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_io::cli;
use supervise::Child;

fn checkout() -> cli::Result<PathBuf> {
    let outside =
        "this command works in a checkout of the workspace, and the current folder is in none";
    Ok(crate::workspace::root().ok_or(outside)?)
}

fn examples_path(root: &Path, name: &str) -> PathBuf {
    root.join("fixtures").join(name).join("examples.json")
}

/// Warns with a message that may quote a statement.
fn warn(message: &str) {
    crate::terminal::warn(cli::printable(message));
}

/// Lays Rust code out with the user's rustfmt. Without one, the code stays as it is.
fn formatted(code: String) -> String {
    let format = || {
        let mut rustfmt = Child::spawn(Command::new("rustfmt").args(["--edition", "2024"])).ok()?;
        rustfmt.send(code.as_bytes());
        let status = rustfmt
            .finish(usize::MAX, Instant::now() + Duration::from_secs(60))
            .ok()?;
        String::from_utf8(rustfmt.take_output())
            .ok()
            .filter(|text| status.success() && !text.is_empty())
    };
    format().unwrap_or(code)
}
