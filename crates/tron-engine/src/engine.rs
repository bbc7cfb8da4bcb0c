//! The engine's choice of move, and which of its parts makes it.

use tron_rules::{Board, Bot, Cell, Direction};

use crate::adjudication::walled_apart;
use crate::budget::{Budget, Meter};
use crate::endgame::Fill;
use crate::evaluation::Evaluator;
use crate::opponent::Model;
use crate::position::Position;
use crate::search::{self, Options, SearchResult, SearchState};
use crate::value::Value;

/// The share of the budget that the search gets against a simple rule. It is then only a safety
/// check, and the rest is left for planning.
const CHECKING_SHARE: f64 = 0.2;

/// Our bot, for one game. It learns from each board that follows from the one before.
#[derive(Debug)]
pub struct Engine {
    pub(crate) budget: Budget,
    pub(crate) evaluator: Evaluator<'static>,
    last_board: Option<Board>,
    /// What the last search made of the game.
    value: Value,
    pub(crate) state: SearchState,
    model: Model,
    pub(crate) fill: Option<Fill>,
}

/// A move, and the part of the engine that chose it.
pub(crate) enum Decision {
    Trapped,
    Fill(Direction),
    Search(SearchResult),
    Plan(Direction, SearchResult),
}

impl Decision {
    pub(crate) fn direction(&self) -> Direction {
        match self {
            Self::Trapped => Direction::North,
            Self::Fill(direction) | Self::Plan(direction, _) => *direction,
            Self::Search(result) => result.best().direction,
        }
    }
}

impl Bot for Engine {
    fn choose(&mut self, board: &Board) -> Direction {
        self.decide(board).direction()
    }
}

/// The engine as Cody calls it: a new one for each board.
#[derive(Clone, Copy, Debug)]
pub struct Forgetful(pub Budget);

impl Bot for Forgetful {
    fn choose(&mut self, board: &Board) -> Direction {
        Engine::new(self.0).choose(board)
    }
}

impl Engine {
    /// An engine that spends at most `budget` on each move.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            evaluator: Evaluator::default(),
            last_board: None,
            value: 0,
            state: SearchState::new(budget),
            model: Model::new(),
            fill: None,
        }
    }

    pub(crate) fn decide(&mut self, board: &Board) -> Decision {
        let mut meter = Meter::start(self.budget);
        self.observe(board);
        let position = Position::from(board);
        if self.fill.is_some() || walled_apart(board) {
            self.follow_fill(&position, &mut meter)
        } else {
            self.contest(&position, &mut meter)
        }
    }

    fn observe(&mut self, board: &Board) {
        let Some(last) = self.last_board.replace(board.clone()) else {
            return;
        };
        match turn_between(&last, board) {
            Some(_) if self.fill.is_some() => {}
            Some(turn) => {
                self.state.follow(last.heads(), turn);
                self.model.observe(&Position::from(&last), turn);
            }
            None => {
                *self = Self {
                    last_board: self.last_board.take(),
                    ..Self::new(self.budget)
                }
            }
        }
    }

    fn follow_fill(&mut self, position: &Position, meter: &mut Meter) -> Decision {
        let head = position.heads[0];
        self.fill.take_if(|fill| fill.cells()[0] != head);
        let fill = self
            .fill
            .get_or_insert_with(|| Fill::new(&position.free, head));
        fill.improve(&position.free, u32::MAX, meter);
        let direction = fill.advance().and_then(|next| head.direction_to(next));
        direction.map_or(Decision::Trapped, Decision::Fill)
    }

    /// Searches, and then follows the model's plan instead if it promises more and risks little.
    fn contest(&mut self, position: &Position, meter: &mut Meter) -> Decision {
        let window = self.model.stake(self.value);
        let options = Options {
            tie: self.model.tie_value(),
            window,
            share: if window > 0 || self.model.is_proven() {
                CHECKING_SHARE
            } else {
                1.0
            },
            ..Options::default()
        };
        let result = search::search(position, self.evaluator, options, &mut self.state, meter);
        self.value = result.best().value;
        let stake = self.model.stake(self.value).min(window);
        if stake > 0
            && let Some((direction, promise)) =
                self.model.planned_move(position, self.evaluator, meter)
            && promise > self.value
            && result.value_of(direction) > self.value - stake
        {
            return Decision::Plan(direction, result);
        }
        Decision::Search(result)
    }
}

/// The two moves that lead from one board to the next, if any do.
pub(crate) fn turn_between(last: &Board, next: &Board) -> Option<[Direction; 2]> {
    let step = |side: usize| Cell::direction_to(last.heads()[side], next.heads()[side]);
    let turn = [step(0)?, step(1)?];
    let mut expected = last.clone();
    (expected.play(turn).is_none() && expected.free() == next.free()).then_some(turn)
}
