//! The squares that a text gives, each with its place, before the rules are checked.

use std::fmt::Display;

use crate::board::{Board, BoardError, Square};
use crate::geometry::Cell;

/// Why a text is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.map_or(String::new(), |(line, column)| format!("line {line}, column {column}: ")))]
pub struct ParseBoardError {
    place: Option<Place>,
    cause: String,
}

/// A line and a column of the text, both from 1.
pub(super) type Place = (usize, usize);

impl ParseBoardError {
    pub(super) fn at(place: Place, cause: impl Into<String>) -> Self {
        Self {
            place: Some(place),
            cause: cause.into(),
        }
    }

    pub(super) fn nowhere(cause: impl ToString) -> Self {
        Self {
            place: None,
            cause: cause.to_string(),
        }
    }

    /// The line and the column of the fault, both from 1, if it is in one place.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A square, and where the text gave it.
pub(super) type Entry = (Square, Place);

/// The size that a line of the text gives for the board.
#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    pub(super) line: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl StatedSize {
    pub(super) fn fits(self, grid: &Grid) -> bool {
        (self.width, self.height) == (grid.width(), grid.height())
    }

    /// The error for a board that has something else.
    pub(super) fn broken(self, found: impl Display) -> ParseBoardError {
        let Self {
            line,
            width,
            height,
        } = self;
        let cause = format!(
            "this line promises {width} columns and {height} rows, but the board has {found}"
        );
        ParseBoardError::at((line, 1), cause)
    }
}

/// A rectangle of squares that is yet to be checked against the rules.
pub(crate) struct Grid(pub(super) Vec<Vec<Entry>>);

impl Grid {
    /// Takes rows, none of them empty, and checks that they are equally long.
    pub(super) fn new(rows: Vec<Vec<Entry>>) -> Result<Self, ParseBoardError> {
        let Some(width) = rows.first().map(Vec::len) else {
            let cause = "there is no board here; give Cody's matrix or a text map";
            return Err(ParseBoardError::nowhere(cause));
        };
        match rows.iter().find(|row| row.len() != width) {
            Some(row) => Err(ParseBoardError::at(
                row[0].1,
                format!(
                    "this row has {} cells, but the first has {width}",
                    row.len()
                ),
            )),
            None => Ok(Self(rows)),
        }
    }

    pub(crate) fn width(&self) -> usize {
        self.0[0].len()
    }

    pub(crate) fn height(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn square(&self, cell: Cell) -> Square {
        self.0[cell.row()][cell.column()].0
    }

    pub(crate) fn has_heads(&self) -> bool {
        self.0
            .iter()
            .flatten()
            .any(|(square, _)| matches!(square, Square::Head(_)))
    }

    pub(crate) fn board(&self) -> Result<Board, ParseBoardError> {
        Board::new(self.width(), self.height(), |cell| self.square(cell))
            .map_err(|error| self.locate(&error))
    }

    /// Says where in the text a rule was broken.
    pub(crate) fn locate(&self, error: &BoardError) -> ParseBoardError {
        let place = match error {
            BoardError::OpenBorder(cell) | BoardError::SecondHead(_, cell) => {
                Some(self.0[cell.row()][cell.column()].1)
            }
            _ => None,
        };
        ParseBoardError {
            place,
            cause: error.to_string(),
        }
    }
}
