//! One search to a fixed depth: alpha-beta over turns.
//!
//! Both players move at once, but the search lets the opponent reply *knowing* the engine's move.
//! A value is therefore one that the engine can count on whatever the opponent guesses, and a cell
//! that both can enter is always seen as a head-on crash, if that suits the opponent.
//!
//! `alpha` is what the engine is already sure of elsewhere in the tree, and `beta` is what the
//! opponent is sure of. A line whose value falls outside them will not be played, so the search
//! leaves it as soon as it knows that much.
//!
//! Only the likeliest move of each side is searched to the full depth. The others get a shallower
//! look, and the full depth only if they then seem better. So the main line, which is usually a race along
//! straight runs to the place where a cut is decided, is seen much further ahead. A position whose
//! evaluation is already well outside `alpha` and `beta` loses depth too, as it seldom comes back.

use tron_rules::Direction;

use super::searcher::Searcher;
use super::table::{Entry, Key};
use crate::budget::Meter;
use crate::endgame::likely_moves;
use crate::position::Position;
use crate::value::{CERTAIN, Value, WIN, sealed, settled};

/// Depth is counted in parts of a turn, so that it can be cut by a fraction.
const TURN: i16 = 4;

/// A position loses a turn of depth for each such amount by which it looks too good or too bad.
const SURPLUS_PER_TURN: Value = CERTAIN / 20;

/// Rooms are first compared by their bounds, which may be a few moves too high. If those are this
/// close, and the search has this much depth to spare, both rooms are really filled.
const CLOSE: i32 = 6;
const WORTH_FILLING: i16 = 10 * TURN;

/// The budget ran out, so the search in progress has no result.
pub(super) struct OutOfBudget;

pub(super) type Result<T = Value> = std::result::Result<T, OutOfBudget>;

pub(super) struct AlphaBeta<'a> {
    pub(super) position: Position,
    pub(super) state: &'a mut Searcher,
    pub(super) meter: &'a mut Meter,
    /// The share of the budget at which to stop.
    pub(super) share: f64,
    /// Whether unlikely lines get less depth.
    pub(super) reductions: bool,
}

/// Where the search stands in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) key: Key,
    /// How much further to look.
    depth: i16,
    /// The turns since the root.
    turns: Value,
    /// The last move of each side.
    headings: [Option<Direction>; 2],
}

