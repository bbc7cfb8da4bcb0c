//! `--save`: keeps what was shown to be wrong as fixtures.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use puzzle_fixture::case::Case;
use puzzle_fixture::compare::CompareOptions;
use puzzle_fixture::file::{self, File};
use puzzle_fixture::json::{Number, Value};
use puzzle_io::cli;
use puzzle_io::input::name as shown;

use super::outcome::{Finding, Outcome, Reference};
use super::vote::Ruling;
use crate::suite::{EXAMPLES, Suite};

/// Adds the input of each wrong verdict to `regressions.json` in `folder`, and says what was done.
/// A question is never saved.
pub fn save(
    outcome: &Outcome,
    suite: &Suite,
    folder: &Path,
    seed: u64,
) -> cli::Result<Vec<String>> {
    let mut done = Vec::new();
    let mut inputs = HashSet::new();
    for finding in outcome
        .findings
        .iter()
        .filter(|finding| inputs.insert(&finding.input))
    {
        let source = match (finding.ruling, &finding.reference) {
            (_, Reference::Fixture(_)) => continue,
            (Ruling::Wrong, Reference::Solver(name)) => format!("the reference solver, {name}"),
            (Ruling::Wrong, Reference::Majority(_)) => "the majority".to_owned(),
            _ => {
                done.push("not saved: an input whose right answer is not known".to_owned());
                continue;
            }
        };
        done.push(add(finding, &source, suite, folder, seed)?);
    }
    done.dedup();
    Ok(done)
}

fn add(
    finding: &Finding,
    source: &str,
    suite: &Suite,
    folder: &Path,
    seed: u64,
) -> cli::Result<String> {
    let path = folder.join("regressions.json");
    let failed = |error: io::Error| format!("cannot write {}: {error}", shown(&path));
    // From now on the user has fixtures of their own, and the club's are not read.
    if let Some(examples) = &suite.club_examples {
        fs::create_dir_all(folder).map_err(failed)?;
        let text = examples.task.fixture();
        puzzle_io::file::replace(&folder.join(EXAMPLES), text.as_bytes()).map_err(failed)?;
    }
    // Two runs that save at once take turns. Not every file system has locks.
    let lock = fs::File::open(folder).map_err(failed)?;
    _ = lock.lock();
    let files = File::load_all(folder, &suite.puzzle.input);
    let files: Vec<File> = files.into_iter().collect::<Result<_, _>>()?;
    let has_input = |case: &Case| {
        let input = case.input.parse();
        input.is_ok_and(|input| CompareOptions::EXACT.accepts(&input, &finding.input))
    };
    if let Some(file) = files.iter().find(|file| file.cases.iter().any(has_input)) {
        return Ok(format!(
            "not saved: {} already has this input",
            shown(&file.path)
        ));
    }
    let cases = files.iter().flat_map(|file| &file.cases);
    let taken: HashSet<&String> = cases.map(|case| &case.name).collect();
    let mut names = (1..).map(|number| format!("stress-{number}"));
    let name = names.find(|name| !taken.contains(name)).unwrap_or_default();

    let mut fields = vec![
        ("name", name.as_str().into()),
        ("input", finding.input.clone()),
        ("expected", finding.expected.clone().unwrap_or(Value::Null)),
    ];
    let options = suite.loosest_options();
    if options.any_order {
        fields.push(("any_order", Value::Bool(true)));
    }
    if options.tolerance > 0.0
        && let Some(tolerance) = Number::parse(&format!("{:e}", options.tolerance))
    {
        fields.push(("tolerance", Value::Number(tolerance)));
    }
    if suite.allows_several_answers() {
        fields.push(("several_answers", Value::Bool(true)));
    }
    let note = format!(
        "Found by runner stress with seed {seed}. The expected answer is that of {source}."
    );
    fields.push(("note", note.as_str().into()));

    let case = Value::object(fields);
    let text = if path.exists() {
        file::append(&path, case)?
    } else {
        file::render(&[("source", "runner stress".into())], &[case])
    };
    puzzle_io::file::replace(&path, text.as_bytes()).map_err(failed)?;
    Ok(format!(
        "saved as {name} in {}, expecting the answer of {source}; check that it is right",
        shown(&path)
    ))
}
