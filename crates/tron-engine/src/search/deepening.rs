//! Iterative deepening: looks ahead one turn, then two, and so on until the budget is spent.
//!
//! Each pass is an alpha-beta search. The early passes cost little, give a move to fall back on, and
//! leave notes in the transposition table that tell the next pass which moves to try first.

use tron_rules::Direction;

use super::alpha_beta::{AlphaBeta, Node, OutOfBudget};
use super::state::SearchState;
use super::table::Entry;
use crate::budget::{Budget, Meter};
use crate::evaluation::Evaluator;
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
    fn par(self, best: Self) -> Value {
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
        self.moves
            .iter()
            .find(|root_move| root_move.direction == direction)
            .map_or(-WIN, |root_move| root_move.value)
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

/// Searches a position in which both sides have a move.
pub(crate) fn search(
    position: &Position,
    evaluator: Evaluator,
    options: Options,
    state: &mut SearchState,
    meter: &mut Meter,
) -> SearchResult {
    if std::mem::replace(&mut state.tie, options.tie) != options.tie {
        state.key = state.key.unrelated();
    }
    // The first pass always finishes, so that there is a sound move however small the budget.
    let mut tree = AlphaBeta {
        position: position.clone(),
        evaluator,
        state,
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
        if turns_to_crash(moves[0].value).is_some()
            || moves.len() == 1
            || tree.meter.has_used(tree.share)
        {
            break;
        }
    }
    SearchResult {
        moves,
        depth: usize::from(depth).min(position.free().len().div_ceil(2)) as u8,
        nodes: meter.nodes(),
    }
}

/// Rates the moves at one depth. A move that proves best goes to the front at once, so that a pass
/// that is cut short still counts.
fn pass(tree: &mut AlphaBeta, turns: u8, moves: &mut [RootMove]) -> Result<(), OutOfBudget> {
    let root = Node::root(tree.state, turns);
    for rank in 0..moves.len() {
        let alpha = match rank {
            0 => -WIN,
            _ => moves[rank].par(moves[0]),
        };
        let RootMove {
            direction,
            reply,
            value,
            ..
        } = &mut moves[rank];
        // It is quicker to ask whether a move beats `alpha` than by how much, and most do not.
        if rank > 0 {
            *value = tree.best_reply(root, *direction, reply, alpha, alpha + 1)?;
        }
        if rank == 0 || *value > alpha {
            *value = tree.best_reply(root, *direction, reply, alpha, WIN)?;
        }
        if moves[rank].value > alpha {
            moves[..=rank].rotate_right(1);
        }
    }
    Ok(())
}

/// Replaces the upper limits of the moves that the last search turned down with their values. Each
/// gets a budget of its own, and is searched as deep as the best move was, if that budget allows.
pub(crate) fn rate_the_rest(
    position: &Position,
    evaluator: Evaluator,
    state: &mut SearchState,
    budget: Budget,
    result: &mut SearchResult,
) {
    let best = result.best();
    for root_move in &mut result.moves[1..] {
        let mut tree = AlphaBeta {
            position: position.clone(),
            evaluator,
            state,
            meter: &mut Meter::start(budget),
            share: 1.0,
            reductions: true,
        };
        for turns in 1..=result.depth {
            let root = Node::root(tree.state, turns);
            match tree.best_reply(root, root_move.direction, &mut root_move.reply, -WIN, WIN) {
                Ok(value) => root_move.value = value.min(root_move.par(best)),
                Err(OutOfBudget) => break,
            }
        }
    }
}

/// The turns that the last search expects, from its best move on.
pub(crate) fn principal_variation(
    position: &Position,
    evaluator: Evaluator,
    state: &SearchState,
    result: &SearchResult,
) -> Vec<[Direction; 2]> {
    let mut position = position.clone();
    let mut key = state.key;
    let mut line = Vec::new();
    let mut next = result.best().turn();
    while let Some(moves) = next {
        line.push(moves);
        let targets = position.targets(moves);
        if targets[0] == targets[1] || line.len() >= result.depth.into() {
            break;
        }
        key = key.after(position.advance(targets), targets);
        let remembered = |entry: Entry| Some([entry.best?, entry.replies[entry.best? as usize]?]);
        next = state.table.get(key).and_then(remembered);
        next = next.or_else(|| likely_turn(&position, evaluator, state.tie));
    }
    line
}

/// What a quick search expects, for a position that has lost its slot in the table. There is nothing
/// to expect once the two are walled apart.
fn likely_turn(position: &Position, evaluator: Evaluator, tie: Value) -> Option<[Direction; 2]> {
    let budget = Budget::Nodes(50);
    let mut state = SearchState::new(budget);
    let mut meter = Meter::start(budget);
    if evaluator.evaluate(position, &mut meter).apart {
        return None;
    }
    let options = Options {
        tie,
        ..Options::default()
    };
    search(position, evaluator, options, &mut state, &mut meter)
        .best()
        .turn()
}
