//! A set of moves.

use tron_rules::Direction;

/// A bit for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves(pub(super) usize);

impl Moves {
    /// The moves with the best score. `score` is told the best so far, and may stop early below it.
    pub(super) fn best(
        moves: impl Iterator<Item = Direction>,
        mut score: impl FnMut(Direction, i32) -> i32,
    ) -> Self {
        let mut best = -i32::MAX;
        let mut set = 0;
        for direction in moves {
            let score = score(direction, best);
            if score > best {
                (best, set) = (score, 0);
            }
            set |= usize::from(score == best) << direction as usize;
        }
        Self(set)
    }

    pub(crate) fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as usize & 1 != 0
    }

    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }
}
