//! Recovers a game from the trails on one board, which is all that Cody shows a bot.
//!
//! A trail is a path that ends at its head. Ours is traced backwards. The opponent's may be a solid
//! block with many paths through it, so the rules are played forwards from each cell that could be
//! the start. A rule fits if it stays on the trail, and ends at the head with all of it covered.

use std::cmp::Reverse;

use tron_rules::{Bitboard, Board, Cell, Direction};

use super::heuristic::{GameState, Heuristic, dead_ends_last};
use super::rule::Rules;
use crate::budget::Meter;
use crate::position::Position;
use crate::vector::Size;

/// The share of the budget after which the search for a history is given up.
const SHARE: f64 = 0.3;

/// A game that could have led to a board.
pub(super) struct History {
    pub(super) start: Position,
    /// The likeliest rules that would have laid the opponent's trail.
    pub(super) rules: Rules,
    /// The board, with the opponent's last moves.
    pub(super) game: GameState,
}

pub(super) fn recover(board: &Board, meter: &mut Meter) -> Option<History> {
    let ([me, head], [mut mine, mut theirs]) = (board.heads(), *board.trails());
    let turns = theirs.len();
    let mut free = *board.free() | mine | theirs;
    let mut our_moves = Vec::new();
    if turns == 0 || mine.len() != turns {
        return None;
    }
    let our_start = trace(me, &mut mine, &mut our_moves, meter)?;
    free.insert(me);
    free.insert(head);
    free.remove(our_start);
    theirs.insert(head);

    // A dead end can only be the start. Failing that, starts are mostly against a wall.
    let is_possible =
        |cell: &Cell| *cell != head && (cell.distance(head) + turns).is_multiple_of(2);
    let mut starts: Vec<_> = theirs.cells().filter(is_possible).collect();
    if let Some(&dead_end) = starts.iter().find(|&&cell| theirs.exits(cell).count() == 1) {
        starts = vec![dead_end];
    }
    starts.sort_by_key(|&cell| (free.exits(cell).count(), Reverse(cell.distance(head))));
    for heuristic in Heuristic::ALL {
        for &their_start in &starts {
            let start = Position::new(&free, Size::of(board), [our_start, their_start]);
            let first = (Rules::new(heuristic), GameState::new(start.clone()));
            if let Some((rules, game)) = replay(first, &our_moves, &theirs, head, meter) {
                return Some(History { start, rules, game });
            }
            if meter.has_used(SHARE) {
                return None;
            }
        }
    }
    None
}

/// Finds a path over all of `trail` to `end`. It adds the moves to `moves`, and returns the start.
fn trace(
    end: Cell,
    trail: &mut Bitboard,
    moves: &mut Vec<Direction>,
    meter: &mut Meter,
) -> Option<Cell> {
    if trail.is_empty() {
        return Some(end);
    }
    meter.charge(4);
    // The cell with the fewest other ways in is the most likely to be stranded, so it comes first.
    let mut ways: Vec<_> = trail.exits(end).collect();
    ways.sort_by_key(|&way| dead_ends_last(trail.exits(end.step(way)).count() as i32));
    for way in ways {
        if meter.has_used(SHARE) {
            break;
        }
        let before = end.step(way);
        trail.remove(before);
        if let Some(start) = trace(before, trail, moves, meter) {
            moves.push(way.back());
            return Some(start);
        }
        trail.insert(before);
    }
    None
}

/// Plays the rules against our moves, for as long as some keep to the trail.
fn replay(
    first: (Rules, GameState),
    our_moves: &[Direction],
    trail: &Bitboard,
    head: Cell,
    meter: &mut Meter,
) -> Option<(Rules, GameState)> {
    let mut games = vec![first];
    while let Some((rules, game)) = games.pop().filter(|_| !meter.has_used(SHARE)) {
        let Some(&ours) = our_moves.get(rules.streak as usize) else {
            return Some((rules, game));
        };
        meter.charge(4);
        let split = rules.split(&game, meter);
        for theirs in game.position.exits(1) {
            let rules = split[theirs as usize];
            let cell = game.position.heads[1].step(theirs);
            let is_last = rules.streak as usize == our_moves.len();
            if rules.count() > 0 && trail.contains(cell) && is_last == (cell == head) {
                let mut next = game.clone();
                next.play([ours, theirs]);
                games.push((rules, next));
            }
        }
    }
    None
}
