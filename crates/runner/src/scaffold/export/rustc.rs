//! Tries an export with the compiler that its readers will use.

use std::io::ErrorKind;
use std::process::Command;

use puzzle_io::text::printable;

use crate::notice::{Notice, Notify};

/// What `rustc` needs to build `code` alone, by trying it.
pub fn flags_to_build(code: &str, notify: Notify) -> Result<&'static str, String> {
    let warn = |warning: &str| notify(Notice::Warning(warning.into()));
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let file = folder.path().join("solution.rs");
    std::fs::write(&file, code).map_err(|error| error.to_string())?;
    let mut errors = String::new();
    for flags in ["", " --edition 2024"] {
        let mut rustc = Command::new("rustc");
        rustc.args([
            "--test",
            "--emit=metadata",
            "--error-format=short",
            "--cap-lints=allow",
        ]);
        let output = match rustc
            .args(flags.split_whitespace())
            .arg("--out-dir")
            .args([folder.path(), &file])
            .output()
        {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                warn("`rustc` is not on the PATH, so the export has not been tried");
                return Ok("");
            }
            output => output.map_err(|error| format!("`rustc` does not start: {error}"))?,
        };
        if output.status.success() {
            if !flags.is_empty() {
                warn(&format!(
                    "the solution uses newer Rust than plain `rustc` takes: build it with `rustc{flags}`"
                ));
            }
            return Ok(flags);
        }
        errors = String::from_utf8_lossy(&output.stderr)
            .replace(&format!("{}/", folder.path().display()), "");
    }
    let reaches_out = ["E0432", "E0433", "E0463", "E0583"]
        .iter()
        .any(|code| errors.contains(code));
    let cause = if reaches_out {
        "it needs another crate or file, but an export is one file that may use only `std`"
    } else {
        "it does not build alone"
    };
    let errors: Vec<_> = errors.lines().take(5).map(printable).collect();
    Err(format!("{cause}\n  {}", errors.join("\n  ")))
}