impl AlphaBeta<'_> {
    /// The value of the position, with the engine to choose.
    fn best_move(&mut self, mut node: Node, mut alpha: Value, beta: Value) -> Result {
        self.meter.charge(8);
        let [i_am_stuck, they_are_stuck] = [0, 1].map(|side| !self.position.can_move(side));
        if i_am_stuck && they_are_stuck {
            return Ok(self.state.tie);
        }
        if i_am_stuck || they_are_stuck {
            let win = WIN - node.turns;
            return Ok(if i_am_stuck { -win } else { win });
        }
        let mut entry = self.entry(node.key);
        let evaluation = entry.evaluation;
        if evaluation.separated {
            let is_close = evaluation.value.abs() <= settled(CLOSE);
            if self.reductions && is_close && entry.depth == 0 && node.depth >= WORTH_FILLING {
                let fill = |head| likely_moves(self.position.free(), head, self.meter) as i32;
                let [mine, theirs] = self.position.heads.map(fill);
                entry.evaluation.value = settled(mine - theirs);
                entry.depth = node.depth;
                self.state.table.put(node.key, entry);
            }
            return Ok(sealed(entry.evaluation.value, self.state.tie));
        }
        if node.depth <= 0 {
            return Ok(evaluation.value);
        }
        if self.reductions {
            node = node.outside_by((evaluation.value - beta).max(alpha - evaluation.value));
        }
        let [least, most] = entry.range;
        if entry.depth >= node.depth && (least >= beta || most <= alpha || least == most) {
            return Ok(if most <= alpha { most } else { least });
        }
        if self.meter.has_used(self.share) {
            return Err(OutOfBudget);
        }

        let floor = alpha;
        let mut best = -WIN;
        for (rank, mine) in self.ordered(0, entry.best, node).enumerate() {
            let reply = &mut entry.replies[mine as usize];
            let mut value = alpha + 1;
            if self.reductions && rank > 0 && node.depth > TURN {
                value = self.best_reply(node.shallower(), mine, reply, alpha, alpha + 1)?;
            }
            if value > alpha {
                value = self.best_reply(node, mine, reply, alpha, beta)?;
            }
            best = best.max(value);
            if value > alpha {
                alpha = value;
                entry.best = Some(mine);
                self.state.history[0][self.position.heads[0].index()] = Some(mine);
            }
            if value >= beta {
                break;
            }
        }
        entry.depth = node.depth;
        entry.range = [
            if best > floor { best } else { -WIN },
            if best < beta { best } else { WIN },
        ];
        self.state.table.put(node.key, entry);
        Ok(best)
    }

    /// The value of the engine's move `mine` against the best reply, which is left in `reply`.
    pub(super) fn best_reply(
        &mut self,
        node: Node,
        mine: Direction,
        reply: &mut Option<Direction>,
        alpha: Value,
        mut beta: Value,
    ) -> Result {
        let mut worst = WIN;
        for (rank, theirs) in self.ordered(1, *reply, node).enumerate() {
            let mut value = beta - 1;
            if self.reductions && rank > 0 && node.depth > TURN {
                value = self.play(node.shallower(), [mine, theirs], beta - 1, beta)?;
            }
            if value < beta {
                value = self.play(node, [mine, theirs], alpha, beta)?;
            }
            worst = worst.min(value);
            if value < beta {
                beta = value;
                *reply = Some(theirs);
                self.state.history[1][self.position.heads[1].index()] = Some(theirs);
            }
            if value <= alpha {
                break;
            }
        }
        Ok(worst)
    }

    /// The value after both sides make these moves.
    fn play(&mut self, node: Node, moves: [Direction; 2], alpha: Value, beta: Value) -> Result {
        let targets = self.position.targets(moves);
        if targets[0] == targets[1] {
            return Ok(self.state.tie);
        }
        let heads = self.position.advance(targets);
        let child = Node {
            key: node.key.after(heads, targets),
            depth: node.depth - TURN,
            turns: node.turns + 1,
            headings: moves.map(Some),
        };
        let value = self.best_move(child, alpha, beta);
        self.position.retreat(heads);
        value
    }

    /// What is known of the position, which is evaluated if it is new.
    pub(super) fn entry(&mut self, key: Key) -> Entry {
        self.state.table.get(key).unwrap_or_else(|| {
            let evaluation = self.state.evaluator.evaluate(&self.position, self.meter);
            let entry = Entry {
                evaluation,
                best: None,
                replies: [None; 4],
                depth: 0,
                range: [-WIN, WIN],
            };
            self.state.table.put(key, entry);
            entry
        })
    }

    /// One side's moves, the likeliest first, since a good first move lets the rest be cut short:
    /// the best in an earlier search, the last good move from this cell, then straight on.
    pub(super) fn ordered(
        &self,
        side: usize,
        known: Option<Direction>,
        node: Node,
    ) -> impl Iterator<Item = Direction> + use<> {
        let last_good = self.state.history[side][self.position.heads[side].index()];
        let exits = self.position.exits(side);
        let mut untried = exits.fold(0u8, |set, exit| set | 1 << exit as u8);
        let likely = [known, last_good, node.headings[side]];
        let order = likely.into_iter().flatten().chain(Direction::ALL);
        order.filter(move |&direction| {
            let bit = untried & 1 << direction as u8;
            untried ^= bit;
            bit != 0
        })
    }
}

impl Node {
    /// The position in hand, to be searched this many turns deep.
    pub(super) fn root(state: &Searcher, turns: u8) -> Self {
        Self {
            key: state.key,
            depth: i16::from(turns) * TURN,
            turns: 0,
            headings: state.headings,
        }
    }

    /// For a first look at a move that is probably not the best.
    fn shallower(self) -> Self {
        Self {
            depth: self.depth * 3 / 4 - TURN,
            ..self
        }
    }

    /// For a position whose evaluation is `surplus` beyond the values that matter. At least half of
    /// the depth stays, so a deep enough pass finds any mistake of the evaluation.
    fn outside_by(self, surplus: Value) -> Self {
        let cut = (surplus * Value::from(TURN) / SURPLUS_PER_TURN) as i16;
        Self {
            depth: self.depth - cut.clamp(0, self.depth / 2),
            ..self
        }
    }
}
