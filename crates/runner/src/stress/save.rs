//! `--save`: keeps a finding as a fixture.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use puzzle_fixture::compare::Leeway;
use puzzle_fixture::file;
use puzzle_fixture::json::{Number, Value};
use puzzle_io::cli;
use puzzle_io::input::name as shown;

use super::trial::{Panel, Trial};
use crate::load::Suite;

/// Adds the trial's input to `regressions.json` in `folder`, and says what was done.
pub fn save(
    trial: &Trial,
    panel: &Panel,
    suite: &Suite,
    folder: &Path,
    seed: u64,
) -> cli::Result<String> {
    let reference = panel.name(0);
    let Some(answer) = trial.attempts[0].response.answer() else {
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
        true => file::append(&path, case)?,
        false => file::render(&[("source", "runner stress".into())], &[case]),
    };
    puzzle_io::file::replace(&path, text.as_bytes()).map_err(failed)?;
    Ok(format!(
        "saved as {name} in {}, expecting the answer of the reference solver, {reference}; check that it is right",
        shown(&path)
    ))
}
