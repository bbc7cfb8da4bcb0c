//! The board as the engine keeps it: quick to change, to change back and to flood.

use tron_rules::{Bitboard, Board, Cell, Direction};

use crate::vector::{BoardKernel, Instructions, Packed, Size, Words, first_reach};

/// The free cells and the two heads, the engine's first.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    free: Bitboard,
    /// The free cells again: with rows and columns swapped, and as the floods want them.
    transposed: Bitboard,
    packed: Packed,
    pub(crate) heads: [Cell; 2],
}

impl Position {
    /// The heads' own cells are not free, whatever `free` says.
    pub(crate) fn new(free: &Bitboard, size: Size, heads: [Cell; 2]) -> Self {
        let mut position = Self {
            free: Bitboard::EMPTY,
            transposed: Bitboard::EMPTY,
            packed: Packed::empty(size),
            heads,
        };
        for cell in free.cells().filter(|cell| !heads.contains(cell)) {
            position.toggle(cell);
        }
        position
    }

    pub(crate) fn free(&self) -> &Bitboard {
        &self.free
    }

    pub(crate) fn packed(&self) -> &Packed {
        &self.packed
    }

    fn toggle(&mut self, cell: Cell) {
        self.free.toggle(cell);
        self.transposed.toggle(Cell::at(cell.column(), cell.row()));
        self.packed.toggle(cell);
    }

    /// The moves of this side that do not crash.
    pub(crate) fn exits(&self, side: usize) -> impl Iterator<Item = Direction> + use<> {
        self.free.exits(self.heads[side])
    }

    pub(crate) fn can_move(&self, side: usize) -> bool {
        self.exits(side).next().is_some()
    }

    /// How many free cells lie in a straight line from `cell`, in each direction.
    pub(crate) fn runs(&self, cell: Cell) -> [u32; 4] {
        let after = |line: u64, at: usize| (line >> at >> 1).trailing_ones();
        let before = |line: u64, at: usize| (line << (63 - at) << 1).leading_ones();
        let (y, x) = (cell.row(), cell.column());
        let (row, col) = (self.free.0[y], self.transposed.0[x]);
        [before(col, y), after(row, x), after(col, y), before(row, x)]
    }

    /// How many cells each side reaches first.
    pub(crate) fn territories(&self) -> [u32; 2] {
        Instructions::fastest().run(TerritorySizes(self))
    }

    /// The same position as the opponent sees it.
    pub(crate) fn swapped(&self) -> Self {
        Self {
            heads: [self.heads[1], self.heads[0]],
            ..*self
        }
    }

    /// Where these moves lead.
    pub(crate) fn targets(&self, moves: [Direction; 2]) -> [Cell; 2] {
        [self.heads[0].step(moves[0]), self.heads[1].step(moves[1])]
    }

    /// The position after two moves to free cells, unless they meet head on.
    pub(crate) fn after(&self, moves: [Direction; 2]) -> Option<Self> {
        let targets = self.targets(moves);
        if targets[0] == targets[1] {
            return None;
        }
        let mut next = self.clone();
        next.advance(targets);
        Some(next)
    }

    /// Moves one side to a free cell.
    pub(crate) fn step(&mut self, side: usize, direction: Direction) {
        self.heads[side] = self.heads[side].step(direction);
        self.toggle(self.heads[side]);
    }

    /// Moves the heads to two different free cells, and returns where they were.
    pub(crate) fn advance(&mut self, targets: [Cell; 2]) -> [Cell; 2] {
        self.toggle(targets[0]);
        self.toggle(targets[1]);
        std::mem::replace(&mut self.heads, targets)
    }

    /// Undoes [`Position::advance`].
    pub(crate) fn retreat(&mut self, heads: [Cell; 2]) {
        self.toggle(self.heads[0]);
        self.toggle(self.heads[1]);
        self.heads = heads;
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        Self::new(board.free(), Size::of(board), board.heads())
    }
}

/// The kernel that counts the cells that each side reaches first.
pub(crate) struct TerritorySizes<'a>(pub(crate) &'a Position);

impl BoardKernel for TerritorySizes<'_> {
    type Output = [u32; 2];

    fn size(&self) -> Size {
        self.0.packed.size
    }

    #[inline(always)]
    fn run<W: Words>(self) -> [u32; 2] {
        let [mine, theirs] = first_reach::<W>(&self.0.packed, self.0.heads).first;
        [mine.len(), theirs.len()]
    }
}
