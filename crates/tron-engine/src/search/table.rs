//! The transposition table: the evaluations of positions, and the moves that were best there.

use tron_rules::{Cell, Direction, scramble};

use crate::evaluation::Evaluation;
use crate::value::Value;

/// A hash of a position, kept up to date as moves are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(u64);

impl Key {
    /// The key after the heads move from `from` to `to`.
    pub(super) fn after(self, from: [Cell; 2], to: [Cell; 2]) -> Self {
        let cell = |cell: Cell| scramble(cell.index() as u64);
        let heads =
            |[a, b]: [Cell; 2]| scramble(((a.index() + 1) * Cell::COUNT + b.index()) as u64);
        Self(self.0 ^ heads(from) ^ heads(to) ^ cell(to[0]) ^ cell(to[1]))
    }

    /// Another key for the same position, under which nothing is known yet.
    pub(super) fn unrelated(self) -> Self {
        Self(scramble(self.0))
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) evaluation: Evaluation,
    /// The engine's best move.
    pub(super) best: Option<Direction>,
    /// The opponent's best reply to each of the engine's moves.
    pub(super) replies: [Option<Direction>; 4],
    /// A search this deep found the value to lie in `range`.
    pub(super) depth: i16,
    pub(super) range: [Value; 2],
}

/// A fixed number of slots. A new position takes the slot of whatever was there.
#[derive(Debug)]
pub(super) struct TranspositionTable(Vec<Option<(Key, Entry)>>);

impl TranspositionTable {
    pub(super) fn with_slots(slots: usize) -> Self {
        Self(vec![None; slots.next_power_of_two()])
    }

    fn index(&self, key: Key) -> usize {
        key.0 as usize & (self.0.len() - 1)
    }

    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        let (stored, entry) = self.0[self.index(key)]?;
        (stored == key).then_some(entry)
    }

    pub(super) fn put(&mut self, key: Key, entry: Entry) {
        let index = self.index(key);
        self.0[index] = Some((key, entry));
    }
}
