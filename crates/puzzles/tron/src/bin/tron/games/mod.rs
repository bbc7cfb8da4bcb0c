//! Match play: which games a match has, how they are played, and what is kept of each.

mod pool;
mod record;
mod referee;
mod settings;

use std::collections::BTreeMap;

pub use pool::play_all;
pub use record::{Clock, Forfeit, Game};
pub use referee::Referee;
pub use settings::{MAX_BOTS, MAX_PAIRS, Settings, Shard, letter};

/// A set of game numbers, at about a bit each, so that long matches stay small.
#[derive(Clone, Default)]
pub struct GameSet(BTreeMap<u64, u64>);

impl GameSet {
    pub fn contains(&self, game: u64) -> bool {
        self.0
            .get(&(game / 64))
            .is_some_and(|bits| bits >> (game % 64) & 1 == 1)
    }

    /// Adds a game, and says whether it is new.
    pub fn insert(&mut self, game: u64) -> bool {
        let is_new = !self.contains(game);
        *self.0.entry(game / 64).or_default() |= 1 << (game % 64);
        is_new
    }
}
