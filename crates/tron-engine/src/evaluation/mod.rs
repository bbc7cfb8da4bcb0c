//! Evaluation: a guess at who is winning a position, without looking ahead.
//!
//! While the two can still meet, a [`survey`] measures their territories and a small [`network`]
//! weighs the measurements. Once they are walled apart, the room that each has left settles it.

pub(crate) mod inputs;
pub(crate) mod network;
pub(crate) mod survey;
mod zones;

use inputs::features;
use network::{Forward, Network};
use survey::{Detail, Survey, Surveyor};

use crate::budget::{Meter, WORK_PER_NODE};
use crate::endgame::bound;
use crate::position::Position;
use crate::value::{CERTAIN, Value, settled};
use crate::vector::Instructions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    pub(crate) value: Value,
    /// Whether the two are walled apart, so that looking further ahead is pointless.
    pub(crate) separated: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Evaluator<'a> {
    pub(crate) instructions: Instructions,
    pub(crate) network: &'a Network,
}

impl Default for Evaluator<'_> {
    fn default() -> Self {
        Self::with(Network::base())
    }
}

impl<'a> Evaluator<'a> {
    pub(crate) fn with(network: &'a Network) -> Self {
        Self {
            instructions: Instructions::fastest(),
            network,
        }
    }

    pub(crate) fn evaluate(&self, position: &Position, meter: &mut Meter) -> Evaluation {
        meter.charge(WORK_PER_NODE);
        let survey = self.instructions.run(Surveyor(position, Detail::Full));
        let value = if survey.separated {
            settled(room_lead(position, &survey, meter))
        } else {
            let features = features(position, &survey);
            self.instructions.run(Forward(self.network, &features))
        };
        Evaluation {
            value: value.clamp(-CERTAIN, CERTAIN),
            separated: survey.separated,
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
    let [mine, theirs] = position.heads.map(|head| bound(position.free(), head));
    meter.charge((mine.cells + theirs.cells).into());
    mine.moves as i32 - theirs.moves as i32
}
