//! The whole engine, in games.

use std::time::Duration;

use tron_rules::plain::random_board;
use tron_rules::{Board, Bot, Cell, Direction, Host, Outcome, Side, Square, play};

use super::cody;
use crate::budget::Budget;
use crate::engine::{Decision, Engine, Forgetful};
use crate::opponent::Advice;

#[test]
fn it_never_crashes_with_a_free_cell_beside_it() {
    let budgets = [
        Budget::Nodes(0),
        Budget::Nodes(40),
        Budget::Time(Duration::ZERO),
    ];
    for seed in 0..150 {
        let budget = budgets[seed as usize % 3];
        let mut engine: Box<dyn Bot> = match seed % 5 {
            0 => Box::new(Forgetful(budget)),
            _ => Box::new(Engine::new(budget)),
        };
        let mut other: Box<dyn Bot> = match seed % 4 {
            0 => Box::new(Engine::new(Budget::Nodes(10))),
            1 => Box::new(Host::Random.player(seed)),
            _ => Box::new(Host::SpiralCcw.player(seed)),
        };
        play(
            &random_board(seed, if seed < 20 { 64 } else { 14 }),
            None,
            |side, board| {
                let direction = if side == 0 {
                    engine.choose(board)
                } else {
                    other.choose(board)
                };
                let exits: Vec<_> = board.free().exits(board.heads()[0]).collect();
                assert!(
                    exits.is_empty() || exits.contains(&direction),
                    "seed {seed}"
                );
                Some(direction)
            },
        );
    }
}

/// The half points that the viewer's move is sure of, found by playing every game out.
fn half_points(board: &Board, mine: Direction) -> u8 {
    let after = |theirs| {
        let mut next = board.clone();
        match next.play([mine, theirs]) {
            Some(Outcome::Win) => 2,
            Some(Outcome::Tie) => 1,
            Some(Outcome::Loss) => 0,
            None => most_half_points(&next),
        }
    };
    Direction::ALL.into_iter().map(after).fold(2, u8::min)
}

fn most_half_points(board: &Board) -> u8 {
    let points = Direction::ALL.map(|mine| half_points(board, mine));
    points.into_iter().fold(0, u8::max)
}

#[test]
fn with_few_cells_left_it_plays_perfectly() {
    let boards = (0..1500).map(|seed| random_board(seed, 8));
    let mut choices = 0;
    for board in boards.filter(|board| !board.is_separated() && board.free().len() <= 18) {
        let best = most_half_points(&board);
        let choice = Engine::new(Budget::Nodes(20_000)).choose(&board);
        assert_eq!(half_points(&board, choice), best, "{choice} on\n{board}");
        let mut exits = board.free().exits(board.heads()[0]);
        choices += u32::from(exits.any(|way| half_points(&board, way) < best));
    }
    assert!(choices > 100, "only {choices} boards had a wrong move");
}

#[test]
fn on_a_small_board_it_stakes_nothing_on_a_guess_at_the_opponent() {
    let board = Board::open(20, 20, [Cell::at(1, 2), Cell::at(9, 1)]).unwrap();
    let (mut engine, mut host) = (Engine::new(Budget::Nodes(200)), Host::FIXED_CCW.player(0));
    let mut searches = 0;
    play(&board, None, |side, board| {
        if side == 1 {
            return Some(host.choose(board));
        }
        let decision = engine.decide(board);
        if let Decision::Search(_, advice) = decision {
            assert_eq!(advice, Advice::Safety);
            searches += 1;
        }
        Some(decision.direction())
    });
    assert!(searches > 3, "{searches}");
}

#[test]
fn an_unrelated_board_starts_a_new_game() {
    let mut engine = Engine::new(Budget::Nodes(50));
    for board in (0..40).map(|seed| random_board(seed, 12)) {
        assert_eq!(
            engine.choose(&board),
            Engine::new(Budget::Nodes(50)).choose(&board)
        );
    }
}

#[test]
fn explaining_does_not_change_the_move() {
    for board in (0..40).map(|seed| random_board(seed, 20)) {
        let engine = || Engine::new(Budget::Nodes(200));
        let letter = engine().choose(&board).letter();
        assert!(engine().explain(&board).starts_with(letter));
    }
}

#[test]
fn the_expected_line_is_as_long_as_the_search_is_deep() {
    for nodes in (500..=3_000).step_by(500) {
        let text = Engine::new(Budget::Nodes(nodes)).explain(&cody([(1, 20), (24, 1)]));
        let words: Vec<_> = text.split_whitespace().collect();
        let label = words.iter().position(|&word| word == "opponent").unwrap();
        let (depth, line) = (words[2], words[label + 1]);
        assert_eq!(line.len().to_string(), depth, "{text}");
    }
}

#[test]
fn explaining_ends_when_the_best_move_needs_no_depth_and_the_others_do() {
    // East seals a won game, so the search runs to its greatest depth at no cost.
    let square = |cell: Cell| match (cell.row(), cell.column()) {
        (47, 20) => Square::Head(Side::Me),
        (5, 5) => Square::Head(Side::Opponent),
        (1..49, 20) => Square::Wall,
        (1..49, 1..49) => Square::Free,
        _ => Square::Wall,
    };
    let board = Board::new(50, 50, square).unwrap();
    let analysis = Engine::new(Budget::Nodes(5_000)).explain(&board);
    assert!(analysis.contains("N    crashes"), "{analysis}");
    assert!(analysis.contains("W    -"), "{analysis}");
    assert!(analysis.starts_with("E\n"), "{analysis}");
}
