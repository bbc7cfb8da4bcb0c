//! A set of cells, kept as one bit a cell and one `u64` a row.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use crate::geometry::{Cell, Direction, MAX_SIDE};

/// A set of cells. Bit `column` of word `row` stands for that cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Bitboard(pub [u64; MAX_SIDE]);

impl Bitboard {
    /// No cells.
    pub const EMPTY: Self = Self([0; MAX_SIDE]);

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] >> cell.column() & 1 != 0
    }

    /// Adds a cell.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.row()] |= 1 << cell.column();
    }

    /// Takes a cell out.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.row()] &= !(1 << cell.column());
    }

    /// Adds the cell if it is absent, and takes it out if it is present.
    #[inline]
    pub fn toggle(&mut self, cell: Cell) {
        self.0[cell.row()] ^= 1 << cell.column();
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.0.iter().enumerate().flat_map(|(row, &bits)| {
            let mut rest = bits;
            std::iter::from_fn(move || {
                let column = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(Cell::at(row, column as usize))
            })
        })
    }

    /// The moves from `cell` that land in this set.
    #[inline]
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Direction> + use<> {
        let open = cell.neighbours().map(|next| self.contains(next));
        Direction::ALL
            .into_iter()
            .filter(move |&direction| open[direction as usize])
    }

    /// Every cell that is next to a cell of this set.
    pub(crate) fn adjacent(&self) -> Self {
        let mut next = Self(self.0.map(|row| row << 1 | row >> 1));
        for row in 1..MAX_SIDE {
            next.0[row] |= self.0[row - 1];
            next.0[row - 1] |= self.0[row];
        }
        next
    }

    /// The cells of this set that each of two players can walk to strictly before the other.
    pub(crate) fn first_reach(&self, heads: [Cell; 2]) -> [Self; 2] {
        let mut waves = heads.map(|head| [head].into_iter().collect::<Self>());
        let mut unreached = *self;
        let mut first = [Self::EMPTY; 2];
        while !(waves[0] | waves[1]).is_empty() {
            waves = waves.map(|wave| wave.adjacent() & unreached);
            let [mine, theirs] = waves;
            unreached = unreached - mine - theirs;
            first = [first[0] | (mine - theirs), first[1] | (theirs - mine)];
        }
        first
    }

    /// The cells of this set that a player at `head` can walk to.
    pub fn reachable_from(&self, head: Cell) -> Self {
        let mut reached = Self::EMPTY;
        for next in head.neighbours() {
            let row = self.0[next.row()];
            reached.0[next.row()] |= runs_holding(row & 1 << next.column(), row);
        }
        // One bit for each row that may grow. A row grows by whole runs, and wakes its two neighbours.
        const INNER_ROWS: u64 = u64::MAX >> 2 << 1;
        let mut awake = (0b11111_u128 << head.row() >> 2) as u64 & INNER_ROWS;
        while awake != 0 {
            let row = awake.trailing_zeros() as usize;
            awake &= awake - 1;
            let seeds = (reached.0[row - 1] | reached.0[row] | reached.0[row + 1]) & self.0[row];
            if seeds != reached.0[row] {
                reached.0[row] = runs_holding(seeds, self.0[row]);
                awake |= 0b101 << (row - 1) & INNER_ROWS;
            }
        }
        reached
    }
}

/// The runs of set bits in `row` that hold one of `seeds`.
fn runs_holding(seeds: u64, row: u64) -> u64 {
    // Adding a seed to its run carries to the top of the run.
    let mut filled = (row.wrapping_add(seeds) ^ row) & row | seeds;
    if filled >> 1 & row & !filled == 0 {
        return filled;
    }
    let mut open = row;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> shift & open;
        open &= open >> shift;
    }
    filled
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl Sub for Bitboard {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}
