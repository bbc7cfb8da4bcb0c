//! Plays the game out.
//!
//! **Idea.** A position is won if some move leaves a turtle path and a position
//! that is lost for the opponent.
//!
//! **Why it is right.** That is the definition of a forced win. It assumes
//! nothing about the game, which makes it a check on [`parity`](crate::parity).
//!
//! **Cost.** Each subset of the cells is solved at most once. That is still
//! exponential, so large boards are declined.

use std::collections::HashMap;

use crate::board::Board;
use crate::outcome::Outcome;

/// The most cells, present or missing, that this solver takes.
const MOST_CELLS: usize = 20;

/// The board has too many cells to play the game out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the minimax solver takes at most {MOST_CELLS} cells; parity takes any board")]
#[non_exhaustive]
pub struct TooLarge;

/// Who wins on `board`.
pub fn solve(board: &Board) -> Result<Outcome, TooLarge> {
    let (cells, columns) = (board.rows() * board.columns(), board.columns());
    if cells > MOST_CELLS {
        return Err(TooLarge);
    }
    let present = (0..cells)
        .filter(|cell| board.is_present(cell / columns, cell % columns))
        .fold(0, |set, cell| set | 1 << cell);
    let mut game = Game {
        cells,
        columns,
        known: HashMap::new(),
    };
    Ok(Outcome::win_if(game.is_won(present)))
}

/// A set of cells, numbered row by row.
type Cells = u32;

struct Game {
    cells: usize,
    columns: usize,
    known: HashMap<Cells, bool>,
}

impl Game {
    fn is_won(&mut self, present: Cells) -> bool {
        if let Some(&won) = self.known.get(&present) {
            return won;
        }
        let won = (0..self.cells)
            .map(|cell| present & !(1 << cell))
            .any(|left| left != present && self.has_path(left) && !self.is_won(left));
        self.known.insert(present, won);
        won
    }

    fn has_path(&self, present: Cells) -> bool {
        let mut reached = present & 1;
        for cell in 1..self.cells {
            let from_left = cell % self.columns > 0 && reached & 1 << (cell - 1) != 0;
            let from_above = cell >= self.columns && reached & 1 << (cell - self.columns) != 0;
            reached |= present & Cells::from(from_left || from_above) << cell;
        }
        reached & 1 << (self.cells - 1) != 0
    }
}
