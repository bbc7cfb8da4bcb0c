//! Puts a value on each position of a game, for the network to learn.
//!
//! A position's target is what one turn of looking ahead says of it, corrected by the surprises that
//! came later in the game, the nearer ones counting more. That is temporal-difference learning.

use oorandom::Rand32;
use tron_rules::Direction;

use super::descent::Sample;
use crate::evaluation::inputs::features;
use crate::evaluation::survey::{Detail, Surveyor};
use crate::maps::below;
use crate::position::Position;
use crate::value::{CERTAIN, Value};
use crate::vector::Instructions;

/// The share of moves that are random, so that the network also meets positions it would avoid.
const RANDOM_MOVES: f32 = 0.05;

/// How much of the next turn's surprise a position takes on.
const LAMBDA: f32 = 0.8;

/// A turn of a game, as the first player sees it.
pub(super) struct Turn {
    pub(super) position: Position,
    /// The value of the position after looking one turn ahead.
    pub(super) value: Value,
    /// The value of the position that the turn led to, unless a move was a random one.
    pub(super) next_value: Option<Value>,
}

/// Now and then, a random move for this side to play in place of its own choice.
pub(super) fn random_move(position: &Position, side: usize, rng: &mut Rand32) -> Option<Direction> {
    if rng.rand_float() >= RANDOM_MOVES {
        return None;
    }
    let pick = below(position.exits(side).count(), rng);
    position.exits(side).nth(pick)
}

/// A sample for each turn, the last first. It is the second player's view whenever `swap` says so.
pub(super) fn samples(game: &[Turn], mut swap: impl FnMut() -> bool) -> Vec<Sample> {
    let mut later_target: Option<f32> = None;
    let sample = |turn: &Turn| {
        let mut target = turn.value as f32;
        if let (Some(later), Some(expected)) = (later_target, turn.next_value) {
            target += LAMBDA * (later - expected as f32);
        }
        later_target = Some(target);
        let mut position = turn.position.clone();
        if swap() {
            (position, target) = (position.swapped(), -target);
        }
        let survey = Instructions::fastest().run(Surveyor(&position, Detail::Full));
        Sample {
            inputs: features(&position, &survey).inputs(),
            target: target / CERTAIN as f32,
        }
    };
    game.iter().rev().map(sample).collect()
}
