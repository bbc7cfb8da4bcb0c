//! What decided a game. It is worked out from the moves, so it holds for the logs of every release.

use serde::Serialize;
use tron_engine::most_moves;
use tron_rules::{Ending, Field};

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

    pub fn of(game: &Game, field: &Field, separation: Option<&Separation>) -> Self {
        match (game.ending, game.loser(), separation) {
            (Ending::Forfeit, ..) => Self::Forfeit,
            (Ending::Blunder, ..) => Self::Blunder,
            (Ending::HeadOn, ..) => Self::HeadOn,
            (Ending::Adjudicated, None, _) => Self::BothBoxedIn,
            (Ending::Crash, None, _) => Self::of_two_crashes(game, field),
            (_, Some(loser), Some(rooms)) if !rooms.is_smaller(loser) => Self::WorseFill,
            (_, Some(_), _) => Self::SmallerRoom,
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
#[derive(Clone, Copy, Serialize)]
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
    /// Players stay apart once they are, so the search goes by long strides and then by shorter ones.
    pub fn of(game: &Game, field: &Field) -> Option<Self> {
        let last = game.safe_turns();
        let (mut board, mut turn) = (game.first_board(field)?, 0);
        for stride in [64, 8, 1] {
            while turn + stride <= last && !board.is_separated() {
                let mut later = board.clone();
                (turn..turn + stride).for_each(|each| _ = later.play(game.turn(each)));
                if stride > 1 && later.is_separated() {
                    break;
                }
                (board, turn) = (later, turn + stride);
            }
        }
        if !board.is_separated() {
            return None;
        }
        let made_last_move = |side: usize| game.ends_in_a_crash() && game.loser() == Some(1 - side);
        let room = |head| board.free().reachable_from(head).len();
        Some(Self {
            turn,
            room: board.heads().map(room),
            most_moves: [0, 1].map(|side| most_moves(&board, side)),
            filled: [0, 1].map(|side| last - turn + usize::from(made_last_move(side))),
        })
    }

    fn is_smaller(&self, side: usize) -> bool {
        self.most_moves[side] < self.most_moves[1 - side]
    }
}
