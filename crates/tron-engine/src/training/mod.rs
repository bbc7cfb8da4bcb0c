//! Training: each network learns from the games that it plays.
//!
//! It goes in rounds. While one thread learns from the games so far, every core plays the next ones
//! with the network as it stood. A game depends only on that network and its own number, so the
//! weights are the same on any number of cores.

mod descent;
mod openings;
mod self_play;
mod sparring;
mod targets;
pub(crate) mod weights;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::thread;

use oorandom::Rand32;

use crate::evaluation::Evaluator;
use crate::evaluation::network::{BASE, Network};
use descent::{Learner, Sample};
use weights::Weights;

const GAMES_IN_A_ROUND: u64 = 384;
const STEPS_IN_A_ROUND: u32 = 192;
const BATCH: usize = 256;

/// How many of the latest positions are kept to learn from.
const REPLAY_BUFFER: usize = 500_000;

/// Which network to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    /// From nothing, against itself.
    Base,
    /// From the base network, against bots that look a few turns ahead.
    Exploiting,
}

/// Trains for this many rounds and returns the weights file. `report` gets each round's squared error.
pub fn train(
    kind: NetworkKind,
    rounds: u32,
    threads: NonZeroUsize,
    mut report: impl FnMut(f32),
) -> Vec<u8> {
    let mut rng = Rand32::new(1);
    let mut learner = Learner::new(&mut rng);
    let first_rate = match kind {
        NetworkKind::Base => 1e-4 * 12.0,
        NetworkKind::Exploiting => {
            learner.network = Weights::from_file(BASE);
            1e-4 * 7.0
        }
    };
    let mut buffer = VecDeque::from(play(kind, 0, learner.network, threads));
    for round in 1..=rounds {
        let network = learner.network;
        let rate = first_rate * (1.01 - round as f32 / rounds as f32);
        let samples = thread::scope(|scope| {
            let players = scope.spawn(|| play(kind, round, network, threads));
            let step = |_| {
                let pick = |_| &buffer[rng.rand_range(0..buffer.len() as u32) as usize];
                learner.learn(&(0..BATCH).map(pick).collect::<Vec<_>>(), rate)
            };
            report((0..STEPS_IN_A_ROUND).map(step).sum::<f32>() / STEPS_IN_A_ROUND as f32);
            players.join().expect("self-play does not panic")
        });
        buffer.extend(samples);
        buffer.drain(..buffer.len().saturating_sub(REPLAY_BUFFER));
    }
    learner.network.file()
}

/// The positions of one round's games, in the order of the games.
fn play(kind: NetworkKind, round: u32, weights: Weights, threads: NonZeroUsize) -> Vec<Sample> {
    let network = Network::from_file(&weights.file());
    let evaluator = Evaluator::with(&network);
    let play_game = |&game: &u64| {
        let rng = &mut Rand32::new_inc(game, game);
        match kind {
            NetworkKind::Base => {
                let turns = self_play::play(evaluator, rng);
                targets::samples(&turns, || rng.rand_range(0..2) == 1)
            }
            NetworkKind::Exploiting => targets::samples(&sparring::play(evaluator, rng), || false),
        }
    };
    let first = u64::from(round) * GAMES_IN_A_ROUND;
    let games: Vec<_> = (first..first + GAMES_IN_A_ROUND).collect();
    let play_share = |share: &[u64]| -> Vec<_> { share.iter().flat_map(play_game).collect() };
    thread::scope(|scope| {
        let shares = games.chunks(games.len().div_ceil(threads.get()));
        let spawn = |share| scope.spawn(move || play_share(share));
        let players: Vec<_> = shares.map(spawn).collect();
        let results = players.into_iter().map(|player| player.join());
        results
            .flat_map(|samples| samples.expect("self-play does not panic"))
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_network_learns_the_values_of_some_games() {
        let samples = play(
            NetworkKind::Base,
            0,
            Weights::from_file(BASE),
            NonZeroUsize::MIN,
        );
        let batch: Vec<_> = samples.iter().take(300).collect();
        let mut learner = Learner::new(&mut Rand32::new(1));
        let errors: Vec<_> = (0..200).map(|_| learner.learn(&batch, 0.001)).collect();
        assert!(errors[199] < errors[0] / 20.0, "{errors:?}");
    }

    #[test]
    fn the_weights_are_the_same_on_any_number_of_cores() {
        let [one, five] = [1, 5].map(|cores| NonZeroUsize::new(cores).unwrap());
        for (kind, rounds) in [(NetworkKind::Base, 2), (NetworkKind::Exploiting, 1)] {
            assert!(train(kind, rounds, five, drop) == train(kind, rounds, one, drop));
        }
    }
}
