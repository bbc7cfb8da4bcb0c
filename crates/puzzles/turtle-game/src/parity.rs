//! Counts the moves instead of playing them.
//!
//! **Idea.** However the game is played, it lasts for the same number of safe
//! moves, so the first player wins exactly when that number is odd.
//!
//! **Why it is right.** Every turtle path has `rows + columns - 1` cells. While
//! the board has more cells than that, one lies off some path and is safe to
//! remove. Once it has exactly that many, it is one bare path and every move loses.
//!
//! **Cost.** One pass over the board, 64 cells at a time.

use crate::board::Board;
use crate::outcome::Outcome;

/// Who wins on `board`.
pub fn solve(board: &Board) -> Outcome {
    Outcome::win_if(safe_moves(board) % 2 == 1)
}

/// How many cells can be removed before only a bare path is left.
pub(crate) fn safe_moves(board: &Board) -> usize {
    board.present_cells() - (board.rows() + board.columns() - 1)
}
