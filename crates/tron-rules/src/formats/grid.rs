//! The squares that a text gives, each with its place, before the rules are checked.

use std::fmt::Display;

use crate::board::{Board, BoardError, Square};
use crate::geometry::Cell;

/// Why a text is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.map_or(String::new(), |(line, column)| format!("line {line}, column {column}: ")))]
pub struct ParseBoardError {
    /// The line and the column of the fault, both from 1, if it is in one place.
    pub place: Option<(usize, usize)>,
    /// What is wrong, without the place.
    pub cause: String,
}

/// A line and a column of the text, both from 1.
pub(super) type Place = (usize, usize);

impl ParseBoardError {
    pub(super) fn at(place: Place, cause: impl ToString) -> Self {
        Self {
            place: Some(place),
            cause: cause.to_string(),
        }
    }

    pub(super) fn nowhere(cause: impl ToString) -> Self {
        Self {
            place: None,
            cause: cause.to_string(),
        }
    }
}

/// A square, and where the text gave it.
pub(super) type Entry = (Square, Place);

/// The size that a line of the text gives for the board.
#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    pub(super) line: usize,
    /// The width and the height.
    pub(super) size: [usize; 2],
}

impl StatedSize {
    /// The error for a board that has something else.
    pub(super) fn mismatch(self, found: impl Display) -> ParseBoardError {
        let [width, height] = self.size;
        let promise = format!("this line promises {width} columns and {height} rows");
        ParseBoardError::at(
            (self.line, 1),
            format!("{promise}, but the board has {found}"),
        )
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
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            let cells = row.len();
            let cause = format!("this row has {cells} cells, but the first has {width}");
            return Err(ParseBoardError::at(row[0].1, cause));
        }
        Ok(Self(rows))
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

    pub(crate) fn board(&self) -> Result<Board, ParseBoardError> {
        Board::new(self.width(), self.height(), |cell| self.square(cell))
            .map_err(|error| self.locate(&error))
    }

    /// Says where in the text a rule was broken.
    pub(crate) fn locate(&self, error: &BoardError) -> ParseBoardError {
        match error {
            BoardError::OpenBorder(cell) | BoardError::SecondHead(_, cell) => {
                ParseBoardError::at(self.0[cell.row()][cell.column()].1, error)
            }
            _ => ParseBoardError::nowhere(error),
        }
    }
}
