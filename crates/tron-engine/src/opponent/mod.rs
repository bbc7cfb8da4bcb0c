//! The opponent model: says which moves would make the most of this opponent's weaknesses.
//!
//! Every simple [`rule`] is tried on every move seen. While one has fitted them all, the model can
//! offer a [`plan`] that assumes it will go on fitting, and the first wrong prediction ends that
//! plan. Otherwise it takes the opponent for a [`lookahead`] bot, and sets a [`trap`].

mod heuristic;
mod history;
pub(crate) mod lookahead;
mod moves;
mod plan;
mod rule;
pub(crate) mod trap;

use std::cmp::Reverse;

use tron_rules::{Board, Direction};

use heuristic::{GameState, Heuristic, Scope};
use plan::Plan;
use rule::Rules;

use crate::budget::Meter;
use crate::evaluation::Evaluator;
use crate::position::Position;
use crate::value::{CERTAIN, Value, WIN};

/// A rule that has failed is believed again after this many right predictions in a row, since a
/// pattern may start after an opening of another kind.
const MOVES_TO_FORGIVE: u32 = 40;

/// A *pattern* is a rule that goes by the opponent's heading alone. The engine suspects a pattern once
/// it has fitted this many moves. If the engine starts behind it has little to lose, and does not wait.
const MOVES_TO_SUSPECT: u32 = 15;
const BEHIND: Value = -CERTAIN / 10;

/// Good play can look like a rule for a long time, as in a straight race. A rule is proven once the
/// opponent has given away this much by keeping to it.
const PROOF: Value = CERTAIN * 3 / 10;

/// A plan that is going well is still compared with a fresh one this often.
const TURNS_BETWEEN_PLANS: u32 = 12;

/// The engine expects to outplay most opponents, so it avoids a tie unless it is well behind.
const TIE_WITH_A_SEARCH: Value = -CERTAIN * 3 / 10;

/// Against a pattern the engine wins most games from far behind, and Cody's score pays little for a tie.
const TIE_WITH_A_PATTERN: Value = -CERTAIN * 19 / 20;

/// From here up the game is won by safe play, and nothing is staked on a prediction.
const WINNING: Value = CERTAIN / 2;

/// From here down the game is lost by safe play, and everything is staked on a prediction.
const LOSING: Value = -CERTAIN * 11 / 20;

/// With the heads this near, a pattern shows itself within a move or two, so a plan may take any
/// move that is worth about a tie.
const CONTACT: usize = 5;
const DRAWN: Value = -CERTAIN * 4 / 10;

/// How much of a move's value may be risked on a plan, should the prediction fail.
const SLIGHT_STAKE: Value = CERTAIN * 2 / 25;
const MODEST_STAKE: Value = CERTAIN * 3 / 10;
const EVERYTHING: Value = 2 * WIN;

/// How many times as much a trap's value counts as the search's value.
const TRAP_WEIGHT: Value = 3;

/// What the model makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    /// Play the move with the best value.
    Safety,
    /// This is a plan's next move, and it is worth risking `stake` on.
    Plan { direction: Direction, stake: Value },
    /// Each move's value against a shallow search.
    Trap([Value; 4]),
}

