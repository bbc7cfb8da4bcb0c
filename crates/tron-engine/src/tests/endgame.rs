//! The bound and the fill, against brute force and on the regions of real games.

use tron_rules::plain::{longest_path, random_board};
use tron_rules::{Board, Bot, Outcome};

use super::cody;
use crate::Engine;
use crate::adjudication::{adjudicate, most_moves};
use crate::budget::{Budget, Meter};
use crate::endgame::{Fill, bound};

/// The moves that the viewer makes, left alone, with the default budget for each.
fn moves_made(board: &Board) -> u32 {
    let mut free = *board.free();
    let [mut head, _] = board.heads();
    let (mut fill, mut moves) = (Fill::new(&free, head), 0);
    loop {
        fill.improve(&free, u32::MAX, &mut Meter::start(Budget::default()));
        let Some(next) = fill.advance().map(|way| head.step(way)) else {
            return moves;
        };
        assert!(free.contains(next));
        free.toggle(next);
        (head, moves) = (next, moves + 1);
    }
}

fn room(board: &Board) -> u32 {
    bound(board.free(), board.heads()[0]).moves
}

fn longest(board: &Board) -> u32 {
    longest_path(board, &mut vec![board.heads()[0]])
}

#[test]
fn small_regions_are_filled_exactly_and_within_the_bound() {
    for board in (0..1000)
        .map(|seed| random_board(seed, 8))
        .filter(|board| board.free().len() <= 28)
    {
        assert_eq!(moves_made(&board), longest(&board), "{board:?}");
        assert_eq!(most_moves(&board, 0), longest(&board), "{board:?}");
        assert!(room(&board) >= longest(&board), "{board:?}");
    }
}

#[test]
fn adjudication_never_names_the_wrong_winner() {
    let mut adjudicated = 0;
    for board in (0..2000).map(|seed| random_board(seed, 8)) {
        if let Some(outcome) = adjudicate(&board) {
            let expected = [Outcome::Loss, Outcome::Tie, Outcome::Win]
                [(longest(&board).cmp(&longest(&board.swapped())) as i8 + 1) as usize];
            assert_eq!(outcome, expected, "{board:?}");
            adjudicated += 1;
        }
    }
    assert!(adjudicated > 100);
}

#[test]
fn regions_from_real_games_are_filled_to_within_one_percent() {
    let mut shares = Vec::new();
    for start in 0..20 {
        let mut board = cody([(1, 4 + 2 * start), (44 - start, 1)]);
        let mut engines = [0, 1].map(|_| Engine::new(Budget::Nodes(30)));
        while !board.is_separated()
            && board
                .play([
                    engines[0].choose(&board),
                    engines[1].choose(&board.swapped()),
                ])
                .is_none()
        {}
        for view in [board.swapped(), board]
            .iter()
            .filter(|view| view.is_separated() && room(view) > 0)
        {
            shares.push(f64::from(moves_made(view)) / f64::from(room(view)));
        }
    }
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    println!(
        "{} regions, filled to {:.2}% of the bound",
        shares.len(),
        100.0 * mean
    );
    assert!(shares.len() >= 20 && mean >= 0.99);
}
