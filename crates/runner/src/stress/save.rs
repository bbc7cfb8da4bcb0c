//! `--save`: keeps a finding as a fixture.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use puzzle_fixture::compare::Leeway;
use puzzle_fixture::file;
use puzzle_fixture::json::{Number, Value};
use puzzle_io::cli;
use puzzle_io::input::name as shown;

use super::{Finding, Search, Standard, Trial};
use crate::suite::Suite;

/// Adds findings to `regressions.json` in `folder`, and says what was done with each. These are the
/// first, and as few more as expose every solver that failed inside the rules.
pub fn save(search: &Search, suite: &Suite, folder: &Path, seed: u64) -> cli::Result<Vec<String>> {
    let inside = search
        .findings
        .iter()
        .filter(|finding| finding.broken.is_empty());
    let inside = Vec::from_iter(inside.filter(|finding| source(&finding.trial, search).is_ok()));
    let mut hidden = Vec::from_iter(inside.iter().flat_map(|finding| &finding.seats));
    let mut chosen = Vec::<&Finding>::new();
    while !hidden.is_empty() {
        let exposes = |finding: &&&Finding| {
            hidden
                .iter()
                .filter(|&&&at| finding.trial.judgement(at).is_some())
                .count()
        };
        let best = inside
            .iter()
            .rev()
            .max_by_key(exposes)
            .expect("one has those seats");
        hidden.retain(|&&at| best.trial.judgement(at).is_none());
        chosen.push(best);
    }
    chosen.extend(search.findings.first().filter(|_| inside.is_empty()));
    let add = |finding: &Finding| match source(&finding.trial, search) {
        Ok(source) => add(&finding.trial, &source, suite, folder, seed),
        Err(cause) => Ok(format!("not saved: {cause}")),
    };
    chosen.into_iter().map(add).collect()
}

/// Whose answer a case would expect, or why none can be trusted.
fn source(trial: &Trial, search: &Search) -> Result<Source, &'static str> {
    match trial.standard {
        Standard::Reference(at) => {
            let name = search.panel.seats[at].name;
            Ok((name.into(), format!("the reference solver, {name}")))
        }
        Standard::Majority { against: None } => Ok(("the majority".into(), "the majority".into())),
        Standard::Majority { .. } => Err("the majority is against the puzzle's own solver"),
        Standard::None => Err("there is no reference answer, and no majority"),
    }
}

/// In short, and in full.
type Source = (String, String);

fn add(
    trial: &Trial,
    (short, full): &Source,
    suite: &Suite,
    folder: &Path,
    seed: u64,
) -> cli::Result<String> {
    let input = trial.input.to_string();
    if let Some(file) = suite
        .files
        .iter()
        .find(|file| file.cases.iter().any(|case| case.input == input))
    {
        return Ok(format!(
            "not saved: {} already has this input",
            shown(&file.path)
        ));
    }

    let path = folder.join("regressions.json");
    let failed = |error: io::Error| format!("cannot write {}: {error}", shown(&path));
    // Two runs that save at once take turns. Not every file system has locks.
    let lock = fs::File::open(folder).map_err(failed)?;
    _ = lock.lock();
    let files: Result<Vec<_>, _> = file::File::load_all(folder, &suite.puzzle.input)
        .into_iter()
        .collect();
    let taken: HashSet<String> = files?
        .into_iter()
        .flat_map(|file| file.cases)
        .map(|case| case.name)
        .collect();
    let mut names = (1..).map(|number| format!("stress-{number}"));
    let name = names.find(|name| !taken.contains(name)).unwrap_or_default();

    let Leeway {
        any_order,
        tolerance,
    } = suite.loosest_leeway();
    let tolerance = Number::parse(&format!("{tolerance:e}")).filter(|_| tolerance > 0.0);
    let note =
        format!("Found by runner stress with seed {seed}. The expected answer is {short}'s.");
    let fields = [
        ("name", Some(name.as_str().into())),
        ("input", Some(trial.input.clone())),
        ("expected", trial.expected().cloned()),
        ("any_order", any_order.then_some(Value::Bool(true))),
        ("tolerance", tolerance.map(Value::Number)),
        ("note", Some(note.as_str().into())),
    ];
    let case = Value::object(
        fields
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?))),
    );
    let text = match path.exists() {
        true => file::append(&path, case)?,
        false => file::render(&[("source", "runner stress".into())], &[case]),
    };
    puzzle_io::file::replace(&path, text.as_bytes()).map_err(failed)?;
    Ok(format!(
        "saved as {name} in {}, expecting the answer of {full}; check that it is right",
        shown(&path)
    ))
}
