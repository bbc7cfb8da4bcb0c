//! Why one game ended as it did, and where the engine would have played it otherwise.

use serde::Serialize;
use tron_engine::holding_move;
use tron_rules::Field;

use crate::cause::{Cause, Separation};
use crate::record::Game;
use crate::words::letter;

/// What decided a game, as the reports and the page give it.
#[derive(Serialize)]
pub struct Account {
    cause: Cause,
    separation: Option<Separation>,
    opinion: Option<Opinion>,
    /// All of that in words: the verdict, and then a sentence for each of the others.
    #[serde(skip)]
    pub(crate) sentences: Vec<String>,
}

/// The last position in which the engine sees a move, other than the loser's, that does not lose.
#[derive(Serialize)]
struct Opinion {
    turn: usize,
    #[serde(rename = "move")]
    letter: char,
}

impl Account {
    /// To ask the engine takes a tenth of a second or so.
    pub(crate) fn of(game: &Game, field: &Field, asks_engine: bool) -> Self {
        let (cause, separation) = Cause::of(game, field);
        let separation = separation.or_else(|| Separation::of(game, field));
        let loser = game.loser().filter(|_| asks_engine);
        let opinion = loser.and_then(|loser| Opinion::of(game, field, loser));
        let mut sentences = vec![game.verdict(cause)];
        sentences.extend(
            separation
                .as_ref()
                .map(|separation| separation.in_words(game)),
        );
        sentences.extend(loser.map(|loser| letter(game.players[loser])).map(|loser| match &opinion {
            Some(Opinion { turn, letter }) => format!(
                "In the engine's opinion, {loser} could last have held the game at turn {turn}, by moving {letter}."
            ),
            None => format!("In the engine's opinion, no other move would have held the game for {loser}."),
        }));
        Self {
            cause,
            separation,
            opinion,
            sentences,
        }
    }
}

impl Opinion {
    fn of(game: &Game, field: &Field, loser: usize) -> Option<Self> {
        let boards = game.boards(field);
        (0..=game.safe_turns()).rev().find_map(|turn| {
            let board = if loser == 0 {
                boards[turn].clone()
            } else {
                boards[turn].swapped()
            };
            let letter = holding_move(&board)?.letter();
            let was_played = game.moves[loser][turn..].starts_with(letter);
            (!was_played).then_some(Self { turn, letter })
        })
    }
}
