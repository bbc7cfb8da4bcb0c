//! Inputs from the user: from `--input`, or from a program that gets a seed and prints one as JSON.

use std::time::Duration;

use puzzle_fixture::file::InputType;
use puzzle_fixture::json::Value;
use puzzle_inputs::Model;
use puzzle_io::cli;
use puzzle_io::text::{excerpt, printable, suggest};

use crate::suite::Puzzle;
use crate::worker::{finish, spawn};

const TIME: Duration = Duration::from_secs(10);
const MEGABYTES: u64 = 1024;

pub fn input(line: &str, seed: u32, puzzle: &Puzzle, model: &Model) -> cli::Result<Value> {
    let failed = |cause: String| printable(&format!("the generator `{line} {seed}` {cause}"));
    let mut command = supervise::command(line)?;
    let child = spawn(command.arg(seed.to_string()));
    let (output, _) = finish(child, "", TIME, MEGABYTES)?
        .map_err(|death| failed(format!("ended in {}", death.last_words())))?;
    let text = puzzle_io::input::trim(&output);
    let unfit = |cause| failed(format!("printed {}, which {cause}", excerpt(text)));
    Ok(parse(text, puzzle, model).map_err(unfit)?)
}

/// The input, or what follows "it" to say why there is none.
pub fn parse(text: &str, puzzle: &Puzzle, model: &Model) -> Result<Value, String> {
    let mut input: Value = text
        .parse()
        .map_err(|fault| format!("is not JSON: {fault}"))?;
    puzzle.input.respell_integers(&mut input);
    let unfit = |cause: String| format!("is no input of {}: {cause}", puzzle.name);
    if let Some(fields) = puzzle.input.fields() {
        let names: Vec<&str> = fields.iter().map(|(name, _)| name.as_str()).collect();
        let Value::Object(given) = &input else {
            return Err(unfit(format!(
                "that is an object with {}",
                names.join(", ")
            )));
        };
        if let Some((key, _)) = given.iter().find(|(key, _)| !names.contains(&key.as_str())) {
            return Err(unfit(format!(
                "unknown key {}; {}",
                excerpt(key),
                suggest(key, names)
            )));
        }
    }
    let misfit = puzzle.first_misfit(&[&input.to_string()]);
    let misfit = misfit.map_err(|error| unfit(error.to_string()))?;
    match misfit
        .map(|(_, fault)| fault.message)
        .or(model.breach(&input))
    {
        Some(cause) => Err(unfit(cause)),
        None => Ok(input),
    }
}
