//! Puts a value on each position of a game, for the network to learn.
//!
//! A position's target is what one turn of looking ahead says of it, corrected by the surprises that
//! came later in the game, the nearer ones counting more. That is temporal-difference learning.

use super::descent::Sample;
use crate::evaluation::inputs::features;
use crate::evaluation::survey::Surveyor;
use crate::position::Position;
use crate::value::{CERTAIN, Value};
use crate::vector::Instructions;

/// The share of moves that are random, so that the network also meets positions it would avoid.
pub(super) const RANDOM_MOVES: f32 = 0.05;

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

/// A sample for each turn, the last first. It is the second player's view whenever `swap` says so.
pub(super) fn samples(game: &[Turn], mut swap: impl FnMut() -> bool) -> Vec<Sample> {
    let mut later_target = None;
    let sample = |turn: &Turn| {
        let surprise = later_target
            .zip(turn.next_value)
            .map_or(0.0, |(target, expected)| target - expected as f32);
        let target = turn.value as f32 + LAMBDA * surprise;
        later_target = Some(target);
        let (position, target) = match swap() {
            false => (turn.position.clone(), target),
            true => (turn.position.swapped(), -target),
        };
        let survey = Instructions::fastest().run(Surveyor {
            position: &position,
            is_brief: false,
        });
        Sample {
            inputs: features(&position, &survey).inputs(),
            target: target / CERTAIN as f32,
        }
    };
    game.iter().rev().map(sample).collect()
}
