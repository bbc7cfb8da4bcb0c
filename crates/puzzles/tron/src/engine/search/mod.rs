//! Search: looks ahead one turn, then two, and so on until the budget is spent.
//!
//! Each pass is an [`alpha_beta`] search. The early passes cost little, give a move to fall back on,
//! and leave notes in the [`table`] that tell the next pass which moves to try first.

mod alpha_beta;
mod table;

pub(super) use alpha_beta::sealed;
use alpha_beta::{AlphaBeta, Node, OutOfBudget, TURN};
use table::{Entry, Key, Table};

use super::budget::{Budget, Meter};
use super::evaluation::{CERTAIN, Evaluator, Value};
use super::position::Position;
use crate::rules::{Cell, Direction};

/// The value of the opponent crashing now. A crash `n` turns away is worth `n` less.
pub(super) const WIN: Value = 3 * CERTAIN;

/// How many turns lie before the crash that this value foresees, if it foresees one.
pub(super) fn turns_to_crash(value: Value) -> Option<Value> {
    Some(WIN - value.abs()).filter(|&turns| turns < 1000)
}

/// With a lead like this the game is all but won, and a short search is enough to keep it.
const CLEAR_LEAD: Value = CERTAIN * 7 / 10;

/// What the search keeps from one move to the next.
#[derive(Debug)]
pub(super) struct Memory {
    table: Table,
    /// For each side and cell, the move from there that last proved good.
    habits: [Vec<Option<Direction>>; 2],
    key: Key,
    /// The value of a tie that the table's entries rest on.
    tie: Value,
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
            tie: 0,
            headings: [None; 2],
        }
    }

    /// Notes that the game has gone on by one turn, from these heads.
    pub(super) fn follow(&mut self, from: [Cell; 2], turn: [Direction; 2]) {
        self.key = self
            .key
            .after(from, [0, 1].map(|side| from[side].step(turn[side])));
        self.headings = turn.map(Some);
    }

    fn root(&self, turns: u8) -> Node {
        Node {
            key: self.key,
            depth: i16::from(turns) * TURN,
            turns: 0,
            headings: self.headings,
        }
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

impl Rated {
    fn turn(self) -> Option<[Direction; 2]> {
        Some([self.direction, self.reply?])
    }
}

/// What a search found.
#[derive(Debug)]
pub(super) struct Findings {
    /// Each move that does not crash, the best first.
    moves: Vec<Rated>,
    /// The depth of the last whole pass, in turns.
    pub(super) depth: u8,
    pub(super) nodes: u64,
}

impl Findings {
    pub(super) fn best(&self) -> Rated {
        self.moves[0]
    }

    pub(super) fn value_of(&self, direction: Direction) -> Value {
        self.moves
            .iter()
            .find(|rated| rated.direction == direction)
            .map_or(-WIN, |rated| rated.value)
    }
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
    pub(super) max_turns: u8,
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            tie: 0,
            window: 0,
            share: 1.0,
            max_turns: 60,
        }
    }
}

/// Searches a position in which both sides have a move.
pub(super) fn search(
    position: &Position,
    evaluator: Evaluator,
    brief: Brief,
    memory: &mut Memory,
    meter: &mut Meter,
) -> Findings {
    if std::mem::replace(&mut memory.tie, brief.tie) != brief.tie {
        memory.key = memory.key.unrelated();
    }
    // The first pass always finishes, so that there is a sound move however small the budget.
    let mut tree = AlphaBeta {
        position: position.clone(),
        evaluator,
        memory,
        meter,
        share: f64::INFINITY,
    };
    let root = tree.memory.root(0);
    let known = tree.entry(root.key);
    let rated = |direction| Rated {
        direction,
        value: 0,
        reply: known.replies[direction as usize],
    };
    let mut moves: Vec<_> = tree.ordered(0, known.best, root).map(rated).collect();
    let mut depth = 0;
    while depth < brief.max_turns && pass(&mut tree, depth + 1, brief.window, &mut moves).is_ok() {
        depth += 1;
        let value = moves[0].value;
        tree.share = if value >= CLEAR_LEAD {
            brief.share.min(0.125)
        } else {
            brief.share
        };
        if turns_to_crash(value).is_some() || moves.len() == 1 || tree.meter.has_used(tree.share) {
            break;
        }
    }
    Findings {
        moves,
        depth,
        nodes: meter.nodes(),
    }
}

/// Rates the moves at one depth. A move that proves best goes to the front at once, so that a pass
/// that is cut short still counts.
fn pass(
    tree: &mut AlphaBeta,
    turns: u8,
    window: Value,
    moves: &mut [Rated],
) -> Result<(), OutOfBudget> {
    let root = tree.memory.root(turns);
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
        // It is quicker to ask whether a move beats `alpha` than by how much, and most do not.
        if rank > 0 {
            *value = tree.best_reply(root, *direction, reply, alpha, alpha + 1)?;
        }
        if rank == 0 || *value > alpha {
            *value = tree.best_reply(root, *direction, reply, alpha, WIN)?;
        }
        if moves[rank].value > moves[0].value {
            moves[..=rank].rotate_right(1);
        }
    }
    Ok(())
}

/// Replaces the upper limits of the moves that the last search turned down with their values. Each
/// gets a budget of its own, and is searched as deep as the best move was, if that budget allows.
pub(super) fn rate_the_rest(
    position: &Position,
    evaluator: Evaluator,
    memory: &mut Memory,
    budget: Budget,
    findings: &mut Findings,
) {
    let best = findings.best().value;
    for rated in &mut findings.moves[1..] {
        let mut tree = AlphaBeta {
            position: position.clone(),
            evaluator,
            memory,
            meter: &mut Meter::start(budget),
            share: 1.0,
        };
        for turns in 1..=findings.depth {
            let root = tree.memory.root(turns);
            match tree.best_reply(root, rated.direction, &mut rated.reply, -WIN, WIN) {
                Ok(value) => rated.value = value.min(best),
                Err(OutOfBudget) => break,
            }
        }
    }
}

/// The turns that the last search expects, from its best move on.
pub(super) fn expected_line(
    position: &Position,
    evaluator: Evaluator,
    memory: &Memory,
    findings: &Findings,
) -> Vec<[Direction; 2]> {
    let (mut position, mut key, mut line) = (position.clone(), memory.key, Vec::new());
    let mut next = findings.best().turn();
    while let Some(moves) = next {
        line.push(moves);
        let targets = position.targets(moves);
        if targets[0] == targets[1] || line.len() >= findings.depth.into() {
            break;
        }
        key = key.after(position.advance(targets), targets);
        let remembered = |entry: Entry| Some([entry.best?, entry.replies[entry.best? as usize]?]);
        next = memory.table.get(key).and_then(remembered);
        next = next.or_else(|| likely_turn(&position, evaluator, memory.tie));
    }
    line
}

/// What a quick search expects, for a position that has lost its slot in the table. There is nothing
/// to expect once the two are walled apart.
fn likely_turn(position: &Position, evaluator: Evaluator, tie: Value) -> Option<[Direction; 2]> {
    let budget = Budget::Nodes(50);
    let (mut memory, mut meter) = (Memory::new(budget), Meter::start(budget));
    if evaluator.evaluate(position, &mut meter).apart {
        return None;
    }
    let brief = Brief {
        tie,
        ..Brief::default()
    };
    search(position, evaluator, brief, &mut memory, &mut meter)
        .best()
        .turn()
}
