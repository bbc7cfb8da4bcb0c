//! Alpha-beta against plain minimax.

use crate::engine::budget::{Budget, Meter};
use crate::engine::evaluation::{Evaluator, Value};
use crate::engine::position::Position;
use crate::engine::referee::walled_apart;
use crate::engine::search::{Brief, Memory, WIN, rate_the_rest, sealed, search};
use crate::rules::plain::random_board;
use crate::rules::{Board, Direction};

const TIE: Value = -1000;

/// The value of the viewer's move against the best of all replies, looking one turn ahead.
fn worst_case(board: &Board, mine: Direction) -> Value {
    let after = |theirs| {
        let mut next = board.clone();
        if next.play([mine, theirs]).is_some() {
            return TIE;
        }
        let evaluation =
            Evaluator::default().evaluate(&(&next).into(), &mut Meter::start(Budget::default()));
        match next.heads().map(|head| next.free().exits(head).count()) {
            [0, 0] => TIE,
            [0, _] => 1 - WIN,
            [_, 0] => WIN - 1,
            _ if evaluation.apart => sealed(evaluation.value, TIE),
            _ => evaluation.value,
        }
    };
    board
        .free()
        .exits(board.heads()[1])
        .map(after)
        .min()
        .unwrap()
}

#[test]
fn each_move_is_rated_by_its_worst_case() {
    for board in (0..300)
        .map(|seed| random_board(seed, 10))
        .filter(|board| !walled_apart(board))
    {
        let (position, evaluator) = (Position::from(&board), Evaluator::default());
        let (mut memory, mut meter) = (
            Memory::new(Budget::default()),
            Meter::start(Budget::default()),
        );
        let brief = Brief {
            tie: TIE,
            max_turns: 1,
            ..Brief::default()
        };
        let mut findings = search(&position, evaluator, brief, &mut memory, &mut meter);
        rate_the_rest(
            &position,
            evaluator,
            &mut memory,
            Budget::default(),
            &mut findings,
        );
        for mine in position.exits(0) {
            assert_eq!(
                findings.value_of(mine),
                worst_case(&board, mine),
                "{mine} on {board:?}"
            );
            assert!(findings.best().value >= findings.value_of(mine));
        }
    }
}
