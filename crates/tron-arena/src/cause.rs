//! What decided a game. It is worked out from the moves, so it holds for the logs of every release.

use serde::Serialize;
use tron_engine::most_moves;
use tron_rules::{Board, Ending, Field};

use crate::record::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    SmallerRoom,
    WorseFill,
    Blunder,
    HeadOn,
    /// A tie in which both ran out of room.
    BothBoxedIn,
    Forfeit,
}

impl Cause {
    /// Each cause, with its heading.
    pub const ALL: [(Self, &str); 6] = [
        (Self::SmallerRoom, "Smaller room"),
        (Self::WorseFill, "Worse fill"),
        (Self::Blunder, "Blunder"),
        (Self::HeadOn, "Head-on"),
        (Self::BothBoxedIn, "Both boxed in"),
        (Self::Forfeit, "Forfeit"),
    ];

    /// The cause. If that is the smaller room, the turn of the separation comes with it.
    pub fn of(game: &Game, field: &Field) -> (Self, Option<usize>) {
        let cause = match (game.ending, game.loser()) {
            (Ending::Forfeit, _) => Self::Forfeit,
            (Ending::Blunder, _) => Self::Blunder,
            (Ending::HeadOn, _) => Self::HeadOn,
            (Ending::Adjudicated, None) => Self::BothBoxedIn,
            (Ending::Crash, None) => Self::of_two_crashes(game, field),
            (_, Some(loser)) => return Self::of_rooms(game, field, loser),
        };
        (cause, None)
    }

    fn of_rooms(game: &Game, field: &Field, loser: usize) -> (Self, Option<usize>) {
        let Some((turn, board)) = first_separated(game, field) else {
            return (Self::SmallerRoom, None);
        };
        // The winner's room allows at least the moves that it made, which often saves measuring it.
        let made = moves_after(game, turn, 1 - loser);
        let allows_fewer = || {
            let allowed = most_moves(&board, loser);
            (allowed as usize) < made || allowed < most_moves(&board, 1 - loser)
        };
        if room(&board, loser) < made || allows_fewer() {
            (Self::SmallerRoom, Some(turn))
        } else {
            (Self::WorseFill, None)
        }
    }

    fn of_two_crashes(game: &Game, field: &Field) -> Self {
        let board = game.last_board(field);
        let (heads, moves) = (board.heads(), game.turn(game.safe_turns()));
        if heads[0].step(moves[0]) == heads[1] && heads[1].step(moves[1]) == heads[0] {
            Self::HeadOn
        } else if board.can_move(0) || board.can_move(1) {
            Self::Blunder
        } else {
            Self::BothBoxedIn
        }
    }

    /// What happened to the loser, or in a tie to both.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::SmallerRoom => "walled into the smaller room",
            Self::WorseFill => "had room enough and filled it worse",
            Self::Blunder => "crashed beside a free cell",
            Self::HeadOn => "met head-on",
            Self::BothBoxedIn => "ran out of room together",
            Self::Forfeit => "forfeited",
        }
    }
}

/// The first position in which no free cell can be reached by both.
#[derive(Serialize)]
pub struct Separation {
    /// How many turns had been played.
    pub turn: usize,
    /// The free cells that each side could reach then.
    pub room: [usize; 2],
    /// The most moves that each room allows. Dead ends make that less than its cells.
    pub most_moves: [u32; 2],
    /// How many moves each side went on to make.
    pub filled: [usize; 2],
}

impl Separation {
    pub fn of(game: &Game, field: &Field) -> Option<Self> {
        let (turn, board) = first_separated(game, field)?;
        Some(Self {
            turn,
            room: [0, 1].map(|side| room(&board, side)),
            most_moves: [0, 1].map(|side| most_moves(&board, side)),
            filled: [0, 1].map(|side| moves_after(game, turn, side)),
        })
    }
}

/// The turn and the board of the separation. Players stay apart once they are, so bisection finds it.
fn first_separated(game: &Game, field: &Field) -> Option<(usize, Board)> {
    let mut found = None;
    // The turn lies in `low..high`, unless it is the one in `found`. `board` stands at turn `played`.
    let (mut board, mut played) = (game.first_board(field)?, 0);
    let (mut low, mut high) = (0, game.safe_turns() + 1);
    while low < high {
        let middle = (low + high) / 2;
        let mut later = board.clone();
        for turn in played..middle {
            later.play(game.turn(turn));
        }
        if later.is_separated() {
            (high, found) = (middle, Some((middle, later)));
        } else {
            (low, board, played) = (middle + 1, later, middle);
        }
    }
    found
}

/// How many free cells this side can reach.
fn room(board: &Board, side: usize) -> usize {
    board.free().reachable_from(board.heads()[side]).len()
}

/// How many moves this side made after `turn` without crashing.
fn moves_after(game: &Game, turn: usize, side: usize) -> usize {
    let made_last_move = game.ends_in_a_crash() && game.loser() == Some(1 - side);
    game.safe_turns() - turn + usize::from(made_last_move)
}
