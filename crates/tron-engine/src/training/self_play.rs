//! Self-play: quick games, in which both sides look one turn ahead, for the sound network.

use oorandom::Rand32;
use tron_rules::Direction;

use super::openings::opening;
use super::targets::{RANDOM_MOVES, Turn};
use crate::budget::{Budget, Meter};
use crate::evaluation::{Evaluation, Evaluator};
use crate::position::Position;
use crate::value::{CERTAIN, Value};

/// Long games are mostly filling, which teaches little, so only this share is played to the end.
const PLAYED_OUT: f32 = 0.03;
const LONG_GAME: usize = 120;

/// Close games teach the most, so each one-sided turn has this chance of being the last.
const GIVING_UP: f32 = 0.03;
const ONE_SIDED: Value = CERTAIN * 6 / 10;

pub(super) fn play(evaluator: Evaluator, rng: &mut Rand32) -> Vec<Turn> {
    let mut position = opening(rng);
    let mut turns = Vec::new();
    let to_the_end = rng.rand_float() < PLAYED_OUT;
    loop {
        let table = Payoffs::of(&position, evaluator);
        let [(mine, floor), (theirs, ceiling)] = table.safest();
        let mut picks = [mine, theirs];
        for (pick, moves) in picks.iter_mut().zip(&table.moves) {
            if rng.rand_float() < RANDOM_MOVES {
                *pick = rng.rand_range(0..moves.len() as u32) as usize;
            }
        }
        let next = table.results[picks[0]][picks[1]];
        let next_value = (picks == [mine, theirs]).then_some(next.value);
        turns.push(Turn {
            position: position.clone(),
            value: (floor + ceiling) / 2,
            next_value,
        });
        let dull = turns.len() >= LONG_GAME
            || next.value.abs() > ONE_SIDED && rng.rand_float() < GIVING_UP;
        if next.apart || dull && !to_the_end {
            break;
        }
        position.advance(position.targets([table.moves[0][picks[0]], table.moves[1][picks[1]]]));
    }
    turns
}

/// What each pair of moves leads to.
struct Payoffs {
    moves: [Vec<Direction>; 2],
    results: [[Evaluation; 4]; 4],
}

impl Payoffs {
    fn of(position: &Position, evaluator: Evaluator) -> Self {
        let moves = [0, 1].map(|side| position.exits(side).collect::<Vec<_>>());
        let mut results = [[Evaluation {
            value: 0,
            apart: true,
        }; 4]; 4];
        let mut meter = Meter::start(Budget::default());
        for (row, &mine) in results.iter_mut().zip(&moves[0]) {
            for (result, &theirs) in row.iter_mut().zip(&moves[1]) {
                if let Some(next) = position.after([mine, theirs]) {
                    *result = evaluator.evaluate(&next, &mut meter);
                }
            }
        }
        Self { moves, results }
    }

    /// Each side's move whose worst case is best, and the value of that case.
    fn safest(&self) -> [(usize, Value); 2] {
        let [rows, columns] = self.moves.each_ref().map(|moves| 0..moves.len());
        let value = |row: usize, column: usize| self.results[row][column].value;
        let floor = |row| {
            (
                row,
                columns
                    .clone()
                    .map(|column| value(row, column))
                    .fold(CERTAIN, Value::min),
            )
        };
        let ceiling = |column| {
            (
                column,
                rows.clone()
                    .map(|row| value(row, column))
                    .fold(-CERTAIN, Value::max),
            )
        };
        [
            rows.clone().map(floor).max_by_key(|&(_, value)| value),
            columns.clone().map(ceiling).min_by_key(|&(_, value)| value),
        ]
        .map(|safest| safest.expect("players who can still meet both have a move"))
    }
}
