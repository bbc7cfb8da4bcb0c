//! The nine zones into which the rows and columns of the two heads cut the board.
//!
//! Counting cells zone by zone tells the network *where* a territory lies: behind a player, between
//! the two, or beyond the opponent.

use tron_rules::Cell;

use crate::vector::{Cells, Half, MAX_WORDS, Words, place_of_word, row_bits};

/// A count for each zone, top to bottom and then left to right.
pub(super) type ZoneCounts = [[u32; 3]; 3];

/// The middle zone is the smallest rectangle that holds both heads.
pub(super) struct Zones<W> {
    /// The cells above the middle zone's top edge, and those above its bottom edge. Each has a mask
    /// for even rows and a mask for odd rows.
    above: [[W; 2]; 2],
    /// The same for its left and right edges, with masks for even and odd columns.
    left_of: [[W; 2]; 2],
}

/// For each `n`, the first `n` rows of a quarter.
const fn first_rows(words: usize) -> [[u64; MAX_WORDS]; 33] {
    let mut masks = [[0; MAX_WORDS]; 33];
    let bits = row_bits(words);
    let mut row = 0;
    while row < bits {
        masks[row + 1] = masks[row];
        masks[row + 1][place_of_word(row, words)] |= ((1 << bits) - 1) << (row / words * bits);
        row += 1;
    }
    masks
}

impl<W: Words> Zones<W> {
    #[inline(always)]
    pub(super) fn around([a, b]: [Cell; 2]) -> Self {
        let [top, bottom] = [a.row().min(b.row()), a.row().max(b.row())];
        let [left, right] = [a.column().min(b.column()), a.column().max(b.column())];
        Self {
            above: [Self::rows(top), Self::rows(bottom + 1)],
            left_of: [Self::columns(left), Self::columns(right + 1)],
        }
    }

    #[inline(always)]
    fn rows(count: usize) -> [W; 2] {
        let masks = const { &first_rows(W::COUNT) };
        [
            W::load(&masks[count.div_ceil(2)]),
            W::load(&masks[count / 2]),
        ]
    }

    #[inline(always)]
    fn columns(count: usize) -> [W; 2] {
        let each_row = const { u64::MAX / ((1 << row_bits(W::COUNT)) - 1) };
        [
            W::splat(((1 << count.div_ceil(2)) - 1) * each_row),
            W::splat(((1 << (count / 2)) - 1) * each_row),
        ]
    }

    /// The cells above the top line of the middle zone, or above its bottom line.
    #[inline(always)]
    fn above(&self, line: usize) -> Cells<W> {
        Cells([Half(self.above[line]); 2])
    }

    #[inline(always)]
    fn left_of(&self, line: usize) -> Cells<W> {
        let [even, odd] = self.left_of[line];
        Cells([Half([even, odd]), Half([odd, even])])
    }

    #[inline(always)]
    pub(super) fn middle(&self) -> Cells<W> {
        (self.above(1) - self.above(0)) & (self.left_of(1) - self.left_of(0))
    }

    /// How many more of the cells lie past the middle zone than before it: down, or else across.
    #[inline(always)]
    pub(super) fn lean(&self, cells: Cells<W>, is_down: bool) -> i32 {
        let lines = if is_down {
            [self.above(0), self.above(1)]
        } else {
            [self.left_of(0), self.left_of(1)]
        };
        (cells - lines[1]).len() as i32 - (cells & lines[0]).len() as i32
    }

    #[inline(always)]
    pub(super) fn count(&self, cells: Cells<W>) -> ZoneCounts {
        let mut counts = [[0; 3]; 3];
        let bands = [
            cells & self.left_of(0),
            (cells & self.left_of(1)) - self.left_of(0),
            cells - self.left_of(1),
        ];
        for (column, Cells([Half(a), Half(b)])) in bands.into_iter().enumerate() {
            // A byte lies in one row, so its bits are counted once for all three zones.
            let even = a[0].byte_counts().add(b[0].byte_counts());
            let odd = a[1].byte_counts().add(b[1].byte_counts());
            let [upper, lower] = self.above;
            let top = even.and(upper[0]).add(odd.and(upper[1])).byte_sum();
            let bottom = even.without(lower[0]).add(odd.without(lower[1])).byte_sum();
            counts[0][column] = top;
            counts[1][column] = even.add(odd).byte_sum() - top - bottom;
            counts[2][column] = bottom;
        }
        counts
    }
}
