//! Verdicts on a position, for the arena: how long a room lasts, whether a game is already decided,
//! and whether it can still be held.

use std::cmp::Ordering;

use tron_rules::{Board, Direction, Outcome};

use crate::budget::{Budget, Meter};
use crate::endgame::{Fill, SMALL_REGION, bound};
use crate::search::{Options, Searcher};
use crate::value::{CERTAIN, Value};

/// A position that is worth this much is about even.
const HELD: Value = -CERTAIN / 10;

/// The most moves that this side could make if it were left alone. The figure is exact for a small
/// region, and otherwise an upper bound.
pub fn most_moves(board: &Board, side: usize) -> u32 {
    let limit = bound(board.free(), board.heads()[side]);
    if limit.cells > SMALL_REGION {
        return limit.moves;
    }
    let mut fill = Fill::new(board.free(), board.heads()[side]);
    fill.improve(board.free(), limit.moves, &mut Meter::unlimited());
    fill.moves()
}

/// The first move of a path of at least `moves` moves for this side, if a short search finds one.
fn path_of(board: &Board, side: usize, moves: u32) -> Option<Direction> {
    let head = board.heads()[side];
    let mut fill = Fill::new(board.free(), head);
    fill.improve(board.free(), moves, &mut Meter::start(Budget::default()));
    fill.next_move().filter(|_| fill.moves() >= moves)
}

/// An upper bound on the moves of each side.
fn bounds(board: &Board) -> [u32; 2] {
    board.heads().map(|head| bound(board.free(), head).moves)
}

/// A move with which, in the engine's opinion, the viewer does not lose.
pub fn holding_move(board: &Board) -> Option<Direction> {
    if board.is_separated() {
        let [mine, theirs] = bounds(board);
        if mine < theirs {
            return None;
        }
        return path_of(board, 0, theirs.max(1));
    }
    let meter = &mut Meter::start(Budget::default());
    let mut searcher = Searcher::new(Budget::default());
    let mut search = |options| searcher.search(&board.into(), options, meter).best();
    let quick = Options {
        share: 0.05,
        ..Options::default()
    };
    if search(quick).value < -CERTAIN / 2 {
        return None;
    }
    let best = search(Options::default());
    (best.value >= HELD).then_some(best.direction)
}

/// The outcome, if it is certain with best play: the two are walled apart, and one has a known path
/// that is longer than the upper bound for the other.
pub fn adjudicate(board: &Board) -> Option<Outcome> {
    if !board.is_separated() {
        return None;
    }
    let [mine, theirs] = bounds(board);
    match mine.cmp(&theirs) {
        Ordering::Greater => path_of(board, 0, theirs + 1).and(Some(Outcome::Win)),
        Ordering::Less => path_of(board, 1, mine + 1).and(Some(Outcome::Loss)),
        Ordering::Equal => None,
    }
}
