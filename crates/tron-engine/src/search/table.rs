//! The transposition table: the evaluations of positions, and the moves that were best there.

use tron_rules::{Cell, Direction};

use crate::evaluation::Evaluation;
use crate::value::{Value, WIN};

/// A hash of a position, kept up to date as moves are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(u64);

impl Key {
    /// The key after the heads move from `from` to `to`.
    pub(super) fn after(self, from: [Cell; 2], to: [Cell; 2]) -> Self {
        let heads =
            |[mine, theirs]: [Cell; 2]| scramble((mine.index() + 1) * Cell::COUNT + theirs.index());
        Self(self.0 ^ heads(from) ^ heads(to) ^ scramble(to[0].index()) ^ scramble(to[1].index()))
    }

    /// Another key for the same position, under which nothing is known yet.
    pub(super) fn unrelated(self) -> Self {
        Self(scramble(self.0 as usize))
    }
}

/// The finishing step of SplitMix64.
fn scramble(number: usize) -> u64 {
    let mut bits = (number as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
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

/// An entry under its key, with its values in 16 bits so that it takes 24 bytes.
#[derive(Clone, Copy, Debug)]
struct Slot {
    key: Key,
    value: i16,
    apart: bool,
    best: Option<Direction>,
    replies: [Option<Direction>; 4],
    depth: i16,
    range: [i16; 2],
}

const _: () = assert!(WIN <= i16::MAX as Value);

/// A fixed number of slots. A new position takes the slot of whatever was there.
#[derive(Debug)]
pub(super) struct TranspositionTable(Vec<Option<Slot>>);

impl TranspositionTable {
    pub(super) fn with_slots(slots: usize) -> Self {
        Self(vec![None; slots.next_power_of_two()])
    }

    fn index(&self, key: Key) -> usize {
        key.0 as usize & (self.0.len() - 1)
    }

    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        let slot = self.0[self.index(key)].filter(|slot| slot.key == key)?;
        Some(Entry {
            evaluation: Evaluation {
                value: slot.value.into(),
                apart: slot.apart,
            },
            best: slot.best,
            replies: slot.replies,
            depth: slot.depth,
            range: slot.range.map(Value::from),
        })
    }

    pub(super) fn put(&mut self, key: Key, entry: Entry) {
        let index = self.index(key);
        self.0[index] = Some(Slot {
            key,
            value: entry.evaluation.value as i16,
            apart: entry.evaluation.apart,
            best: entry.best,
            replies: entry.replies,
            depth: entry.depth,
            range: entry.range.map(|value| value as i16),
        });
    }
}
