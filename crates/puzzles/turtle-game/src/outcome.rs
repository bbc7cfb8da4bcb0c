//! The puzzle's answer.

use std::fmt;

/// How the game ends for the first player, when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Outcome {
    /// The first player can force a win.
    Win,
    /// The second player can.
    Lose,
}

impl Outcome {
    pub(crate) fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Lose }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
