//! Whether a game is over in all but its moves, and whether it can still be held.

use tron_rules::{Bitboard, Board, Cell, Direction, Outcome};

use crate::budget::{Budget, Meter};
use crate::endgame::{Fill, bound};
use crate::evaluation::Evaluator;
use crate::search::{Options, SearchState, search};
use crate::value::{CERTAIN, Value};

/// A position that is worth this much is about even.
const HELD: Value = -CERTAIN / 10;

/// Whether no free cell can be reached by both players.
pub fn walled_apart(free: &Bitboard, [mine, theirs]: [Cell; 2]) -> bool {
    free.reachable_from(mine).exits(theirs).next().is_none()
}

pub(crate) fn is_apart(board: &Board) -> bool {
    walled_apart(board.free(), board.heads())
}

/// No path from `head` over the `free` cells is longer than this.
pub fn most_moves(free: &Bitboard, head: Cell) -> u32 {
    bound(free, head).moves
}

/// A move with which, in the engine's opinion, the viewer does not lose.
pub fn holding_move(board: &Board) -> Option<Direction> {
    let budget = Budget::default();
    let meter = &mut Meter::start(budget);
    if is_apart(board) {
        let [head, other] = board.heads();
        let enough = most_moves(board.free(), other).max(1);
        let mut fill = Fill::new(board.free(), head);
        if most_moves(board.free(), head) >= enough {
            fill.improve(board.free(), enough, meter);
        }
        return (fill.moves() >= enough).then(|| head.direction_to(fill.cells()[1]))?;
    }
    let state = &mut SearchState::new(budget);
    let mut best = |share| {
        let options = Options {
            share,
            ..Options::default()
        };
        search(&board.into(), Evaluator::default(), options, state, meter).best()
    };
    let is_hopeless = best(0.05).value < -CERTAIN / 2;
    let best = (!is_hopeless).then(|| best(1.0))?;
    (best.value >= HELD).then_some(best.direction)
}

/// The outcome, if it is certain with best play: the two are walled apart, and a path in hand for
/// one is longer than an upper bound for the other.
pub fn adjudicate(board: &Board) -> Option<Outcome> {
    if !is_apart(board) {
        return None;
    }
    let free = board.free();
    let heads = board.heads();
    let room = heads.map(|head| bound(free, head).moves);
    let (leader, outcome) = if room[0] > room[1] {
        (0, Outcome::Win)
    } else {
        (1, Outcome::Loss)
    };
    let enough = room[1 - leader] + 1;
    if room[leader] < enough {
        return None;
    }
    let mut fill = Fill::new(free, heads[leader]);
    fill.improve(free, enough, &mut Meter::start(Budget::default()));
    (fill.moves() >= enough).then_some(outcome)
}
