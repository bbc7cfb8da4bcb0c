//! Made-up maps: rooms with doors, blocks, pillars and slanting walls, mostly small and symmetric.

use oorandom::Rand32;
use tron_rules::{Bitboard, Board, Cell, Square};

/// A random map, unless its heads fell on one cell.
pub(super) fn map(rng: &mut Rand32) -> Option<Board> {
    let longest = [17, 17, 27, 27, Board::MAX_SIDE][below(5, rng)];
    let width = 9 + below(longest - 8, rng);
    let height = match below(2, rng) {
        0 => width,
        _ => (width + below(13, rng) - 6).clamp(7, Board::MAX_SIDE),
    };
    // Each wall has an image, and so has the first head.
    let symmetry = below(8, rng);
    let image = |cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        match symmetry {
            0 => cell,
            1 if width == height => Cell::at(column, row),
            1..4 => Cell::at(row, width - 1 - column),
            _ => Cell::at(height - 1 - row, width - 1 - column),
        }
    };
    let mut walls = Bitboard::EMPTY;
    for _ in 0..below(width / 2 + 2, rng) {
        for cell in obstacle(width, height, rng) {
            walls.insert(cell);
            walls.insert(image(cell));
        }
    }
    let head = anywhere(width, height, rng);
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
    let origin = anywhere(width, height, rng);
    let (down, across) = [(0, 1), (1, 0), (0, 1), (1, 0), (1, 1), (1, -1)][below(6, rng)];
    let along = |steps: isize| (steps * down, steps * across);
    let offsets: Vec<_> = match below(8, rng) {
        // A wall from side to side, with a door at the origin and perhaps more.
        0 => (-64..64)
            .filter(|&steps| steps != 0 && below(width, rng) > 1)
            .map(along)
            .collect(),
        // A block.
        1 | 2 => {
            let [rows, columns] = [height, width].map(|side| 1 + below(side / 4, rng) as isize);
            (0..rows * columns)
                .map(|index| (index / columns, index % columns))
                .collect()
        }
        // A row of pillars.
        3 => (0..1 + below(width / 3, rng) as isize)
            .map(|steps| along(2 * steps))
            .collect(),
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

/// A cell inside the border.
pub(super) fn anywhere(width: usize, height: usize, rng: &mut Rand32) -> Cell {
    Cell::at(1 + below(height - 2, rng), 1 + below(width - 2, rng))
}

fn below(limit: usize, rng: &mut Rand32) -> usize {
    rng.rand_range(0..limit as u32) as usize
}
