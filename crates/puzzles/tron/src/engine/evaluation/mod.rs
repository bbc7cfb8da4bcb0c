//! Evaluation: a guess at who is winning a position, without looking ahead.
//!
//! While the two can still meet, a [`survey`] measures their territories and a small [`network`]
//! weighs the measurements. Once they are walled apart, the room that each has left settles it.

mod network;
mod survey;

pub(super) use network::{CONTEXT, HIDDEN, Inputs, LEADS, Network};
pub(super) use survey::{Survey, Surveyor};

use super::budget::{Meter, WORK_PER_NODE};
use super::endgame::bound;
use super::position::Position;
use super::vector::Instructions;

/// How good a position is for the engine, in units of which [`CELL`] make one cell of room.
pub(super) type Value = i32;

pub(super) const CELL: Value = 4;

/// No evaluation is further from zero than this. Greater values stand for crashes.
pub(super) const MAX_EVALUATION: Value = 5_000 * CELL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Evaluation {
    pub(super) value: Value,
    /// Whether the two are walled apart, so that looking further ahead is pointless.
    pub(super) apart: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Evaluator<'a> {
    pub(super) instructions: Instructions,
    pub(super) network: &'a Network,
}

impl Evaluator<'_> {
    pub(super) fn evaluate(&self, position: &Position, meter: &mut Meter) -> Evaluation {
        meter.charge(WORK_PER_NODE);
        let survey = self.instructions.run(Surveyor(position));
        let value = if survey.apart {
            settled(room_lead(position, &survey, meter))
        } else {
            (self.network.advantage(&Inputs::from(&survey)) * (100 * CELL) as f32) as Value
        };
        Evaluation {
            value: value.clamp(-MAX_EVALUATION, MAX_EVALUATION),
            apart: survey.apart,
        }
    }
}

/// How many more moves the engine has room for, when the two are walled apart.
fn room_lead(position: &Position, survey: &Survey, meter: &mut Meter) -> i32 {
    let least = survey.sides.map(|side| side.chambers[0].fillable as i32);
    let most = survey.sides.map(|side| side.cells as i32);
    // The bound costs ten surveys, so it is kept for the close cases.
    if least[0] > most[1] + 10 || least[1] > most[0] + 10 {
        return least[0] - least[1];
    }
    let [mine, theirs] = position.heads.map(|head| bound(&position.free, head));
    meter.charge((mine.cells + theirs.cells).into());
    mine.moves as i32 - theirs.moves as i32
}

/// The value of a lead that can no longer be contested. A few cells are then as good as a win, and
/// only the chance that a region cannot be filled to its bound keeps the smallest leads in doubt.
pub(super) fn settled(lead: i32) -> Value {
    (lead + (40 * lead).clamp(-300, 300)) * CELL
}
