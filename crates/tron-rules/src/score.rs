//! Wins, ties and losses, and what Cody makes of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Outcome;

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Games won.
    pub wins: u64,
    /// Games tied.
    pub ties: u64,
    /// Games lost.
    pub losses: u64,
}

impl Score {
    /// Counts one more game.
    pub fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Tie => self.ties += 1,
            Outcome::Loss => self.losses += 1,
        }
    }

    /// How many games are counted.
    pub fn games(self) -> u64 {
        self.wins + self.ties + self.losses
    }

    /// The share of the points, a tie counting half. It is NaN before the first game.
    pub fn points(self) -> f64 {
        (2 * self.wins + self.ties) as f64 / (2 * self.games()) as f64
    }

    /// `200 − 2·wins − ties/2`, scaled to 100 games. It is NaN before the first game.
    pub fn cody_score(self) -> f64 {
        (200 * self.losses + 150 * self.ties) as f64 / self.games() as f64
    }

    /// Whether `wins − ties/4 > losses`.
    pub fn cody_passed(self) -> bool {
        4 * self.wins > 4 * self.losses + self.ties
    }
}

/// Wins, ties and losses, as in `80-6-14`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.ties, self.losses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_codys_formulas() {
        let score = |wins, ties, losses| Score { wins, ties, losses };
        assert_eq!(score(100, 0, 0).cody_score(), 0.0);
        assert_eq!(score(80, 6, 14).cody_score(), 200.0 - 160.0 - 3.0);
        assert_eq!(score(40, 3, 7).cody_score(), 37.0);
        assert_eq!(score(80, 6, 14).points(), 0.83);
        assert!(score(41, 20, 35).cody_passed());
        assert!(!score(40, 20, 35).cody_passed());
    }
}
