//! The nine zones into which the rows and columns of the two heads cut the board.
//!
//! Counting cells zone by zone tells the network *where* a territory lies: behind a player, between
//! the two, or beyond the opponent.

use std::sync::LazyLock;

use tron_rules::{Bitboard, Board, Cell};

use crate::vector::{Cells, Lanes, Packed};

/// A count for each zone, top to bottom and then left to right.
pub(super) type ZoneCounts = [[u32; 3]; 3];

/// For each `n`, the cells of the first `n` rows and the cells of the first `n` columns.
static FIRST_LINES: LazyLock<Vec<[Packed; 2]>> = LazyLock::new(|| {
    let first = |n| {
        let rows = Bitboard(std::array::from_fn(
            |row| if row < n { u64::MAX } else { 0 },
        ));
        [rows, Bitboard([(1 << n) - 1; Board::MAX_SIDE])]
            .each_ref()
            .map(Packed::from)
    };
    (0..Board::MAX_SIDE).map(first).collect()
});

/// The middle zone is the smallest rectangle that holds both heads.
pub(super) struct Zones {
    above: [&'static Packed; 2],
    left_of: [&'static Packed; 2],
}

impl Zones {
    #[inline(always)]
    pub(super) fn around([a, b]: [Cell; 2]) -> Self {
        let first = &*FIRST_LINES;
        Self {
            above: [
                &first[a.row().min(b.row())][0],
                &first[a.row().max(b.row()) + 1][0],
            ],
            left_of: [
                &first[a.column().min(b.column())][1],
                &first[a.column().max(b.column()) + 1][1],
            ],
        }
    }

    #[inline(always)]
    pub(super) fn middle<L: Lanes>(&self) -> Cells<L> {
        let rows = self.above[1].convert() - self.above[0].convert();
        thirds(rows, self.left_of)[1]
    }

    #[inline(always)]
    pub(super) fn count<L: Lanes>(&self, cells: Cells<L>) -> ZoneCounts {
        let mut counts = [[0; 3]; 3];
        for (row, band) in counts.iter_mut().zip(thirds(cells, self.above)) {
            let [left, middle, right] = thirds(band, self.left_of);
            *row = [left.len(), middle.len(), right.len()];
        }
        counts
    }
}

/// The cells before the first line, between the two, and after the second.
#[inline(always)]
fn thirds<L: Lanes>(cells: Cells<L>, before: [&Packed; 2]) -> [Cells<L>; 3] {
    let (first, second) = (before[0].convert(), before[1].convert());
    [cells & first, (cells & second) - first, cells - second]
}
