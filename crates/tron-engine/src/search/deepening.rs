//! Iterative deepening: looks ahead one turn, then two, and so on until the budget is spent.
//!
//! Each pass is an alpha-beta search. The early passes cost little, give a move to fall back on, and
//! leave notes in the transposition table that tell the next pass which moves to try first.

use tron_rules::Direction;

use super::alpha_beta::{AlphaBeta, Node, OutOfBudget, Result};
use super::searcher::Searcher;
use super::table::Entry;
use crate::budget::{Budget, Meter};
use crate::position::Position;
use crate::value::{Value, WIN, turns_to_crash};

/// One of the engine's moves, as the search rates it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub(crate) direction: Direction,
    /// Exact for the best move. For the others it may be only an upper limit.
    pub(crate) value: Value,
    bonus: Value,
    reply: Option<Direction>,
}

impl RootMove {
    /// The value that this move needs, to be as good as `best`.
    fn value_to_match(self, best: Self) -> Value {
        (best.value + best.bonus - self.bonus).clamp(-WIN, WIN)
    }

    fn turn(self) -> Option<[Direction; 2]> {
        Some([self.direction, self.reply?])
    }
}

/// What a search found.
#[derive(Debug)]
pub(crate) struct SearchResult {
    /// Each move that does not crash, the best first.
    moves: Vec<RootMove>,
    /// The depth of the last whole pass, in turns.
    pub(crate) depth: u8,
    pub(crate) nodes: u64,
}

impl SearchResult {
    pub(crate) fn best(&self) -> RootMove {
        self.moves[0]
    }

    pub(crate) fn value_of(&self, direction: Direction) -> Value {
        let found = self.moves.iter().find(|each| each.direction == direction);
        found.map_or(-WIN, |found| found.value)
    }
}

/// How to search.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    /// What a tie is worth.
    pub(crate) tie: Value,
    /// What each move has in its favour apart from its value. The best has the greatest sum.
    pub(crate) bonus: [Value; 4],
    /// The share of the budget to stop at.
    pub(crate) share: f64,
    /// The depth of the last pass. Deeper than the longest game, it still lengthens reduced lines.
    pub(crate) max_turns: u8,
    /// Whether unlikely lines get less depth. Without that, the values are those of plain minimax.
    pub(crate) reductions: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tie: 0,
            bonus: [0; 4],
            share: 1.0,
            max_turns: 200,
            reductions: true,
        }
    }
}

impl Searcher {
    /// Searches a position in which both sides have a move.
    pub(crate) fn search(
        &mut self,
        position: &Position,
        options: Options,
        meter: &mut Meter,
    ) -> SearchResult {
        if self.tie != options.tie {
            self.tie = options.tie;
            self.key = self.key.unrelated();
        }
        // The first pass always finishes, so that there is a safe move however small the budget.
        let mut tree = AlphaBeta {
            position: position.clone(),
            state: self,
            meter,
            share: f64::INFINITY,
            reductions: options.reductions,
        };
        let root = Node::root(tree.state, 0);
        let known = tree.entry(root.key);
        let root_move = |direction| RootMove {
            direction,
            value: 0,
            bonus: options.bonus[direction as usize],
            reply: known.replies[direction as usize],
        };
        let mut moves: Vec<_> = tree.ordered(0, known.best, root).map(root_move).collect();
        moves.sort_by_key(|root_move| -root_move.bonus);
        let mut depth = 0;
        while depth < options.max_turns && pass(&mut tree, depth + 1, &mut moves).is_ok() {
            depth += 1;
            tree.share = options.share;
            let is_decided = turns_to_crash(moves[0].value).is_some() || moves.len() == 1;
            if is_decided || tree.meter.has_used(tree.share) {
                break;
            }
        }
        SearchResult {
            moves,
            depth: usize::from(depth).min(position.free().len().div_ceil(2)) as u8,
            nodes: meter.nodes(),
        }
    }

    /// The last search left only an upper limit for each move but the best. This finds their values.
    /// Each gets its own budget, and is searched as deep as the best move was, if that budget allows.
    pub(crate) fn rate_other_moves(
        &mut self,
        position: &Position,
        budget: Budget,
        result: &mut SearchResult,
    ) {
        let best = result.best();
        for other in &mut result.moves[1..] {
            let mut tree = AlphaBeta {
                position: position.clone(),
                state: self,
                meter: &mut Meter::start(budget),
                share: 1.0,
                reductions: true,
            };
            for turns in 1..=result.depth {
                let root = Node::root(tree.state, turns);
                match tree.best_reply(root, other.direction, &mut other.reply, -WIN, WIN) {
                    Ok(value) => other.value = value.min(other.value_to_match(best)),
                    Err(OutOfBudget) => break,
                }
            }
        }
    }

    /// The turns that the last search expects, from its best move on.
    pub(crate) fn principal_variation(
        &self,
        position: &Position,
        result: &SearchResult,
    ) -> Vec<[Direction; 2]> {
        let mut position = position.clone();
        let mut key = self.key;
        let mut line = Vec::new();
        let mut next = result.best().turn();
        while let Some(moves) = next {
            line.push(moves);
            let targets = position.targets(moves);
            if targets[0] == targets[1] || line.len() >= result.depth.into() {
                break;
            }
            key = key.after(position.advance(targets), targets);
            let stored = |entry: Entry| Some([entry.best?, entry.replies[entry.best? as usize]?]);
            next = self.table.get(key).and_then(stored);
            next = next.or_else(|| self.likely_turn(&position));
        }
        line
    }

    /// What a quick search expects, for a position that has lost its slot in the table. There is
    /// nothing to expect once the two are walled apart.
    fn likely_turn(&self, position: &Position) -> Option<[Direction; 2]> {
        let budget = Budget::Nodes(50);
        let meter = &mut Meter::start(budget);
        if self.evaluator.evaluate(position, meter).separated {
            return None;
        }
        let options = Options {
            tie: self.tie,
            ..Options::default()
        };
        let result = Self::new(budget).search(position, options, meter);
        result.best().turn()
    }
}

/// Rates the moves at one depth. A move that proves best goes to the front at once, so that a pass
/// that is cut short still counts.
fn pass(tree: &mut AlphaBeta, turns: u8, moves: &mut [RootMove]) -> Result<()> {
    let root = Node::root(tree.state, turns);
    let first = &mut moves[0];
    first.value = tree.best_reply(root, first.direction, &mut first.reply, -WIN, WIN)?;
    for rank in 1..moves.len() {
        let alpha = moves[rank].value_to_match(moves[0]);
        let other = &mut moves[rank];
        // It is quicker to ask whether a move beats `alpha` than by how much, and most do not.
        other.value = tree.best_reply(root, other.direction, &mut other.reply, alpha, alpha + 1)?;
        if other.value > alpha {
            other.value = tree.best_reply(root, other.direction, &mut other.reply, alpha, WIN)?;
        }
        if other.value > alpha {
            moves[..=rank].rotate_right(1);
        }
    }
    Ok(())
}
