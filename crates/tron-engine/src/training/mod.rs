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
use std::ops::Range;
use std::thread;

use oorandom::Rand32;

use crate::evaluation::Evaluator;
use crate::evaluation::network::{Network, SOUND};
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
    Sound,
    /// From the sound network, against bots that look a few turns ahead.
    Sly,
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
    if kind == NetworkKind::Sly {
        learner.network = Weights::from_file(SOUND);
    }
    let first_rate = 1e-4
        * match kind {
            NetworkKind::Sound => 12.0,
            NetworkKind::Sly => 7.0,
        };
    let games = |round: u32| {
        let first = u64::from(round) * GAMES_IN_A_ROUND;
        first..first + GAMES_IN_A_ROUND
    };
    let mut buffer = VecDeque::from(play(
        kind,
        games(0),
        &Network::from_file(&learner.network.file()),
        threads,
    ));
    for round in 1..=rounds {
        let network = Network::from_file(&learner.network.file());
        let rate = first_rate * (1.01 - round as f32 / rounds as f32);
        let samples = thread::scope(|scope| {
            let players = scope.spawn(|| play(kind, games(round), &network, threads));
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

/// The positions of these games, in the order of the games.
fn play(
    kind: NetworkKind,
    games: Range<u64>,
    network: &Network,
    threads: NonZeroUsize,
) -> Vec<Sample> {
    let evaluator = Evaluator::with(network);
    let play_game = |&game: &u64| {
        let rng = &mut Rand32::new_inc(game, game);
        match kind {
            NetworkKind::Sound => {
                let turns = self_play::play(evaluator, rng);
                targets::samples(&turns, || rng.rand_range(0..2) == 1)
            }
            NetworkKind::Sly => targets::samples(&sparring::play(evaluator, rng), || false),
        }
    };
    let games: Vec<_> = games.collect();
    let play_share = |share: &[u64]| -> Vec<_> { share.iter().flat_map(play_game).collect() };
    thread::scope(|scope| {
        let shares = games.chunks(games.len().div_ceil(threads.get()));
        let players: Vec<_> = shares
            .map(|share| scope.spawn(|| play_share(share)))
            .collect();
        players
            .into_iter()
            .flat_map(|player| player.join().expect("self-play does not panic"))
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_network_learns_the_values_of_some_games() {
        let samples = play(
            NetworkKind::Sound,
            0..8,
            Network::sound(),
            NonZeroUsize::MIN,
        );
        let batch: Vec<_> = samples.iter().collect();
        let mut learner = Learner::new(&mut Rand32::new(1));
        let errors: Vec<_> = (0..200).map(|_| learner.learn(&batch, 0.001)).collect();
        assert!(errors[199] < errors[0] / 20.0, "{errors:?}");
    }

    #[test]
    fn the_weights_are_the_same_on_any_number_of_cores() {
        let [one, five] = [1, 5].map(|cores| NonZeroUsize::new(cores).unwrap());
        for (kind, rounds) in [(NetworkKind::Sound, 2), (NetworkKind::Sly, 1)] {
            assert!(train(kind, rounds, five, drop) == train(kind, rounds, one, drop));
        }
    }
}
