//! The rules of TRON as MATLAB Cody's tournament plays it, from one turn to the score of a match.
//!
//! This crate is internal, and can change in any release.

mod bitboard;
mod board;
mod field;
mod formats;
mod game;
mod geometry;
mod hosts;
#[cfg(any(test, feature = "plain"))]
pub mod plain;
mod score;
mod starts;
#[cfg(test)]
mod tests;
mod winnable;

pub use bitboard::Bitboard;
pub use board::{Board, BoardError, Bot, Outcome, Side, Square};
pub use field::Field;
pub use formats::ParseBoardError;
pub use game::{Ending, play};
pub use geometry::{Cell, Direction};
pub use hosts::{Host, UnknownHost, host_names};
pub use score::Score;
pub use starts::{StartSet, Starts, StartsError, game_seed, scramble};
pub use winnable::is_winnable;
