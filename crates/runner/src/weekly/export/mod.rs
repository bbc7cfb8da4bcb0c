//! `runner export`: a solution as the lone file that the community submits.

mod entry;
mod harness;
mod literal;
mod signature;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use puzzle_io::{cli, text};
use puzzle_kit::fixture::{self, File};
use puzzle_kit::{Puzzle, input};
use serde::de::IgnoredAny;

use super::scaffold::{SERDE_ATTRIBUTES, SOLUTION};
use super::{checkout, examples_path, formatted, warn};
use crate::suite::is_of_week;
use crate::workspace::PUZZLES;
use signature::Signature;

/// The size of the largest solution, or file of examples.
const MAX_SOURCE_BYTES: u64 = 16 * input::MB;

/// Plain `rustc` builds the 2015 edition. These are the traits that later ones import by
/// themselves, each after a call that needs it.
const NEWER_PRELUDE: [(&str, &str); 3] = [
    ("try_from(", "std::convert::TryFrom"),
    ("try_into(", "std::convert::TryInto"),
    ("from_iter(", "std::iter::FromIterator"),
];

#[derive(clap::Args)]
pub struct Args {
    /// A puzzle that `runner new` added, or a week's task such as 296-1
    name: String,
}

pub fn run(args: &Args, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    let root = checkout()?;
    let name = find(&root, &args.name)?;
    let path = root.join(PUZZLES).join(&name).join(SOLUTION);
    if !path.exists() {
        let place = path.display();
        return Err(format!(
            "{name} has no {place}, the file free of other crates that `runner new` writes"
        )
        .into());
    }
    let solution = input::read_text(&path, MAX_SOURCE_BYTES)?.replace(SERDE_ATTRIBUTES, "");
    let at_solution = |cause: &str| format!("{}: {cause}", path.display());
    let solve =
        Signature::read(&solution).ok_or_else(|| at_solution("found no `pub fn solve(…) -> …`"))?;

    // The types come from the source, so this runner need not have been built with the puzzle.
    let any_input = Puzzle::builder::<IgnoredAny, ()>("")
        .solver("", |_| ())
        .build();
    let examples = examples_path(&root, &name);
    let examples = File::parse(
        &examples,
        &input::read_text(&examples, MAX_SOURCE_BYTES)?,
        &any_input,
    )?;
    let answered: Vec<_> = examples
        .cases
        .iter()
        .filter(|case| !case.expectation.answers().is_empty())
        .collect();
    let harness = harness::code(&solve, &answered)
        .map_err(|cause| format!("{}: {cause}", examples.path.display()))?;

    let is_missing = |(call, path): &&(&str, &str)| {
        solution.contains(call) && !solution.contains(path.rsplit(':').next().unwrap_or(path))
    };
    let imports = NEWER_PRELUDE.iter().filter(is_missing);
    let imports: String = imports
        .map(|(_, path)| format!("#[allow(unused_imports)]\nuse {path};\n\n"))
        .collect();
    let code = format!(
        "{}\n\n{}",
        solution.trim_end(),
        formatted(imports + &harness)
    );
    let flags = flags_to_build(&code).map_err(|cause| at_solution(&cause))?;
    if solution.contains("todo!(") {
        warn(&at_solution("a `todo!` is left in it"));
    }
    if puzzles
        .iter()
        .any(|puzzle| puzzle.name() == name && puzzle.code().has_judge())
    {
        warn("the tests expect the examples' own answers, as the puzzle's judge is not exported");
    }
    write!(
        io::stdout(),
        "// Build with `rustc{flags} FILE`, or with `rustc{flags} --test FILE` for the examples.\n\n{code}"
    )?;
    Ok(ExitCode::SUCCESS)
}

/// The one puzzle in the checkout that `wanted` names.
fn find(root: &Path, wanted: &str) -> cli::Result<String> {
    let folders = fixture::entries(&root.join(PUZZLES))?;
    let names: Vec<_> = folders
        .iter()
        .filter_map(|folder| folder.file_name()?.to_str())
        .collect();
    let found = if names.contains(&wanted) {
        vec![wanted]
    } else {
        names
            .iter()
            .copied()
            .filter(|name| is_of_week(name, wanted))
            .collect()
    };
    match found[..] {
        [name] => Ok(name.into()),
        [] => Err(text::unknown("puzzle", wanted, names).into()),
        _ => Err(format!("one file holds one solution; choose {}", found.join(" or ")).into()),
    }
}

/// What `rustc` needs to build `code` alone, by trying it.
fn flags_to_build(code: &str) -> Result<&'static str, String> {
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
    let errors: Vec<_> = errors.lines().take(5).map(cli::printable).collect();
    Err(format!("{cause}\n  {}", errors.join("\n  ")))
}
