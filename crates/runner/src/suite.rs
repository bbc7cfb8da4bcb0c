//! Turns names on the command line into puzzles with their cases, or into every reason why not.

use std::collections::BTreeSet;
use std::path::PathBuf;

use puzzle_io::cli::{self, printable};
use puzzle_io::text::{suggest, unknown};
use puzzle_kit::Puzzle;
use puzzle_kit::fixture::{Case, File};

use crate::source::Source;
use crate::terminal::{self, shown};
use crate::workspace;

const REBUILD: &str = "rebuild the runner in the checkout, with `cargo run -p runner -- …` or `cargo install --path crates/runner`";

/// A puzzle and its fixtures.
pub struct Suite<'a> {
    pub puzzle: &'a Puzzle,
    pub files: Vec<File>,
}

impl Suite<'_> {
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.files.iter().flat_map(|file| &file.cases)
    }

    /// Fails if the puzzle has opted out of `stress` and `bench`, of which `command` is one.
    pub fn takes_part_in(&self, command: &str) -> cli::Result {
        match self.puzzle.takes_stress_and_bench() {
            true => Ok(()),
            false => Err(format!("{} opts out of `runner {command}`", self.puzzle.name()).into()),
        }
    }
}

#[derive(clap::Args)]
pub struct Fixtures {
    /// Read DIR/<puzzle>/*.json instead of the checkout's fixtures/
    #[arg(long = "fixtures", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

impl Fixtures {
    /// Loads the puzzles that `names` select, or all of them if there is no name.
    pub fn load<'a>(
        &self,
        puzzles: &'a [Puzzle],
        names: &[String],
    ) -> cli::Result<(Source, Vec<Suite<'a>>)> {
        let source = Source::find(self.folder.as_deref(), puzzles)?;
        let mut orphans = source.names()?;
        orphans.retain(|name| puzzles.iter().all(|puzzle| puzzle.name() != name));
        let chosen = choose(puzzles, names, &orphans)?;

        let mut errors = Vec::new();
        for orphan in &orphans {
            let folder = shown(&source.folder(orphan));
            let problem = format!("{folder} belongs to no puzzle that this runner was built with");
            if names.is_empty() {
                let nearest = suggest(orphan, puzzles.iter().map(Puzzle::name));
                errors.push(format!("{problem}\n  if the puzzle is new, {REBUILD}\n  if the folder is misnamed, {nearest}"));
            } else {
                terminal::warn(problem);
            }
        }
        let mut suites = Vec::new();
        for puzzle in chosen {
            let (name, errors_before) = (puzzle.name(), errors.len());
            let keep =
                |file: Result<File, _>| file.map_err(|error| errors.push(format!("{error}"))).ok();
            let suite = Suite {
                puzzle,
                files: source.load(puzzle).into_iter().filter_map(keep).collect(),
            };
            if errors.len() == errors_before && suite.cases().next().is_none() {
                errors.push(format!(
                    "{name} has no cases: add a .json file of them to {}",
                    shown(&source.folder(name))
                ));
            }
            if workspace::edited_since_build(name) {
                terminal::warn(format_args!(
                    "{name} has changed since this runner was built; {REBUILD}"
                ));
            }
            suites.push(suite);
        }
        if errors.is_empty() {
            Ok((source, suites))
        } else {
            Err(errors.join("\nerror: ").into())
        }
    }
}

fn choose<'a>(
    puzzles: &'a [Puzzle],
    names: &[String],
    orphans: &BTreeSet<String>,
) -> cli::Result<Vec<&'a Puzzle>> {
    let mut chosen = BTreeSet::new();
    for name in names {
        let exact = puzzles.iter().any(|puzzle| puzzle.name() == name);
        let selects = |puzzle: &str| puzzle == name || !exact && is_of_week(puzzle, name);
        if let Some(orphan) = orphans.iter().find(|orphan| selects(orphan)) {
            let orphan = printable(orphan);
            return Err(format!(
                "{orphan} has fixtures, but this runner was built without it; {REBUILD}"
            )
            .into());
        }
        let selected: Vec<_> = puzzles
            .iter()
            .map(Puzzle::name)
            .filter(|puzzle| selects(puzzle))
            .collect();
        if selected.is_empty() {
            return Err(unknown("puzzle", name, puzzles.iter().map(Puzzle::name)).into());
        }
        chosen.extend(selected);
    }
    Ok(puzzles
        .iter()
        .filter(|puzzle| names.is_empty() || chosen.contains(puzzle.name()))
        .collect())
}

/// Whether `short`, such as `296` or `296-1`, stands for a name such as `pwc-296-1-title`.
pub fn is_of_week(name: &str, short: &str) -> bool {
    let Some(name) = name.strip_prefix("pwc-") else {
        return false;
    };
    let mut parts = name.split('-').map(str::parse::<u32>);
    let short = short.strip_prefix("pwc-").unwrap_or(short);
    short.split('-').all(|part| {
        part.parse()
            .is_ok_and(|number| parts.next() == Some(Ok(number)))
    })
}

#[cfg(test)]
mod tests {
    use super::is_of_week;

    #[test]
    fn a_week_selects_its_own_tasks_only() {
        for short in ["296", "296-1", "pwc-296", "0296"] {
            assert!(is_of_week("pwc-296-1-string-compression", short), "{short}");
        }
        for short in ["29", "2960", "296-2", "1", "", "296-"] {
            assert!(
                !is_of_week("pwc-296-1-string-compression", short),
                "{short}"
            );
        }
    }
}
