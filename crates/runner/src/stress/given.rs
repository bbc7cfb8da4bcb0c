//! Inputs from the user: from `--input`, or from a program that gets a seed and prints one as JSON.

use std::time::Duration;

use puzzle_fixture::file::InputType;
use puzzle_fixture::json::Value;
use puzzle_io::cli;
use puzzle_io::text::{excerpt, printable, suggest};

use crate::execute::{finish, spawn};
use crate::suite::Puzzle;
use puzzle_inputs::Model;

const TIME: Duration = Duration::from_secs(10);
const MEGABYTES: u64 = 1024;

pub fn input(line: &str, seed: u32, puzzle: &Puzzle, domain: &Model) -> cli::Result<Value> {
    let failed = |cause: String| printable(&format!("the generator `{line} {seed}` {cause}"));
    let mut command = supervise::command(line)?;
    let (output, _) =
        finish(spawn(command.arg(seed.to_string())), "", TIME, MEGABYTES)?.map_err(|death| {
            let last_words = death
                .printed
                .lines()
                .last()
                .map(|line| format!(", after printing: {line}"));
            failed(format!(
                "ended in {}{}",
                death.summary(),
                last_words.unwrap_or_default()
            ))
        })?;
    let text = puzzle_io::input::trim(&output);
    let uncheckable = |cause| failed(format!("printed {}, which {cause}", excerpt(text)));
    Ok(parse(text, puzzle, domain).map_err(uncheckable)?)
}

/// The input, or what follows "it" to say why there is none.
pub fn parse(text: &str, puzzle: &Puzzle, domain: &Model) -> Result<Value, String> {
    let input: Value = text
        .parse()
        .map_err(|fault| format!("is not JSON: {fault}"))?;
    let uncheckable = |cause: String| format!("is no input of {}: {cause}", puzzle.name);
    if let Some(fields) = puzzle.input.fields() {
        let names = Vec::from_iter(fields.iter().map(|(name, _)| name.as_str()));
        let Value::Object(given) = &input else {
            return Err(uncheckable(format!(
                "that is an object with {}",
                names.join(", ")
            )));
        };
        if let Some((key, _)) = given.iter().find(|(key, _)| !names.contains(&key.as_str())) {
            return Err(uncheckable(format!(
                "unknown key {}; {}",
                excerpt(key),
                suggest(key, names)
            )));
        }
    }
    let misfit = puzzle.first_misfit(&[&input.to_string()]);
    let misfit = misfit.map_err(|error| uncheckable(error.to_string()))?;
    match misfit
        .map(|(_, fault)| fault.message)
        .or(domain.breach(&input))
    {
        Some(cause) => Err(uncheckable(cause)),
        None => Ok(input),
    }
}
