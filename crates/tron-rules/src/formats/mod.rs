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
    let text: String = text
        .lines()
        .flat_map(|line| [unfenced(line), "\n"])
        .collect();
    // A page may put these anywhere, and nobody sees them.
    let text = text.replace(['\u{200b}', '\u{feff}'], "");
    if map::is_map(&text) {
        map::parse(&text)
    } else {
        matrix::parse(&text)
    }
}

/// Blanks the fence of a Markdown code block.
fn unfenced(line: &str) -> &str {
    if line.trim_start().starts_with("```") {
        ""
    } else {
        line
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
