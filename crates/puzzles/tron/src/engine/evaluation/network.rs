//! A small neural network that turns a [`Survey`] into a value.
//!
//! Its inputs come in two kinds. *Leads* are the differences between the sides, and change sign when
//! the sides swap. The *context* is the same for both. Each hidden unit is worked out for both sides
//! and the two are subtracted, so a position is always worth to one side what it costs the other.
//!
//! It uses only `+`, `×` and square roots in a fixed order, which give the same bits on any machine.

use super::survey::{Holding, Survey};

const MEASURES: usize = 16;
pub(in crate::engine) const LEADS: usize = 2 * MEASURES;
pub(in crate::engine) const CONTEXT: usize = MEASURES + 7;
pub(in crate::engine) const HIDDEN: usize = 32;

/// What the network sees, scaled to be around 1.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Inputs {
    pub(in crate::engine) leads: [f32; LEADS],
    pub(in crate::engine) context: [f32; CONTEXT],
}

fn measures(side: &Holding) -> [f32; MEASURES] {
    let [main, second] = side.chambers;
    [
        (main.fillable, 100),
        (side.cells, 100),
        (2 * side.cells - side.edges, 20),
        (side.border, 20),
        (side.necks, 20),
        (main.cells - main.fillable, 3),
        (main.border, 20),
        (main.at_hand.into(), 1),
        (second.fillable, 100),
        (second.border, 10),
        (second.at_hand.into(), 1),
        (side.cells - side.necks - main.cells - second.cells, 20),
        (
            if second.border == 0 {
                second.fillable
            } else {
                0
            },
            100,
        ),
        (
            if 0 & 1 != 0 {
                side.cells - side.secure[0]
            } else {
                0
            },
            100,
        ),
        (
            if 0 & 2 != 0 {
                side.cells - side.secure[1]
            } else {
                0
            },
            200,
        ),
        (if 0 & 4 != 0 { side.near } else { 0 }, 30),
    ]
    .map(|(count, typical): (u32, u32)| count as f32 * (1.0 / typical as f32))
}

impl From<&Survey> for Inputs {
    fn from(survey: &Survey) -> Self {
        let [mine, theirs] = survey.sides.each_ref().map(measures);
        let mut inputs = Self {
            leads: [0.0; LEADS],
            context: [0.0; CONTEXT],
        };
        for i in 0..MEASURES {
            let lead = mine[i] - theirs[i];
            inputs.leads[i] = lead;
            // Square roots let a lead of a few cells count, which it does late in a close game.
            inputs.leads[MEASURES + i] = lead.abs().sqrt().copysign(lead);
            inputs.context[i] = (0.25 * (mine[i] + theirs[i])).sqrt();
        }
        let [rows, columns] = survey.gap.map(|gap| gap as f32);
        inputs.context[MEASURES..].copy_from_slice(&[
            1.0,
            (survey.tied as f32 * 0.01).sqrt(),
            (rows.min(columns) * 0.1).sqrt(),
            (rows.max(columns) * 0.1).sqrt(),
            2.0 / (rows + columns),
            ((survey.gap[0] + survey.gap[1]) % 2) as f32,
            f32::from(rows == columns),
        ]);
        inputs
    }
}

/// The weights: a row of [`HIDDEN`] for each lead, one for each input of the context, and a last
/// row from the hidden units to the output.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::engine) struct Network(pub(in crate::engine) [[f32; HIDDEN]; LEADS + CONTEXT + 1]);

impl Network {
    /// What each hidden unit gets from the leads, and from the context.
    #[inline(always)]
    pub(in crate::engine) fn sums(&self, inputs: &Inputs) -> [[f32; HIDDEN]; 2] {
        [
            weighted_sum(&inputs.leads, &self.0[..LEADS]),
            weighted_sum(&inputs.context, &self.0[LEADS..]),
        ]
    }

    /// The first side's advantage, in hundreds of cells. The network corrects a plain guess, which
    /// is all that is left when its weights are zero.
    #[inline(always)]
    pub(in crate::engine) fn advantage(&self, inputs: &Inputs) -> f32 {
        let [leads, context] = self.sums(inputs);
        let mut total = 0.5 * (inputs.leads[0] + inputs.leads[1]) - 0.1 * inputs.leads[2];
        for unit in 0..HIDDEN {
            let activation =
                (context[unit] + leads[unit]).max(0.0) - (context[unit] - leads[unit]).max(0.0);
            total += activation * self.0[LEADS + CONTEXT][unit];
        }
        total
    }
}

#[inline(always)]
fn weighted_sum(inputs: &[f32], rows: &[[f32; HIDDEN]]) -> [f32; HIDDEN] {
    let mut sums = [0.0; HIDDEN];
    for (input, row) in inputs.iter().zip(rows) {
        for unit in 0..HIDDEN {
            sums[unit] += input * row[unit];
        }
    }
    sums
}
