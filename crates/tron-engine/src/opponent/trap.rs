//! What each move promises against an opponent that looks only a few turns ahead.
//!
//! The search assumes the best reply, so between even moves it has no reason to set a trap. Here the
//! reply is the one that a [`Lookahead`] would pick, and positions are valued by the exploiting network,
//! which has learnt where such bots go wrong.

use tron_rules::Direction;

use super::lookahead::Lookahead;
use crate::budget::Meter;
use crate::evaluation::Evaluator;
use crate::evaluation::network::Network;
use crate::position::Position;
use crate::value::{CERTAIN, Value, without_margin};

/// The bot that an unknown opponent is taken to be.
const ASSUMED_OPPONENT: Lookahead = Lookahead {
    turns: 3,
    outline: 4,
};

/// How many turns of expected replies are played out, budget allowing.
const TURNS: u8 = 3;

/// Each pass costs some four times the last, so none starts after this share of the budget.
const LAST_START: f64 = 0.25;

/// The share of the budget after which a pass goes no deeper.
const SHARE: f64 = 0.8;

/// The extra weight that the expected replies share. Every reply has a weight of 1 besides.
const CONFIDENCE: Value = 12;

/// The value of each direction against the assumed opponent.
pub(super) fn values(position: &Position, meter: &mut Meter) -> [Value; 4] {
    let trap = TrapSearch {
        opponent: ASSUMED_OPPONENT,
        evaluator: Evaluator::with(Network::exploiting()),
    };
    let mut values = [0; 4];
    for turns in 1..=TURNS {
        if meter.is_spent() || turns > 1 && meter.has_used(LAST_START) {
            break;
        }
        values = trap.values(position, turns, meter);
    }
    values
}

/// A guess at the opponent, and at what positions are worth against it.
pub(crate) struct TrapSearch<'a> {
    pub(crate) opponent: Lookahead,
    pub(crate) evaluator: Evaluator<'a>,
}

impl TrapSearch<'_> {
    /// For each direction, the weighted mean of what the replies to it lead to.
    pub(crate) fn values(&self, position: &Position, turns: u8, meter: &mut Meter) -> [Value; 4] {
        let expected = self.opponent.best_moves(position, meter);
        let mut values = [-CERTAIN; 4];
        for mine in position.exits(0) {
            let (mut sum, mut weights) = (0, 0);
            for theirs in position.exits(1) {
                let (weight, further) = if expected.contains(theirs) {
                    (1 + CONFIDENCE / expected.len() as Value, turns - 1)
                } else {
                    (1, 0)
                };
                sum += weight * self.outcome(position, [mine, theirs], further, meter).0;
                weights += weight;
            }
            values[mine as usize] = sum / weights.max(1);
        }
        values
    }

    /// The value of these moves, looking `further` turns on, and the position that they lead to if
    /// it is still contested.
    pub(crate) fn outcome(
        &self,
        position: &Position,
        moves: [Direction; 2],
        further: u8,
        meter: &mut Meter,
    ) -> (Value, Option<Position>) {
        let Some(next) = position.after(moves) else {
            return (0, None);
        };
        let evaluation = self.evaluator.evaluate(&next, meter);
        if evaluation.separated {
            return (without_margin(evaluation.value), None);
        }
        if further == 0 || meter.has_used(SHARE) {
            return (evaluation.value, Some(next));
        }
        let values = self.values(&next, further, meter);
        (values.into_iter().fold(-CERTAIN, Value::max), Some(next))
    }
}
