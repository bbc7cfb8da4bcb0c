//! The rules of the game: cells, directions, the board, and how a turn ends.

mod bitboard;
mod board;
mod geometry;
#[cfg(test)]
pub(crate) mod plain;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::Bitboard;
pub use board::{Board, BoardError, Outcome, Side, Square};
pub use geometry::{Cell, Direction};

/// A player for one game.
///
/// It is shown each board of that game in order, always as [`Side::Me`], and nothing else.
pub trait Bot {
    /// Picks the next move.
    fn choose(&mut self, board: &Board) -> Direction;
}
