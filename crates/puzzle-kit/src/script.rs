//! The whole binary of a small puzzle: arguments in, the answer out, as the community's scripts do.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use crate::json::{Value, quote};
use crate::judge::Outcome;
use crate::puzzle::Code;
use crate::{Puzzle, input};
use puzzle_io::cli;
use puzzle_io::text::unknown;

/// The size of the largest input on standard input.
const MAX_BYTES: u64 = 64 * input::MB;

/// Solves the input on this process's command line, and prints the answer.
///
/// A flat input (scalars, and at most one list of scalars) is given as one argument for each value,
/// in the order of its fields. Any input can be given as a JSON object, in one argument or on
/// standard input. `--solver NAME` picks a solver other than the first.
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
    let (code, mut solver) = (puzzle.code(), 0);
    if let ["--solver", name, rest @ ..] = words {
        let solvers = puzzle.solvers();
        solver = solvers
            .iter()
            .position(|solver| solver == name)
            .ok_or_else(|| unknown("solver", name, solvers.iter().copied()))?;
        words = rest;
    }
    let json = match words {
        ["--help" | "-h"] => {
            writeln!(io::stdout(), "{}", usage(puzzle))?;
            return Ok(ExitCode::SUCCESS);
        }
        [] if io::stdin().is_terminal() => Err("there is no input".into()),
        [] => match input::read_text("-", MAX_BYTES)? {
            text if text.trim().is_empty() => from_words(code, &[]),
            text => Ok(text),
        },
        [object] if is_input_object(code, object) => Ok((*object).into()),
        ["--", words @ ..] | words => from_words(code, words),
    };
    let json = json.map_err(|cause| format!("{cause}\n\n{}", usage(puzzle)))?;
    code.fits(&json)
        .map_err(|error| cli::printable(&format!("the input does not fit: {error}")))?;
    match code.solve(solver, &json) {
        Outcome::Answered(Value::String(text)) => writeln!(io::stdout(), "{text}")?,
        Outcome::Answered(answer) => writeln!(io::stdout(), "{answer}")?,
        Outcome::Rejected(reason) | Outcome::Declined(reason) => return Err(reason.into()),
        // The panic has been printed.
        _ => return Ok(ExitCode::FAILURE),
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether a word is meant as the whole input, rightly written or not, and not as a text like `{}`.
fn is_input_object(code: &dyn Code, word: &str) -> bool {
    let names_field = |field: &&str| word.contains(&quote(field));
    word.trim_start().starts_with('{')
        && code
            .fields()
            .is_none_or(|fields| fields.iter().any(names_field))
}

fn usage(puzzle: &Puzzle) -> String {
    let (name, code) = (puzzle.name(), puzzle.code());
    let fields = code.fields().unwrap_or_default();
    let spread = spread_field(code);
    let word = |field: &&str| {
        format!(
            " {}{}",
            field.to_uppercase(),
            if spread == Some(field) { "..." } else { "" }
        )
    };
    let words: String = fields.iter().map(word).collect();
    let object: Vec<_> = fields
        .iter()
        .map(|field| format!("{}: …", quote(field)))
        .collect();
    format!(
        "Usage: {name} [--solver NAME]{words}\n       {name} [--solver NAME] '{{{}}}'\n\n\
         Nested values are written as JSON. With no arguments, the JSON object is read from \
         standard input.\nSolvers: {}",
        object.join(", "),
        puzzle.solvers().join(", ")
    )
}

/// Whether `json` suits `field`. The types are erased, but a trial reading shows them: it gets as
/// far as missing the other fields only if this one was right.
fn suits(code: &dyn Code, field: &str, json: &str) -> bool {
    let trial = code.fits(&format!("{{{}: {json}}}", quote(field)));
    trial
        .err()
        .is_none_or(|error| error.to_string().starts_with("missing field"))
}

/// The list that takes an argument for each item, if the input is flat and has one.
fn spread_field(code: &dyn Code) -> Option<&'static str> {
    let mut lists = code
        .fields()?
        .iter()
        .copied()
        .filter(|field| suits(code, field, "[]"));
    let list = lists.next().filter(|_| lists.next().is_none())?;
    let takes = |samples: &[&str]| samples.iter().any(|sample| suits(code, list, sample));
    (takes(&["[0]", "[\"a\"]", "[true]"]) && !takes(&["[[]]"])).then_some(list)
}

fn from_words(code: &dyn Code, mut words: &[&str]) -> Result<String, String> {
    let fields = code
        .fields()
        .ok_or("the input must be JSON on standard input")?;
    let spread = spread_field(code);
    let single = fields.len() - usize::from(spread.is_some());
    if words.len() < single || words.len() > single && spread.is_none() {
        return Err(format!(
            "expected {single} argument(s), but got {}",
            words.len()
        ));
    }
    let spare = words.len() - single;
    let mut object = Vec::new();
    for &field in fields {
        let is_spread = spread == Some(field);
        let (taken, rest) = words.split_at(if is_spread { spare } else { 1 });
        words = rest;
        let wrap = |json: &str| {
            if is_spread {
                format!("[{json}]")
            } else {
                json.to_owned()
            }
        };
        // A word is a number, a boolean or a list where the field takes that, and else text.
        let read = |word: &&str| {
            let plain = (word.parse::<Value>().is_ok() && !word.trim_start().starts_with('"'))
                .then(|| (*word).to_owned());
            let mut readings = plain.into_iter().chain([quote(word)]);
            readings
                .find(|json| suits(code, field, &wrap(json)))
                .ok_or_else(|| format!("{} does not suit `{field}`", cli::excerpt(word)))
        };
        let values = taken.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        object.push(format!("{}: {}", quote(field), wrap(&values.join(", "))));
    }
    Ok(format!("{{{}}}", object.join(", ")))
}
