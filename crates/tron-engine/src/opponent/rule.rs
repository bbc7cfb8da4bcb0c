//! The simple rules that an opponent might follow.
//!
//! "The move with the most exits, and of equals the first of N, E, S, W" is a rule. It has a *heuristic*,
//! which scores the moves that do not crash, and an *order*, which breaks ties. There are 24 orders of
//! the compass, and 24 of the turns from the last move, such as "left, straight on, right, back". Many
//! orders fit the same moves, so they are kept as a set.

use std::sync::LazyLock;

use tron_rules::Direction;

use super::heuristic::{GameState, Heuristic};
use super::moves::Moves;
use crate::budget::Meter;

/// A set of orders, as bits: those of the compass, and then those of the turns.
type Orders = u64;

const OF_THE_COMPASS: Orders = (1 << 24) - 1;
const OF_THE_TURNS: Orders = OF_THE_COMPASS << 24;

/// For each set of the four ways, the orders of the compass that pick each way from it.
static PICKS: LazyLock<[[Orders; 4]; 16]> = LazyLock::new(|| {
    let quadruples = (0..256).map(|code| [6, 4, 2, 0].map(|shift| code >> shift & 3));
    let orders = quadruples.filter(|order| (0..4).all(|way| order.contains(&way)));
    let mut picks = [[0; 4]; 16];
    for (index, order) in orders.enumerate() {
        for (set, picks) in picks.iter_mut().enumerate() {
            if let Some(way) = order.into_iter().find(|way| set >> way & 1 != 0) {
                picks[way] |= 1 << index;
            }
        }
    }
    picks
});

/// The rules of one heuristic that have fitted a run of moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) heuristic: Heuristic,
    orders: Orders,
    /// How many moves they have fitted.
    pub(super) streak: u32,
}

impl Rules {
    pub(super) fn new(heuristic: Heuristic) -> Self {
        Self {
            heuristic,
            orders: OF_THE_COMPASS | OF_THE_TURNS,
            streak: 0,
        }
    }

    pub(super) fn count(&self) -> u32 {
        self.orders.count_ones()
    }

    /// For each direction, the rules that would take it next.
    pub(super) fn split(&self, game: &GameState, meter: &mut Meter) -> [Self; 4] {
        let Moves(best) = self.heuristic.best_moves(game, meter);
        std::array::from_fn(|way| {
            let orders = if !self.heuristic.applies(game) {
                Orders::MAX
            } else if best >> way & 1 == 0 {
                0
            } else if let Some(last) = game.moves[0] {
                let turns = (best << 4 | best) >> last as usize & 15;
                PICKS[best][way] | PICKS[turns][(way + 4 - last as usize) % 4] << 24
            } else {
                PICKS[best][way] | OF_THE_TURNS
            };
            Self {
                orders: self.orders & orders,
                streak: self.streak + 1,
                ..*self
            }
        })
    }

    /// The move that most of the rules make, unless all crash. Only those rules are kept.
    pub(super) fn predict(&mut self, game: &GameState, meter: &mut Meter) -> Option<Direction> {
        let rules = self.split(game, meter);
        let exits = game.position.exits(1);
        let likeliest = exits.max_by_key(|&way| rules[way as usize].count())?;
        *self = rules[likeliest as usize];
        Some(likeliest)
    }
}
