//! Everything that decides a match's games, and how those games are numbered.
//!
//! A match is a tournament of two. Games count from 1: the first start is played by every pairing
//! from both seats, then the second, so a run that is cut short has treated all bots alike.

use std::str::FromStr;

use puzzle_io::{cli, text};
use serde::{Deserialize, Serialize};
use tron::arena::{Field, StartSet};

use crate::stats::Sprt;

/// One bot for each letter.
pub const MAX_BOTS: usize = 26;
pub const MAX_PAIRS: u64 = 100_000_000;

/// Every line of a log holds these, so a key may be added only with a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub bots: Vec<String>,
    pub tournament: bool,
    pub pairs: u64,
    pub seed: u64,
    pub starts: StartSet,
    pub size: [usize; 2],
    pub map: Option<Vec<String>>,
    pub adjudicate: bool,
    pub move_limit: f64,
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
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.bots.len();
        (0..count).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    pub fn games(&self) -> u64 {
        2 * self.pairs * self.pairings().count() as u64
    }

    pub fn slot(&self, game: u64) -> Slot {
        let (index, pairings) = ((game - 1) / 2, self.pairings().count() as u64);
        let players = self.pairings().nth((index % pairings) as usize);
        Slot {
            pair: index / pairings,
            players: players.expect("the index is below the count"),
            seat: ((game - 1) % 2) as usize,
        }
    }

    pub fn field(&self) -> cli::Result<Field> {
        Ok(match &self.map {
            Some(rows) => Field::parse(&rows.join("\n"))?,
            None => Field::open(self.size[0], self.size[1])?,
        })
    }

    /// Says how the first setting that differs from `ours` does so.
    pub fn difference(&self, ours: &Self) -> Option<String> {
        if self == ours {
            return None;
        }
        let [theirs, ours] = [self, ours].map(|settings| serde_json::json!(settings));
        let mut settings = theirs.as_object()?.iter();
        let (key, value) = settings.find(|(key, value)| ours[key] != **value)?;
        Some(match key.as_str() {
            "map" => "its map is another".to_owned(),
            _ => cli::printable(&format!("it has {key} {value}, not {}", ours[key])),
        })
    }

    /// A bot's letter and the start of its name, for where room is short.
    pub fn short_label(&self, bot: usize) -> String {
        format!(
            "{}  {}",
            letter(bot),
            text::clip(&cli::printable(&self.bots[bot]), 28)
        )
    }

    /// A bot's letter and name, fit for a terminal.
    pub fn label(&self, bot: usize) -> String {
        format!("{} ({})", letter(bot), cli::printable(&self.bots[bot]))
    }
}

/// What reports call a bot, since names may be long or equal.
pub fn letter(bot: usize) -> char {
    char::from(b'A' + bot as u8)
}

/// One of several equal shares of a match. Both games of a pair fall in the same share.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn holds(self, game: u64) -> bool {
        (game - 1) / 2 % self.count == self.index
    }

    /// This share of a match of `total` games, in order.
    pub fn games(self, total: u64) -> impl Iterator<Item = u64> + Send {
        let pairs = (self.index..total / 2).step_by(self.count as usize);
        pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
    }

    /// How many of `total` games are in this share.
    pub fn size(self, total: u64) -> u64 {
        2 * (total / 2).saturating_sub(self.index).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (share, count) = text.split_once('/')?;
            let (index, count) = (
                share.parse::<u64>().ok()?.checked_sub(1)?,
                count.parse().ok()?,
            );
            (index < count).then_some(Self { index, count })
        };
        parse().ok_or("write K/N with K from 1 to N, as in 2/3")
    }
}
