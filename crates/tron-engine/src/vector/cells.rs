//! A set of cells, laid out so that "all the neighbours of this set" takes a few instructions.
//!
//! Colour the board like a checkerboard. A step always changes colour, so each wave of a flood lies
//! on one colour, and keeping the colours apart halves the work. Each half is split again into its
//! even and odd rows, so a *quarter* has one cell of each 2×2 block. A quarter is one word on a board
//! of up to 16×16, four words up to 32×32, and sixteen beyond: the cost follows the board's size.

use std::ops::{BitAnd, BitOr, Sub};

use tron_rules::{Cell, Direction};

use super::packed::{Packed, row_bits};
use super::words::{MAX_WORDS, Words};

/// The cells of a set that have one colour: those in even rows, and those in odd ones.
#[derive(Clone, Copy)]
pub(crate) struct Half<W>(pub(crate) [W; 2]);

/// A set of cells.
#[derive(Clone, Copy)]
pub(crate) struct Cells<W>(pub(crate) [Half<W>; 2]);

macro_rules! set_operator {
    ($operator:ident, $method:ident, $wordwise:ident) => {
        impl<W: Words> $operator for Half<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([
                    self.0[0].$wordwise(other.0[0]),
                    self.0[1].$wordwise(other.0[1]),
                ])
            }
        }

        impl<W: Words> $operator for Cells<W> {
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

impl<W: Words> Half<W> {
    pub(super) const ROW_BITS: u32 = row_bits(W::COUNT) as u32;

    /// These cells, which have this colour, each moved one step.
    #[inline(always)]
    fn moved(self, colour: usize, direction: Direction) -> Self {
        let [even, odd] = self.0;
        // Columns 2k and 2k + 1 share bit k, so a sideways step changes the bit in every other row.
        Self(match (direction, colour) {
            (Direction::North, _) => [odd, even.rows_down(Self::ROW_BITS)],
            (Direction::South, _) => [odd.rows_up(Self::ROW_BITS), even],
            (Direction::East, 0) => [even, odd.bits_up()],
            (Direction::East, _) => [even.bits_up(), odd],
            (Direction::West, 0) => [even.bits_down(), odd],
            (Direction::West, _) => [even, odd.bits_down()],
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
        self.0[0].or(self.0[1]).is_zero()
    }
}

impl<W: Words> Cells<W> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self([Half([W::splat(0); 2]); 2])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self([
            Half([W::load(words), W::load(&words[W::COUNT..])]),
            Half([
                W::load(&words[2 * W::COUNT..]),
                W::load(&words[3 * W::COUNT..]),
            ]),
        ])
    }

    /// A set from memory, which has the size that `W` is for.
    #[inline(always)]
    pub(crate) fn of(set: &Packed) -> Self {
        Self::load(&set.words)
    }

    /// One cell of a board like that of `set`.
    #[inline(always)]
    pub(crate) fn only(cell: Cell, set: &Packed) -> Self {
        let (word, bit) = set.size.place(cell);
        // Comparing is quicker than writing one word and reading it back in a vector.
        let mut words = [0; 4 * MAX_WORDS];
        for (at, each) in words[..4 * W::COUNT].iter_mut().enumerate() {
            *each = if at == word { bit } else { 0 };
        }
        Self::load(&words)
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
        [W::count(self.0[0].0), W::count(self.0[1].0)]
    }

    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        let [Half([a, b]), Half([c, d])] = self.0;
        W::count([a, b, c, d])
    }

    /// The number of pairs of neighbours in the set.
    #[inline(always)]
    pub(crate) fn edges(self) -> u32 {
        (self & self.moved(Direction::North)).len() + (self & self.moved(Direction::East)).len()
    }
}
