//! The engine's choice of move, and which of its parts makes it.

use tron_rules::{Board, Bot, Cell, Direction};

use crate::budget::{Budget, Meter};
use crate::endgame::Fill;
use crate::opponent::{Advice, Model};
use crate::position::Position;
use crate::search::{Options, SearchResult, Searcher};
use crate::value::{CERTAIN, Value};

/// The share of the budget that a quick search gets.
const QUICK_SEARCH: f64 = 0.1;

/// With a lead like this the game is all but won, and a quick search is enough to keep it.
const CLEAR_LEAD: Value = CERTAIN * 7 / 10;

/// The opponent is modelled only on a board of at least this many cells. On a smaller board even a
/// shallow opponent sees far enough to punish a risk, and good play in corridors looks like a rule.
const LARGE_BOARD: usize = 1200;

/// A tie is worth a little less than an even game, in which the opponent may still make a mistake.
const TIE_ON_A_SMALL_BOARD: Value = -CERTAIN / 10;

/// Our bot, for one game. It learns from each board that follows from the one before.
#[derive(Debug)]
pub struct Engine {
    pub(crate) budget: Budget,
    last_board: Option<Board>,
    pub(crate) searcher: Searcher,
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
pub(crate) struct Forgetful(pub(crate) Budget);

impl Bot for Forgetful {
    fn choose(&mut self, board: &Board) -> Direction {
        Engine::new(self.0).choose(board)
    }
}

/// The engine as a bot for one game. A `forgetful` one remembers nothing of the earlier boards.
pub fn new_engine(budget: Budget, forgetful: bool) -> Box<dyn Bot> {
    if forgetful {
        return Box::new(Forgetful(budget));
    }
    Box::new(Engine::new(budget))
}

impl Engine {
    /// An engine that spends at most `budget` on each move.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            last_board: None,
            searcher: Searcher::new(budget),
            model: None,
            fill: None,
        }
    }

    pub(crate) fn decide(&mut self, board: &Board) -> Decision {
        let mut meter = Meter::start(self.budget);
        self.observe(board, &mut meter);
        if self.fill.is_some() || board.is_separated() {
            self.follow_fill(board, &mut meter)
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
                self.searcher.follow(last.heads(), turn);
                if let Some(model) = &mut self.model {
                    model.observe(turn, meter);
                }
            }
            // This board is from another game.
            None => {
                *self = Self::new(self.budget);
                self.last_board = Some(board.clone());
            }
        }
    }

    fn follow_fill(&mut self, board: &Board, meter: &mut Meter) -> Decision {
        let (free, head) = (board.free(), board.heads()[0]);
        self.fill.take_if(|fill| fill.cells()[0] != head);
        let fill = self.fill.get_or_insert_with(|| Fill::new(free, head));
        fill.improve(free, u32::MAX, meter);
        fill.advance().map_or(Decision::Trapped, Decision::Fill)
    }

    /// Searches quickly, asks the model which moves would exploit this opponent, and searches on.
    fn contest(&mut self, board: &Board, meter: &mut Meter) -> Decision {
        if self.model.is_none() && board.width() * board.height() >= LARGE_BOARD {
            self.model = Some(Model::new(board, meter));
        }
        let model = self.model.as_mut();
        let tie = model
            .as_deref()
            .map_or(TIE_ON_A_SMALL_BOARD, Model::tie_value);
        let position = Position::from(board);
        let mut search = |advice: Advice, share: f64, meter: &mut Meter| {
            let options = Options {
                tie,
                bonus: advice.bonus(),
                share: (meter.used() + share).min(1.0),
                ..Options::default()
            };
            self.searcher.search(&position, options, meter)
        };
        let quick = search(Advice::Safety, QUICK_SEARCH, meter);
        if quick.best().value >= CLEAR_LEAD {
            return Decision::Search(quick, Advice::Safety);
        }
        let advice = model.map_or(Advice::Safety, |model| {
            model.advise(quick.best().value, meter)
        });
        // A plan needs only a check that its move risks no more than the stake.
        let share = match advice {
            Advice::Plan { .. } => QUICK_SEARCH,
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
