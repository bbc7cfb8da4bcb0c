//! Floods: breadth-first searches that advance a whole wave of cells at a time.

use tron_rules::Cell;

use super::cells::{Cells, Half};
use super::lanes::Lanes;

/// The free cells, split by which player can get to each first.
#[derive(Clone, Copy)]
pub(crate) struct Reach<L> {
    /// The cells that each player reaches strictly sooner than the other: its territory.
    pub(crate) first: [Cells<L>; 2],
    /// The cells that both reach in the same turn.
    pub(crate) tied: Cells<L>,
}

/// Floods from both heads at once.
#[inline(always)]
pub(crate) fn first_reach<L: Lanes>(free: Cells<L>, heads: [Cell; 2]) -> Reach<L> {
    let colours = [heads[0].colour(), heads[1].colour()];
    let mut race = Race {
        waves: [
            Cells::only(heads[0]).0[colours[0]],
            Cells::only(heads[1]).0[colours[1]],
        ],
        unreached: free,
        reached: [Cells::empty(); 2],
    };
    // Each arm has its colours as constants, so that the loop stays in registers.
    if colours[0] == colours[1] {
        if colours[0] == 1 {
            race.advance([1, 1]);
        }
        while !race.is_over() {
            race.advance([0, 0]);
            race.advance([1, 1]);
        }
    } else {
        if colours[0] == 1 {
            race.advance([1, 0]);
        }
        while !race.is_over() {
            race.advance([0, 1]);
            race.advance([1, 0]);
        }
    }
    let [mine, theirs] = race.reached;
    Reach {
        first: [mine - theirs, theirs - mine],
        tied: mine & theirs,
    }
}

/// Two floods in progress.
struct Race<L> {
    waves: [Half<L>; 2],
    unreached: Cells<L>,
    reached: [Cells<L>; 2],
}

impl<L: Lanes> Race<L> {
    /// Moves both waves one step, from these colours to the others.
    #[inline(always)]
    fn advance(&mut self, from: [usize; 2]) {
        let to = [1 - from[0], 1 - from[1]];
        let mine = self.waves[0].adjacent(from[0]) & self.unreached.0[to[0]];
        let theirs = self.waves[1].adjacent(from[1]) & self.unreached.0[to[1]];
        self.unreached.0[to[0]] = self.unreached.0[to[0]] - mine;
        self.unreached.0[to[1]] = self.unreached.0[to[1]] - theirs;
        self.reached[0].0[to[0]] = self.reached[0].0[to[0]] | mine;
        self.reached[1].0[to[1]] = self.reached[1].0[to[1]] | theirs;
        self.waves = [mine, theirs];
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        (self.waves[0] | self.waves[1]).is_empty()
    }
}

/// The cells of `region` that are connected to `seeds`, which lie in it.
#[inline(always)]
pub(crate) fn fill<L: Lanes>(region: Cells<L>, seeds: Cells<L>) -> Cells<L> {
    let [even_cells, odd_cells] = region.0;
    let [mut even, odd_seeds] = seeds.0;
    even = even | odd_seeds.adjacent(1) & even_cells;
    loop {
        let odd = even.adjacent(0) & odd_cells;
        let grown = odd.adjacent(1) & even_cells;
        if (grown - even).is_empty() {
            return Cells([even, odd | odd_seeds]);
        }
        even = even | grown;
    }
}
