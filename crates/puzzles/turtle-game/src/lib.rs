//! TurtleGame: who wins when two players take turns to remove cells from a board?
//!
//! A *turtle path* runs from the top left cell to the bottom right over present
//! cells (`.`), each step down or right. Whoever leaves no turtle path loses.
//! The puzzle is from TopCoder SRM 726.
//!
//! [`minimax`] follows the statement. [`parity`] has the insight that makes it linear:
//! however the game is played, it lasts for the same number of moves.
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
mod outcome;
mod pack;
pub mod parity;
mod read;
mod row;

pub use board::{BadBoard, Board};
pub use explain::Explanation;
pub use outcome::Outcome;
use puzzle_kit::Puzzle;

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
