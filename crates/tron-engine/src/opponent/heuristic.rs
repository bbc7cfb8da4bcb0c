//! What a simple opponent might look for in a move.

use tron_rules::{Bitboard, Direction};

use super::moves::Moves;
use crate::budget::{Meter, WORK_PER_NODE};
use crate::position::Position;

/// A position, and what a heuristic may know of the opponent's earlier moves.
#[derive(Clone, Debug)]
pub(super) struct GameState {
    pub(super) position: Position,
    /// The opponent's last move, and the one before.
    pub(super) moves: [Option<Direction>; 2],
    trail: Bitboard,
}

impl GameState {
    /// The first position of a game.
    pub(super) fn new(position: Position) -> Self {
        Self {
            position,
            moves: [None; 2],
            trail: Bitboard::EMPTY,
        }
    }

    pub(super) fn play(&mut self, [ours, theirs]: [Direction; 2]) {
        self.position.step(0, ours);
        self.move_them(theirs);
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
pub(super) enum Scope {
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

    pub(super) fn scope(self) -> Scope {
        match self {
            Self::Nothing | Self::StraightOn | Self::AwayFromOwnTrail => Scope::Heading,
            Self::Territory | Self::Lead | Self::SafeLead => Scope::WholeBoard,
            _ => Scope::Surroundings,
        }
    }

    /// Whether it counts territory, which takes a flood fill of the board.
    pub(super) fn floods(self) -> bool {
        self.scope() == Scope::WholeBoard
    }

    /// Whether it can score moves yet. `StraightOn` needs one earlier move, and `Zigzag` needs two.
    pub(super) fn applies(self, game: &GameState) -> bool {
        match self {
            Self::StraightOn => game.moves[0].is_some(),
            Self::Zigzag => game.moves[1].is_some(),
            _ => true,
        }
    }

    /// The opponent's moves that do not crash and score best.
    pub(super) fn best_moves(self, game: &GameState, meter: &mut Meter) -> Moves {
        meter.charge(2);
        let score = |way, _best| self.score(game, way, meter);
        Moves::best(game.position.exits(1), score)
    }

    fn score(self, game: &GameState, direction: Direction, meter: &mut Meter) -> i32 {
        let position = &game.position;
        let [us, head] = position.heads;
        let next = head.step(direction);
        let exits = || position.free().exits(next).count() as i32;
        let mut territories = |ours: Option<Direction>| {
            meter.charge(WORK_PER_NODE / 8);
            let mut after = position.clone();
            after.step(1, direction);
            if let Some(ours) = ours {
                after.step(0, ours);
            }
            after.territories().map(|cells| cells as i32)
        };
        let lead = |[ours, theirs]: [i32; 2]| theirs - ours;
        match self {
            Self::Nothing => 0,
            Self::StraightOn => (game.moves[0] == Some(direction)).into(),
            Self::AwayFromOwnTrail => game.trail.contains(head.step(direction.back())).into(),
            Self::Territory => territories(None)[1],
            Self::Lead => lead(territories(None)),
            Self::SafeLead => {
                let after = |ours| {
                    if us.step(ours) == next {
                        return 0;
                    }
                    lead(territories(Some(ours)))
                };
                position.exits(0).map(after).min().unwrap_or(0)
            }
            Self::NoDeadEnd => exits().min(1),
            Self::FewestExits => -dead_ends_last(exits()),
            Self::MostExits => exits(),
            Self::LongestRun => position.runs(head)[direction as usize] as i32,
            Self::Zigzag => (game.moves[1] == Some(direction)).into(),
            Self::TowardsUs => -(next.distance(us) as i32),
            Self::AwayFromUs => next.distance(us) as i32,
        }
    }
}
