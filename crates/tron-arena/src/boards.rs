//! Boards in files, with their errors placed there.

use std::path::Path;

use puzzle_io::input::{self, Error, MB, Position};
use tron_rules::ParseBoardError;

type Parser<T> = fn(&str) -> Result<T, ParseBoardError>;

/// Reads a file that holds one matrix or map.
pub fn read_board<T>(path: &Path, parse: Parser<T>) -> Result<T, Error> {
    parse(&input::read_text(path, MB)?).map_err(|error| board_error(path, 1, error))
}

/// Places an error in the file where the board began at `first_line`.
pub(crate) fn board_error(path: &Path, first_line: usize, error: ParseBoardError) -> Error {
    let in_file = Error::new(input::name(path), error.cause);
    let Some((line, column)) = error.place else {
        return in_file;
    };
    let line = first_line + line - 1;
    in_file.at(Position { line, column })
}
