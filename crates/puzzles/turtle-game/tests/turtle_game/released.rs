//! Everything that release 0.1.0 made public, as a user's program calls it.

use std::error::Error;

use puzzle_kit::input::{self, MB, Reader};
use turtle_game::{BadBoard, Board, Explanation, Outcome, minimax, parity};

#[test]
fn solving() -> Result<(), Box<dyn Error + Send + Sync>> {
    let board = Board::new(vec![String::from("..#"), String::from("...")])?;
    let read: Result<Board, input::Error> = Board::read(Reader::new("f", &b"..#\n..."[..], MB));
    assert_eq!(read?, board.clone());
    assert_eq!((board.rows(), board.columns()), (2_usize, 3_usize));
    assert!(board.is_present(0, 1) && !board.is_present(0, 2) && !board.is_present(9, 9));

    let outcome: Outcome = parity::solve(&board);
    let played: Result<Outcome, minimax::TooLarge> = minimax::solve(&board);
    assert_eq!(played, Ok(outcome));
    assert_eq!(played?.to_string(), "Win");

    let explanation: Result<Explanation<'_>, BadBoard> = Explanation::new(&board);
    let explanation = explanation?;
    assert_eq!(explanation.winning_move(), Some((0, 1)));
    assert!(explanation.to_string().starts_with("*x#\n***\n"));
    assert!(format!("{explanation:?}").starts_with("Explanation"));
    Ok(())
}

#[test]
fn outcomes_are_saved_by_name() -> serde_json::Result<()> {
    assert_eq!(serde_json::to_string(&Outcome::Win)?, r#""Win""#);
    assert_eq!(serde_json::from_str::<Outcome>(r#""Lose""#)?, Outcome::Lose);
    Ok(())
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
    assert!(BadBoard::OutOfMemory.to_string().contains("memory"));
}

#[test]
fn the_puzzle() {
    let puzzle: puzzle_kit::Puzzle = turtle_game::puzzle();
    assert_eq!(puzzle.name(), "turtle-game");
    assert_eq!(puzzle.solvers(), ["parity", "minimax"]);
}
