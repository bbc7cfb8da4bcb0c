//! What a simple opponent might look for in a move.

use tron_rules::{Bitboard, Cell, Direction};

use super::moves::Moves;
use crate::budget::{Meter, WORK_PER_NODE};
use crate::position::Position;

/// A position, and what a heuristic may know of the opponent's earlier moves.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) position: Position,
    /// The opponent's last move, and the one before.
    pub(super) moves: [Option<Direction>; 2],
    trail: Bitboard,
}

impl Scene {
    /// The first position of a game.
    pub(super) fn new(position: Position) -> Self {
        Self {
            position,
            moves: [None; 2],
            trail: Bitboard::EMPTY,
        }
    }

    pub(super) fn move_us(&mut self, direction: Direction) {
        self.position.step(0, direction);
    }

    pub(super) fn move_them(&mut self, direction: Direction) {
        self.moves = [Some(direction), self.moves[0]];
        self.trail.insert(self.position.heads[1]);
        self.position.step(1, direction);
    }
}

/// Ranks a cell by its exits: the fewest first, but none last.
pub(super) fn dead_ends_last(exits: i32) -> i32 {
    (exits + 3) % 4
}

/// How much a heuristic looks at. The more it sees, the longer good play can fit it by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sight {
    /// Only the way that it came.
    Heading,
    /// What lies around its head, or where ours is.
    Surroundings,
    WholeBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heuristic {
    Nothing,
    StraightOn,
    AwayFromOwnTrail,
    /// The most territory, were we to stand still.
    Territory,
    /// The greatest lead in territory, were we to stand still.
    Lead,
    /// The greatest lead in territory after our best reply.
    SafeLead,
    NoDeadEnd,
    FewestExits,
    MostExits,
    LongestRun,
    Zigzag,
    TowardsUs,
    AwayFromUs,
}

impl Heuristic {
    /// The likeliest first.
    pub(super) const ALL: [Self; 13] = [
        Self::Nothing,
        Self::StraightOn,
        Self::AwayFromOwnTrail,
        Self::Territory,
        Self::Lead,
        Self::SafeLead,
        Self::NoDeadEnd,
        Self::FewestExits,
        Self::MostExits,
        Self::LongestRun,
        Self::Zigzag,
        Self::TowardsUs,
        Self::AwayFromUs,
    ];

    pub(super) fn sight(self) -> Sight {
        match self {
            Self::Nothing | Self::StraightOn | Self::AwayFromOwnTrail => Sight::Heading,
            Self::Territory | Self::Lead | Self::SafeLead => Sight::WholeBoard,
            _ => Sight::Surroundings,
        }
    }

    pub(super) fn floods(self) -> bool {
        self.sight() == Sight::WholeBoard
    }

    /// Whether it has an opinion yet. Some need a move or two to go on.
    pub(super) fn applies(self, scene: &Scene) -> bool {
        match self {
            Self::StraightOn => scene.moves[0].is_some(),
            Self::Zigzag => scene.moves[1].is_some(),
            _ => true,
        }
    }

    /// The opponent's moves that do not crash and score best.
    pub(super) fn best_moves(self, scene: &Scene, meter: &mut Meter) -> Moves {
        meter.charge(2);
        Moves::best(scene.position.exits(1), |way, _| {
            self.score(scene, way, meter)
        })
    }

    fn score(self, scene: &Scene, direction: Direction, meter: &mut Meter) -> i32 {
        let position = &scene.position;
        let [us, head] = position.heads;
        let next = head.step(direction);
        let exits = || {
            let is_free = |&cell: &Cell| position.free().contains(cell);
            next.neighbours().into_iter().filter(is_free).count() as i32
        };
        let mut territories = |ours: Option<Direction>| {
            meter.charge(WORK_PER_NODE / 8);
            let mut after = position.clone();
            after.step(1, direction);
            ours.into_iter().for_each(|ours| after.step(0, ours));
            after.territories().map(|cells| cells as i32)
        };
        let lead = |[ours, theirs]: [i32; 2]| theirs - ours;
        match self {
            Self::Nothing => 0,
            Self::StraightOn => (scene.moves[0] == Some(direction)).into(),
            Self::AwayFromOwnTrail => scene.trail.contains(head.step(direction.back())).into(),
            Self::Territory => territories(None)[1],
            Self::Lead => lead(territories(None)),
            Self::SafeLead => {
                let after = |ours| match us.step(ours) == next {
                    true => 0,
                    false => lead(territories(Some(ours))),
                };
                position.exits(0).map(after).min().unwrap_or(0)
            }
            Self::NoDeadEnd => exits().min(1),
            Self::FewestExits => -dead_ends_last(exits()),
            Self::MostExits => exits(),
            Self::LongestRun => position.runs(head)[direction as usize] as i32,
            Self::Zigzag => (scene.moves[1] == Some(direction)).into(),
            Self::TowardsUs => -(next.distance(us) as i32),
            Self::AwayFromUs => next.distance(us) as i32,
        }
    }
}
