//! Finds the checkout that the current folder lies in.

use std::env;
use std::path::{Path, PathBuf};

/// The list of puzzles, from the root of a checkout.
pub const PUZZLE_LIST: &str = "crates/runner/src/puzzles.rs";

/// The root of the checkout, as a path from the current folder: empty, `..`, `../..` and so on.
pub fn root() -> Option<PathBuf> {
    nearest(|folder| folder.join(PUZZLE_LIST).is_file())
}

/// The first of the current folder and those above it that is `wanted`, as a path from here.
pub fn nearest(wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let steps = env::current_dir().ok()?.ancestors().position(wanted)?;
    Some(std::iter::repeat_n("..", steps).collect())
}
