//! `runner export`: a solution as the lone file that the community submits.

mod entry;
mod harness;
mod literal;
mod rustc;
mod signature;
mod solver;
mod submit;

use puzzle_fixture::file::File;
use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_io::text::unknown;
use puzzle_io::{cli, input};

use super::rustfmt::formatted;
use super::template::{SERDE_ATTRIBUTES, SOLUTION, examples_path};
use crate::notice::{Notice, Notify};
use crate::suite::Catalog;
use crate::suite::checkout::PUZZLES;
use signature::Signature;
use solver::Solver;
pub use submit::submit;

/// The function that `runner new` writes.
const SOLVE: &str = "solve";

/// The size of the largest solution.
const MAX_SOURCE_BYTES: u64 = 16 * input::MB;

/// Plain `rustc` builds the 2015 edition. These are the traits that later ones import by
/// themselves, each after a call that needs it.
const NEWER_PRELUDE: [(&str, &str); 3] = [
    ("try_from(", "std::convert::TryFrom"),
    ("try_into(", "std::convert::TryInto"),
    ("from_iter(", "std::iter::FromIterator"),
];

/// The text of the file for the puzzle called `name`, with the `wanted` solver or else its first.
pub fn export(
    catalog: &Catalog,
    name: &str,
    wanted: Option<&str>,
    notify: Notify,
) -> cli::Result<String> {
    let root = catalog.checkout()?;
    let warn = |warning| notify(Notice::Warning(warning));
    let path = root.join(PUZZLES).join(name).join(SOLUTION);
    if !path.exists() {
        let place = path.display();
        return Err(format!(
            "{name} has no {place}, the file free of other crates that `runner new` writes"
        )
        .into());
    }
    let solution = input::read_text(&path, MAX_SOURCE_BYTES)?.replace(SERDE_ATTRIBUTES, "");
    let at_solution = |cause: &str| format!("{}: {cause}", path.display());
    let examples = root.join(examples_path(name));
    let mut cases = File::load(&examples, &Shape::Any)?.cases;
    cases.retain(|case| !case.expectation.answers().is_empty());

    // Only the solution is exported, so the rest of its crate need not compile.
    let puzzle = catalog.get(&[name], notify)?.into_iter().flatten().next();
    let first = cases.first().and_then(|case| case.input.parse().ok());
    let first = first.unwrap_or(Value::Null);
    let given = Shape::Any.fields_of(&first);
    let fields: Vec<&str> = match puzzle.as_ref().and_then(|puzzle| puzzle.input.fields()) {
        Some(declared) => declared.iter().map(|(name, _)| name.as_str()).collect(),
        None => given.iter().map(|(name, _)| *name).collect(),
    };
    let library = input::read_text(path.with_file_name("lib.rs"), MAX_SOURCE_BYTES)?;
    let solvers = solver::solvers(&library);
    let function = choose(&solvers, wanted, name, notify)?;
    let solve =
        Signature::read(&solution, function, &fields).map_err(|cause| at_solution(&cause))?;
    let harness = harness::code(&solve, &fields, &cases)
        .map_err(|cause| format!("{}: {cause}", examples.display()))?;

    let is_missing = |(call, path): &&(&str, &str)| {
        solution.contains(call) && !solution.contains(path.rsplit(':').next().unwrap_or(path))
    };
    let imports = NEWER_PRELUDE.iter().filter(is_missing);
    let imports: String = imports
        .map(|(_, path)| format!("#[allow(unused_imports)]\nuse {path};\n\n"))
        .collect();
    let harness = formatted(imports + &harness);
    let mut code = format!("{}\n\n{harness}", solution.trim_end());
    if solvers.len() > 1 {
        code.insert_str(0, "#![allow(dead_code)]\n");
    }
    let flags =
        rustc::flags_to_build(&code, notify).map_err(|cause| at_solution(&cause.to_string()))?;
    if solution.contains("todo!(") {
        warn(at_solution("a `todo!` is left in it"));
    }
    if cases.is_empty() {
        warn(format!(
            "{} has no case with an answer, so the export has no tests",
            examples.display()
        ));
    }
    match puzzle {
        Some(puzzle) if puzzle.has_judge => warn(
            "the tests expect the examples' own answers, as the puzzle's judge is not exported"
                .into(),
        ),
        Some(_) => {}
        None => warn(format!(
            "{name} is unbuilt, so `main` takes its arguments in the order of the first example"
        )),
    }
    Ok(submit::stamped(&format!(
        "// Build with `rustc{flags} FILE`, or with `rustc{flags} --test FILE` for the examples.\n\n{code}"
    )))
}

/// The function to export.
fn choose<'a>(
    solvers: &'a [Solver],
    wanted: Option<&str>,
    puzzle: &str,
    notify: Notify,
) -> cli::Result<&'a str> {
    let names = || solvers.iter().map(|solver| &*solver.name);
    let Some(wanted) = wanted else {
        if solvers.len() > 1 {
            let all = names().collect::<Vec<_>>().join(", ");
            let is_taken = |solver: &&Solver| solver.function.as_deref() == Some(SOLVE);
            let taken = solvers.iter().find(is_taken);
            let taken = taken.map_or(String::new(), |one| format!(", the solver `{}`", one.name));
            notify(Notice::Note(format!(
                "exporting `{SOLVE}` of {puzzle}{taken}; --solver takes any of {all}"
            )));
        }
        return Ok(SOLVE);
    };
    let solver = solvers.iter().find(|solver| solver.name == wanted);
    let solver = solver.ok_or_else(|| unknown("solver", wanted, names()))?;
    let not_one =
        || format!("the solver `{wanted}` must do no more than call a function of {SOLUTION}");
    Ok(solver.function.as_deref().ok_or_else(not_one)?)
}
