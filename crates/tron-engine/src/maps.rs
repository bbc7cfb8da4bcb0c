//! Made-up maps: rooms with doors, blocks, pillars and slanting walls, mostly symmetric.

use oorandom::Rand32;
use tron_rules::{Bitboard, Board, Cell, Square};

/// Cody's board, unless the heads are on one cell.
pub(crate) fn cody(heads: [Cell; 2]) -> Option<Board> {
    Board::open(Board::CODY_SIDE, Board::CODY_SIDE, heads).ok()
}

/// A random map, unless its heads fell on one cell.
pub(crate) fn map(width: usize, height: usize, rng: &mut Rand32) -> Option<Board> {
    // Each wall has an image, and so has the first head.
    let symmetry = below(8, rng);
    let mirrored = |cell: Cell| Cell::at(cell.row(), width - 1 - cell.column());
    let image = |cell: Cell| match symmetry {
        0 => cell,
        1 if width == height => Cell::at(cell.column(), cell.row()),
        1..4 => Cell::at(height - 1 - cell.row(), cell.column()),
        _ => mirrored(Cell::at(height - 1 - cell.row(), cell.column())),
    };
    let is_fourfold = below(3, rng) == 0;
    let mut walls = Bitboard::EMPTY;
    for _ in 0..below(width / if is_fourfold { 4 } else { 2 } + 2, rng) {
        for cell in obstacle(width, height, rng) {
            for copy in [cell, if is_fourfold { mirrored(cell) } else { cell }] {
                walls.insert(copy);
                walls.insert(image(copy));
            }
        }
    }
    let head = likely_cell(width, height, rng);
    let other = match symmetry {
        0 => anywhere(width, height, rng),
        _ => image(head),
    };
    let open = Board::open(width, height, [head, other]).ok()?;
    let square = |cell| match open.square(cell) {
        Square::Free if walls.contains(cell) => Square::Wall,
        square => square,
    };
    Board::new(width, height, square).ok()
}

/// The cells of one obstacle.
fn obstacle(width: usize, height: usize, rng: &mut Rand32) -> Vec<Cell> {
    let origin = likely_cell(width, height, rng);
    let (down, across) = [(0, 1), (1, 0), (0, 1), (1, 0), (1, 1), (1, -1)][below(6, rng)];
    let along = |steps: isize| (steps * down, steps * across);
    let offsets: Vec<_> = match below(8, rng) {
        // A wall from side to side, with a door at the origin and perhaps more.
        0 => {
            let door = below(3, rng) as isize;
            let extra_doors = below(3, rng);
            let is_wall = |steps: &isize| steps.abs() > door && below(width, rng) >= extra_doors;
            (-64..64).filter(is_wall).map(along).collect()
        }
        // A block.
        1 | 2 => {
            let [rows, columns] = [height, width].map(|side| 1 + below(side / 4, rng) as isize);
            let offset = |index| (index / columns, index % columns);
            (0..rows * columns).map(offset).collect()
        }
        // A row of pillars.
        3 => {
            let pillars = 1 + below(width / 3, rng) as isize;
            (0..2 * pillars).step_by(2).map(along).collect()
        }
        // A short wall.
        _ => (0..1 + below(width / 2, rng) as isize).map(along).collect(),
    };
    let place = |(rows, columns)| {
        let row = origin.row().checked_add_signed(rows)?;
        let column = origin.column().checked_add_signed(columns)?;
        (row < height && column < width).then(|| Cell::at(row, column))
    };
    offsets.into_iter().filter_map(place).collect()
}

/// A cell inside the border, often on a middle line or beside the border, as people place things.
fn likely_cell(width: usize, height: usize, rng: &mut Rand32) -> Cell {
    let [row, column] = [height, width].map(|side| match below(5, rng) {
        0 => 1,
        1 => side / 2,
        _ => 1 + below(side - 2, rng),
    });
    Cell::at(row, column)
}

/// A cell inside the border.
pub(crate) fn anywhere(width: usize, height: usize, rng: &mut Rand32) -> Cell {
    Cell::at(1 + below(height - 2, rng), 1 + below(width - 2, rng))
}

pub(crate) fn below(limit: usize, rng: &mut Rand32) -> usize {
    rng.rand_range(0..limit as u32) as usize
}
