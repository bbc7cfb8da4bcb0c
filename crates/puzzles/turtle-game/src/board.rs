//! A board that is valid once built: a rectangle with a turtle path.

use crate::row::{self, WORD};

/// The most rows, and the most columns.
const LONGEST_SIDE: usize = 10_000_000;

/// A rectangle of present and missing cells that has a turtle path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// The present cells. Each row starts a new word.
    words: Vec<u64>,
}

/// Why some rows are not a board. Rows and columns are counted from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages say it all.
pub enum BadBoard {
    #[error("the board has no rows")]
    NoRows,
    #[error("row {row} is empty")]
    EmptyRow { row: usize },
    #[error("row {row} has length {length}, but the first row has length {columns}")]
    Ragged {
        row: usize,
        length: usize,
        columns: usize,
    },
    #[error("{found:?} in row {row}, column {column} is not a cell: use '.' and '#'{}", autocorrection(*.found))]
    NotACell {
        row: usize,
        column: usize,
        found: char,
    },
    #[error("the board has no turtle path: no way down and right gets to row {row}")]
    CutOff { row: usize },
    #[error("the board has no turtle path: no way down and right gets to the last cell")]
    GoalCutOff,
    #[error("the board has no turtle path: its top left cell is missing")]
    NoStart,
    #[error("the board is past the limit of {LONGEST_SIDE} cells a side")]
    TooLarge,
}

/// How `found` may have got into a row that was typed rightly.
fn autocorrection(found: char) -> &'static str {
    match found {
        '…' | '⋯' => "; an editor has turned three dots into this one character",
        '‥' => "; an editor has turned two dots into this one character",
        _ => "",
    }
}

impl Board {
    /// Builds a board from rows of `.` (present) and `#` (missing).
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, BadBoard> {
        let mut builder = Builder::new();
        for row in rows {
            let (cells, stray) = row::split_cells(row.as_ref());
            builder.push(cells, stray)?;
        }
        builder.finish()
    }

    /// The number of rows.
    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// Whether the board has a cell at this place, counted from 0.
    pub(crate) fn is_present(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns && row::has(self.row(row), column)
    }

    pub(crate) fn present_cells(&self) -> usize {
        self.words.iter().map(|w| w.count_ones() as usize).sum()
    }

    /// The same board with only the cells that a turtle can get to.
    pub(crate) fn reachable(&self) -> Self {
        let mut words = Vec::with_capacity(self.words.len());
        self.walk(|reached| words.extend(reached))
            .expect("a board has a turtle path");
        Self { words, ..*self }
    }

    /// Shows `visit` the cells of each row that a turtle can get to.
    fn walk(&self, mut visit: impl FnMut(&[u64])) -> Result<(), BadBoard> {
        let mut reached = vec![0; self.row(0).len()];
        reached[0] = 1;
        for row in 0..self.rows {
            row::descend(&mut reached, self.row(row));
            if reached.iter().all(|&word| word == 0) {
                return Err(BadBoard::CutOff { row: row + 1 });
            }
            visit(&reached);
        }
        if !row::has(&reached, self.columns - 1) {
            return Err(BadBoard::GoalCutOff);
        }
        Ok(())
    }

    fn row(&self, row: usize) -> &[u64] {
        let width = self.columns.div_ceil(WORD);
        &self.words[row * width..][..width]
    }
}

/// The rows of a board so far.
pub(crate) struct Builder(Board);

impl Builder {
    pub(crate) fn new() -> Self {
        Self(Board {
            rows: 0,
            columns: 0,
            words: Vec::new(),
        })
    }

    /// Adds a row, given as the `cells` that it starts with and whatever `stray` text follows.
    pub(crate) fn push(&mut self, cells: &str, stray: &str) -> Result<(), BadBoard> {
        let board = &mut self.0;
        let row = board.rows + 1;
        let length = cells.len();
        let columns = if row == 1 { length } else { board.columns };
        if let Some(found) = stray.chars().next() {
            let column = length + 1;
            return Err(BadBoard::NotACell { row, column, found });
        } else if length == 0 {
            return Err(BadBoard::EmptyRow { row });
        } else if row.max(length) > LONGEST_SIDE {
            return Err(BadBoard::TooLarge);
        } else if length != columns {
            return Err(BadBoard::Ragged {
                row,
                length,
                columns,
            });
        }
        board.words.extend(row::pack(cells));
        (board.rows, board.columns) = (row, columns);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Board, BadBoard> {
        let board = self.0;
        if board.rows == 0 {
            return Err(BadBoard::NoRows);
        } else if !board.is_present(0, 0) {
            return Err(BadBoard::NoStart);
        }
        board.walk(|_| ())?;
        Ok(board)
    }
}
