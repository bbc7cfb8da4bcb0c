//! The engine's choice of move, and which of its parts makes it.

use tron_rules::{Board, Bot, Cell, Direction};

use crate::adjudication::is_apart;
use crate::budget::{Budget, Meter};
use crate::endgame::Fill;
use crate::evaluation::Evaluator;
use crate::opponent::{Advice, Model};
use crate::position::Position;
use crate::search::{self, Options, SearchResult, SearchState};
use crate::value::{CERTAIN, Value};

/// The share of the budget that a quick search gets.
const GLANCE: f64 = 0.1;

/// With a lead like this the game is all but won, and a quick search is enough to keep it.
const CLEAR_LEAD: Value = CERTAIN * 7 / 10;

/// The opponent is modelled on a board of this many cells. On a smaller one any search sees far and
/// punishes a risk, and corridors make good play fit a rule.
const LARGE_BOARD: usize = 1200;

/// What a tie is worth there: a little less than an even game, in which the other may yet err.
const TIE_ON_A_SMALL_BOARD: Value = -CERTAIN / 10;

/// Our bot, for one game. It learns from each board that follows from the one before.
#[derive(Debug)]
pub struct Engine {
    pub(crate) budget: Budget,
    pub(crate) evaluator: Evaluator<'static>,
    last_board: Option<Board>,
    pub(crate) state: SearchState,
    /// None until the first contested board, and on a small one.
    model: Option<Model>,
    pub(crate) fill: Option<Fill>,
}

/// A move, and the part of the engine that chose it.
pub(crate) enum Decision {
    Trapped,
    Fill(Direction),
    Search(SearchResult, Advice),
}

impl Decision {
    pub(crate) fn direction(&self) -> Direction {
        match self {
            Self::Trapped => Direction::North,
            Self::Fill(direction) => *direction,
            Self::Search(result, _) => result.best().direction,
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
            state: SearchState::new(budget),
            model: None,
            fill: None,
        }
    }

    pub(crate) fn decide(&mut self, board: &Board) -> Decision {
        let mut meter = Meter::start(self.budget);
        self.observe(board, &mut meter);
        if self.fill.is_some() || is_apart(board) {
            self.follow_fill(&board.into(), &mut meter)
        } else {
            self.contest(board, &mut meter)
        }
    }

    fn observe(&mut self, board: &Board, meter: &mut Meter) {
        let Some(last) = self.last_board.replace(board.clone()) else {
            return;
        };
        match turn_between(&last, board) {
            Some(_) if self.fill.is_some() => {}
            Some(turn) => {
                self.state.follow(last.heads(), turn);
                if let Some(model) = &mut self.model {
                    model.observe(turn, meter);
                }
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
            .get_or_insert_with(|| Fill::new(position.free(), head));
        fill.improve(position.free(), u32::MAX, meter);
        let direction = fill.advance().and_then(|next| head.direction_to(next));
        direction.map_or(Decision::Trapped, Decision::Fill)
    }

    /// Takes a quick look, asks the model which moves would suit this opponent, and searches on.
    fn contest(&mut self, board: &Board, meter: &mut Meter) -> Decision {
        let is_large = board.width() * board.height() >= LARGE_BOARD;
        let model = is_large.then(|| self.model.get_or_insert_with(|| Model::new(board, meter)));
        let tie = (model.as_deref()).map_or(TIE_ON_A_SMALL_BOARD, Model::tie_value);
        let position = Position::from(board);
        let mut search = |advice: Advice, share: f64, meter: &mut Meter| {
            let options = Options {
                tie,
                bonus: advice.bonus(),
                share: (meter.used() + share).min(1.0),
                ..Options::default()
            };
            search::search(&position, self.evaluator, options, &mut self.state, meter)
        };
        let glance = search(Advice::Safety, GLANCE, meter);
        if glance.best().value >= CLEAR_LEAD {
            return Decision::Search(glance, Advice::Safety);
        }
        let advice = model.map_or(Advice::Safety, |model| {
            model.advise(glance.best().value, meter)
        });
        // A plan needs only a check that its move risks no more than the stake.
        let share = match advice {
            Advice::Plan { .. } => GLANCE,
            _ => 1.0,
        };
        Decision::Search(search(advice, share, meter), advice)
    }
}

/// The two moves that lead from one board to the next, if any do.
pub(crate) fn turn_between(last: &Board, next: &Board) -> Option<[Direction; 2]> {
    let step = |side: usize| Cell::direction_to(last.heads()[side], next.heads()[side]);
    let turn = [step(0)?, step(1)?];
    let mut expected = last.clone();
    (expected.play(turn).is_none() && expected.free() == next.free()).then_some(turn)
}
