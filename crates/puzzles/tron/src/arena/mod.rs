//! Match play, as far as the fixtures and the `tron` binary share it. Not a stable interface.

mod game;
mod score;
mod starts;
mod winnable;

pub use game::{Ending, Played, play};
pub use score::Score;
pub use starts::{Field, StartSet, Starts, StartsError, game_seed};
pub use winnable::is_winnable;

use crate::rules::{Board, Cell};

/// The cells that each side reaches before the other, the viewer's first.
pub fn territories(board: &Board) -> [Vec<Cell>; 2] {
    crate::engine::first_reach(board).map(|territory| territory.cells().collect())
}
