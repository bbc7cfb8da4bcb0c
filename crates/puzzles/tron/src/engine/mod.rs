//! The engine.

mod budget;
mod endgame;
mod evaluation;
mod position;
mod referee;
mod search;
mod vector;

pub use budget::Budget;
use budget::Meter;
use endgame::Fill;
use evaluation::{CELL, Evaluator, Network};
use position::Position;
pub(crate) use referee::{decided, first_reach};
use search::{Brief, Memory};
use vector::Instructions;

use crate::rules::{Board, Bot, Direction};

/// Our bot, for one game.
#[derive(Debug)]
pub struct Engine {
    budget: Budget,
    evaluator: Evaluator<'static>,
    memory: Memory,
    last: Option<Board>,
    fill: Option<Fill>,
    value: i32,
    depth: u32,
}

static ZERO: Network =
    Network([[0.0; evaluation::HIDDEN]; evaluation::LEADS + evaluation::CONTEXT + 1]);

impl Engine {
    /// An engine that spends `budget` on each move.
    pub fn new(budget: Budget) -> Self {
        let evaluator = Evaluator {
            instructions: Instructions::fastest(),
            network: &ZERO,
        };
        Self {
            budget,
            evaluator,
            memory: Memory::new(budget),
            last: None,
            fill: None,
            value: 0,
            depth: 0,
        }
    }

    fn observe(&mut self, board: &Board) {
        let last = self.last.replace(board.clone());
        match last.filter(|last| follows(last, board)) {
            Some(last) => self.memory.follow(last.heads(), board.heads()),
            None => {
                self.memory.forget();
                self.fill = None;
            }
        }
    }
}

/// Whether `next` is `last` after one turn.
fn follows(last: &Board, next: &Board) -> bool {
    let mut free = *last.free();
    let stepped = last
        .heads()
        .into_iter()
        .zip(next.heads())
        .all(|(from, to)| from.distance(to) == 1 && free.contains(to));
    next.heads().into_iter().for_each(|head| free.remove(head));
    stepped && free == *next.free()
}

impl Bot for Engine {
    fn choose(&mut self, board: &Board) -> Direction {
        let mut meter = Meter::start(self.budget);
        self.observe(board);
        let position = Position::from(board);
        let head = position.heads[0];
        if position.exits(0).next().is_none() {
            return Direction::North;
        }
        if self.fill.is_some() || referee::walled_apart(board) {
            self.fill.take_if(|fill| fill.cells()[0] != head);
            let fill = self
                .fill
                .get_or_insert_with(|| Fill::new(&position.free, head));
            fill.improve(&position.free, u32::MAX, &mut meter);
            return fill
                .advance()
                .and_then(|next| head.direction_to(next))
                .unwrap_or(Direction::North);
        }
        let brief = Brief {
            tie: -20 * CELL,
            window: 0,
            share: 1.0,
        };
        let findings = search::search(
            &position,
            self.evaluator,
            brief,
            &mut self.memory,
            &mut meter,
        );
        self.value = findings.moves[0].value;
        self.depth = findings.depth;
        findings.moves[0].direction
    }
}
