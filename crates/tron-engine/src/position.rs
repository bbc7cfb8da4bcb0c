//! The board as the engine keeps it: quick to change, to change back and to flood.

use tron_rules::{Board, Cell, Direction};

use crate::vector::Packed;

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

    /// The same position as the opponent sees it.
    #[cfg(any(test, feature = "training"))]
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
