//! Boards as text: Cody's matrix, and the text map of the 2010 Google AI Challenge.

mod captions;
mod grid;
mod map;
mod matrix;

use std::str::FromStr;

use grid::Grid;
pub use grid::ParseBoardError;

use crate::board::Board;

pub(crate) fn parse(text: &str) -> Result<Grid, ParseBoardError> {
    let mut clean = String::new();
    for line in text.lines() {
        // The fence of a Markdown code block leaves a blank line, so that errors keep their place.
        if !line.trim_start().starts_with("```") {
            clean += line;
        }
        clean.push('\n');
    }
    // Text that is copied from a web page may hold these invisible characters anywhere.
    let text = clean.replace(['\u{200b}', '\u{feff}'], "");
    if map::is_map(&text) {
        map::parse(&text)
    } else {
        matrix::parse(&text)
    }
}

/// Reads Cody's matrix as MATLAB, Octave, CSV or JSON writes it, or a text map.
///
/// ```
/// # use tron_rules::Board;
/// let matrix: Board = "[-3 -3 -3 -3 -3; -3 1 0 2 -3; -3 -3 -3 -3 -3]".parse()?;
/// assert_eq!(matrix.to_string(), "#####\n#1 2#\n#####\n");
/// assert_eq!(matrix.to_string().parse(), Ok(matrix));
/// # Ok::<(), tron_rules::ParseBoardError>(())
/// ```
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        parse(text)?.board()
    }
}
