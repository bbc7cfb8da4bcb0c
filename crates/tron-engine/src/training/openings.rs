//! The positions that training games start from.

use oorandom::Rand32;
use tron_rules::{Board, Cell, Direction, Square};

use crate::adjudication::walled_apart;
use crate::position::Position;

/// A random start. Most are on Cody's board and close to even, since those take the most skill.
pub(super) fn opening(rng: &mut Rand32) -> Position {
    let kind = rng.rand_range(0..10);
    loop {
        let (board, greatest_gap) = match kind {
            0..4 => (cody([on_edge(rng), on_edge(rng)]), 150),
            4 => (cody([on_edge(rng), on_edge(rng)]), usize::MAX),
            5 => (symmetric(on_edge(rng)), 0),
            6..8 => (
                cody([anywhere(SIDE, SIDE, rng), anywhere(SIDE, SIDE, rng)]),
                400,
            ),
            _ => (with_walls(rng), 300),
        };
        if let Some(board) = board.filter(|board| !walled_apart(board)) {
            let [mine, theirs] = board.territories();
            if mine.len().abs_diff(theirs.len()) <= greatest_gap {
                return Position::from(&board);
            }
        }
    }
}

const SIDE: usize = Board::CODY_SIDE;

fn cody(heads: [Cell; 2]) -> Option<Board> {
    Board::open(SIDE, SIDE, heads).ok()
}

fn symmetric(head: Cell) -> Option<Board> {
    cody([
        head,
        Cell::at(SIDE - 1 - head.row(), SIDE - 1 - head.column()),
    ])
}

fn on_edge(rng: &mut Rand32) -> Cell {
    let cell = anywhere(SIDE, SIDE, rng);
    if rng.rand_range(0..2) == 0 {
        Cell::at(1, cell.column())
    } else {
        Cell::at(cell.row(), 1)
    }
}

fn anywhere(width: usize, height: usize, rng: &mut Rand32) -> Cell {
    let [row, column] = [height, width].map(|side| rng.rand_range(1..side as u32 - 1) as usize);
    Cell::at(row, column)
}

/// A board of any size, with some straight walls.
fn with_walls(rng: &mut Rand32) -> Option<Board> {
    let width = rng.rand_range(8..Board::MAX_SIDE as u32 + 1) as usize;
    let height = (width + rng.rand_range(0..17) as usize - 8).clamp(8, Board::MAX_SIDE);
    let open = Board::open(width, height, [0, 1].map(|_| anywhere(width, height, rng))).ok()?;
    let mut free = *open.free();
    for _ in 0..rng.rand_range(0..width as u32 / 2) {
        let mut cell = anywhere(width, height, rng);
        let direction = Direction::ALL[rng.rand_range(0..4) as usize];
        for _ in 0..rng.rand_range(1..width as u32 / 2) {
            if free.contains(cell) {
                free.remove(cell);
                cell = cell.step(direction);
            }
        }
    }
    let square = |cell| match open.square(cell) {
        Square::Free if !free.contains(cell) => Square::Wall,
        square => square,
    };
    Board::new(width, height, square).ok()
}
