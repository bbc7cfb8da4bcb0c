//! Cells, and the four directions that lead from one to the next.

use std::fmt;

/// The most cells along a side of a board, border included. A row fits one `u64`.
pub(crate) const MAX_SIDE: usize = 64;

/// The cells of a board of this size, in reading order.
pub(crate) fn cells(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Cell::at(row, column)))
}

/// A move. North is up a row, as Cody prints the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Up a row.
    North,
    /// Right a column.
    East,
    /// Down a row.
    South,
    /// Left a column.
    West,
}

impl Direction {
    /// The four directions, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Cody's letter for the move: `N`, `E`, `S` or `W`.
    pub fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    /// The direction with this capital letter.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|each| each.letter() == letter)
    }

    /// The heading after a left turn.
    #[inline]
    pub fn left(self) -> Self {
        self.clockwise(3)
    }

    /// The heading after a right turn.
    #[inline]
    pub fn right(self) -> Self {
        self.clockwise(1)
    }

    /// The opposite heading.
    #[inline]
    pub fn back(self) -> Self {
        self.clockwise(2)
    }

    #[inline]
    fn clockwise(self, quarter_turns: usize) -> Self {
        Self::ALL[(self as usize + quarter_turns) % 4]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A place on a board. Rows and columns count from 0 at the top left corner of the border.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    /// The cell at this row and column, if a board of 64×64 has one.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < MAX_SIDE && column < MAX_SIDE).then(|| Self::at(row, column))
    }

    /// The row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        self.index() / MAX_SIDE
    }

    /// The column, from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.index() % MAX_SIDE
    }

    /// The next cell in this direction. Every cell inside a board's border has all four.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        const STEPS: [i16; 4] = [-(MAX_SIDE as i16), 1, MAX_SIDE as i16, -1];
        Self(self.0.wrapping_add_signed(STEPS[direction as usize]) % Self::COUNT as u16)
    }
}

/// For the engine and the arena.
#[doc(hidden)]
impl Cell {
    /// How many cells the largest board has.
    pub const COUNT: usize = MAX_SIDE * MAX_SIDE;

    /// [`Cell::new`] for a row and column that are known to be in range.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Self {
        Self((row * MAX_SIDE + column) as u16)
    }

    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The move that leads to `other`, if it is a neighbour.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let leads_there = |&direction: &Direction| self.step(direction) == other;
        Direction::ALL.into_iter().find(leads_there)
    }

    /// The cell's place in a table of [`Cell::COUNT`] entries. The remainder changes nothing,
    /// and lets the compiler drop bounds checks.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// The cell's colour on a checkerboard, 0 or 1. Every move changes it.
    #[inline]
    pub fn colour(self) -> usize {
        (self.row() + self.column()) % 2
    }

    /// The number of moves to `other` on an empty board.
    #[inline]
    pub fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }
}

/// Counts from 1, as MATLAB and text editors do.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({}, {})", self.row(), self.column())
    }
}
