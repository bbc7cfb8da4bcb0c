//! What decided a game. It is worked out from the moves, so it holds for the logs of every release.

use std::fmt;

use serde::Serialize;
use tron_engine::{most_moves, walled_apart};
use tron_rules::{Bitboard, Cell, Ending, Field};

use crate::record::Game;
use crate::words::{count, letter};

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

/// The first position in which no free cell can be reached by both.
#[derive(Serialize)]
pub struct Separation {
    /// How many turns had been played.
    pub turn: usize,
    /// The free cells that each side could reach then, and how many of them it went on to fill.
    pub room: [usize; 2],
    pub filled: [usize; 2],
    #[serde(skip)]
    place: Place,
}

/// A game's free cells and heads after so many turns.
#[derive(Clone)]
struct Place {
    turn: usize,
    free: Bitboard,
    heads: [Cell; 2],
}

impl Cause {
    pub const ALL: [Self; 6] = [
        Self::SmallerRoom,
        Self::WorseFill,
        Self::Blunder,
        Self::HeadOn,
        Self::BothBoxedIn,
        Self::Forfeit,
    ];

    /// The cause, and the separation if it rests on that.
    pub fn of(game: &Game, field: &Field) -> (Self, Option<Separation>) {
        let cause = match (game.ending, game.loser()) {
            (Ending::Forfeit, _) => Self::Forfeit,
            (Ending::Blunder, _) => Self::Blunder,
            (Ending::HeadOn, _) => Self::HeadOn,
            (Ending::Adjudicated, None) => Self::BothBoxedIn,
            (_, None) => Self::of_two_crashes(game, field),
            (_, Some(loser)) => {
                let separation = Separation::of(game, field);
                let had_less = separation.as_ref().is_none_or(|it| it.favours(1 - loser));
                return match had_less {
                    true => (Self::SmallerRoom, separation),
                    false => (Self::WorseFill, separation),
                };
            }
        };
        (cause, None)
    }

    fn of_two_crashes(game: &Game, field: &Field) -> Self {
        let Place { free, heads, turn } = Place::start(game, field).after(game, game.safe_turns());
        let has_exit = |side: usize| free.exits(heads[side]).next().is_some();
        let meets = |side: usize| heads[side].step(game.direction(side, turn)) == heads[1 - side];
        match (meets(0) && meets(1), has_exit(0) || has_exit(1)) {
            (true, _) => Self::HeadOn,
            (false, true) => Self::Blunder,
            (false, false) => Self::BothBoxedIn,
        }
    }

    /// A heading.
    pub fn label(self) -> &'static str {
        [
            "Smaller room",
            "Worse fill",
            "Blunder",
            "Head-on",
            "Both boxed in",
            "Forfeit",
        ][self as usize]
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SmallerRoom => "walled into the smaller room",
            Self::WorseFill => "had room enough and filled it worse",
            Self::Blunder => "crashed beside a free cell",
            Self::HeadOn => "met head-on",
            Self::BothBoxedIn => "ran out of room together",
            Self::Forfeit => "forfeited",
        })
    }
}

impl Separation {
    /// Players stay apart once they are, so it strides ahead and then bisects.
    pub fn of(game: &Game, field: &Field) -> Option<Self> {
        let last = game.safe_turns();
        let mut together = Place::start(game, field);
        let mut apart = together.clone();
        while !apart.is_apart() {
            if apart.turn == last {
                return None;
            }
            together = apart;
            apart = together.after(game, last.min(2 * together.turn + 32));
        }
        while apart.turn - together.turn > 1 {
            let middle = together.after(game, together.turn.midpoint(apart.turn));
            if middle.is_apart() {
                apart = middle;
            } else {
                together = middle;
            }
        }
        let made_last_move =
            |side: usize| game.moves[0].len() > last && game.loser() == Some(1 - side);
        Some(Self {
            turn: apart.turn,
            room: apart
                .heads
                .map(|head| apart.free.reachable_from(head).len()),
            filled: [0, 1].map(|side| last - apart.turn + usize::from(made_last_move(side))),
            place: apart,
        })
    }

    /// Whether this side had more cells, or else a room whose shape allows more moves.
    fn favours(&self, side: usize) -> bool {
        let most = |side: usize| most_moves(&self.place.free, self.place.heads[side]);
        self.room[side] > self.room[1 - side] || most(side) > most(1 - side)
    }

    pub fn in_words(&self, game: &Game) -> String {
        let [first, second] = [0, 1].map(|side| {
            let room = count(self.room[side] as u64, "cell", "cells");
            let had = format!("{} had {room}", letter(game.players[side]));
            match game.ending {
                Ending::Adjudicated => had,
                _ => format!("{had} and filled {}", self.filled[side]),
            }
        });
        format!("Walled apart at turn {}: {first}; {second}.", self.turn)
    }
}

impl Place {
    fn start(game: &Game, field: &Field) -> Self {
        let heads = game
            .starts
            .map(|[row, column]| Cell::at(row - 1, column - 1));
        let mut free = *field.free();
        heads.into_iter().for_each(|head| free.remove(head));
        Self {
            turn: 0,
            free,
            heads,
        }
    }

    fn after(&self, game: &Game, turn: usize) -> Self {
        let mut place = Self { turn, ..*self };
        for (side, head) in place.heads.iter_mut().enumerate() {
            for turn in self.turn..turn {
                *head = head.step(game.direction(side, turn));
                place.free.remove(*head);
            }
        }
        place
    }

    fn is_apart(&self) -> bool {
        walled_apart(&self.free, self.heads)
    }
}
