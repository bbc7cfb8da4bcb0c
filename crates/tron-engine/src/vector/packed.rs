//! A set of cells in memory, where single cells can be changed.

use tron_rules::{Board, Cell};

use super::words::{MAX_WORDS, place_of_word};

/// The largest board that a layout holds: 16, 32 or 64 cells a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Medium,
    Large,
}

/// The four quarters of a [`Cells`](super::Cells), one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Packed {
    pub(super) words: [u64; 4 * MAX_WORDS],
    pub(crate) size: Size,
}

/// The bits in a row of a quarter that takes so many words. It has as many rows.
pub(crate) const fn row_bits(words: usize) -> usize {
    8 * words.isqrt()
}

/// For each cell, its bit in a layout with so many `words` a quarter. Cells beyond the layout get the
/// bit of the top left corner, which is always wall.
const fn bits(words: usize) -> [u16; Cell::COUNT] {
    let side = 2 * row_bits(words);
    let mut bits = [0; Cell::COUNT];
    let mut index = 0;
    while index < side * side {
        let (row, column) = (index / side, index % side);
        let quarter = (row + column) % 2 * 2 + row % 2;
        let word = quarter * words + place_of_word(row / 2, words);
        let bit = row / 2 / words * row_bits(words) + column / 2;
        bits[row * Board::MAX_SIDE + column] = (64 * word + bit) as u16;
        index += 1;
    }
    bits
}

impl Size {
    pub(crate) fn of(board: &Board) -> Self {
        match board.width().max(board.height()) {
            ..=16 => Self::Small,
            17..=32 => Self::Medium,
            _ => Self::Large,
        }
    }

    /// The word that holds a cell, and the cell's bit in it.
    #[inline(always)]
    pub(super) fn place(self, cell: Cell) -> (usize, u64) {
        static BITS: [[u16; Cell::COUNT]; 3] = [bits(1), bits(4), bits(MAX_WORDS)];
        let bit = usize::from(BITS[self as usize][cell.index()]);
        (bit / 64 % (4 * MAX_WORDS), 1 << (bit % 64))
    }
}

impl Packed {
    pub(crate) fn empty(size: Size) -> Self {
        let words = [0; 4 * MAX_WORDS];
        Self { words, size }
    }

    /// Adds the cell if it is absent, and removes it if it is present.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, cell: Cell) {
        let (word, bit) = self.size.place(cell);
        self.words[word] ^= bit;
    }
}
