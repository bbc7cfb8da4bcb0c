//! A set of cells, laid out so that "all the neighbours of this set" takes a few instructions.
//!
//! Colour the board like a checkerboard. A step always changes colour, so each wave of a flood lies
//! on one colour, and keeping the colours apart halves the work: a row of one colour is 32 bits.
//! Row `r` is lane `r / 4` of vector `r % 4`. The row above or below is then the same lane of the
//! next vector, which costs nothing, and only one vector in four has to move its lanes.

use std::ops::{BitAnd, BitOr, Sub};

use tron_rules::{Bitboard, Cell, Direction};

use super::lanes::{LANE_OF_WORD, Lanes, Portable};

/// The cells of a set that have one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Half<L>([L; 4]);

/// A set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells<L>(pub(super) [Half<L>; 2]);

/// A set of cells in memory, where single cells can be read and changed.
pub(crate) type Packed = Cells<Portable>;

macro_rules! set_operator {
    ($operator:ident, $method:ident, $lanewise:ident) => {
        impl<L: Lanes> $operator for Half<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([
                    a.$lanewise(e),
                    b.$lanewise(f),
                    c.$lanewise(g),
                    d.$lanewise(h),
                ])
            }
        }

        impl<L: Lanes> $operator for Cells<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    };
}

set_operator!(BitAnd, bitand, and);
set_operator!(BitOr, bitor, or);
set_operator!(Sub, sub, without);

impl<L: Lanes> Half<L> {
    /// These cells, which have this colour, each moved one step.
    #[inline(always)]
    fn moved(self, colour: usize, direction: Direction) -> Self {
        let [a, b, c, d] = self.0;
        // Columns 2k and 2k + 1 share bit k, so a sideways step changes the bit in every other row.
        Self(match (direction, colour) {
            (Direction::North, _) => [b, c, d, a.lanes_down()],
            (Direction::South, _) => [d.lanes_up(), a, b, c],
            (Direction::East, 0) => [a, b.bits_up(), c, d.bits_up()],
            (Direction::East, _) => [a.bits_up(), b, c.bits_up(), d],
            (Direction::West, 0) => [a.bits_down(), b, c.bits_down(), d],
            (Direction::West, _) => [a, b.bits_down(), c, d.bits_down()],
        })
    }

    /// The neighbours of these cells, which have this colour.
    #[inline(always)]
    pub(super) fn adjacent(self, colour: usize) -> Self {
        self.moved(colour, Direction::East)
            | self.moved(colour, Direction::West)
            | self.moved(colour, Direction::North)
            | self.moved(colour, Direction::South)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a.or(b).or(c).or(d).is_zero()
    }

    #[inline(always)]
    fn convert<M: Lanes>(self) -> Half<M> {
        let [a, b, c, d] = self.0;
        Half([
            M::load(a.words()),
            M::load(b.words()),
            M::load(c.words()),
            M::load(d.words()),
        ])
    }
}

impl<L: Lanes> Cells<L> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self([Half([L::load([0; 16]); 4]); 2])
    }

    #[inline(always)]
    pub(crate) fn only(cell: Cell) -> Self {
        let mut set = Packed::empty();
        set.toggle(cell);
        set.convert()
    }

    /// The same set in other lanes: from memory into registers, or back.
    #[inline(always)]
    pub(crate) fn convert<M: Lanes>(self) -> Cells<M> {
        Cells([self.0[0].convert(), self.0[1].convert()])
    }

    /// Every cell moved one step.
    #[inline(always)]
    pub(crate) fn moved(self, direction: Direction) -> Self {
        Self([self.0[1].moved(1, direction), self.0[0].moved(0, direction)])
    }

    /// Every cell that is next to a cell of this set.
    #[inline(always)]
    pub(crate) fn adjacent(self) -> Self {
        Self([self.0[1].adjacent(1), self.0[0].adjacent(0)])
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        (self.0[0] | self.0[1]).is_empty()
    }

    /// How many cells have each colour.
    #[inline(always)]
    pub(crate) fn colours(self) -> [u32; 2] {
        [L::count(self.0[0].0), L::count(self.0[1].0)]
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        let [Half([a, b, c, d]), Half([e, f, g, h])] = self.0;
        L::count([a, b, c, d, e, f, g, h])
    }

    /// The number of pairs of neighbours in the set. Each pair has one cell of colour 0.
    #[inline(always)]
    pub(crate) fn edges(self) -> u32 {
        let [even, odd] = self.0;
        L::count((even & odd.moved(1, Direction::North)).0)
            + L::count((even & odd.moved(1, Direction::East)).0)
            + L::count((even & odd.moved(1, Direction::South)).0)
            + L::count((even & odd.moved(1, Direction::West)).0)
    }

    /// Some cell of colour 0, if the set has one.
    #[inline(always)]
    pub(crate) fn any_even_cell(self) -> Option<Cell> {
        for vector in 0..4 {
            if self.0[0].0[vector].is_zero() {
                continue;
            }
            for (word, lane) in self.0[0].0[vector].words().into_iter().zip(LANE_OF_WORD) {
                if word != 0 {
                    let column = 2 * word.trailing_zeros() as usize + vector % 2;
                    return Some(Cell::at(4 * lane + vector, column));
                }
            }
        }
        None
    }
}

impl Packed {
    #[inline(always)]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let word = self.0[cell.colour()].0[cell.row() % 4].word(cell.row() / 4);
        word >> (cell.column() / 2) & 1 != 0
    }

    /// Adds the cell if it is absent, and removes it if it is present.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, cell: Cell) {
        *self.0[cell.colour()].0[cell.row() % 4].word_mut(cell.row() / 4) ^=
            1 << (cell.column() / 2);
    }
}

/// Bits 0, 2, 4… of a row, closed up.
fn even_bits(row: u64) -> u32 {
    let mut bits = row & 0x5555_5555_5555_5555;
    for (shift, keep) in [
        (1, 0x3333_3333_3333_3333),
        (2, 0x0f0f_0f0f_0f0f_0f0f),
        (4, 0x00ff_00ff_00ff_00ff),
        (8, 0x0000_ffff_0000_ffff),
        (16, 0x0000_0000_ffff_ffff),
    ] {
        bits = (bits | bits >> shift) & keep;
    }
    bits as u32
}

impl From<&Bitboard> for Packed {
    fn from(cells: &Bitboard) -> Self {
        let mut set = Self::empty();
        for (row, &bits) in cells.0.iter().enumerate() {
            for colour in 0..2 {
                *set.0[colour].0[row % 4].word_mut(row / 4) =
                    even_bits(bits >> ((row + colour) % 2));
            }
        }
        set
    }
}

impl From<&Packed> for Bitboard {
    fn from(set: &Packed) -> Self {
        (Bitboard([u64::MAX; 64]).cells())
            .filter(|&cell| set.contains(cell))
            .collect()
    }
}
