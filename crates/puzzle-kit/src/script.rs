//! The whole binary of a small puzzle: arguments in, the answer out, as the community's scripts do.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use puzzle_fixture::flat;
use puzzle_fixture::json::{Value, quote};
use puzzle_fixture::judge::Response;
use puzzle_fixture::protocol::WORKER_FLAG;
use puzzle_fixture::shape::Shape;
use puzzle_io::text::{printable, unknown};
use puzzle_io::{cli, input};

use crate::puzzle::Puzzle;
use crate::worker;

/// The size of the largest input on standard input.
const MAX_BYTES: u64 = 64 * input::MB;

/// Solves the input on this process's command line, and prints the answer.
///
/// A flat input (scalars, and at most one list of scalars) is given as one argument for each value,
/// in the order of its fields. Any input can be given as a JSON object, in one argument or on
/// standard input. `--solver NAME` picks a solver other than the first.
///
/// The runner finds and runs the puzzle through this function too.
pub fn main(puzzle: &Puzzle) -> ExitCode {
    cli::finish(run(puzzle), io::stderr())
}

fn run(puzzle: &Puzzle) -> cli::Result<ExitCode> {
    let words: Result<Vec<_>, _> = std::env::args_os()
        .skip(1)
        .map(|word| word.into_string())
        .collect();
    let words = words.map_err(|word| format!("the argument {word:?} is not UTF-8"))?;
    let mut words: &[&str] = &words.iter().map(String::as_str).collect::<Vec<_>>();
    if let [WORKER_FLAG, megabytes, ..] = words {
        return worker::serve(puzzle, megabytes.parse()?).map(|()| ExitCode::SUCCESS);
    }
    let shape = &puzzle.description.input;
    let mut solver = 0;
    if let ["--solver", name, rest @ ..] = words {
        let solvers = puzzle.solvers();
        solver = solvers
            .iter()
            .position(|solver| solver == name)
            .ok_or_else(|| unknown("solver", name, solvers.iter().map(String::as_str)))?;
        words = rest;
    }
    let json = match words {
        ["--help" | "-h"] => {
            writeln!(io::stdout(), "{}", usage(puzzle))?;
            return Ok(ExitCode::SUCCESS);
        }
        [] if io::stdin().is_terminal() => Err("there is no input".into()),
        [] => match input::read_text("-", MAX_BYTES)? {
            text if text.trim().is_empty() => from_words(shape, &[]),
            text => Ok(text),
        },
        [object] if is_input_object(shape, object) => Ok((*object).into()),
        ["--", words @ ..] | words => from_words(shape, words),
    };
    let json = json.map_err(|cause| format!("{cause}\n\n{}", usage(puzzle)))?;
    match puzzle.code.solve(solver, &json) {
        Response::Answered(Value::String(text)) => writeln!(io::stdout(), "{text}")?,
        Response::Answered(answer) => writeln!(io::stdout(), "{answer}")?,
        Response::Rejected(reason) | Response::Declined(reason) => {
            return Err(printable(&reason).into());
        }
        // The panic has been printed.
        _ => return Ok(ExitCode::FAILURE),
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether a word is meant as the whole input, rightly written or not, and not as a text like `{}`.
fn is_input_object(shape: &Shape, word: &str) -> bool {
    let names_field = |(name, _): &(String, Shape)| word.contains(&quote(name));
    word.trim_start().starts_with('{')
        && shape
            .fields()
            .is_none_or(|fields| fields.iter().any(names_field))
}

fn from_words(shape: &Shape, words: &[&str]) -> Result<String, String> {
    let fields = shape
        .fields()
        .ok_or("the input must be JSON on standard input")?;
    Ok(flat::input(words, fields)?.to_string())
}

fn usage(puzzle: &Puzzle) -> String {
    let name = puzzle.name();
    let fields = puzzle.description.input.fields().unwrap_or_default();
    let spread = flat::spread_field(fields).map(|(list, _)| list);
    let (mut words, mut object) = (String::new(), Vec::new());
    for (field, _) in fields {
        let dots = if spread == Some(field) { "..." } else { "" };
        words += &format!(" {}{dots}", field.to_uppercase());
        object.push(format!("{}: …", quote(field)));
    }
    format!(
        "Usage: {name} [--solver NAME]{words}\n       {name} [--solver NAME] '{{{}}}'\n\n\
         Nested values are written as JSON. With no arguments, the JSON object is read from \
         standard input.\nSolvers: {}",
        object.join(", "),
        puzzle.solvers().join(", ")
    )
}
