//! `--save`: keeps a finding as a fixture.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use puzzle_io::cli;
use puzzle_kit::compare::Leeway;
use puzzle_kit::fixture;
use puzzle_kit::json::{Number, Value};

use super::trial::{Panel, Trial};
use crate::draft;
use crate::suite::Suite;
use crate::terminal::shown;

/// Adds the trial's input to `regressions.json` in `folder`, and says what was done.
pub fn save(
    trial: &Trial,
    panel: &Panel,
    suite: &Suite,
    folder: &Path,
    seed: u64,
) -> cli::Result<String> {
    let reference = panel.name(0);
    let Some(answer) = trial.attempts[0].outcome.answer() else {
        return Ok(format!(
            "not saved: the reference solver, {reference}, has no answer to expect"
        ));
    };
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
    let files: Result<Vec<_>, _> = fixture::File::load_all(folder, suite.puzzle)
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
    } = panel.leeway;
    let tolerance = Number::parse(&format!("{tolerance:e}")).filter(|_| tolerance > 0.0);
    let note =
        format!("Found by runner stress with seed {seed}. The expected answer is {reference}'s.");
    let fields = [
        ("name", Some(name.as_str().into())),
        ("input", Some(trial.input.clone())),
        ("expected", Some(answer.clone())),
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
        true => fixture::append(&path, case)?,
        false => fixture::render(&[("source", "runner stress".into())], &[case]),
    };
    replace(&path, &text).map_err(failed)?;
    Ok(format!(
        "saved as {name} in {}, expecting the answer of the reference solver, {reference}; check that it is right",
        shown(&path)
    ))
}

/// Gives `path` its new text all at once, or leaves it as it was.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    draft::beside(&path, text.as_bytes())?.persist(&path)?;
    Ok(())
}
