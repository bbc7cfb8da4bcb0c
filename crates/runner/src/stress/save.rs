//! `--save`: keeps a finding as a fixture.

use std::fs;
use std::io::Write;
use std::path::Path;

use puzzle_kit::json::{Number, Value};
use puzzle_kit::{cli, fixture};

use super::trial::{Panel, Trial};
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
    let failed = |error: std::io::Error| format!("cannot write {}: {error}", shown(&path));
    // Two runs that save at once take turns. Not every file system has locks.
    let lock = fs::File::open(folder).map_err(failed)?;
    _ = lock.lock();
    let (text, name) = {
        let files = fixture::File::load_all(folder, suite.puzzle)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let taken = |name: &String| {
            files
                .iter()
                .flat_map(|file| &file.cases)
                .any(|case| case.name == *name)
        };
        let name = (1..)
            .map(|number| format!("stress-{number}"))
            .find(|name| !taken(name))
            .unwrap_or_default();
        let note = format!(
            "Found by runner stress with seed {seed}. The expected answer is {reference}'s."
        );
        let fields = [
            ("name", Some(name.as_str().into())),
            ("input", Some(trial.input.clone())),
            ("expected", Some(answer.clone())),
            (
                "any_order",
                panel.leeway.any_order.then_some(Value::Bool(true)),
            ),
            (
                "tolerance",
                Number::parse(&format!("{:e}", panel.leeway.tolerance))
                    .filter(|_| panel.leeway.tolerance > 0.0)
                    .map(Value::Number),
            ),
            ("note", Some(note.as_str().into())),
        ];
        let case = Value::object(
            fields
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?))),
        );
        match path.exists() {
            true => (fixture::append(&path, case)?, name),
            false => (
                fixture::render(&[("source", "runner stress".into())], &[case]),
                name,
            ),
        }
    };
    replace(&path, &text).map_err(failed)?;
    Ok(format!(
        "saved as {name} in {}, expecting the answer of the reference solver, {reference}; check that it is right",
        shown(&path)
    ))
}

/// Gives `path` its new text all at once, or leaves it as it was.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_file_name(format!(".regressions-{}.tmp", std::process::id()));
    let write = || {
        let mut file = fs::File::create(&draft)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))
}
