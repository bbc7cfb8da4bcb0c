//! What can stop a match.

use tron_rules::{BoardError, ParseBoardError, StartsError};

/// Why a match cannot be played, or cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read, trusted or written.
    #[error(transparent)]
    File(#[from] puzzle_io::input::Error),
    /// The size is no board's.
    #[error(transparent)]
    Size(#[from] BoardError),
    /// The map is no board's.
    #[error(transparent)]
    Map(#[from] ParseBoardError),
    /// The board has no start of the set.
    #[error(transparent)]
    Starts(#[from] StartsError),
    /// A bot, named first, could play no game.
    #[error("{0}: {1}")]
    Bot(String, String),
    /// A game, a turn, a seat or a shard was asked for that the match does not have.
    #[error("{0}")]
    NotFound(String),
    /// The system gave no thread to play on.
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
}
