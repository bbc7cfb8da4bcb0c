//! Where the fixtures come from: a folder, or the copy built into the program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use puzzle_kit::fixture::{self, File};
use puzzle_kit::{Puzzle, input};

use crate::terminal::{self, shown};
use crate::workspace;

/// Each file's path below `fixtures/`, and its bytes. Empty except in release builds.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub enum Source {
    Folder(PathBuf),
    BuiltIn,
}

impl Source {
    /// The folder given, or the checkout's, or the nearest with one of our puzzles in it.
    pub fn find(given: Option<&Path>, puzzles: &[Puzzle]) -> cli::Result<Self> {
        let has_ours = |folder: &Path| {
            puzzles
                .iter()
                .any(|puzzle| folder.join("fixtures").join(puzzle.name()).is_dir())
        };
        let around = || {
            Some(
                workspace::root()
                    .or_else(|| workspace::nearest(has_ours))?
                    .join("fixtures"),
            )
        };
        if let Some(folder) = given.map(Path::to_owned).or_else(around) {
            return Ok(Self::Folder(folder));
        }
        if !BUILT_IN.is_empty() {
            terminal::note("there is no fixtures/ here or above, so this is the built-in copy");
            return Ok(Self::BuiltIn);
        }
        let at_build = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("fixtures")
            .canonicalize();
        let folder = at_build
            .map_err(|_| "there is no fixtures/ here or above; name one with --fixtures")?;
        let place = shown(&folder);
        terminal::note(format_args!(
            "there is no fixtures/ here or above; a debug build has no built-in copy, so this is {place}"
        ));
        Ok(Self::Folder(folder))
    }

    /// Where the fixtures of the puzzle called `name` are.
    pub fn folder(&self, name: &str) -> PathBuf {
        match self {
            Self::Folder(root) => root.join(name),
            Self::BuiltIn => Path::new("(built in)").join(name),
        }
    }

    /// The names of the folders, each of which should be a puzzle's.
    pub fn names(&self) -> cli::Result<BTreeSet<String>> {
        let Self::Folder(root) = self else {
            return Ok(BTreeSet::new());
        };
        let (folders, files): (Vec<_>, _) = fixture::entries(root)?
            .into_iter()
            .partition(|path| path.is_dir());
        for stray in files.iter().filter(|path| fixture::is_fixture(path)) {
            terminal::warn(format_args!(
                "{} is not read: fixtures go in {}",
                shown(stray),
                shown(&root.join("PUZZLE/"))
            ));
        }
        Ok(folders
            .iter()
            .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
            .collect())
    }

    /// Each of `puzzle`'s files, or why it cannot be used.
    pub fn load(&self, puzzle: &Puzzle) -> Vec<Result<File, fixture::Error>> {
        let folder = self.folder(puzzle.name());
        let unpack = |&(path, bytes): &(&str, &[u8])| {
            let path = folder.join(Path::new(path).strip_prefix(puzzle.name()).ok()?);
            let text = || input::Reader::new(shown(&path), bytes, u64::MAX).into_text();
            fixture::is_fixture(&path).then(|| File::parse(&path, &text()?, puzzle))
        };
        match self {
            Self::BuiltIn => BUILT_IN.iter().filter_map(unpack).collect(),
            Self::Folder(_) if !folder.is_dir() => Vec::new(),
            Self::Folder(_) => File::load_all(&folder, puzzle),
        }
    }
}
