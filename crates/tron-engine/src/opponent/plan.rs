//! Finds the route that makes the most of an opponent whose moves can be predicted.
//!
//! With the opponent's moves given, only ours branch, so the search can cover the whole board: it
//! goes breadth first to every cell by one quickest route, playing the opponent's rule alongside, and
//! evaluates the places where something happens. A cut 60 moves away is then as plain as one at hand.

use std::collections::VecDeque;

use tron_rules::{Cell, Direction};

use super::heuristic::GameState;
use super::rule::Rules;
use crate::budget::Meter;
use crate::endgame::bound;
use crate::evaluation::{Evaluation, Evaluator};
use crate::value::{CERTAIN, Value, WIN, sealed, settled};

/// What each turn of a route costs, since every one is a chance for the prediction to fail.
const COST_OF_A_TURN: Value = 10;

/// In open ground, a cell is evaluated only if its row and its column are multiples of this.
const GRID: usize = 6;

/// A rule that counts territory is slow to predict. Against such a rule, a route in open ground bends
/// only once in this many turns.
const STRIDE: Value = 4;

/// A route may bend anywhere when the heads are this near.
const NEAR: usize = 4;

/// A route that ends below the value `GAIN` has won nothing from the rule. `NO_GAIN` is taken off its
/// value, so that it is followed only if there is no better route.
const GAIN: Value = CERTAIN / 10;
const NO_GAIN: Value = CERTAIN * 6 / 10;

/// The value of a route if the opponent follows another of the fitting rules than the route assumes.
const MISJUDGED: Value = -CERTAIN * 3 / 4;

/// A route, and the value of the position at its end.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// Our move and the opponent's, for each turn.
    pub(super) turns: VecDeque<[Direction; 2]>,
    pub(super) value: Value,
}

/// A game that is played on by the rule.
#[derive(Clone)]
struct Rollout {
    game: GameState,
    /// The rules that agree with every move predicted so far.
    rules: Rules,
    turns: Value,
}

/// The best route that can be found with what is left of the budget.
pub(super) fn plan(game: &GameState, rules: Rules, meter: &mut Meter) -> Option<Plan> {
    use Direction::{East, North, South, West};
    let start = Rollout {
        game: game.clone(),
        rules,
        turns: 0,
    };
    // Of the two L-shaped routes to a cell, the order of the directions picks one.
    let vertical_first = explore(&start, [North, South, East, West], meter, 0.6);
    let horizontal_first = explore(&start, [East, West, North, South], meter, 0.92);
    let plans = vertical_first.into_iter().chain(horizontal_first);
    plans.max_by_key(|plan| plan.value)
}

fn explore(start: &Rollout, order: [Direction; 4], meter: &mut Meter, share: f64) -> Option<Plan> {
    // The turn by which each cell was reached.
    let mut arrivals: Vec<Option<[Direction; 2]>> = vec![None; Cell::COUNT];
    let mut best: Option<(Value, Cell)> = None;
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(mut rollout) = queue.pop_front().filter(|_| !meter.has_used(share)) {
        meter.charge(10);
        let Some(theirs) = rollout.rules.predict(&rollout.game, meter) else {
            continue;
        };
        let position = &rollout.game.position;
        let heading = arrivals[position.heads[0].index()].map(|[mine, _]| mine);
        let straight_on = heading.filter(|&heading| rollout.keeps_to(heading));
        for mine in order {
            let [cell, their_cell] = position.targets([mine, theirs]);
            let is_new = position.free().contains(cell) && arrivals[cell.index()].is_none();
            if !is_new || cell == their_cell || straight_on.is_some_and(|only| only != mine) {
                continue;
            }
            arrivals[cell.index()] = Some([mine, theirs]);
            let mut next = rollout.clone();
            next.game.play([mine, theirs]);
            next.turns += 1;
            if next.is_worth_evaluating(mine) {
                let Evaluation { value, separated } = next.evaluate(meter);
                let value = if value < GAIN { value - NO_GAIN } else { value };
                let [kept, all] = [next.rules, start.rules].map(|rules| rules.count() as Value);
                let value = value.min(MISJUDGED + (value - MISJUDGED) * kept / all);
                best = best.max(Some((value - COST_OF_A_TURN * next.turns, cell)));
                if separated {
                    continue;
                }
            }
            queue.push_back(next);
        }
    }
    let (value, mut cell) = best?;
    let mut turns = VecDeque::new();
    while let Some(turn @ [mine, _]) = arrivals[cell.index()] {
        turns.push_front(turn);
        cell = cell.step(mine.back());
    }
    Some(Plan { turns, value })
}

impl Rollout {
    /// Whether the route has to go straight on from here, having come this way.
    fn keeps_to(&self, heading: Direction) -> bool {
        let free = self.game.position.free();
        let heads = self.game.position.heads;
        self.rules.heuristic.floods()
            && self.turns % STRIDE != 0
            && heads[0].distance(heads[1]) > NEAR
            && free.contains(heads[0].step(heading))
    }

    /// Whether to spend an evaluation here: near the opponent, against a wall, or on a coarse grid.
    fn is_worth_evaluating(&self, heading: Direction) -> bool {
        let [mine, theirs] = self.game.position.heads;
        mine.distance(theirs) <= 2
            || !self.game.position.free().contains(mine.step(heading))
            || mine.row().is_multiple_of(GRID) && mine.column().is_multiple_of(GRID)
    }

    fn evaluate(&mut self, meter: &mut Meter) -> Evaluation {
        let mut evaluation = Evaluator::default().evaluate(&self.game.position, meter);
        if evaluation.separated {
            evaluation.value = if evaluation.value > 0 {
                sealed(evaluation.value, 0)
            } else if self.rules.heuristic.floods() {
                -WIN
            } else {
                self.value_of_smaller_room(meter)
            };
        }
        evaluation
    }

    /// The smaller room still wins if the rule wastes enough of the larger. That needs the rule to
    /// hold to the very end, so it is worth less than a win by room alone.
    fn value_of_smaller_room(&mut self, meter: &mut Meter) -> Value {
        let room = bound(self.game.position.free(), self.game.position.heads[0]);
        let lifetime = self.lifetime(room.moves, meter);
        meter.charge(room.cells.into());
        let lead = room.moves as i32 - lifetime as i32;
        if lead > 0 { settled(lead) / 4 } else { -WIN }
    }

    /// How many moves the opponent makes if it is left alone, up to `limit`.
    fn lifetime(&mut self, limit: u32, meter: &mut Meter) -> u32 {
        let mut moves = 0;
        while moves < limit
            && let Some(direction) = self.rules.predict(&self.game, meter)
        {
            self.game.move_them(direction);
            moves += 1;
        }
        moves
    }
}
