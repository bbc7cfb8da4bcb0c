//! Finds the checkout that the current folder lies in.

use std::env;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use puzzle_kit::fixture;

/// The list of puzzles, from the root of a checkout.
pub const PUZZLE_LIST: &str = "crates/runner/src/puzzles.rs";

/// The folder of the puzzles' crates, from the root of a checkout.
pub const PUZZLES: &str = "crates/puzzles";

/// The root of the checkout, as a path from the current folder: empty, `..`, `../..` and so on.
pub fn root() -> Option<PathBuf> {
    nearest(|folder| folder.join(PUZZLE_LIST).is_file())
}

/// The first of the current folder and those above it that is `wanted`, as a path from here.
pub fn nearest(wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let steps = env::current_dir().ok()?.ancestors().position(wanted)?;
    Some(std::iter::repeat_n("..", steps).collect())
}

/// Whether cargo started this program, and so has just built it.
pub fn run_by_cargo() -> bool {
    env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == env!("CARGO_PKG_NAME"))
}

/// Whether the checkout holds newer source for `puzzle` than this program was built from.
pub fn edited_since_build(puzzle: &str) -> bool {
    fn edited(path: &Path, built: SystemTime) -> bool {
        match fixture::entries(path) {
            Ok(entries) => entries.iter().any(|entry| edited(entry, built)),
            Err(_) => path.extension().is_some_and(|rs| rs == "rs") && modified(path) > Some(built),
        }
    }
    fn modified(path: &Path) -> Option<SystemTime> {
        path.metadata().and_then(|file| file.modified()).ok()
    }
    let built = env::current_exe()
        .ok()
        .and_then(|program| modified(&program));
    let source = root().map(|root| root.join(PUZZLES).join(puzzle).join("src"));
    !run_by_cargo()
        && source
            .zip(built)
            .is_some_and(|(source, built)| edited(&source, built))
}
