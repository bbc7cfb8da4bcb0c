//! TurtleGame: who wins when two players take turns to remove cells from a board?
//!
//! A *turtle path* runs from the top left cell to the bottom right over present
//! cells (`.`), each step down or right. Whoever leaves no turtle path loses.
//! The puzzle is from TopCoder SRM 726.
//!
//! ```
//! use turtle_game::{Board, Outcome, parity};
//!
//! let board = Board::new(["..", ".."])?;
//! assert_eq!(parity::solve(&board), Outcome::Win);
//! # Ok::<(), turtle_game::BadBoard>(())
//! ```

mod board;
mod explain;
pub mod minimax;
pub mod parity;
mod read;
mod row;

use std::fmt;

pub use board::{BadBoard, Board};
pub use explain::Explanation;
use puzzle_kit::Puzzle;

/// How the game ends for the first player, when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Outcome {
    /// The first player can force a win.
    Win,
    /// The second player can.
    Lose,
}

impl Outcome {
    fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Lose }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    board: Vec<String>,
}

impl Input {
    fn checked_board(&self) -> Board {
        Board::new(&self.board).expect("solvers see only inputs that passed the check")
    }
}

/// The puzzle, for the runner.
pub fn puzzle() -> Puzzle {
    Puzzle::builder::<Input, Outcome>("turtle-game")
        .check(|input| Board::new(&input.board).map(drop))
        .solver("parity", |input| parity::solve(&input.checked_board()))
        .partial_solver("minimax", |input| minimax::solve(&input.checked_board()))
        .build()
}
