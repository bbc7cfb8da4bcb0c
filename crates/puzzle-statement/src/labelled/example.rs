//! Reads the values of one example.

use puzzle_notation::{Notes, Result, check_size};

use super::blocks::Block;
use super::{input, output, rows};

/// An example that has been read, but not yet compared with the others.
pub(super) struct ParsedExample {
    pub number: usize,
    pub line: usize,
    pub arguments: Vec<input::Argument>,
    pub answers: Vec<rows::ParsedValue>,
    pub notes: Notes,
}

pub(super) fn read(block: Block, number: usize) -> Result<ParsedExample> {
    let mut notes = block.notes;
    let (input, output) = match (block.input, block.output) {
        (Some(input), Some(output)) => (input, output),
        (Some(_), None) => return Err("it has no `Output:`".into()),
        (None, Some(_)) => return Err("it has no `Input:`".into()),
        (None, None) => return Err("it has no `Input:` and `Output:`".into()),
    };
    let answer = output.trim_start().split("\n\n").next().unwrap_or_default();
    check_size(&input)?;
    check_size(answer)?;
    let arguments =
        input::read(&input, &mut notes).map_err(|why| format!("in its input, {why}"))?;
    let answers = output::read(&output, block.indent, &mut notes)
        .map_err(|why| format!("in its output, {why}"))?;
    Ok(ParsedExample {
        number,
        line: block.line,
        arguments,
        answers,
        notes,
    })
}
