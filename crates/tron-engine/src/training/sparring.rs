//! Sparring: quick games against bots that look a few turns ahead, for the sly network.
//!
//! The learner picks its moves as a lure does. Its stand-in looks less far than most rivals, since
//! in a real game too the guess at the opponent is only nearly right.

use oorandom::Rand32;
use tron_rules::Direction;

use super::openings::opening;
use super::targets::{RANDOM_MOVES, Turn};
use crate::budget::{Budget, Meter};
use crate::evaluation::Evaluator;
use crate::opponent::lookahead::Lookahead;
use crate::opponent::lure::Lure;
use crate::value::{CERTAIN, Value};

const STAND_IN: Lookahead = Lookahead {
    turns: 2,
    outline: 4,
};

/// With the heads further apart than this, looking deeper seldom changes a rival's move.
const FAR: usize = 16;

/// Each turn of a game that is this long, or this one-sided, has a chance of being the last.
const LONG_GAME: usize = 120;
const ONE_SIDED: Value = CERTAIN * 17 / 20;
const GIVING_UP: f32 = 0.05;

pub(super) fn play(evaluator: Evaluator, rng: &mut Rand32) -> Vec<Turn> {
    let meter = &mut Meter::start(Budget::default());
    let lure = Lure {
        stand_in: STAND_IN,
        evaluator,
    };
    let [turns, outline] =
        [[1, 2, 3, 3, 3], [0, 3, 4, 4, 4]].map(|kinds| kinds[rng.rand_range(0..5) as usize]);
    let tie_break = Direction::ALL.map(|_| rng.rand_u32());
    let (mut next, mut game) = (Some(opening(rng)), Vec::new());
    while let Some(position) = next {
        let is_far = position.heads[0].distance(position.heads[1]) > FAR;
        let rival = Lookahead {
            turns: if is_far { 1 } else { turns },
            outline: outline.into(),
        };
        let (replies, prospects) = (
            rival.best_moves(&position, meter),
            lure.prospects(&position, 1, meter),
        );
        let replies = position.exits(1).filter(|&way| replies.contains(way));
        let moves: Vec<_> = position.exits(0).collect();
        let [best, theirs] = [
            moves
                .iter()
                .copied()
                .max_by_key(|&way| prospects[way as usize]),
            replies.max_by_key(|&way| tie_break[way as usize]),
        ]
        .map(|way| way.expect("players who can still meet both have a move"));
        let value;
        (value, next) = lure.outcome(&position, [best, theirs], 0, meter);
        let is_random = rng.rand_float() < RANDOM_MOVES;
        if is_random {
            let mine = moves[rng.rand_range(0..moves.len() as u32) as usize];
            next = lure.outcome(&position, [mine, theirs], 0, meter).1;
        }
        game.push(Turn {
            position,
            value,
            next_value: (!is_random).then_some(value),
        });
        let is_dull = game.len() >= LONG_GAME || value.abs() > ONE_SIDED;
        next.take_if(|_| is_dull && rng.rand_float() < GIVING_UP);
    }
    game
}
