//! Proves the right moves of the fixtures' positions, by playing every game out.

use serde_json::Value;
use tron::{Board, Direction, Outcome};

/// What a move is sure to get against any reply: 1 for a win, 0 for a tie, -1 for a loss.
fn worth(board: &Board, mine: Direction) -> i8 {
    let after = |theirs| {
        let mut next = board.clone();
        match next.play([mine, theirs]) {
            Some(Outcome::Win) => 1,
            Some(Outcome::Tie) => 0,
            Some(Outcome::Loss) => -1,
            None => best(&next),
        }
    };
    Direction::ALL.map(after).into_iter().fold(1, i8::min)
}

fn best(board: &Board) -> i8 {
    Direction::ALL
        .map(|mine| worth(board, mine))
        .into_iter()
        .fold(-1, i8::max)
}

#[test]
fn the_listed_moves_are_exactly_the_best() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../fixtures/tron/positions.json"
    );
    let file: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    for case in file["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["rejected"].is_null())
    {
        let rows: Vec<String> = serde_json::from_value(case["input"]["map"].clone()).unwrap();
        let board = rows.join("\n").parse().unwrap();
        let right = Direction::ALL
            .into_iter()
            .filter(|&mine| worth(&board, mine) == best(&board));
        let right: Value = right.map(|direction| direction.to_string()).collect();
        assert_eq!(right, case["any_of"], "{}", case["name"]);
    }
}
