//! `runner export`: a solution as the lone file that the community submits.

mod entry;
mod harness;
mod literal;
mod rustc;
mod signature;
mod submit;

use puzzle_fixture::file::File;
use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_io::{cli, input};

use super::rustfmt::formatted;
use super::template::{SERDE_ATTRIBUTES, SOLUTION, examples_path};
use crate::catalog::Catalog;
use crate::catalog::checkout::PUZZLES;
use crate::notice::{Notice, Notify};
use signature::Signature;
pub use submit::submit;

/// The size of the largest solution.
const MAX_SOURCE_BYTES: u64 = 16 * input::MB;

/// Plain `rustc` builds the 2015 edition. These are the traits that later ones import by
/// themselves, each after a call that needs it.
const NEWER_PRELUDE: [(&str, &str); 3] = [
    ("try_from(", "std::convert::TryFrom"),
    ("try_into(", "std::convert::TryInto"),
    ("from_iter(", "std::iter::FromIterator"),
];

/// The text of the file for the puzzle called `name`.
pub fn export(catalog: &Catalog, name: &str, notify: Notify) -> cli::Result<String> {
    let (root, warn) = (catalog.checkout()?, |warning| {
        notify(Notice::Warning(warning))
    });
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
    let fields: Vec<&str> = match puzzle.as_ref().and_then(|puzzle| puzzle.input.fields()) {
        Some(declared) => declared.iter().map(|(name, _)| name.as_str()).collect(),
        None => Vec::from_iter(Shape::Any.fields_of(&first).iter().map(|(name, _)| *name)),
    };
    let solve = Signature::read(&solution, &fields).map_err(|cause| at_solution(&cause))?;
    let harness = harness::code(&solve, &fields, &cases)
        .map_err(|cause| format!("{}: {cause}", examples.display()))?;

    let is_missing = |(call, path): &&(&str, &str)| {
        solution.contains(call) && !solution.contains(path.rsplit(':').next().unwrap_or(path))
    };
    let imports = NEWER_PRELUDE.iter().filter(is_missing);
    let imports: String = imports
        .map(|(_, path)| format!("#[allow(unused_imports)]\nuse {path};\n\n"))
        .collect();
    let code = format!(
        "{}\n\n{}",
        solution.trim_end(),
        formatted(imports + &harness)
    );
    let flags = rustc::flags_to_build(&code, notify).map_err(|cause| at_solution(&cause))?;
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
