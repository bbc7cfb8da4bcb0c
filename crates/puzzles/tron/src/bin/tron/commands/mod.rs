//! The subcommands: their arguments, and what they print.

pub mod bench;
pub mod matches;
mod output;
mod progress;
pub mod report;
mod run;
pub mod solo;

use std::path::Path;

use puzzle_io::input::{self, Error, MB, Position};
use tron::ParseBoardError;

/// Reads a file that holds one matrix or map.
fn read_board<T>(path: &Path, parse: fn(&str) -> Result<T, ParseBoardError>) -> Result<T, Error> {
    parse(&input::read_text(path, MB)?).map_err(|error| board_error(path, 1, &error))
}

/// Places an error in the file where the board began at `first_line`.
pub fn board_error(path: &Path, first_line: usize, error: &ParseBoardError) -> Error {
    let whole = Error::new(input::name(path), error.cause());
    match error.place() {
        Some((line, column)) => whole.at(Position {
            line: first_line + line - 1,
            column,
        }),
        None => whole,
    }
}

/// Writes a line to standard error. A match goes on even if nobody reads that.
fn note(text: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{text}");
}
