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
    /// A bot could play no game.
    #[error("{bot}: {cause}")]
    Bot {
        /// Its name.
        bot: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A game was asked for that the match does not have.
    #[error("there is no game {game}: the last is {last}")]
    NoSuchGame {
        /// The one asked for.
        game: u64,
        /// The match's last.
        last: u64,
    },
    /// A turn was asked for that the game does not have.
    #[error("there is no turn {turn}: the last is {last}")]
    NoSuchTurn {
        /// The one asked for.
        turn: usize,
        /// The game's last.
        last: usize,
    },
    /// A bot was asked for that did not play the game.
    #[error("{seat:?} has no seat in this game, which is between {} and {}", letters[0], letters[1])]
    NoSuchSeat {
        /// The letter asked for.
        seat: char,
        /// Those of the game's bots.
        letters: [char; 2],
    },
    /// A share was asked for that holds no game.
    #[error("this shard has no game: there are more shards than pairs")]
    EmptyShard,
    /// A bot is no longer the one that played the games of the log.
    #[error(
        "{log}: {files} changed since this log was written, so new games would be another bot's. \
         Start a new log, or go on with --allow-changed-bots"
    )]
    ChangedBot {
        /// The log's name.
        log: String,
        /// The names of the bot's files that differ.
        files: String,
    },
    /// The system gave no thread to play on.
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
}
