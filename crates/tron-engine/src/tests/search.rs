//! Alpha-beta against plain minimax.

use tron_rules::plain::random_board;
use tron_rules::{Board, Direction};

use crate::budget::{Budget, Meter};
use crate::evaluation::Evaluator;
use crate::position::Position;
use crate::search::{Options, SearchResult, Searcher};
use crate::value::{Value, WIN, sealed};

const TIE: Value = -1000;

fn exits(board: &Board, side: usize) -> impl Iterator<Item = Direction> {
    board.free().exits(board.heads()[side])
}

/// The value of a board that is `turn` turns from the root, looking on to turn `last`.
fn minimax(board: &Board, turn: Value, last: Value) -> Value {
    let mut meter = Meter::start(Budget::default());
    let evaluation = Evaluator::default().evaluate(&board.into(), &mut meter);
    match [0, 1].map(|side| exits(board, side).count()) {
        [0, 0] => TIE,
        [0, _] => turn - WIN,
        [_, 0] => WIN - turn,
        _ if evaluation.separated => sealed(evaluation.value, TIE),
        _ if turn == last => evaluation.value,
        _ => {
            let values = exits(board, 0).map(|mine| worst_case(board, mine, turn, last));
            values.max().unwrap()
        }
    }
}

/// The value of the viewer's move against the best of all replies.
fn worst_case(board: &Board, mine: Direction, turn: Value, last: Value) -> Value {
    let after = |theirs| {
        let mut next = board.clone();
        match next.play([mine, theirs]) {
            Some(_) => TIE,
            None => minimax(&next, turn + 1, last),
        }
    };
    exits(board, 1).map(after).min().unwrap()
}

fn boards() -> impl Iterator<Item = Board> {
    let boards = (0..300).map(|seed| random_board(seed, 10));
    boards.filter(|board| !board.is_separated())
}

fn searched(board: &Board, options: Options) -> (SearchResult, Searcher) {
    let mut searcher = Searcher::new(Budget::default());
    let result = searcher.search(&board.into(), options, &mut Meter::unlimited());
    (result, searcher)
}

#[test]
fn without_reductions_the_values_are_those_of_minimax() {
    let mut deepest = 0;
    for board in boards() {
        for max_turns in 1..=4 {
            // Each move in turn gets a bonus, so that the choice rests on every move's value.
            let bonus = std::array::from_fn(|way| 700 * Value::from(way + 1 == max_turns.into()));
            let options = Options {
                tie: TIE,
                bonus,
                max_turns,
                reductions: false,
                ..Options::default()
            };
            let (result, _) = searched(&board, options);
            let (best, depth) = (result.best(), result.depth.into());
            assert_eq!(best.value, worst_case(&board, best.direction, 0, depth));
            for mine in exits(&board, 0) {
                let value = worst_case(&board, mine, 0, depth);
                let par = best.value + bonus[best.direction as usize] - bonus[mine as usize];
                // The other moves have an upper limit, which shows that they are no better.
                assert!(
                    (value..=par).contains(&result.value_of(mine)),
                    "{mine} on\n{board}"
                );
                let favoured = Options {
                    bonus: Direction::ALL.map(|way| 2 * WIN * Value::from(way == mine)),
                    ..options
                };
                let (forced, _) = searched(&board, favoured);
                let value = worst_case(&board, mine, 0, forced.depth.into());
                assert_eq!(
                    (forced.best().direction, forced.best().value),
                    (mine, value)
                );
            }
            deepest += u32::from(depth == 4);
        }
    }
    assert!(
        deepest > 100,
        "only {deepest} searches went four turns deep"
    );
}

#[test]
fn the_moves_that_were_turned_down_get_their_values_too() {
    for board in boards() {
        let options = Options {
            tie: TIE,
            max_turns: 1,
            ..Options::default()
        };
        let (mut result, mut searcher) = searched(&board, options);
        searcher.rate_other_moves(&Position::from(&board), Budget::default(), &mut result);
        for mine in exits(&board, 0) {
            let value = worst_case(&board, mine, 0, 1);
            assert_eq!(result.value_of(mine), value, "{mine} on\n{board}");
            assert!(result.best().value >= value);
        }
    }
}
