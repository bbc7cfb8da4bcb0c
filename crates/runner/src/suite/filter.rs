//! `--solver` and `--case`: narrowing a run to some of its solvers and cases.

use std::collections::BTreeSet;
use std::iter::repeat;

use puzzle_fixture::case::Case;
use puzzle_fixture::file::File;
use puzzle_io::cli;
use puzzle_io::text::{printable, suggest, unknown};

use super::cases::Suite;
use super::puzzle::Puzzle;
use super::selection::Selection;

/// An empty list lets everything through.
pub struct Filter {
    pub solvers: Vec<String>,
    pub cases: Vec<String>,
}

impl Filter {
    /// The indices of the chosen solvers of `puzzle`.
    pub fn solvers(&self, puzzle: &Puzzle) -> impl Iterator<Item = usize> {
        (0..puzzle.solvers.len()).filter(|&index| {
            self.solvers.is_empty() || self.solvers.contains(&puzzle.solvers[index])
        })
    }

    /// Drops the cases that were not asked for. It is an error if a name in the filter matches
    /// nothing, or if nothing is left of a puzzle or week that was named.
    pub fn apply(&self, selection: &mut Selection) -> cli::Result {
        if !selection.suites.is_empty() {
            self.narrow(&mut selection.suites)?;
        }
        let lack = |name: &String| {
            let suite = (selection.suites.iter()).find(|suite| suite.puzzle.name == *name)?;
            if !self.solvers.is_empty() && self.solvers(&suite.puzzle).next().is_none() {
                let solvers = suite.puzzle.solvers.join(", ");
                return Some(format!(
                    "--solver names none of the solvers of {name}: {solvers}"
                ));
            }
            let no_case = !self.cases.is_empty() && suite.cases().next().is_none();
            no_case.then(|| format!("--case matches no case of {name}"))
        };
        for (name, puzzles) in &selection.named {
            if let Some(lacks) = puzzles.iter().map(lack).collect::<Option<Vec<_>>>() {
                let message = format!("nothing of {name} would be checked: {}", lacks.join("; "));
                return Err(printable(&message).into());
            }
        }
        Ok(())
    }

    fn narrow(&self, suites: &mut [Suite]) -> cli::Result {
        let all = suites.iter().flat_map(|suite| &suite.puzzle.solvers);
        let known: Vec<&str> = all.map(String::as_str).collect();
        if let Some(name) = self.solvers.iter().find(|name| !known.contains(&&***name)) {
            return Err(unknown("solver", name, known).into());
        }
        if self.cases.is_empty() {
            return Ok(());
        }
        let files = suites.iter().flat_map(|suite| &suite.files);
        let cases: Vec<(&File, &Case)> = files
            .flat_map(|file| repeat(file).zip(&file.cases))
            .collect();
        let mut chosen = BTreeSet::new();
        for pattern in &self.cases {
            let matching = |matches| -> Vec<usize> {
                let is_match = |&at: &usize| selects(pattern, cases[at].0, cases[at].1, matches);
                (0..cases.len()).filter(is_match).collect()
            };
            // An exact name wins, so that a case with a `*` in its name can be run alone.
            let mut found = matching(|pattern, label| pattern == label);
            if found.is_empty() {
                found = matching(wildcard);
            }
            if found.is_empty() {
                let nearest = suggest(pattern, cases.iter().map(|(_, case)| case.name.as_str()));
                return Err(printable(&format!("no case matches `{pattern}`; {nearest}")).into());
            }
            chosen.extend(found);
        }
        let mut are_chosen = (0..).map(|at| chosen.contains(&at));
        for file in suites.iter_mut().flat_map(|suite| &mut suite.files) {
            file.cases.retain(|_| are_chosen.next() == Some(true));
        }
        Ok(())
    }
}

/// Whether `pattern` names the case, alone or after its file's stem, name or path. Either part may
/// hold a colon of its own.
fn selects(pattern: &str, file: &File, case: &Case, matches: fn(&str, &str) -> bool) -> bool {
    let path = &file.path;
    let spellings = [path.file_stem(), path.file_name(), Some(path.as_os_str())];
    let names_file =
        |part| (spellings.iter().flatten()).any(|name| matches(part, &name.to_string_lossy()));
    let mut colons = pattern.match_indices(':').map(|(colon, _)| colon);
    matches(pattern, &case.name)
        || colons.any(|colon| {
            matches(&pattern[colon + 1..], &case.name) && names_file(&pattern[..colon])
        })
}

/// Whether `text` is `pattern` with anything for each `*`.
fn wildcard(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = tail.rsplit_once('*').unwrap_or(("", tail));
    let between = (text.strip_prefix(head)).and_then(|rest| rest.strip_suffix(last));
    let mut parts = middle.split('*');
    let left = |rest| parts.try_fold(rest, |rest: &str, part| Some(rest.split_once(part)?.1));
    between.and_then(left).is_some()
}
