//! The bitboards against a plain grid, which is Cody's own matrix.

use oorandom::Rand32;

use super::plain::{distances, random_board, territories};
use super::*;

/// The board as Cody numbers it, in MATLAB's column-major order.
fn matrix(board: &Board) -> Vec<i8> {
    let cells = (0..board.width())
        .flat_map(|column| (0..board.height()).map(move |row| Cell::at(row, column)));
    let number = |cell| match board.square(cell) {
        Square::Free => 0,
        Square::Head(side) => side as i8 + 1,
        Square::Trail(side) => -(side as i8) - 1,
        Square::Wall => -3,
    };
    cells.map(number).collect()
}

fn play_on_matrix(matrix: &mut [i8], height: isize, moves: [Direction; 2]) -> Option<Outcome> {
    let heads = [1, 2].map(|head| matrix.iter().position(|&number| number == head).unwrap());
    let targets = [0, 1].map(|side| {
        heads[side].wrapping_add_signed([-1, height, 1, -height][moves[side] as usize])
    });
    let crashed = targets.map(|target| matrix[target] != 0);
    if targets[0] == targets[1] || crashed == [true, true] {
        return Some(Outcome::Tie);
    } else if crashed.contains(&true) {
        return Some(if crashed[0] {
            Outcome::Loss
        } else {
            Outcome::Win
        });
    }
    (
        matrix[heads[0]],
        matrix[heads[1]],
        matrix[targets[0]],
        matrix[targets[1]],
    ) = (-1, -2, 1, 2);
    None
}

#[test]
fn every_turn_ends_as_on_codys_matrix() {
    for seed in 0..300 {
        let mut board = random_board(seed, if seed < 20 { 64 } else { 8 });
        let mut rng = Rand32::new(seed);
        let mut plain = matrix(&board);
        for _ in 0..40 {
            let moves = [0, 1].map(|_| Direction::ALL[rng.rand_range(0..4) as usize]);
            let mirrored = board
                .swapped()
                .play([moves[1], moves[0]])
                .map(Outcome::swapped);
            let outcome = board.play(moves);
            assert_eq!(
                outcome,
                play_on_matrix(&mut plain, board.height() as isize, moves),
                "seed {seed}"
            );
            assert_eq!(
                (outcome, &matrix(&board)),
                (mirrored, &plain),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn regions_neighbours_and_territories_match_a_plain_search() {
    for seed in 0..200 {
        let board = random_board(seed, 64);
        let region = board.free().reachable_from(board.head(Side::Me));
        assert!(
            region.cells().eq(distances(&board, Side::Me).into_keys()),
            "seed {seed}"
        );
        assert_eq!(
            region.adjacent(),
            region.cells().flat_map(Cell::neighbours).collect(),
            "seed {seed}"
        );
        assert_eq!(board.territories(), territories(&board), "seed {seed}");
    }
}

#[test]
fn a_board_is_valid_once_built() {
    let (a, b) = (Cell::at(1, 1), Cell::at(1, 2));
    assert_eq!(
        Board::open(65, 5, [a, b]),
        Err(BoardError::Size {
            width: 65,
            height: 5
        })
    );
    assert_eq!(
        Board::open(5, 5, [a, a]),
        Err(BoardError::MissingHead(Side::Opponent))
    );
    assert_eq!(
        Board::open(5, 5, [a, Cell::at(4, 2)]),
        Err(BoardError::OpenBorder(Cell::at(4, 2)))
    );
    let twice = |cell| {
        if cell == a || cell == b {
            Square::Head(Side::Me)
        } else {
            Square::Wall
        }
    };
    assert_eq!(
        Board::new(5, 5, twice),
        Err(BoardError::SecondHead(Side::Me, b))
    );
}
