//! Self-play: quick games, in which both sides look one turn ahead, for the base network.

use oorandom::Rand32;

use super::openings::opening;
use super::targets::{Turn, random_move};
use crate::budget::Meter;
use crate::evaluation::{Evaluation, Evaluator};
use crate::value::{CERTAIN, Value};

/// Long games are mostly filling, which teaches little, so only this share is played to the end.
const PLAYED_OUT: f32 = 0.03;
const LONG_GAME: usize = 120;

/// Close games teach the most, so each one-sided turn has this chance of being the last.
const GIVING_UP: f32 = 0.03;
const ONE_SIDED: Value = CERTAIN * 6 / 10;

/// The evaluation of a turn in which both enter one cell.
const HEAD_ON: Evaluation = Evaluation {
    value: 0,
    separated: true,
};

pub(super) fn play(evaluator: Evaluator, rng: &mut Rand32) -> Vec<Turn> {
    let mut position = opening(rng);
    let mut turns = Vec::new();
    let plays_to_the_end = rng.rand_float() < PLAYED_OUT;
    loop {
        // What each pair of moves leads to, and each move's worst case for the side that makes it.
        let mut results = [[HEAD_ON; 4]; 4];
        let (mut least, mut most) = ([CERTAIN; 4], [-CERTAIN; 4]);
        let meter = &mut Meter::unlimited();
        for mine in position.exits(0) {
            for theirs in position.exits(1) {
                let next = position.after([mine, theirs]);
                let result = next.map_or(HEAD_ON, |next| evaluator.evaluate(&next, meter));
                let (row, column) = (mine as usize, theirs as usize);
                results[row][column] = result;
                least[row] = least[row].min(result.value);
                most[column] = most[column].max(result.value);
            }
        }
        let mine = position.exits(0).max_by_key(|&way| least[way as usize]);
        let theirs = position.exits(1).min_by_key(|&way| most[way as usize]);
        let safest = [mine, theirs].map(|way| way.expect("players who can meet can move"));
        let moves = [0, 1].map(|side| random_move(&position, side, rng).unwrap_or(safest[side]));
        let next = results[moves[0] as usize][moves[1] as usize];
        turns.push(Turn {
            position: position.clone(),
            value: (least[safest[0] as usize] + most[safest[1] as usize]) / 2,
            next_value: (moves == safest).then_some(next.value),
        });
        let is_dull = turns.len() >= LONG_GAME
            || next.value.abs() > ONE_SIDED && rng.rand_float() < GIVING_UP;
        if next.separated || is_dull && !plays_to_the_end {
            return turns;
        }
        position.advance(position.targets(moves));
    }
}
