//! Training: the network learns from nothing by playing itself. The same run gives the same weights.

mod descent;
mod openings;
mod self_play;

use std::collections::VecDeque;

use oorandom::Rand32;

use crate::evaluation::Evaluator;
use crate::vector::Instructions;
use descent::Learner;

const BATCH: usize = 256;

/// How many of the latest positions are kept to learn from.
const REPLAY_BUFFER: usize = 100_000;

/// Trains for this many steps and returns the weights file. `report` gets each step's squared error.
pub fn train(steps: u32, mut report: impl FnMut(f32)) -> Vec<u8> {
    let mut rng = Rand32::new(1);
    let mut learner = Learner::new(&mut rng);
    let (mut buffer, mut played) = (VecDeque::new(), 0);
    for step in 1..=steps {
        // Each position is learnt from three times, on average.
        while played < REPLAY_BUFFER / 5 + step as usize * BATCH / 3 {
            let evaluator = Evaluator {
                instructions: Instructions::fastest(),
                network: &learner.network,
            };
            // Long games are mostly filling, which teaches little, so few are played out.
            let max_turns = if rng.rand_range(0..30) == 0 {
                usize::MAX
            } else {
                120
            };
            let samples =
                self_play::play(openings::opening(&mut rng), max_turns, evaluator, &mut rng);
            played += samples.len();
            buffer.extend(samples);
            buffer.drain(..buffer.len().saturating_sub(REPLAY_BUFFER));
        }
        let batch: Vec<_> = (0..BATCH)
            .map(|_| &buffer[rng.rand_range(0..buffer.len() as u32) as usize])
            .collect();
        let rate = 0.0012 * (1.02 - step as f32 / steps as f32);
        report(learner.learn(&batch, rate));
    }
    learner.network.into_file()
}
