//! The two files that tell the runner of a puzzle: its manifest and its list.
//!
//! Each gains one line, and every other byte stays as the user left it.

use std::fs;
use std::path::{Path, PathBuf};

use puzzle_io::cli;

use super::changes::Changes;
use super::{names, scaffold};
use crate::workspace::{PUZZLE_LIST, PUZZLES};

pub const MANIFEST: &str = "crates/runner/Cargo.toml";

pub struct Registry {
    root: PathBuf,
    manifest: String,
    list: String,
    /// What Rust code calls each crate that the workspace has or uses.
    libraries: Vec<String>,
}

impl Registry {
    pub fn read(root: &Path) -> cli::Result<Self> {
        let read = |path: &str| {
            let path = root.join(path);
            fs::read_to_string(&path)
                .map_err(|error| format!("cannot read {}: {error}", path.display()))
        };
        let (manifest, list) = (read(MANIFEST)?, read(PUZZLE_LIST)?);
        // The lock file names every package, but it lags behind until Cargo next runs.
        let texts = [
            read("Cargo.toml")?,
            read("Cargo.lock").unwrap_or_default(),
            manifest.clone(),
        ];
        let libraries = texts
            .iter()
            .flat_map(|text| packages(text))
            .map(names::library)
            .collect();
        Ok(Self {
            root: root.to_owned(),
            manifest,
            list,
            libraries,
        })
    }

    /// Registers a puzzle, and returns the name of its package.
    pub fn add(&mut self, puzzle: &str) -> cli::Result<String> {
        let package = names::package(puzzle, |package| {
            self.libraries.contains(&names::library(package))
        });
        let library = names::library(&package);
        let folder = PUZZLES.replace("crates", "..");
        let version = scaffold::VERSION;
        let dependency =
            format!(r#"{package} = {{ path = "{folder}/{puzzle}", version = "{version}" }}"#);
        self.manifest = with_line(&self.manifest, "[dependencies]", "[", &dependency).ok_or(
            format!("{MANIFEST} has no [dependencies] to add the puzzle to"),
        )?;
        self.list = with_line(
            &self.list,
            "vec![",
            "]",
            &format!("        {library}::puzzle(),"),
        )
        .ok_or(format!(
            "{PUZZLE_LIST} has no `vec![` at the end of a line to add the puzzle to"
        ))?;
        self.libraries.push(library);
        Ok(package)
    }

    pub fn write(&self, changes: &mut Changes) -> cli::Result {
        changes.replace(&self.root.join(MANIFEST), &self.manifest)?;
        changes.replace(&self.root.join(PUZZLE_LIST), &self.list)
    }
}

/// The packages that a manifest or a lock file names.
///
/// A package with no `source` in the lock file is local, and counts only if a manifest names it
/// too: a puzzle that has just been removed may come back under its name.
fn packages(toml: &str) -> Vec<&str> {
    let (mut packages, mut table, mut name) = (Vec::new(), "", "");
    for line in toml.lines().map(str::trim) {
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        match key.trim().split('.').next().unwrap_or_default() {
            _ if line.starts_with('[') => table = line,
            key if table.ends_with("dependencies]") => packages.push(key),
            "name" if table == "[[package]]" => name = value.trim().trim_matches('"'),
            "name" => packages.push(value.trim().trim_matches('"')),
            "source" => packages.push(name),
            _ => {}
        }
    }
    packages
}

/// Adds `line` to the end of the block below the line that ends in `opener`. The block runs to the
/// line that starts with `closer`, or to the end of the text.
fn with_line(text: &str, opener: &str, closer: &str, line: &str) -> Option<String> {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<_> = text.lines().collect();
    let start = lines
        .iter()
        .position(|line| line.trim_end().ends_with(opener))?;
    let block = lines[start + 1..]
        .iter()
        .take_while(|line| !line.trim_start().starts_with(closer));
    let is_entry = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let entries = block
        .copied()
        .collect::<Vec<_>>()
        .iter()
        .rposition(is_entry)
        .map_or(0, |last| last + 1);
    lines.insert(start + 1 + entries, line);
    Some(lines.join(line_end) + line_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_block_and_keeps_the_line_ends() {
        let manifest = "[dependencies]\r\na = 1\r\n\r\n# Why\r\n[lints]\r\n";
        assert_eq!(
            with_line(manifest, "[dependencies]", "[", "b = 2").unwrap(),
            "[dependencies]\r\na = 1\r\nb = 2\r\n\r\n# Why\r\n[lints]\r\n"
        );
        assert_eq!(with_line("vec![a()]\n", "vec![", "]", "b(),"), None);
    }

    #[test]
    fn a_removed_puzzle_does_not_hold_its_name() {
        let lock = "[[package]]\nname = \"gone\"\n\n[[package]]\nname = \"syn\"\nsource = \"x\"\n";
        assert_eq!(packages(lock), ["syn"]);
    }
}
