//! Where the fixtures come from: a folder, or the copy built into the program.

use std::path::{Path, PathBuf};

use include_dir::Dir;
use puzzle_fixture::file::{self, File};
use puzzle_io::{cli, input};

use super::catalog::Catalog;
use super::checkout::{self, FIXTURES};
use super::names;
use super::puzzle::Puzzle;
use crate::notice::{Notice, Notify};

/// `crates/runner/fixtures` links to the checkout's, so that a package has them too.
#[cfg(not(debug_assertions))]
static BUILT_IN: Option<Dir> = Some(include_dir::include_dir!("$CARGO_MANIFEST_DIR/fixtures"));
/// A debug build has no copy, so that editing a fixture rebuilds nothing day to day.
#[cfg(debug_assertions)]
static BUILT_IN: Option<Dir> = None;

pub enum Source {
    Folder(PathBuf),
    /// The folder that `new` would make.
    Absent,
    BuiltIn(&'static Dir<'static>),
}

impl Source {
    /// The folder given, or the checkout's, or the nearest with one of our puzzles in it or one
    /// that `names` stand for.
    pub fn find(
        given: Option<&Path>,
        catalog: &Catalog,
        names: &[String],
        notify: Notify,
    ) -> cli::Result<Self> {
        const NONE: &str = "there is no fixtures/ here or above";

        let has_ours = |folder: &Path| {
            let there = Self::Folder(folder.join(FIXTURES)).names(&|_| {});
            let there = there.unwrap_or_default();
            let is_there = |name: &String| !names::select(name, &there).is_empty();
            there.iter().any(|name| catalog.names.contains(name)) || names.iter().any(is_there)
        };
        let root = catalog.root.clone().or_else(|| checkout::nearest(has_ours));
        if let Some(folder) = (given.map(Path::to_owned)).or(root.map(|root| root.join(FIXTURES))) {
            return Ok(Self::Folder(folder));
        }
        if !names.is_empty() && names.iter().all(|name| !names::tasks(name).is_empty()) {
            return Ok(Self::Absent);
        }
        if let Some(copy) = &BUILT_IN {
            notify(Notice::Note(format!(
                "{NONE}, so this is the built-in copy"
            )));
            return Ok(Self::BuiltIn(copy));
        }
        let at_build = Path::new(env!("CARGO_MANIFEST_DIR")).join(FIXTURES);
        let folder =
            (at_build.canonicalize()).or(Err(format!("{NONE}; name one with --fixtures")))?;
        notify(Notice::Note(format!(
            "{NONE}; a debug build has no built-in copy, so this is {}",
            folder.display()
        )));
        Ok(Self::Folder(folder))
    }

    /// Where the fixtures of the puzzle called `name` are.
    pub fn folder(&self, name: &str) -> PathBuf {
        match self {
            Self::Folder(root) => root.join(name),
            Self::Absent => Path::new(FIXTURES).join(name),
            Self::BuiltIn(_) => Path::new("(built in)").join(name),
        }
    }

    /// The names of the folders, each of which should be a puzzle's.
    pub fn names(&self, notify: Notify) -> cli::Result<Vec<String>> {
        let Self::Folder(root) = self else {
            return Ok(Vec::new());
        };
        let entries = file::entries(root)?;
        let (folders, files): (Vec<_>, _) = entries.iter().partition(|path| path.is_dir());
        warn_of_strays(files, &root.join("PUZZLE"), notify);
        let name = |path: &&PathBuf| Some(path.file_name()?.to_string_lossy().into_owned());
        Ok(folders.iter().filter_map(name).collect())
    }

    pub(super) fn has_fixtures(&self, name: &str) -> bool {
        let entries = file::entries(&self.folder(name)).unwrap_or_default();
        entries.iter().any(|path| file::is_fixture(path))
    }

    /// The path and text of the file that states the limits of a puzzle's input, if it has one.
    pub fn schema(&self, name: &str) -> Result<Option<(PathBuf, String)>, file::Error> {
        let path = self.folder(name).join(file::SCHEMA);
        let text = match self {
            Self::Folder(_) | Self::Absent => {
                path.exists().then(|| file::read(&path)).transpose()?
            }
            Self::BuiltIn(copy) => {
                let packed = copy.get_file(Path::new(name).join(file::SCHEMA));
                packed
                    .and_then(|packed| packed.contents_utf8())
                    .map(String::from)
            }
        };
        Ok(text.map(|text| (path, text)))
    }

    /// Each of `puzzle`'s files, or why it cannot be used.
    pub fn load(&self, puzzle: &Puzzle, notify: Notify) -> Vec<Result<File, file::Error>> {
        let folder = self.folder(&puzzle.name);
        let unpack = |packed: &include_dir::File| {
            let path = folder.join(packed.path().file_name()?);
            let reader = input::Reader::new(input::name(&path), packed.contents(), u64::MAX);
            file::is_fixture(&path).then(|| File::parse(&path, &reader.into_text()?, puzzle))
        };
        match self {
            Self::BuiltIn(copy) => (copy.get_dir(&puzzle.name).iter())
                .flat_map(|folder| folder.files())
                .filter_map(unpack)
                .collect(),
            _ if !folder.is_dir() => Vec::new(),
            _ => {
                let entries = file::entries(&folder).unwrap_or_default();
                let others = entries.iter().filter(|path| !file::is_fixture(path));
                warn_of_strays(others.collect(), &folder, notify);
                File::load_all(&folder, puzzle)
            }
        }
    }
}

/// Warns of each of `files` that may have been meant for cases, which belong in `folder`.
fn warn_of_strays(files: Vec<&PathBuf>, folder: &Path, notify: Notify) {
    for stray in files.iter().filter(|path| !file::is_aside(path)) {
        let (stray, folder) = (stray.display(), folder.display());
        let warning = format!("{stray} is not read: cases go in {folder}/NAME.json");
        notify(Notice::Warning(warning));
    }
}
