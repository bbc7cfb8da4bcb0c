//! Turns names on the command line into puzzles with their cases, or into every reason why not.

use std::collections::BTreeMap;
use std::path::Path;

use puzzle_io::cli;
use puzzle_io::text::{printable, suggest};

use super::cases::Suite;
use super::catalog::Catalog;
use super::checkout::PUZZLES;
use super::club_examples::ClubExamples;
use super::names;
use super::puzzle::Unbuilt;
use super::source::Source;
use crate::notice::{Notice, Notify};
use crate::rust_names;

/// The puzzles that a command is about.
pub struct Selection {
    pub source: Source,
    pub suites: Vec<Suite>,
    pub unbuilt: Vec<Unbuilt>,
    /// Each name that was given, and the puzzles that it stands for.
    pub(super) named: Vec<(String, Vec<String>)>,
}

impl Selection {
    /// Loads the puzzles that `names` stand for, or all of them if there is no name. A weekly
    /// task that has no fixtures gets its examples from the `club`'s repository.
    pub fn load(
        catalog: &Catalog,
        names: &[String],
        fixtures: Option<&Path>,
        club: Option<&Path>,
        notify: Notify,
    ) -> cli::Result<Self> {
        let source = Source::find(fixtures, catalog, names, notify)?;
        let (mut errors, mut bare) = (Vec::new(), Vec::new());
        for orphan in source.names(notify)? {
            if catalog.names.contains(&orphan) {
                continue;
            }
            if catalog.root.is_none() && !names.is_empty() {
                bare.push(orphan);
                continue;
            }
            let problem = printable(&format!(
                "{} belongs to no puzzle, as there is no {PUZZLES}/{orphan}; delete it, or if it \
                 is misnamed, {}",
                source.folder(&orphan).display(),
                suggest(&orphan, catalog.names.iter().map(String::as_str))
            ));
            if (names.iter()).any(|name| !names::select(name, [&orphan]).is_empty()) {
                return Err(problem.into());
            } else if names.is_empty() {
                errors.push(problem);
            } else {
                notify(Notice::Warning(problem));
            }
        }
        let mut borrowed = match club {
            Some(club) => from_club(club, names, catalog, &bare, &source, notify)?,
            None => BTreeMap::new(),
        };
        bare.extend(borrowed.keys().cloned());
        bare.sort();
        bare.dedup();
        let (mut wanted, mut named) = (Vec::new(), Vec::new());
        for name in names {
            let puzzles = catalog.select(name, &bare)?;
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
            match puzzle.map(|puzzle| Suite::load(puzzle, &source, notify)) {
                Ok(Ok(suite)) => suites.push(suite),
                Ok(Err(more)) => errors.extend(more),
                Err(failure) => unbuilt.push(failure),
            }
        }
        for name in bare.iter().filter(|name| wanted.contains(&name.as_str())) {
            let suite = match borrowed.remove(name) {
                Some(examples) => Suite::of_club(name, examples, &source),
                None => Suite::without_crate(name, &source, notify),
            };
            match suite {
                Ok(suite) => suites.push(suite),
                Err(more) => errors.extend(more),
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

/// The club's examples, by the puzzle's name, for each task in `names` that the user has no cases
/// of. `bare` are the user's folders of fixtures that have no crate.
fn from_club(
    club: &Path,
    names: &[String],
    catalog: &Catalog,
    bare: &[String],
    source: &Source,
    notify: Notify,
) -> cli::Result<BTreeMap<String, ClubExamples>> {
    let mut found = BTreeMap::new();
    for (week, task) in names.iter().flat_map(|name| names::tasks(name)) {
        let is_task = |name: &&String| names::week_and_task(name) == Some((week, task));
        let mut own = catalog.names.iter().chain(bare).filter(is_task);
        if let Some(name) = own.find(|name| !bare.contains(name) || source.has_fixtures(name)) {
            let folder = source.folder(name);
            notify(Notice::Note(format!(
                "using your fixtures in {}",
                folder.display()
            )));
        } else if let Some(examples) = ClubExamples::find(club, week, task)? {
            let title = examples.task.title.as_deref().unwrap_or_default();
            // The user's folder may hold only a schema.
            let name = bare.iter().find(is_task).cloned();
            let path = examples.path.display();
            notify(Notice::Note(format!("using the club's examples in {path}")));
            found.insert(
                name.unwrap_or(rust_names::of_task(week, task, title)),
                examples,
            );
        } else {
            notify(Notice::Note(format!(
                "there are no examples of {week}-{task}, either in your fixtures or as \
                 challenge-{week:03}/examples/json/ch-{task}.json in {}",
                club.display()
            )));
        }
    }
    Ok(found)
}
