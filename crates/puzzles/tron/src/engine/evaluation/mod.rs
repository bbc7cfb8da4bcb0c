//! Evaluation: a guess at who is winning a position, without looking ahead.
//!
//! While the two can still meet, a [`survey`] measures their territories and a small [`network`]
//! weighs the measurements. Once they are walled apart, the room that each has left settles it.

mod inputs;
pub(super) mod network;
mod survey;
mod zones;

pub(super) use inputs::{Inputs, inputs};
pub(super) use network::Network;
use survey::Survey;
pub(super) use survey::Surveyor;

use super::budget::{Meter, WORK_PER_NODE};
use super::endgame::bound;
use super::position::Position;
use super::vector::Instructions;

/// How good a position is for the engine: from [`CERTAIN`] for a game that is won with the whole
/// board to spare, to its negative.
pub(super) type Value = i32;

pub(super) const CERTAIN: Value = 10_000;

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

impl Default for Evaluator<'_> {
    fn default() -> Self {
        Self {
            instructions: Instructions::fastest(),
            network: Network::trained(),
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn evaluate(&self, position: &Position, meter: &mut Meter) -> Evaluation {
        meter.charge(WORK_PER_NODE);
        let survey = self.instructions.run(Surveyor(position));
        let value = if survey.apart {
            settled(room_lead(position, &survey, meter))
        } else {
            (self
                .network
                .value(&inputs(position, &survey), self.instructions)
                * CERTAIN as f32) as Value
        };
        Evaluation {
            value: value.clamp(-CERTAIN, CERTAIN),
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

/// The value of a lead that can no longer be contested. Most of it is for winning at all, which is in
/// doubt only if a region cannot be filled to its bound. The rest is for the margin, so that the
/// engine has something to play for in games that are clearly won or lost.
pub(super) fn settled(lead: i32) -> Value {
    let victory = CERTAIN * 3 / 5 * 3 * lead / (3 * lead.abs() + 1);
    let margin = CERTAIN * 2 / 5 * lead / (lead.abs() + 400);
    victory + margin
}
