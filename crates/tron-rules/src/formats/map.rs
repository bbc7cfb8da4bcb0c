//! The text map: `#` for a wall or a trail, a space for a free cell, `1` and `2` for the heads.
//!
//! A line `WIDTH HEIGHT` may come first, and `.` may stand for a space. Every row begins and ends
//! with the border, so spaces around a row mean nothing.

use std::fmt::{self, Write};

use super::grid::{Entry, Grid, ParseBoardError};
use crate::board::{Board, Side, Square};
use crate::geometry::Cell;

/// Whether some line is a row of a map. A comment such as `# name: board` is not.
pub(super) fn is_map(text: &str) -> bool {
    text.lines().any(|line| {
        line.matches('#').count() >= 2 && line.trim().chars().all(|symbol| square(symbol).is_some())
    })
}

fn square(symbol: char) -> Option<Square> {
    match symbol {
        '#' => Some(Square::Wall),
        ' ' | '.' | '\u{a0}' => Some(Square::Free),
        '1' => Some(Square::Head(Side::Me)),
        '2' => Some(Square::Head(Side::Opponent)),
        _ => None,
    }
}

pub(super) fn parse(text: &str) -> Result<Grid, ParseBoardError> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .peekable();
    let header = lines
        .peek()
        .and_then(|&(number, line)| Some((number, size(line)?)));
    let rows = lines
        .skip(usize::from(header.is_some()))
        .map(|(number, line)| row(number, line));
    let grid = Grid::new(rows.collect::<Result<_, _>>()?)?;
    match header {
        Some((number, (width, height))) if (width, height) != (grid.width(), grid.height()) => {
            let cause = format!(
                "this line promises {width} columns and {height} rows, but the map has {} and {}",
                grid.width(),
                grid.height()
            );
            Err(ParseBoardError::at((number, 1), cause))
        }
        _ => Ok(grid),
    }
}

/// Reads a line `WIDTH HEIGHT`.
fn size(line: &str) -> Option<(usize, usize)> {
    let (width, height) = line.trim().split_once(char::is_whitespace)?;
    Some((width.parse().ok()?, height.trim().parse().ok()?))
}

fn row(number: usize, line: &str) -> Result<Vec<Entry>, ParseBoardError> {
    let entry = |(column, symbol)| match square(symbol) {
        Some(square) => Ok((square, (number, column))),
        None => Err(ParseBoardError::at(
            (number, column),
            format!("{symbol:?} is not a cell of a map, which has '#', ' ' or '.', '1' and '2'"),
        )),
    };
    let symbols = (1..).zip(line.trim_end().chars());
    symbols
        .skip_while(|(_, symbol)| symbol.is_whitespace())
        .map(entry)
        .collect()
}

/// Writes the board as a text map, each row ended by a newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.height() {
            for column in 0..self.width() {
                f.write_char(match self.square(Cell::at(row, column)) {
                    Square::Free => ' ',
                    Square::Head(Side::Me) => '1',
                    Square::Head(Side::Opponent) => '2',
                    Square::Wall | Square::Trail(_) => '#',
                })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
