//! Which files of a folder are fixtures.

use std::path::{Path, PathBuf};

use super::error::Error;

/// The file in a puzzle's folder that states the limits of its input.
pub const SCHEMA: &str = "input.schema.json";

/// Whether `path` is named as a fixture file is: `.json` in any case, and not hidden.
pub fn is_fixture(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("json") && !is_hidden(path) && !path.ends_with(SCHEMA)
}

/// Whether `path` is plainly not meant for cases: the schema, notes, a backup, or what an operating system leaves.
pub fn is_aside(path: &Path) -> bool {
    const STARTS: [&str; 5] = ["readme", "license", "licence", "thumbs.db", "desktop.ini"];
    const ENDS: &str = ".md ~ # .bak .orig .save .swp .tmp :zone.identifier";

    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    path.ends_with(SCHEMA)
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.split(' ').any(|end| name.ends_with(end))
}

/// What a folder holds, by name, apart from what is hidden.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths: Vec<PathBuf> = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| Error::at_path(folder, error))?;
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// Editors and archivers leave such files as `.#examples.json` and `._examples.json`.
fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
