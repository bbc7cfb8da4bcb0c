//! Self-play: quick games, looking one turn ahead, that put a value on each of their positions.
//!
//! A position's target is what one turn of looking ahead says of it, corrected by the surprises that
//! came later in the game, the nearer ones counting more. That is temporal-difference learning.

use oorandom::Rand32;
use tron_rules::Direction;

use super::descent::Sample;
use crate::budget::{Budget, Meter};
use crate::evaluation::inputs::inputs;
use crate::evaluation::survey::Surveyor;
use crate::evaluation::{Evaluation, Evaluator};
use crate::position::Position;
use crate::value::{CERTAIN, Value};

/// The share of moves that are random, so that the network also meets positions it would avoid.
const RANDOM_MOVES: f32 = 0.05;

/// How much of the next turn's surprise a position takes on.
const LAMBDA: f32 = 0.8;

/// A turn of a game, as the first player sees it.
struct Turn {
    position: Position,
    /// The value of the position after looking one turn ahead.
    value: Value,
    /// The value of the position that the turn led to, unless a move was a random one.
    next_value: Option<Value>,
}

/// Plays one game of at most `max_turns`, and returns each position as one side or the other sees it.
pub(super) fn play(
    mut position: Position,
    max_turns: usize,
    evaluator: Evaluator,
    rng: &mut Rand32,
) -> Vec<Sample> {
    let mut turns = Vec::new();
    while turns.len() < max_turns {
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
        if next.apart {
            break;
        }
        position.advance(position.targets([table.moves[0][picks[0]], table.moves[1][picks[1]]]));
    }
    samples(&turns, evaluator, rng)
}

fn samples(turns: &[Turn], evaluator: Evaluator, rng: &mut Rand32) -> Vec<Sample> {
    let mut later_target = None;
    let sample = |turn: &Turn| {
        let surprise = later_target
            .zip(turn.next_value)
            .map_or(0.0, |(target, expected)| target - expected as f32);
        let target = turn.value as f32 + LAMBDA * surprise;
        later_target = Some(target);
        let (position, target) = match rng.rand_range(0..2) {
            0 => (turn.position.clone(), target),
            _ => (turn.position.swapped(), -target),
        };
        let inputs = inputs(&position, &evaluator.instructions.run(Surveyor(&position)));
        Sample {
            inputs,
            target: target / CERTAIN as f32,
        }
    };
    turns.iter().rev().map(sample).collect()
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
        let (mut position, mut meter) = (position.clone(), Meter::start(Budget::default()));
        for (row, &mine) in results.iter_mut().zip(&moves[0]) {
            for (result, &theirs) in row.iter_mut().zip(&moves[1]) {
                let targets = position.targets([mine, theirs]);
                if targets[0] != targets[1] {
                    let heads = position.advance(targets);
                    *result = evaluator.evaluate(&position, &mut meter);
                    position.retreat(heads);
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
