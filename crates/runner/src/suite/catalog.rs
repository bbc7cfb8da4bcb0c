//! The names of all the puzzles, and the way from a name to a puzzle that can run.

use std::env;
use std::path::{Path, PathBuf};

use puzzle_fixture::file;
use puzzle_io::cli;
use puzzle_io::text::{printable, unknown};

use super::checkout::{self, PUZZLES};
use super::puzzle::{Puzzle, Unbuilt};
use super::{cargo, names};
use crate::notice::{Notice, Notify};

pub struct Catalog {
    /// The checkout that the current folder lies in.
    pub root: Option<PathBuf>,
    /// The linked puzzles first, then the checkout's.
    pub names: Vec<String>,
    linked: usize,
}

impl Catalog {
    pub fn open(linked: &[puzzle_kit::Puzzle]) -> cli::Result<Self> {
        let mut names: Vec<String> = linked.iter().map(|puzzle| puzzle.name().into()).collect();
        let root = checkout::root();
        if let Some(root) = &root {
            checkout::settle(root)?;
            let crates = file::entries(&root.join(PUZZLES)).unwrap_or_default();
            let folders = crates
                .iter()
                .filter(|path| path.join("Cargo.toml").is_file());
            let own = folders.filter_map(|folder| folder.file_name()?.to_str());
            let own = own.filter(|name| linked.iter().all(|puzzle| puzzle.name() != *name));
            names.extend(own.map(String::from));
        }
        Ok(Self {
            root,
            names,
            linked: linked.len(),
        })
    }

    /// The root of the checkout, for a command that needs one.
    pub fn checkout(&self) -> cli::Result<&Path> {
        let outside =
            "this command works in a checkout of the workspace, and the current folder is in none";
        Ok(self.root.as_deref().ok_or(outside)?)
    }

    /// The puzzles that `name` stands for, at least one, among these and some `others`.
    pub fn select<'a>(&'a self, name: &str, others: &'a [String]) -> cli::Result<Vec<&'a str>> {
        let all = self.names.iter().chain(others);
        let found = names::select(name, all.clone());
        if !found.is_empty() {
            return Ok(found);
        }
        let arguments = match names::tasks(name)[..] {
            [(week, task)] => format!("--week {week} --task {task}"),
            [(week, _), _] => format!("--week {week}"),
            _ => return Err(unknown("puzzle", name, all.map(String::as_str)).into()),
        };
        let missing = format!("no puzzle is called `{name}`; add it with `runner new {arguments}`");
        Err(printable(&missing).into())
    }

    /// The puzzles with these names, in the catalog's order. Those of the checkout are built first.
    pub fn get(
        &self,
        wanted: &[&str],
        notify: Notify,
    ) -> cli::Result<Vec<Result<Puzzle, Unbuilt>>> {
        let (linked, own) = self.names.split_at(self.linked);
        let [linked, own] = [linked, own].map(|names| {
            let names = names.iter().map(String::as_str);
            names
                .filter(|name| wanted.contains(name))
                .collect::<Vec<_>>()
        });
        // Asked first: Linux gives another answer after Cargo has replaced the file.
        let runner = env::current_exe()?;
        let mut programs = vec![Ok(runner.clone()); linked.len()];
        if let Some(root) = &self.root {
            for name in (linked.iter()).filter(|name| checkout::is_newer(root, name, &runner)) {
                notify(Notice::Warning(format!(
                    "{name} has changed since this runner was built; use `cargo runner`, or run \
                     `cargo install --path crates/runner` again"
                )));
            }
            programs.extend(cargo::build(root, &own, notify));
        }
        let open = |(name, program): (&&str, Result<PathBuf, String>)| {
            let puzzle = program.and_then(|program| Puzzle::served_by(program, name));
            let name = name.to_string();
            puzzle.map_err(|errors| Unbuilt { name, errors })
        };
        Ok(linked.iter().chain(&own).zip(programs).map(open).collect())
    }
}
