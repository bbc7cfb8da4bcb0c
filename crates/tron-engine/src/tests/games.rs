//! The whole engine, in games.

use std::time::Duration;

use tron_rules::plain::random_board;
use tron_rules::{Board, Bot, Cell, Direction, Host, Outcome, Side, Square, play};

use super::cody;
use crate::budget::Budget;
use crate::engine::{Engine, turn_between};
use crate::opponent::Model;
use crate::training::train;

#[test]
fn it_never_crashes_with_a_free_cell_beside_it() {
    let budgets = [
        Budget::Nodes(0),
        Budget::Nodes(40),
        Budget::Time(Duration::ZERO),
    ];
    for seed in 0..150 {
        let mut engine = Engine::new(budgets[seed as usize % 3]);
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
        assert_eq!(
            engine().explain(&board).direction(),
            engine().choose(&board)
        );
    }
}

#[test]
fn the_expected_line_is_as_long_as_the_search_is_deep() {
    for nodes in (500..=3_000).step_by(500) {
        let analysis = Engine::new(Budget::Nodes(nodes)).explain(&cody([(1, 20), (24, 1)]));
        let text = analysis.to_string();
        let words: Vec<_> = text.split_whitespace().collect();
        let (depth, line) = (words[1], words[words.len() - 1]);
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
    assert!(analysis.to_string().contains("N    crashes"), "{analysis}");
    assert!(analysis.to_string().contains("W    -"), "{analysis}");
    assert_eq!(analysis.direction(), Direction::East);
}

/// A pattern that no host has: right if it can, else straight on, else left.
fn right_hand(heading: &mut Direction, board: &Board) -> Direction {
    let order = [heading.right(), *heading, heading.left()];
    *heading = order
        .into_iter()
        .find(|&way| board.is_free(board.heads()[0].step(way)))
        .unwrap_or(*heading);
    *heading
}

#[test]
fn it_beats_a_new_pattern_from_the_smaller_side() {
    let (mut engine, mut heading) = (Engine::new(Budget::default()), Direction::South);
    let game = play(&cody([(1, 3), (20, 1)]), None, |side, board| {
        Some(if side == 0 {
            engine.choose(board)
        } else {
            right_hand(&mut heading, board)
        })
    });
    assert_eq!(game.outcome, Outcome::Win);
}

#[test]
fn the_model_risks_only_what_it_should_and_is_dropped_when_it_fails() {
    let (mut board, mut model) = (cody([(1, 48), (10, 1)]), Model::new());
    let (mut me, mut heading) = (Host::WallHugger.player(0), Direction::South);
    let mut watch = |turns: u32, choose: &mut dyn FnMut(&Board) -> Direction| {
        for _ in 0..turns {
            let last = board.clone();
            assert_eq!(
                board.play([me.choose(&last), choose(&last.swapped())]),
                None
            );
            model.observe(&(&last).into(), turn_between(&last, &board).unwrap());
        }
        [-9000, 0, 9000].map(|value| model.stake(value) > 0)
    };
    assert_eq!(
        watch(3, &mut |board| right_hand(&mut heading, board)),
        [true, false, false]
    );
    assert_eq!(
        watch(57, &mut |board| right_hand(&mut heading, board)),
        [true, true, false]
    );
    let mut wayward = "NNEN".chars().filter_map(Direction::from_letter);
    assert_eq!(watch(4, &mut |_| wayward.next().unwrap()), [false; 3]);
}

#[test]
fn training_learns_and_repeats_itself() {
    let mut errors = Vec::new();
    let weights = train(30, |error| errors.push(error));
    assert!(errors[29] < errors[0] / 2.0, "{errors:?}");
    assert!(weights == train(30, drop));
}
