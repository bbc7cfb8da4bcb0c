//! Turns names on the command line into puzzles with their cases, or into every reason why not.

use std::path::Path;

use puzzle_fixture::case::Case;
use puzzle_fixture::file::File;
use puzzle_io::cli;
use puzzle_io::text::{printable, suggest};

use super::source::Source;
use crate::catalog::checkout::PUZZLES;
use crate::catalog::{self, Catalog, Puzzle, Unbuilt};
use crate::notice::{Notice, Notify};

/// A puzzle and its fixtures.
pub struct Suite {
    pub puzzle: Puzzle,
    pub files: Vec<File>,
}

impl Suite {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.files.iter().flat_map(|file| &file.cases)
    }

    /// The statement's own examples if there are any, or else every case with an answer.
    pub fn examples(&self) -> impl Iterator<Item = &Case> {
        let has_answer = |case: &&Case| !case.expectation.answers().is_empty();
        let is_published = |file: &&File| file.name() == "examples.json";
        let has_published = (self.files.iter().filter(is_published))
            .any(|file| file.cases.iter().any(|case| has_answer(&case)));
        let files = self
            .files
            .iter()
            .filter(move |file| !has_published || is_published(file));
        files.flat_map(|file| &file.cases).filter(has_answer)
    }

    /// Fails if the puzzle has opted out of `stress` and `bench`, of which `command` is one.
    pub fn takes_part_in(&self, command: &str) -> cli::Result {
        match self.puzzle.takes_stress_and_bench {
            true => Ok(()),
            false => Err(format!("{} opts out of `runner {command}`", self.puzzle.name).into()),
        }
    }
}

/// The puzzles that a command is about.
pub struct Selection {
    pub source: Source,
    pub suites: Vec<Suite>,
    pub unbuilt: Vec<Unbuilt>,
    /// Each name that was given, and the puzzles that it stands for.
    pub(super) named: Vec<(String, Vec<String>)>,
}

impl Selection {
    /// Loads the puzzles that `names` stand for, or all of them if there is no name.
    pub fn load(
        catalog: &Catalog,
        names: &[String],
        fixtures: Option<&Path>,
        notify: Notify,
    ) -> cli::Result<Self> {
        let source = Source::find(fixtures, catalog, notify)?;
        let mut errors = Vec::new();
        for orphan in source.names(notify)? {
            if catalog.names.contains(&orphan) {
                continue;
            }
            let problem = printable(&format!(
                "{} belongs to no puzzle, as there is no {PUZZLES}/{orphan}; delete it, or if it \
                 is misnamed, {}",
                source.folder(&orphan).display(),
                suggest(&orphan, catalog.names.iter().map(String::as_str))
            ));
            if (names.iter()).any(|name| !catalog::select(name, [&orphan]).is_empty()) {
                return Err(problem.into());
            } else if names.is_empty() {
                errors.push(problem);
            } else {
                notify(Notice::Warning(problem));
            }
        }
        let (mut wanted, mut named) = (Vec::new(), Vec::new());
        for name in names {
            let puzzles = catalog.select(name)?;
            named.push((
                name.clone(),
                puzzles.iter().map(ToString::to_string).collect(),
            ));
            wanted.extend(puzzles);
        }
        if names.is_empty() {
            wanted.extend(catalog.names.iter().map(String::as_str));
        }

        let (mut suites, mut unbuilt) = (Vec::new(), Vec::new());
        for puzzle in catalog.get(&wanted, notify)? {
            match puzzle.map(|puzzle| load_suite(puzzle, &source, notify)) {
                Ok(Ok(suite)) => suites.push(suite),
                Ok(Err(more)) => errors.extend(more),
                Err(failure) => unbuilt.push(failure),
            }
        }
        if !errors.is_empty() {
            return Err(errors.join("\nerror: ").into());
        }
        Ok(Self {
            source,
            suites,
            unbuilt,
            named,
        })
    }
}

fn load_suite(puzzle: Puzzle, source: &Source, notify: Notify) -> Result<Suite, Vec<String>> {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for file in source.load(&puzzle, notify) {
        match file {
            Ok(file) => files.push(file),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if errors.is_empty() && files.iter().all(|file| file.cases.is_empty()) {
        errors.push(printable(&format!(
            "{} has no cases: add a .json file of them to {}",
            puzzle.name,
            source.folder(&puzzle.name).display()
        )));
    }
    errors
        .is_empty()
        .then_some(Suite { puzzle, files })
        .ok_or(errors)
}
