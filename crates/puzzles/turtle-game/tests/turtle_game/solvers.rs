//! The board's bit tricks against a plain grid, and the solvers against each other.

use oorandom::Rand32;
use turtle_game::{BadBoard, Board, Explanation, Outcome, minimax, parity};

/// Whether steps down and right over the `cells` lead from corner to corner.
fn has_path(rows: &[String], cells: &str) -> bool {
    let mut reached = vec![false; rows[0].len()];
    reached[0] = true;
    for row in rows {
        let mut left = false;
        for (reached, cell) in reached.iter_mut().zip(row.chars()) {
            *reached = cells.contains(cell) && (*reached || left);
            left = *reached;
        }
    }
    reached[reached.len() - 1]
}

fn grid(rows: usize, columns: usize, mut is_missing: impl FnMut(usize) -> bool) -> Vec<String> {
    let mut cell = |number| if is_missing(number) { '#' } else { '.' };
    (0..rows)
        .map(|row| (0..columns).map(|c| cell(row * columns + c)).collect())
        .collect()
}

/// Checks that the drawing is the board, with one path and a safe move if it is won.
fn check_explanation(rows: &[String], board: &Board) {
    let text = Explanation::new(board).to_string();
    let drawn: Vec<_> = text.lines().take(rows.len()).map(String::from).collect();
    let cells = drawn.concat();
    assert_eq!(cells.replace(['*', 'x'], "."), rows.concat());
    assert!(has_path(&drawn, "*"), "{text}");
    assert_eq!(cells.matches('*').count(), rows.len() + rows[0].len() - 1);
    let won = parity::solve(board) == Outcome::Win;
    assert_eq!(cells.matches('x').count(), usize::from(won), "{text}");
    assert_eq!(cells.matches(['.', 'x']).count() % 2, usize::from(won));
}

#[test]
fn parity_agrees_with_playing_out_every_small_board() {
    for (height, width) in [
        (1, 1),
        (1, 4),
        (4, 1),
        (2, 2),
        (2, 5),
        (3, 3),
        (4, 3),
        (3, 4),
    ] {
        for missing in 0..1 << (height * width) {
            let rows = grid(height, width, |cell| missing >> cell & 1 == 1);
            let board = Board::new(&rows);
            assert_eq!(board.is_ok(), has_path(&rows, "."), "{rows:?}");
            if let Ok(board) = board {
                assert_eq!(minimax::solve(&board), Ok(parity::solve(&board)));
                check_explanation(&rows, &board);
            }
        }
    }
}

#[test]
fn paths_cross_word_boundaries() {
    let mut random = Rand32::new(1);
    let mut valid = 0;
    for width in [7, 8, 9, 63, 64, 65, 127, 128, 129, 192, 200] {
        for _ in 0..200 {
            let height = random.rand_range(1..7) as usize;
            let rows = grid(height, width, |_| random.rand_range(0..width as u32) < 2);
            let board = Board::new(&rows);
            assert_eq!(board.is_ok(), has_path(&rows, "."), "{rows:?}");
            if let Ok(board) = board {
                check_explanation(&rows, &board);
                valid += 1;
            }
        }
    }
    assert!((200..2000).contains(&valid), "{valid} is too one-sided");
}

#[test]
fn a_stray_character_is_found_in_any_column() {
    for column in 1..=130 {
        let row = ".".repeat(column - 1) + "é" + &".".repeat(130 - column);
        let error = Board::new([row]).unwrap_err().to_string();
        assert!(error.starts_with(&format!("'é' in row 1, column {column} ")));
    }
}

#[test]
fn refusals() {
    let (row, column, length, columns, found) = (2, 1, 1, 2, 'x');
    for (rows, expected) in [
        (&[][..], BadBoard::NoRows),
        (&["..", ""], BadBoard::EmptyRow { row }),
        (
            &["..", "."],
            BadBoard::Ragged {
                row,
                length,
                columns,
            },
        ),
        (&["..", "x."], BadBoard::NotACell { row, column, found }),
        (&[".#", "#."], BadBoard::CutOff { row }),
        (&["..", ".#"], BadBoard::GoalCutOff),
        (&["#"], BadBoard::NoStart),
        (&[&*".".repeat(10_000_001)], BadBoard::TooLarge),
    ] {
        assert_eq!(Board::new(rows), Err(expected));
    }
}
