//! From the text of `--cmd` or `--call` to a solver of one puzzle.

use std::path::Path;

use puzzle_io::cli;
use puzzle_io::text::printable;

use super::discover::discover;
use super::examiner::{Limits, Outsider};
use super::placeholder;
use super::program::Program;
use super::reading::Reading;
use super::script::Script;
use crate::load::Suite;
use crate::notice::Notify;

pub fn program(line: &str, stdin: bool, suite: &Suite) -> cli::Result<Outsider> {
    Program::new(line, stdin, &suite.puzzle, reading(suite)).map(Outsider::Program)
}

/// `target` is `FILE` or `FILE:FUNCTION`, and either part may hold colons of its own.
pub fn script(
    target: &str,
    suite: &Suite,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Outsider> {
    let target = placeholder::with_numbers(target, &suite.puzzle)?;
    let mut splits = target
        .match_indices(':')
        .map(|(at, _)| (&target[..at], Some(&target[at + 1..])));
    let (path, function) = splits
        .find(|(path, _)| Path::new(path).is_file())
        .unwrap_or((&target, None));
    if path.contains('{') && !Path::new(path).exists() {
        let rule = "no such file, and the only placeholders in --call are {week} and {task}";
        return Err(printable(&format!("{path}: {rule}")).into());
    }
    let script = Script::open(path, reading(suite))?;
    let call = discover(&script, function, suite, limits, notify)?;
    Ok(Outsider::Script(script, call))
}

fn reading(suite: &Suite) -> Reading {
    Reading::of(&Vec::from_iter(
        suite.cases().flat_map(|case| case.expectation.answers()),
    ))
}
