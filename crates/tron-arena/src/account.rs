//! Why one game ended as it did, and where the engine would have played it otherwise.

use serde::Serialize;
use tron_engine::holding_move;
use tron_rules::{Ending, Field};

use crate::cause::{Cause, Separation};
use crate::record::Game;
use crate::words::{count, letter};

/// What decided a game, as the reports and the page give it.
#[derive(Serialize)]
pub struct Account {
    cause: Cause,
    separation: Option<Separation>,
    opinion: Option<Opinion>,
    /// The letter of the loser, once the engine has been asked for its opinion.
    #[serde(skip)]
    asked_about: Option<char>,
}

/// The last position in which the engine sees a move, other than the loser's, that does not lose.
#[derive(Serialize)]
struct Opinion {
    turn: usize,
    #[serde(rename = "move")]
    letter: char,
}

impl Account {
    /// An account without the engine's opinion.
    pub(crate) fn of(game: &Game, field: &Field) -> Self {
        Self {
            cause: Cause::of(game, field).0,
            separation: Separation::of(game, field),
            opinion: None,
            asked_about: None,
        }
    }

    /// Adds the engine's opinion of a game that was lost on the board. It takes about 0.1 s.
    pub(crate) fn ask_engine(&mut self, game: &Game, field: &Field) {
        let Some(loser) = game.outplayed() else {
            return;
        };
        let boards = game.boards(field);
        self.asked_about = Some(letter(game.players[loser]));
        self.opinion = (0..=game.safe_turns()).rev().find_map(|turn| {
            let letter = holding_move(&boards[turn].seen_by(loser))?.letter();
            let was_played = game.moves[loser][turn..].starts_with(letter);
            (!was_played).then_some(Opinion { turn, letter })
        });
    }

    /// Who won and how, as in `A won: B forfeited`.
    pub(crate) fn verdict(&self, game: &Game) -> String {
        let how = self.cause.in_words();
        let bots = |loser: usize| [1 - loser, loser].map(|side| letter(game.players[side]));
        match (game.loser().map(bots), self.cause) {
            (Some([winner, loser]), Cause::SmallerRoom) => {
                format!("{winner} won: {loser} was {how}")
            }
            (Some([winner, loser]), _) => format!("{winner} won: {loser} {how}"),
            (None, Cause::Blunder | Cause::Forfeit) => format!("Tie: both {how}"),
            (None, _) => format!("Tie: they {how}"),
        }
    }

    /// A sentence on the separation, and one with the engine's opinion.
    pub(crate) fn remarks(&self, game: &Game) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(separation) = &self.separation {
            let [first, second] = [0, 1].map(|side| describe_room(game, separation, side));
            let turn = separation.turn;
            remarks.push(format!("Walled apart at turn {turn}. {first} {second}"));
        }
        if let Some(loser) = self.asked_about {
            let opinion = match self.opinion {
                Some(Opinion { turn, letter }) => {
                    format!(
                        "{loser} could last have held the game at turn {turn}, by moving {letter}"
                    )
                }
                None => format!("no other move would have held the game for {loser}"),
            };
            remarks.push(format!("In the engine's opinion, {opinion}."));
        }
        remarks
    }
}

fn describe_room(game: &Game, separation: &Separation, side: usize) -> String {
    let bot = letter(game.players[side]);
    let moves = count(separation.most_moves[side].into(), "move", "moves");
    let cells = count(separation.room[side] as u64, "cell", "cells");
    let room = format!("{bot} had room for at most {moves}, in {cells}");
    match game.ending {
        Ending::Adjudicated => room + ".",
        _ => format!("{room}, and made {}.", separation.filled[side]),
    }
}
