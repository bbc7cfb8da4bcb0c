//! Shares of a match, to be played apart.

use std::str::FromStr;

/// One of several equal shares of a match. Both games of a pair fall in the same share.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// All of the match.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub(crate) fn holds(self, game: u64) -> bool {
        (game - 1) / 2 % self.count == self.index
    }

    /// This share of a match of `total` games, in order.
    pub(crate) fn games(self, total: u64) -> impl Iterator<Item = u64> + Send {
        let pairs = (self.index..total / 2).step_by(self.count as usize);
        pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
    }

    /// How many of `total` games are in this share.
    pub(crate) fn size(self, total: u64) -> u64 {
        2 * (total / 2).saturating_sub(self.index).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (share, count) = text.split_once('/')?;
            let index = share.parse::<u64>().ok()?.checked_sub(1)?;
            let count = count.parse().ok()?;
            (index < count).then_some(Self { index, count })
        };
        parse().ok_or("write K/N with K from 1 to N, as in 2/3")
    }
}
