//! Finds the route that makes the most of an opponent whose moves can be predicted.
//!
//! With the opponent's moves given, only ours branch, so the search can cover the whole board: it
//! goes breadth first to every cell by one quickest route, playing the opponent's rule alongside, and
//! evaluates the places where something happens. A cut 60 moves away is then as plain as one at hand.

use std::collections::VecDeque;

use tron_rules::{Cell, Direction};

use super::rule::{Past, Rule};
use crate::budget::Meter;
use crate::endgame::bound;
use crate::evaluation::Evaluator;
use crate::position::Position;
use crate::value::{Value, WIN, sealed, settled};

/// What each turn of a route costs, since every one is a chance for the prediction to fail.
const COST_OF_A_TURN: Value = 10;

/// In open ground, only the cells of every so many rows and columns are evaluated.
const GRID: usize = 6;

/// A route, and the value of the position at its end.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// Our move and the opponent's, for each turn.
    pub(super) turns: VecDeque<[Direction; 2]>,
    pub(super) value: Value,
}

/// A game that is played on by the rule.
#[derive(Clone)]
struct Future {
    position: Position,
    past: Past,
    turns: Value,
}

/// The best route that can be found with what is left of the budget.
pub(super) fn plan(
    position: &Position,
    past: &Past,
    rule: Rule,
    evaluator: Evaluator,
    meter: &mut Meter,
) -> Option<Plan> {
    use Direction::{East, North, South, West};
    let start = Future {
        position: position.clone(),
        past: past.clone(),
        turns: 0,
    };
    // Of the two L-shaped routes to a cell, the order of the directions picks one.
    let plans = [
        ([North, South, East, West], 0.6),
        ([East, West, North, South], 1.0),
    ]
    .map(|(order, share)| explore(&start, order, rule, evaluator, meter, share));
    plans.into_iter().flatten().max_by_key(|plan| plan.value)
}

fn explore(
    start: &Future,
    order: [Direction; 4],
    rule: Rule,
    evaluator: Evaluator,
    meter: &mut Meter,
    share: f64,
) -> Option<Plan> {
    // The turn by which each cell was reached.
    let mut arrivals = vec![None; Cell::COUNT];
    let mut best: Option<(Value, Cell)> = None;
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(future) = queue.pop_front().filter(|_| !meter.has_used(share)) {
        meter.charge(12);
        let Some(theirs) = rule.choose(&future.position, &future.past) else {
            continue;
        };
        for mine in order {
            let [cell, their_cell] = future.position.targets([mine, theirs]);
            if cell == their_cell
                || !future.position.free.contains(cell)
                || arrivals[cell.index()].is_some()
            {
                continue;
            }
            arrivals[cell.index()] = Some([mine, theirs]);
            let mut next = future.clone();
            next.past.record(future.position.heads[1], theirs);
            next.position.advance([cell, their_cell]);
            next.turns += 1;
            if next.is_notable(mine) {
                let (value, over) = next.appraise(rule, evaluator, meter);
                best = best.max(Some((value - COST_OF_A_TURN * next.turns, cell)));
                if over {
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

impl Future {
    /// Whether to spend an evaluation here: near the opponent, against a wall, or on a coarse grid.
    fn is_notable(&self, heading: Direction) -> bool {
        let [mine, theirs] = self.position.heads;
        mine.distance(theirs) <= 2
            || !self.position.free.contains(mine.step(heading))
            || mine.row().is_multiple_of(GRID) && mine.column().is_multiple_of(GRID)
    }

    /// The value of this position, and whether the two are walled apart.
    fn appraise(&self, rule: Rule, evaluator: Evaluator, meter: &mut Meter) -> (Value, bool) {
        let evaluation = evaluator.evaluate(&self.position, meter);
        if !evaluation.apart || evaluation.value > 0 {
            return (
                if evaluation.apart {
                    sealed(evaluation.value, 0)
                } else {
                    evaluation.value
                },
                evaluation.apart,
            );
        }
        // The smaller side still wins if the rule wastes enough of the larger. That rests on the
        // rule holding to the very end, so it is worth less than a win that rests on nothing.
        let room = bound(&self.position.free, self.position.heads[0]);
        let lifetime = self.clone().lifetime(rule, room.moves);
        meter.charge((room.cells + lifetime).into());
        let lead = room.moves as i32 - lifetime as i32;
        (if lead > 0 { settled(lead) / 4 } else { -WIN }, true)
    }

    /// How many moves the opponent makes if it is left alone, up to `limit`.
    fn lifetime(mut self, rule: Rule, limit: u32) -> u32 {
        let mut moves = 0;
        while let Some(direction) = rule
            .choose(&self.position, &self.past)
            .filter(|_| moves < limit)
        {
            let head = &mut self.position.heads[1];
            self.past.record(*head, direction);
            *head = head.step(direction);
            self.position.free.toggle(*head);
            moves += 1;
        }
        moves
    }
}
