//! Draws a board with a turtle path that survives the game, and a winning move.

use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;

use crate::board::Board;
use crate::outcome::Outcome;
use crate::parity;

/// Why a board is won or lost. It displays as a drawing and a few sentences.
#[derive(Debug)]
pub struct Explanation<'a> {
    board: &'a Board,
    /// The columns that the path covers in each row.
    path: Vec<RangeInclusive<usize>>,
}

impl<'a> Explanation<'a> {
    /// Finds a path on `board`.
    pub fn new(board: &'a Board) -> Self {
        let reachable = board.reachable();
        let mut path = Vec::with_capacity(board.rows());
        // Walk back from the goal: left while the turtle could have come that way, then up.
        let mut column = board.columns() - 1;
        for row in (0..board.rows()).rev() {
            let last = column;
            while column > 0 && reachable.is_present(row, column - 1) {
                column -= 1;
            }
            path.push(column..=last);
        }
        path.reverse();
        Self { board, path }
    }

    /// The row and column, from 0, of a first move that wins, if there is one.
    ///
    /// On a won board every safe move wins, so any cell off the path will do.
    fn winning_move(&self) -> Option<(usize, usize)> {
        if parity::solve(self.board) == Outcome::Lose {
            return None;
        }
        (0..self.board.rows())
            .flat_map(|row| (0..self.board.columns()).map(move |column| (row, column)))
            .find(|&(row, column)| {
                self.board.is_present(row, column) && !self.path[row].contains(&column)
            })
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winning_move = self.winning_move();
        for (row, path) in self.path.iter().enumerate() {
            for column in 0..self.board.columns() {
                let cell = if !self.board.is_present(row, column) {
                    '#'
                } else if path.contains(&column) {
                    '*'
                } else if winning_move == Some((row, column)) {
                    'x'
                } else {
                    '.'
                };
                f.write_char(cell)?;
            }
            writeln!(f)?;
        }
        let spare = parity::safe_moves(self.board);
        writeln!(f, "\n* is a turtle path. Cells to spare: {spare}.")?;
        match winning_move {
            Some((row, column)) => write!(
                f,
                "That is odd, so the first player takes the last of them.\n\
                 x is a winning move: row {}, column {}.",
                row + 1,
                column + 1
            ),
            None if spare == 0 => write!(f, "Every move breaks the path."),
            None => write!(
                f,
                "That is even, so the second player takes the last of them."
            ),
        }
    }
}
