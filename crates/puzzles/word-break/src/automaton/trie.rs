//! Answers a short text from the trie alone, longest word first.
//!
//! A short text has no room for lanes, and a lone walk of the automaton guesses wrong at many of
//! its fallbacks. But all its positions fit in one mask, so the recurrence can run forwards: from a
//! reachable position, walk the trie and mark where words end. Going on from the furthest mark
//! usually finds a way to cut at once, with one wrong guess for each word. With no fallback and no
//! mask of lengths, a node also takes a quarter of the room in the cache.
//!
//! No position is tried twice, but a walk may run to the end of the text. That is quadratic at
//! worst, which is why longer texts are left to the automaton.

use super::machine::{ROOT, State};

/// The longest text whose positions fit in a mask.
pub(super) const LONGEST_TEXT: usize = u64::BITS as usize - 1;

/// The double array of the automaton, without what its fallbacks need.
#[derive(Clone, Debug)]
pub(super) struct Trie(Vec<Cell>);

/// From the low bits up: a node's byte, whether a word ends with it, and its base.
#[derive(Clone, Copy, Debug)]
struct Cell(u32);

impl Cell {
    /// Has a byte that UTF-8 never holds.
    const VACANT: Self = Self(0xFF);
    const ENDS_WORD_BIT: u32 = 8;
    const BASE_SHIFT: u32 = 9;
    const BASES: usize = 1 << (u32::BITS - Self::BASE_SHIFT);

    fn byte(self) -> u8 {
        self.0 as u8
    }

    fn ends_word(self) -> bool {
        self.0 >> Self::ENDS_WORD_BIT & 1 == 1
    }

    fn base(self) -> usize {
        (self.0 >> Self::BASE_SHIFT) as usize
    }
}

impl Trie {
    /// A trie with room for `size` nodes and as yet no word, unless their bases would not fit.
    pub(super) fn new(size: usize) -> Option<Self> {
        (size <= Cell::BASES).then(|| Self(vec![Cell::VACANT; size]))
    }

    /// Adds the edge from `parent`, whose row is at `base`, to its child for `byte`. The parent's
    /// own edge comes first. A leaf keeps the base 0, at which no row starts.
    pub(super) fn add(&mut self, parent: State, base: State, byte: u8, ends_word: bool) {
        self.0[parent as usize].0 |= base << Cell::BASE_SHIFT;
        let child = u32::from(byte) | u32::from(ends_word) << Cell::ENDS_WORD_BIT;
        self.0[base as usize + usize::from(byte)] = Cell(child);
    }

    /// Whether `text`, of at most [`LONGEST_TEXT`] bytes, can be cut into one or more words.
    pub(super) fn can_split(&self, text: &[u8]) -> bool {
        let mut reached = 1_u64;
        let mut tried = 0;
        while let Some(start) = (reached & !tried).checked_ilog2() {
            tried |= 1 << start;
            let ends = self.lengths(&text[start as usize..]) << start;
            if ends >> text.len() != 0 {
                return true;
            }
            reached |= ends;
        }
        false
    }

    /// Has bit `n` set if the first `n` bytes of `text` are a word.
    fn lengths(&self, text: &[u8]) -> u64 {
        let mut cell = self.0[ROOT as usize];
        let mut lengths = 0;
        for (length, &byte) in (1..).zip(text) {
            cell = self.0[cell.base() + usize::from(byte)];
            if cell.byte() != byte {
                break;
            }
            lengths |= u64::from(cell.ends_word()) << length;
        }
        lengths
    }
}

#[test]
fn the_last_row_of_the_largest_trie_is_found() {
    assert!(Trie::new(Cell::BASES + 1).is_none());
    let mut trie = Trie::new(Cell::BASES).unwrap();
    trie.add(ROOT, Cell::BASES as State - 256, b'a', true);
    assert!(trie.can_split(b"aa"));
    assert!(!trie.can_split(b"ab"));
}
