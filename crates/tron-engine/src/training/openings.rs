//! The positions that training games start from.

use oorandom::Rand32;
use tron_rules::{Board, Cell};

use crate::maps::{anywhere, below, cody, map};
use crate::position::Position;

const SIDE: usize = Board::CODY_SIDE;

/// A random start. Most are close to even, since those take the most skill. Three in ten are on
/// Cody's board, whose longer games give half of the positions.
pub(super) fn opening(rng: &mut Rand32) -> Position {
    let kind = rng.rand_range(0..33);
    loop {
        let (board, greatest_gap) = match kind {
            0..4 => (cody([on_edge(rng), on_edge(rng)]), 150),
            4 => (cody([on_edge(rng), on_edge(rng)]), usize::MAX),
            5..8 => (symmetric(on_edge(rng)), 0),
            8..10 => (cody([0, 1].map(|_| anywhere(SIDE, SIDE, rng))), 400),
            _ => (sized_map(rng), 60),
        };
        if let Some(board) = board
            && !board.is_separated()
            && board.territory_gap() <= greatest_gap
        {
            return Position::from(&board);
        }
    }
}

fn sized_map(rng: &mut Rand32) -> Option<Board> {
    let sides = match below(8, rng) {
        0 => 9..17,
        1..4 => 14..17,
        4..6 => 17..28,
        6 => 23..26,
        _ => 9..Board::MAX_SIDE + 1,
    };
    let width = sides.start + below(sides.len(), rng);
    let height = match below(2, rng) {
        0 => width,
        _ => sides.start + below(sides.len(), rng),
    };
    map(width, height, rng)
}

fn symmetric(head: Cell) -> Option<Board> {
    let image = Cell::at(SIDE - 1 - head.row(), SIDE - 1 - head.column());
    cody([head, image])
}

fn on_edge(rng: &mut Rand32) -> Cell {
    let cell = anywhere(SIDE, SIDE, rng);
    if rng.rand_range(0..2) == 0 {
        Cell::at(1, cell.column())
    } else {
        Cell::at(cell.row(), 1)
    }
}
