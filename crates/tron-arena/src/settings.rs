//! Everything that decides a match's games, and how those games are numbered.
//!
//! A match is a tournament of two. Games count from 1: the first start is played by every pairing
//! from both seats, then the second, so a run that is cut short has treated all bots alike.

use puzzle_io::text::{clip, printable};
use serde::{Deserialize, Serialize};
use tron_rules::{Field, StartSet};

use crate::error::Error;
use crate::statistics::Sprt;
use crate::words::letter;

/// One bot for each letter.
pub const MAX_BOTS: usize = 26;
/// The most starts in a match.
pub const MAX_PAIRS: u64 = 100_000_000;

/// What decides a match. Every line of a log holds these, so a key may be added only with a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The bots' names.
    pub bots: Vec<String>,
    /// Whether to report standings, and not one match.
    pub tournament: bool,
    /// Whether, in a tournament, only the first bot plays the others.
    #[serde(default)]
    pub gauntlet: bool,
    /// How many starts each pairing plays, from both seats.
    pub pairs: u64,
    /// Of the starts, and of bots that play at random.
    pub seed: u64,
    /// Where the players may start.
    pub starts: StartSet,
    /// The width and the height, border included.
    pub size: [usize; 2],
    /// The rows of the map, if the field came from one.
    pub map: Option<Vec<String>>,
    /// Whether a game ends once its outcome is certain.
    pub adjudicate: bool,
    /// In milliseconds.
    pub move_limit: f64,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
}

/// A game's place in its match.
#[derive(Clone, Copy)]
pub struct Slot {
    /// Which start, from 0.
    pub pair: u64,
    /// Which two bots.
    pub players: [usize; 2],
    /// 0 in the pair's first game, 1 in the second.
    pub seat: usize,
}

impl Settings {
    pub(crate) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.bots.len();
        let firsts = if self.gauntlet { 1 } else { count };
        (0..firsts).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    pub(crate) fn games(&self) -> u64 {
        2 * self.pairs * self.pairings().count() as u64
    }

    pub(crate) fn slot(&self, game: u64) -> Slot {
        let index = (game - 1) / 2;
        let pairings = self.pairings().count() as u64;
        let players = self.pairings().nth((index % pairings) as usize);
        Slot {
            pair: index / pairings,
            players: players.expect("the index is below the count"),
            seat: ((game - 1) % 2) as usize,
        }
    }

    pub(crate) fn field(&self) -> Result<Field, Error> {
        Ok(match &self.map {
            Some(rows) => Field::parse(&rows.join("\n"))?,
            None => Field::open(self.size[0], self.size[1])?,
        })
    }

    /// Says how the first setting that differs from `ours` does so.
    pub(crate) fn difference(&self, ours: &Self) -> Option<String> {
        if self == ours {
            return None;
        }
        let [theirs, ours] = [self, ours].map(|settings| serde_json::json!(settings));
        let mut settings = theirs.as_object()?.iter();
        let (key, value) = settings.find(|(key, value)| ours[key] != **value)?;
        Some(match key.as_str() {
            "map" => "its map is another".to_owned(),
            _ => printable(&format!("it has {key} {value}, not {}", ours[key])),
        })
    }

    /// A bot's letter and the start of its name, for where room is short.
    pub(crate) fn short_label(&self, bot: usize) -> String {
        let name = clip(&printable(&self.bots[bot]), 28);
        format!("{} · {name}", letter(bot))
    }

    /// A bot's letter and name, fit for a terminal.
    pub(crate) fn label(&self, bot: usize) -> String {
        format!("{} ({})", letter(bot), printable(&self.bots[bot]))
    }
}
