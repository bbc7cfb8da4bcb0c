//! The opponent model: works out from this game's moves whether the opponent follows a simple rule.
//!
//! Every [`rule`] is tried on every move seen. While one has fitted them all, the model offers a
//! [`plan`] that assumes it will go on fitting. The first wrong prediction ends that plan.

mod plan;
mod rule;

use tron_rules::Direction;

use plan::Plan;
use rule::{Past, Rule};

use crate::budget::Meter;
use crate::evaluation::Evaluator;
use crate::position::Position;
use crate::value::{CERTAIN, Value, WIN};

/// A rule that has failed is believed again after this many right predictions in a row, since a
/// pattern may start after an opening of another kind.
const MOVES_TO_FORGIVE: u32 = 40;

/// A rule is proven by this many right predictions, of which each bend counts for several more.
const PROOF: u32 = 60;
const BEND_EVIDENCE: u32 = 10;

/// A plan that is going well is still compared with a fresh one this often.
const TURNS_BETWEEN_PLANS: u32 = 12;

/// The engine expects to outplay most opponents, so it shuns a tie unless it is well behind.
const TIE_WITH_A_THINKER: Value = -CERTAIN * 3 / 10;

/// Against a simple rule it wins most games from far behind, and Cody's score pays little for a tie.
const TIE_WITH_A_RULE: Value = -CERTAIN * 19 / 20;

/// From here up the game is won by safe play, and nothing is staked on a prediction.
const WINNING: Value = CERTAIN / 2;

/// From here down the game is lost by safe play, and everything is.
const LOSING: Value = -CERTAIN * 11 / 20;

/// What a proven rule is trusted with in between.
const MODEST_STAKE: Value = CERTAIN * 3 / 10;

/// A stake that allows any move.
const EVERYTHING: Value = 2 * WIN;

#[derive(Debug)]
pub(crate) struct Model {
    candidates: Vec<Candidate>,
    past: Past,
    moves_seen: u32,
    plan: Option<Plan>,
    plan_age: u32,
}

#[derive(Debug)]
struct Candidate {
    rule: Rule,
    /// Its right predictions since its last wrong one.
    streak: u32,
    /// How many of those were not straight on. Anyone goes straight, so only these prove a rule.
    bends: u32,
}

impl Model {
    pub(crate) fn new() -> Self {
        let candidates = Rule::all()
            .into_iter()
            .map(|rule| Candidate {
                rule,
                streak: 0,
                bends: 0,
            })
            .collect();
        Self {
            candidates,
            past: Past::new(),
            moves_seen: 0,
            plan: None,
            plan_age: 0,
        }
    }

    /// Learns from the turn that was played in `position`.
    pub(crate) fn observe(&mut self, position: &Position, turn: [Direction; 2]) {
        let theirs = turn[1];
        let bend = self.past.moves[0].is_some_and(|last| last != theirs);
        for Candidate {
            rule,
            streak,
            bends,
        } in &mut self.candidates
        {
            let fits =
                !rule.applies(&self.past) || rule.choose(position, &self.past) == Some(theirs);
            (*streak, *bends) = if fits {
                (*streak + 1, *bends + u32::from(bend))
            } else {
                (0, 0)
            };
        }
        self.past.record(position.heads[1], theirs);
        self.moves_seen += 1;
        self.plan_age += 1;
        self.plan
            .take_if(|plan| plan.turns.pop_front() != Some(turn) || plan.turns.is_empty());
    }

    /// The simplest of the rules that have fitted longest, if that is long enough.
    fn favourite(&self) -> Option<&Candidate> {
        let best = self
            .candidates
            .iter()
            .rev()
            .max_by_key(|candidate| candidate.streak)?;
        (best.streak >= self.moves_seen.min(MOVES_TO_FORGIVE)).then_some(best)
    }

    /// Whether a rule has fitted for longer than a thinking player would keep to it by chance.
    pub(crate) fn is_proven(&self) -> bool {
        self.favourite()
            .is_some_and(|best| best.streak + BEND_EVIDENCE * best.bends >= PROOF)
    }

    /// What a tie is worth. Against a simple rule, even a poor position is better.
    pub(crate) fn tie_value(&self) -> Value {
        if self.favourite().is_some() {
            TIE_WITH_A_RULE
        } else {
            TIE_WITH_A_THINKER
        }
    }

    /// How much of a position's value may be risked on a plan, should the prediction fail.
    pub(crate) fn stake(&self, value: Value) -> Value {
        if self.moves_seen == 0 || self.favourite().is_none() || value >= WINNING {
            0
        } else if value <= LOSING {
            EVERYTHING
        } else if self.is_proven() {
            MODEST_STAKE
        } else {
            0
        }
    }

    /// The next move of the best plan against the favourite rule, and the value that it leads to.
    pub(crate) fn planned_move(
        &mut self,
        position: &Position,
        evaluator: Evaluator,
        meter: &mut Meter,
    ) -> Option<(Direction, Value)> {
        let rule = self.favourite()?.rule;
        if self.plan.is_none() || self.plan_age >= TURNS_BETWEEN_PLANS {
            let fresh = plan::plan(position, &self.past, rule, evaluator, meter);
            self.plan = [self.plan.take(), fresh]
                .into_iter()
                .flatten()
                .max_by_key(|plan| plan.value);
            self.plan_age = 0;
        }
        let plan = self.plan.as_ref()?;
        Some((plan.turns.front()?[0], plan.value))
    }
}