impl Advice {
    /// What the search should add to the value of each move.
    pub(crate) fn bonus(self) -> [Value; 4] {
        Direction::ALL.map(|way| match self {
            Self::Plan { direction, stake } if direction == way => stake,
            Self::Trap(values) => TRAP_WEIGHT * values[way as usize],
            _ => 0,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Model {
    /// For each heuristic, the rules that have fitted since the last time that all failed.
    candidates: [Rules; Heuristic::ALL.len()],
    game: GameState,
    moves_seen: u32,
    /// The value of the last position in which no rule fitted, or else of the first.
    baseline: Value,
    /// The greatest value since then.
    peak: Value,
    plan: Option<Plan>,
    /// The turn on which to look for a better plan.
    next_plan: u32,
}

impl Model {
    /// A model that knows what the trails on this board tell.
    pub(crate) fn new(board: &Board, meter: &mut Meter) -> Self {
        let value = value_of(&board.into(), meter);
        let mut model = Self {
            candidates: Heuristic::ALL.map(Rules::new),
            game: GameState::new(board.into()),
            moves_seen: board.trails()[1].len() as u32,
            baseline: value,
            peak: value,
            plan: None,
            next_plan: 0,
        };
        if let Some(history) = history::recover(board, meter) {
            for rules in &mut model.candidates {
                if rules.heuristic == history.rules.heuristic {
                    *rules = history.rules;
                }
            }
            model.game = history.game;
            model.baseline = value_of(&history.start, meter);
        }
        model
    }

    /// Learns from the next turn of the game.
    pub(crate) fn observe(&mut self, turn @ [_, theirs]: [Direction; 2], meter: &mut Meter) {
        for rules in &mut self.candidates {
            *rules = rules.split(&self.game, meter)[theirs as usize];
            if rules.count() == 0 {
                *rules = Rules::new(rules.heuristic);
            }
        }
        self.game.play(turn);
        self.moves_seen += 1;
        let value = value_of(&self.game.position, meter);
        self.peak = self.peak.max(value);
        if self.likeliest_rules(Scope::WholeBoard).is_none() {
            (self.baseline, self.peak) = (value, value);
        }
        self.plan
            .take_if(|plan| plan.turns.pop_front() != Some(turn) || plan.turns.is_empty());
    }

    /// Of the rules that see no more than `scope`, the likeliest that have fitted long enough.
    fn likeliest_rules(&self, scope: Scope) -> Option<Rules> {
        let needed = self.moves_seen.min(MOVES_TO_FORGIVE);
        let fitting = |rules: &Rules| rules.heuristic.scope() <= scope && rules.streak >= needed;
        let candidates = self.candidates.into_iter().filter(fitting);
        candidates.min_by_key(|rules| Reverse(rules.streak))
    }

    fn is_proven(&self) -> bool {
        self.peak - self.baseline >= PROOF
    }

    fn suspects_pattern(&self) -> bool {
        let fits = self.likeliest_rules(Scope::Heading).is_some();
        fits && (self.moves_seen >= MOVES_TO_SUSPECT || self.baseline < BEHIND)
    }

    pub(crate) fn tie_value(&self) -> Value {
        if self.suspects_pattern() {
            TIE_WITH_A_PATTERN
        } else {
            TIE_WITH_A_SEARCH
        }
    }

    /// How to play a position that has this value against the best play.
    pub(crate) fn advise(&mut self, value: Value, meter: &mut Meter) -> Advice {
        if value >= WINNING {
            return Advice::Safety;
        }
        let trusted = if self.is_proven() {
            Scope::WholeBoard
        } else if value <= LOSING {
            Scope::Surroundings
        } else {
            Scope::Heading
        };
        let stake = self.stake(value);
        let rules = self.likeliest_rules(trusted).filter(|_| stake > 0);
        // When losing to a pattern, a trap would settle for a tie, and a plan may yet turn up.
        let avoids_traps = value <= LOSING && self.suspects_pattern();
        match rules.and_then(|rules| self.best_plan(rules, meter)) {
            Some(plan) if plan.value > value => Advice::Plan {
                direction: plan.turns[0][0],
                stake,
            },
            _ if avoids_traps => Advice::Safety,
            _ => Advice::Trap(trap::values(&self.game.position, meter)),
        }
    }

    /// How much of this value may be risked on a plan.
    fn stake(&self, value: Value) -> Value {
        let [us, them] = self.game.position.heads;
        if self.moves_seen == 0 {
            0
        } else if value <= LOSING {
            EVERYTHING
        } else if self.is_proven() {
            MODEST_STAKE
        } else if us.distance(them) <= CONTACT {
            SLIGHT_STAKE.max(value - DRAWN)
        } else {
            0
        }
    }

    fn best_plan(&mut self, rules: Rules, meter: &mut Meter) -> Option<&Plan> {
        if self.plan.is_none() || self.next_plan <= self.moves_seen {
            let plans = [self.plan.take(), plan::plan(&self.game, rules, meter)];
            self.plan = plans.into_iter().flatten().max_by_key(|plan| plan.value);
            // Against a rule that floods, one turn's budget covers only some of the routes.
            self.next_plan = self.moves_seen;
            if !rules.heuristic.floods() {
                self.next_plan += TURNS_BETWEEN_PLANS;
            }
        }
        self.plan.as_ref()
    }
}

fn value_of(position: &Position, meter: &mut Meter) -> Value {
    Evaluator::default().evaluate(position, meter).value
}
