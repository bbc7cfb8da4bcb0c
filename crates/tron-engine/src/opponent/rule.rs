//! The simple rules that an opponent might follow.
//!
//! A rule is a *heuristic* and an *order*: of the moves that do not crash, take those that score best
//! on the heuristic, and of those the first in the order. Ten heuristics and 48 orders make 480 rules.

use tron_rules::{Cell, Direction};

use crate::position::Position;
use crate::vector::Packed;

/// What a rule may know of the opponent's earlier moves.
#[derive(Clone, Debug)]
pub(super) struct Past {
    /// Its last move, and the one before.
    pub(super) moves: [Option<Direction>; 2],
    trail: Packed,
}

impl Past {
    pub(super) fn new() -> Self {
        Self {
            moves: [None; 2],
            trail: Packed::empty(),
        }
    }

    pub(super) fn record(&mut self, from: Cell, direction: Direction) {
        self.moves = [Some(direction), self.moves[0]];
        self.trail.toggle(from);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heuristic {
    Nothing,
    StraightOn,
    AwayFromOwnTrail,
    NoDeadEnd,
    FewestExits,
    MostExits,
    LongestRun,
    Zigzag,
    TowardsUs,
    AwayFromUs,
}

impl Heuristic {
    /// The simplest first.
    const ALL: [Self; 10] = [
        Self::Nothing,
        Self::StraightOn,
        Self::AwayFromOwnTrail,
        Self::NoDeadEnd,
        Self::FewestExits,
        Self::MostExits,
        Self::LongestRun,
        Self::Zigzag,
        Self::TowardsUs,
        Self::AwayFromUs,
    ];

    fn score(self, position: &Position, past: &Past, direction: Direction) -> i32 {
        let [us, head] = position.heads;
        let next = head.step(direction);
        let exits = || {
            next.neighbours()
                .iter()
                .filter(|&&cell| position.free.contains(cell))
                .count() as i32
        };
        match self {
            Self::Nothing => 0,
            Self::StraightOn => (past.moves[0] == Some(direction)).into(),
            Self::AwayFromOwnTrail => past.trail.contains(head.step(direction.back())).into(),
            Self::NoDeadEnd => exits().min(1),
            Self::FewestExits => -(exits() + 3) % 4,
            Self::MostExits => exits(),
            Self::LongestRun => position.run(head, direction) as i32,
            Self::Zigzag => (past.moves[1] == Some(direction)).into(),
            Self::TowardsUs => -(next.distance(us) as i32),
            Self::AwayFromUs => next.distance(us) as i32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    heuristic: Heuristic,
    /// Quarter turns clockwise, the favourite first.
    order: [u8; 4],
    /// Whether the turns count from the last move, and not from north.
    relative: bool,
}

impl Rule {
    /// Every rule, the simplest first.
    pub(super) fn all() -> Vec<Self> {
        let quadruples = (0..=u8::MAX).map(|code| [6, 4, 2, 0].map(|shift| code >> shift & 3));
        let orders: Vec<_> = quadruples
            .filter(|order| (0..4).all(|turn| order.contains(&turn)))
            .collect();
        let mut rules = Vec::new();
        for heuristic in Heuristic::ALL {
            for relative in [false, true] {
                rules.extend(orders.iter().map(|&order| Self {
                    heuristic,
                    order,
                    relative,
                }));
            }
        }
        rules
    }

    /// Whether the rule has an opinion yet. Some need a move or two to go on.
    pub(super) fn applies(&self, past: &Past) -> bool {
        match self.heuristic {
            Heuristic::Zigzag => past.moves[1].is_some(),
            Heuristic::StraightOn => past.moves[0].is_some(),
            _ => past.moves[0].is_some() || !self.relative,
        }
    }

    /// The opponent's move, or none if it must crash.
    pub(super) fn choose(&self, position: &Position, past: &Past) -> Option<Direction> {
        let base = past.moves[0]
            .filter(|_| self.relative)
            .unwrap_or(Direction::North);
        let order = self
            .order
            .into_iter()
            .map(|turns| base.clockwise(turns.into()));
        let open =
            order.filter(|&direction| position.free.contains(position.heads[1].step(direction)));
        open.min_by_key(|&direction| -self.heuristic.score(position, past, direction))
    }
}
