//! The checkout that the current folder lies in, and how puzzles get into it.
//!
//! A puzzle is two folders, and no system call makes two appear at once. So new puzzles are written
//! as a draft, which one rename turns into an *arrival*. From then on they count as added: if the
//! program is killed before it has moved them into place, the next command does that first.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use puzzle_fixture::file;
use puzzle_io::cli;

/// The puzzles' crates and their cases, from the root of a checkout.
pub const PUZZLES: &str = "crates/puzzles";
pub const FIXTURES: &str = "fixtures";

const DRAFT: &str = "crates/.draft";
const ARRIVAL: &str = "crates/.arrival";

/// The root of the checkout, as a path from the current folder: empty, `..`, `../..` and so on.
pub fn root() -> Option<PathBuf> {
    nearest(|folder| folder.join("crates/runner/src/puzzles.rs").is_file())
}

/// The first of the current folder and those above it that is `wanted`, as a path from here.
pub fn nearest(wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let steps = env::current_dir().ok()?.ancestors().position(wanted)?;
    Some(std::iter::repeat_n("..", steps).collect())
}

/// Whether Cargo started this program, and so has just built it.
pub fn run_by_cargo() -> bool {
    env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == env!("CARGO_PKG_NAME"))
}

/// Whether the checkout holds newer source for a linked `puzzle` than `runner` was built from.
pub(super) fn is_newer(root: &Path, puzzle: &str, runner: &Path) -> bool {
    fn edited(path: &Path, built: SystemTime) -> bool {
        match file::entries(path) {
            Ok(entries) => entries.iter().any(|entry| edited(entry, built)),
            Err(_) => path.extension().is_some_and(|rs| rs == "rs") && modified(path) > Some(built),
        }
    }
    fn modified(path: &Path) -> Option<SystemTime> {
        path.metadata().and_then(|file| file.modified()).ok()
    }
    let source = root.join(PUZZLES).join(puzzle).join("src");
    !run_by_cargo() && modified(runner).is_some_and(|built| edited(&source, built))
}

/// Adds all of the files that `plan` gives, by their paths from the root, or none. While `plan`
/// runs, nobody else adds any.
pub fn add(root: &Path, plan: impl FnOnce() -> cli::Result<Vec<(PathBuf, String)>>) -> cli::Result {
    let _lock = lock(root)?;
    move_in(root)?;
    let files = plan()?;
    let draft = root.join(DRAFT);
    let write = |(path, text): &(PathBuf, String)| {
        let path = draft.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&draft))?;
        fs::write(path, text)
    };
    _ = fs::remove_dir_all(&draft);
    let written = files.iter().try_for_each(write);
    if let Err(error) = written.and_then(|()| fs::rename(&draft, root.join(ARRIVAL))) {
        _ = fs::remove_dir_all(&draft);
        return Err(format!(
            "cannot write {}: {error}; nothing was added",
            draft.display()
        )
        .into());
    }
    move_in(root)
}

/// Finishes an [`add`] that was cut short.
pub(super) fn settle(root: &Path) -> cli::Result {
    if !root.join(ARRIVAL).exists() {
        return Ok(());
    }
    let _lock = lock(root)?;
    move_in(root)
}

fn lock(root: &Path) -> io::Result<File> {
    let folder = File::open(root.join("crates"))?;
    // Not every file system has locks.
    _ = folder.lock();
    Ok(folder)
}

/// The cases go first, since Cargo can see a crate before the runner has settled anything.
fn move_in(root: &Path) -> cli::Result {
    let arrival = root.join(ARRIVAL);
    for home in [FIXTURES, PUZZLES] {
        for from in file::entries(&arrival.join(home)).unwrap_or_default() {
            let to = root.join(home).join(from.file_name().unwrap_or_default());
            let moved = fs::create_dir_all(root.join(home)).and_then(|()| fs::rename(&from, &to));
            moved.map_err(|error| {
                let [from, to, arrival] = [&from, &to, &arrival].map(|path| path.display());
                format!("cannot move {from} to {to}: {error}; mend that, or delete {arrival}")
            })?;
        }
    }
    _ = fs::remove_dir_all(arrival);
    Ok(())
}
