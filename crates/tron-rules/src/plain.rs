//! For tests: random boards, and the plain, slow way to answer questions about them.

use std::collections::{BTreeMap, VecDeque};

use oorandom::Rand32;

use crate::bitboard::Bitboard;
use crate::board::{Board, Side, Square};
use crate::geometry::Cell;

/// A board with sides of up to `longest` and scattered walls, from none to nearly half.
pub fn random_board(seed: u64, longest: u32) -> Board {
    let mut rng = Rand32::new(seed);
    // The longest side puts cells in the last bits of the words, so it comes up often.
    let [width, height] =
        [0, 1].map(|_| rng.rand_range(4..longest + longest / 4).min(longest) as usize);
    let mut inside = |side: usize| rng.rand_range(1..side as u32 - 1) as usize;
    let open = loop {
        let heads = [0, 1].map(|_| Cell::at(inside(height), inside(width)));
        if let Ok(board) = Board::open(width, height, heads) {
            break board;
        }
    };
    let walls = (seed % 10) as f32 * 0.05;
    let square = |cell| match open.square(cell) {
        Square::Free if rng.rand_float() < walls => Square::Wall,
        square => square,
    };
    Board::new(width, height, square).unwrap()
}

/// The number of moves to each cell that this side can reach.
pub fn distances(board: &Board, side: Side) -> BTreeMap<Cell, u32> {
    let mut found = BTreeMap::new();
    let mut queue = VecDeque::from([(board.head(side), 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        for next in cell.neighbours() {
            if board.square(next) == Square::Free && !found.contains_key(&next) {
                found.insert(next, distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    found
}

/// The cells that each side reaches strictly before the other.
pub fn territories(board: &Board) -> [Bitboard; 2] {
    let reach = [Side::Me, Side::Opponent].map(|side| distances(board, side));
    [0, 1].map(|side| {
        let (mine, theirs) = (&reach[side], &reach[1 - side]);
        let is_first = |cell: &Cell| theirs.get(cell).is_none_or(|&other| mine[cell] < other);
        mine.keys().copied().filter(is_first).collect()
    })
}

/// The most moves that can follow `path`, by trying them all.
pub fn longest_path(board: &Board, path: &mut Vec<Cell>) -> u32 {
    let mut longest = 0;
    for next in path[path.len() - 1].neighbours() {
        if board.is_free(next) && !path.contains(&next) {
            path.push(next);
            longest = longest.max(1 + longest_path(board, path));
            path.pop();
        }
    }
    longest
}
