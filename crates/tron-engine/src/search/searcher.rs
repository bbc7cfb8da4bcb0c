//! What the search keeps from one move to the next.

use tron_rules::{Cell, Direction};

use super::table::{Key, TranspositionTable};
use crate::budget::Budget;
use crate::evaluation::Evaluator;
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct Searcher {
    pub(crate) evaluator: Evaluator<'static>,
    pub(super) table: TranspositionTable,
    /// The history heuristic: for each side and cell, the move from there that last proved good.
    pub(super) history: [Vec<Option<Direction>>; 2],
    /// The key of the position in the game.
    pub(super) key: Key,
    /// The value of a tie that the table's entries rest on.
    pub(super) tie: Value,
    /// Each side's last move in the game.
    pub(super) headings: [Option<Direction>; 2],
}

impl Searcher {
    pub(crate) fn new(budget: Budget) -> Self {
        let nodes = match budget {
            Budget::Nodes(nodes) => nodes,
            Budget::Time(time) => (time.as_secs_f64() * 1e6) as u64,
        };
        Self {
            evaluator: Evaluator::default(),
            table: TranspositionTable::with_slots(4 * nodes.clamp(256, 1 << 18) as usize),
            history: [0, 1].map(|_| vec![None; Cell::COUNT]),
            key: Key::default(),
            tie: 0,
            headings: [None; 2],
        }
    }

    /// Notes that the game has gone on by one turn, from these heads.
    pub(crate) fn follow(&mut self, from: [Cell; 2], turn: [Direction; 2]) {
        let to = [0, 1].map(|side| from[side].step(turn[side]));
        self.key = self.key.after(from, to);
        self.headings = turn.map(Some);
    }
}
