//! `--into`: exports as the files of a member's folder.
//!
//! An export ends in a checksum of itself, which shows later whether it has been edited.

use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use puzzle_io::{cli, file, input};

use crate::suite::week_and_task;

const STAMP: &str = "\n// Written by `runner export`, with checksum ";

/// `text` with its checksum as the last line.
pub fn stamped(text: &str) -> String {
    // FNV-1a, which is the same in every version and on every platform.
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    let checksum = hasher.finish();
    format!("{text}{STAMP}{checksum:016x}\n")
}

/// Writes each puzzle's export below `folder`, if none would take the place of the user's own work.
pub fn submit(folder: &Path, exports: &[(&str, String)]) -> cli::Result<Vec<PathBuf>> {
    let folder = folder.join("rust");
    let mut paths = Vec::new();
    for (puzzle, _) in exports {
        let task = week_and_task(puzzle).map(|(_, task)| format!("ch-{task}"));
        let path = folder.join(format!("{}.rs", task.as_deref().unwrap_or(puzzle)));
        let refuse = |cause| Err(format!("will not write {}: {cause}", input::name(&path)).into());
        if paths.contains(&path) {
            return refuse("two puzzles are this task; name one");
        } else if !is_replaceable(&path) {
            return refuse("it is not an export, or has been edited; move it away first");
        }
        paths.push(path);
    }
    for (path, (_, text)) in paths.iter().zip(exports) {
        (fs::create_dir_all(&folder).and_then(|()| file::replace(path, text.as_bytes())))
            .map_err(|error| format!("cannot write {}: {error}", input::name(path)))?;
    }
    Ok(paths)
}

fn is_replaceable(path: &Path) -> bool {
    let is_untouched = |text: String| {
        text.is_empty() || (text.rsplit_once(STAMP)).is_some_and(|(body, _)| stamped(body) == text)
    };
    !path.exists()
        || path.is_file() && input::read_text(path, 1024 * input::MB).is_ok_and(is_untouched)
}
