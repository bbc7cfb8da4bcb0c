//! Sparring: quick games against bots that look a few turns ahead, for the exploiting network.
//!
//! The learner picks its moves as the trap search does. It assumes an opponent that looks two turns
//! ahead, while most of its real opponents look three. In a match too, its guess is only nearly right.

use oorandom::Rand32;
use tron_rules::Direction;

use super::openings::opening;
use super::targets::{Turn, random_move};
use crate::budget::Meter;
use crate::evaluation::Evaluator;
use crate::opponent::lookahead::Lookahead;
use crate::opponent::trap::TrapSearch;
use crate::value::{CERTAIN, Value};

const ASSUMED_OPPONENT: Lookahead = Lookahead {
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
    let meter = &mut Meter::unlimited();
    let trap = TrapSearch {
        opponent: ASSUMED_OPPONENT,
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
        let replies = rival.best_moves(&position, meter);
        let replies = position.exits(1).filter(|&way| replies.contains(way));
        let theirs = replies.max_by_key(|&way| tie_break[way as usize]);
        let values = trap.values(&position, 1, meter);
        let best = position.exits(0).max_by_key(|&way| values[way as usize]);
        let (best, theirs) = best.zip(theirs).expect("players who can meet can move");
        let value;
        (value, next) = trap.outcome(&position, [best, theirs], 0, meter);
        let mut next_value = Some(value);
        if let Some(mine) = random_move(&position, 0, rng) {
            next = trap.outcome(&position, [mine, theirs], 0, meter).1;
            next_value = None;
        }
        game.push(Turn {
            position,
            value,
            next_value,
        });
        let is_dull = game.len() >= LONG_GAME || value.abs() > ONE_SIDED;
        next.take_if(|_| is_dull && rng.rand_float() < GIVING_UP);
    }
    game
}
