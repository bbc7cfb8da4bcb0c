//! Search: looks ahead one turn, then two, and so on until the budget is spent.
//!
//! Each pass is an [`alpha_beta`] search. The early passes cost little, give a move to fall back on,
//! and leave notes in the [`table`] that tell the next pass which moves to try first.

mod alpha_beta;
mod table;

use alpha_beta::{AlphaBeta, Node, OutOfBudget, TURN};
use table::{Key, Table};

use super::budget::{Budget, Meter};
use super::evaluation::{CELL, Evaluator, MAX_EVALUATION, Value};
use super::position::Position;
use crate::rules::{Cell, Direction};

/// The value of the opponent crashing now. A crash `n` turns away is worth `n` less.
pub(super) const WIN: Value = 2 * MAX_EVALUATION;

/// With a lead like this the game is all but won, and a short search is enough to keep it.
pub(super) const CLEAR_LEAD: Value = 300 * CELL;

const MAX_TURNS: i16 = 60;

/// What the search keeps from one move to the next.
#[derive(Debug)]
pub(super) struct Memory {
    table: Table,
    /// For each side and cell, the move from there that last proved good.
    habits: [Vec<Option<Direction>>; 2],
    key: Key,
    headings: [Option<Direction>; 2],
}

impl Memory {
    pub(super) fn new(budget: Budget) -> Self {
        let nodes = match budget {
            Budget::Nodes(nodes) => nodes,
            Budget::Time(time) => (time.as_secs_f64() * 3e5) as u64,
        };
        Self {
            table: Table::with_slots(4 * nodes.clamp(256, 1 << 18) as usize),
            habits: [0, 1].map(|_| vec![None; Cell::COUNT]),
            key: Key::default(),
            headings: [None; 2],
        }
    }

    /// Notes that the game has gone on by one turn.
    pub(super) fn follow(&mut self, from: [Cell; 2], to: [Cell; 2]) {
        self.key = self.key.after(from, to);
        self.headings = [0, 1].map(|side| from[side].direction_to(to[side]));
    }

    /// Notes that the next position does not follow from the last.
    pub(super) fn forget(&mut self) {
        self.key = self.key.unrelated();
        self.headings = [None; 2];
    }
}

/// One of the engine's moves, as the search rates it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rated {
    pub(super) direction: Direction,
    /// Exact for the best move. For the others it may be only an upper limit.
    pub(super) value: Value,
    reply: Option<Direction>,
}

/// What a search found.
#[derive(Debug)]
pub(super) struct Findings {
    /// Each move that does not crash, the best first.
    pub(super) moves: Vec<Rated>,
    /// The depth of the last whole pass, in turns.
    pub(super) depth: u32,
}

/// What to search for.
#[derive(Clone, Copy)]
pub(super) struct Brief {
    /// What a tie is worth.
    pub(super) tie: Value,
    /// Moves within this much of the best get exact values too.
    pub(super) window: Value,
    /// The share of the budget to stop at.
    pub(super) share: f64,
}

/// Searches a position in which the engine has a move.
pub(super) fn search(
    position: &Position,
    evaluator: Evaluator,
    brief: Brief,
    memory: &mut Memory,
    meter: &mut Meter,
) -> Findings {
    let mut root = Node {
        key: memory.key,
        depth: 0,
        turns: 0,
        headings: memory.headings,
    };
    let mut tree = AlphaBeta {
        position: position.clone(),
        evaluator,
        memory,
        meter,
        share: f64::INFINITY,
        tie: brief.tie,
    };
    let known = tree.entry(root.key);
    let rated = |direction| Rated {
        direction,
        value: 0,
        reply: known.replies[direction as usize],
    };
    let mut findings = Findings {
        moves: tree.ordered(0, known.best, root).map(rated).collect(),
        depth: 0,
    };
    while root.depth < MAX_TURNS * TURN {
        root.depth += if root.depth < TURN { TURN } else { 4 as i16 };
        if pass(&mut tree, root, brief.window, &mut findings.moves).is_err() {
            break;
        }
        findings.depth = (root.depth / TURN) as u32;
        let value = findings.moves[0].value;
        // The first pass always finishes, so that there is a sound move however small the budget.
        tree.share = if value >= CLEAR_LEAD {
            brief.share / 8.0
        } else {
            brief.share
        };
        if value.abs() > MAX_EVALUATION
            || findings.moves.len() == 1
            || tree.meter.has_used(tree.share)
        {
            break;
        }
    }
    findings
}

/// Rates the moves at one depth. A move that proves best goes to the front at once, so that a pass
/// that is cut short still counts.
fn pass(
    tree: &mut AlphaBeta,
    root: Node,
    window: Value,
    moves: &mut [Rated],
) -> Result<(), OutOfBudget> {
    for rank in 0..moves.len() {
        let alpha = if rank == 0 {
            -WIN
        } else {
            (moves[0].value - window).max(-WIN)
        };
        let Rated {
            direction,
            reply,
            value,
        } = &mut moves[rank];
        let promising = rank == 0
            || tree
                .best_reply(root, *direction, reply, alpha, alpha + 1)
                .inspect(|&bound| *value = bound.min(alpha))?
                > alpha;
        if promising {
            *value = tree.best_reply(root, *direction, reply, alpha, WIN)?;
        }
        if moves[rank].value > moves[0].value {
            moves[..=rank].rotate_right(1);
        }
    }
    Ok(())
}

/// The turns that the last search expects to follow `first`.
pub(super) fn expected_line(
    position: &Position,
    first: Rated,
    memory: &Memory,
) -> Vec<[Direction; 2]> {
    let (mut position, mut key, mut line) = (position.clone(), memory.key, Vec::new());
    let mut next = first.reply.map(|reply| [first.direction, reply]);
    while let Some(moves) = next {
        line.push(moves);
        let targets = position.targets(moves);
        if targets[0] == targets[1] {
            break;
        }
        key = key.after(position.advance(targets), targets);
        next = memory
            .table
            .get(key)
            .and_then(|entry| Some([entry.best?, entry.replies[entry.best? as usize]?]));
    }
    line
}
