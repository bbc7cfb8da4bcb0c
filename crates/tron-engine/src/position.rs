//! The board as the engine keeps it: quick to change, to change back and to flood.

use tron_rules::{Board, Cell, Direction};

use crate::vector::{Instructions, Kernel, Lanes, Packed, first_reach};

/// The free cells and the two heads, the engine's first.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(crate) free: Packed,
    pub(crate) heads: [Cell; 2],
}

impl Position {
    /// The moves of this side that do not crash.
    pub(crate) fn exits(&self, side: usize) -> impl Iterator<Item = Direction> + use<> {
        let open = self.heads[side]
            .neighbours()
            .map(|cell| self.free.contains(cell));
        Direction::ALL
            .into_iter()
            .filter(move |&direction| open[direction as usize])
    }

    /// How many free cells lie in a straight line from `cell`.
    pub(crate) fn run(&self, mut cell: Cell, direction: Direction) -> u32 {
        let mut length = 0;
        while self.free.contains(cell.step(direction)) {
            cell = cell.step(direction);
            length += 1;
        }
        length
    }

    /// How many cells each side reaches first.
    pub(crate) fn territories(&self) -> [u32; 2] {
        Instructions::fastest().run(Territories(self))
    }

    /// The same position as the opponent sees it.
    pub(crate) fn swapped(&self) -> Self {
        Self {
            free: self.free,
            heads: [self.heads[1], self.heads[0]],
        }
    }

    /// Where these moves lead.
    pub(crate) fn targets(&self, moves: [Direction; 2]) -> [Cell; 2] {
        [self.heads[0].step(moves[0]), self.heads[1].step(moves[1])]
    }

    /// The position after two moves to free cells, unless they meet head on.
    pub(crate) fn after(&self, moves: [Direction; 2]) -> Option<Self> {
        let targets = self.targets(moves);
        (targets[0] != targets[1]).then(|| {
            let mut next = self.clone();
            next.advance(targets);
            next
        })
    }

    /// Moves one side to a free cell.
    pub(crate) fn step(&mut self, side: usize, direction: Direction) {
        self.heads[side] = self.heads[side].step(direction);
        self.free.toggle(self.heads[side]);
    }

    /// Moves the heads to two different free cells, and returns where they were.
    pub(crate) fn advance(&mut self, targets: [Cell; 2]) -> [Cell; 2] {
        targets.into_iter().for_each(|cell| self.free.toggle(cell));
        std::mem::replace(&mut self.heads, targets)
    }

    /// Undoes [`Position::advance`].
    pub(crate) fn retreat(&mut self, heads: [Cell; 2]) {
        self.heads
            .into_iter()
            .for_each(|cell| self.free.toggle(cell));
        self.heads = heads;
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        Self {
            free: board.free().into(),
            heads: board.heads(),
        }
    }
}

struct Territories<'a>(&'a Position);

impl Kernel for Territories<'_> {
    type Output = [u32; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [u32; 2] {
        let [mine, theirs] = first_reach::<L>(self.0.free.convert(), self.0.heads).first;
        [mine.len(), theirs.len()]
    }
}
