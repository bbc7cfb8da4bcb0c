//! What each move promises against an opponent that looks only a few turns ahead.
//!
//! The search assumes the best reply, so between even moves it has no reason to set a trap. Here the
//! reply is the one that a [`Lookahead`] would pick, and positions are valued by the sly network,
//! which has learnt where such bots go wrong.

use tron_rules::Direction;

use super::lookahead::Lookahead;
use crate::budget::Meter;
use crate::evaluation::Evaluator;
use crate::evaluation::network::Network;
use crate::position::Position;
use crate::value::{CERTAIN, Value, without_margin};

/// The stand-in for an unknown opponent.
const STAND_IN: Lookahead = Lookahead {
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

/// The prospect of each direction.
pub(super) fn prospects(position: &Position, meter: &mut Meter) -> [Value; 4] {
    let lure = Lure {
        stand_in: STAND_IN,
        evaluator: Evaluator::with(Network::sly()),
    };
    let mut prospects = [0; 4];
    for turns in 1..=TURNS {
        let is_late = meter.is_spent() || turns > 1 && meter.has_used(LAST_START);
        if !is_late {
            prospects = lure.prospects(position, turns, meter);
        }
    }
    prospects
}

/// A guess at the opponent, and at what positions are worth against it.
pub(crate) struct Lure<'a> {
    pub(crate) stand_in: Lookahead,
    pub(crate) evaluator: Evaluator<'a>,
}

impl Lure<'_> {
    /// For each direction, the weighted mean of what the replies to it lead to.
    pub(crate) fn prospects(
        &self,
        position: &Position,
        turns: u8,
        meter: &mut Meter,
    ) -> [Value; 4] {
        let expected = self.stand_in.best_moves(position, meter);
        let mut prospects = [-CERTAIN; 4];
        for mine in position.exits(0) {
            let (mut sum, mut weights) = (0, 0);
            for theirs in position.exits(1) {
                let (weight, further) = match expected.contains(theirs) {
                    true => (1 + CONFIDENCE / expected.len() as Value, turns - 1),
                    false => (1, 0),
                };
                sum += weight * self.outcome(position, [mine, theirs], further, meter).0;
                weights += weight;
            }
            prospects[mine as usize] = sum / weights.max(1);
        }
        prospects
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
        if evaluation.apart {
            return (without_margin(evaluation.value), None);
        }
        if further == 0 || meter.has_used(SHARE) {
            return (evaluation.value, Some(next));
        }
        let prospects = self.prospects(&next, further, meter);
        (prospects.into_iter().fold(-CERTAIN, Value::max), Some(next))
    }
}
