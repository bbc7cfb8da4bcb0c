//! The part of a match that a command plays or reports.

/// Some of a match's games, or all of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The game with this number.
    Game(u64),
    /// One of several equal shares. Both games of a pair fall in the same share.
    Shard {
        /// Which share, from 0.
        index: u64,
        /// How many shares there are.
        count: u64,
    },
}

impl Part {
    /// All of the match.
    pub const WHOLE: Self = Self::Shard { index: 0, count: 1 };

    /// Reads a shard, as in `2/3`.
    pub fn parse_shard(text: &str) -> Result<Self, &'static str> {
        let numbers: Result<Vec<u64>, _> = text.split('/').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[share, count]) if (1..=count).contains(&share) => Ok(Self::Shard {
                index: share - 1,
                count,
            }),
            _ => Err("write K/N with K from 1 to N, as in 2/3"),
        }
    }

    pub(crate) fn holds(self, game: u64) -> bool {
        match self {
            Self::Game(number) => game == number,
            Self::Shard { index, count } => (game - 1) / 2 % count == index,
        }
    }

    /// This part of a match of `total` games, in order.
    pub(crate) fn games(self, total: u64) -> impl Iterator<Item = u64> + Send {
        let pairs = match self {
            Self::Game(number) => ((number - 1) / 2..number.div_ceil(2)).step_by(1),
            Self::Shard { index, count } => (index..total / 2).step_by(count as usize),
        };
        let games = pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2]);
        games.filter(move |&game| self.holds(game))
    }

    /// How many of `total` games are in this part.
    pub(crate) fn size(self, total: u64) -> u64 {
        match self {
            Self::Game(number) => (number <= total).into(),
            Self::Shard { index, count } => 2 * (total / 2).saturating_sub(index).div_ceil(count),
        }
    }
}
