//! The engine.

use std::time::Duration;

use crate::rules::{Board, Bot, Direction, Side};

/// How much the engine may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// This many positions. The moves are then the same on every machine.
    Nodes(u64),
    /// This long on the clock.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Nodes(2_000)
    }
}

/// Our bot, for one game.
#[derive(Debug)]
pub struct Engine {
    _budget: Budget,
}

impl Engine {
    /// An engine that spends `budget` on each move.
    pub fn new(budget: Budget) -> Self {
        Self { _budget: budget }
    }
}

impl Bot for Engine {
    fn choose(&mut self, board: &Board) -> Direction {
        let head = board.head(Side::Me);
        let room = |&direction: &Direction| {
            let mut free = *board.free();
            free.remove(head.step(direction));
            (
                free.reachable_from(head.step(direction)).len(),
                4 - free.exits(head.step(direction)).count(),
            )
        };
        board
            .free()
            .exits(head)
            .max_by_key(room)
            .unwrap_or(Direction::North)
    }
}
