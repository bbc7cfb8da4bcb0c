//! All that a place's rules say about a number or a length, as one range to draw from.

use puzzle_fixture::json::Value;

use super::comparison::{Measure, Operator, Scope};
use super::place::{Kind, Place};
use super::rule::is_multiple;
use crate::values::{Amount, decimal};

/// Stands for no bound. It leaves room to multiply by a step and to subtract.
pub const UNBOUNDED: i128 = 10_i128.pow(37);
/// The digits after the point of a fraction that no rule limits.
const DECIMALS: usize = 6;
const MOST_DECIMALS: usize = 18;

/// The numbers from `least` to `most` steps. Prices from 1 to 5 are 100 to 500 steps of 0.01.
pub struct Interval {
    pub least: i128,
    pub most: i128,
    excluded: Vec<i128>,
    /// A step is `step` × 10^-`decimals`.
    step: i128,
    decimals: usize,
}

impl Place {
    /// The numbers that may stand here.
    pub fn numbers(&self, scope: Scope) -> Interval {
        let amount = |keyword| Amount::of(&self.rule(keyword)?.argument);
        let multiple = amount("multipleOf");
        let decimals = match (self.kind, multiple) {
            (Kind::Fraction, Some(step)) => step.decimals().min(MOST_DECIMALS),
            (Kind::Fraction, None) => {
                let bounds = self.rules.iter().flat_map(|r| Amount::of(&r.argument));
                let finest = bounds.map(Amount::decimals).max().unwrap_or(0);
                (finest + 1).clamp(DECIMALS, MOST_DECIMALS)
            }
            _ => 0,
        };
        // An integer that must be a multiple of 2.5 goes in steps of 25.
        let digits = |step: Amount| step.float * 10_f64.powi(step.decimals() as i32);
        let is_fine = |step: &Amount| decimals == 0 && is_multiple(1.into(), *step);
        let step = multiple.filter(|step| !is_fine(step)).map_or(1.0, digits);
        let step = (step.round() as i128).clamp(1, UNBOUNDED);
        self.interval(Measure::Value, step, decimals, scope)
    }

    /// The lengths that a list or a text here may have.
    pub fn lengths(&self, scope: Scope) -> Interval {
        self.interval(Measure::Length, 1, 0, scope)
    }

    /// Where rules contradict each other the earlier wins, and constants come first.
    fn interval(&self, measure: Measure, step: i128, decimals: usize, scope: Scope) -> Interval {
        let mut interval = Interval {
            least: -UNBOUNDED,
            most: UNBOUNDED,
            excluded: Vec::new(),
            step,
            decimals,
        };
        if measure == Measure::Length {
            interval.least = 0;
        }
        for comparison in self.rules.iter().filter_map(|rule| rule.comparison()) {
            if comparison.measure == measure
                && let Some(target) = comparison.target(scope)
            {
                interval.narrow(comparison.operator, target);
            }
        }
        interval
    }
}

impl Interval {
    fn narrow(&mut self, operator: Operator, target: Amount) {
        let (floor, ceiling) = self.steps_around(target);
        let (least, most) = match operator {
            Operator::Below => (self.least, ceiling - 1),
            Operator::AtMost => (self.least, floor),
            Operator::Equal => (ceiling, floor),
            Operator::AtLeast => (ceiling, self.most),
            Operator::Above => (floor + 1, self.most),
            Operator::Unequal => return self.excluded.extend(ceiling..=floor),
        };
        self.least = least.clamp(self.least, self.most);
        self.most = most.clamp(self.least, self.most);
    }

    /// `amount` in steps, rounded down and rounded up.
    pub fn steps_around(&self, amount: Amount) -> (i128, i128) {
        if self.decimals == 0 && amount.is_whole() {
            let whole = amount.whole.clamp(-UNBOUNDED, UNBOUNDED);
            return (whole.div_euclid(self.step), -(-whole).div_euclid(self.step));
        }
        let mut steps = amount.float * 10_f64.powi(self.decimals as i32) / self.step as f64;
        if is_multiple(steps.into(), 1.into()) {
            steps = steps.round();
        }
        let clamped = |steps: f64| (steps as i128).clamp(-UNBOUNDED, UNBOUNDED);
        (clamped(steps.floor()), clamped(steps.ceil()))
    }

    /// How many steps make 1, or 1 if a step is larger.
    pub fn steps_in_one(&self) -> i128 {
        (10_i128.pow(self.decimals as u32) / self.step).max(1)
    }

    pub fn contains(&self, steps: i128) -> bool {
        self.least <= steps && steps <= self.most && !self.excluded.contains(&steps)
    }

    /// Folds `steps` into the interval. One too many becomes the most, as an index should when its
    /// list has just lost an item, and greater excesses spread over the whole range.
    pub fn fit(&self, mut steps: i128) -> i128 {
        let span = self.most - self.least + 1;
        if steps > self.most {
            steps = self.most - (steps - self.most - 1) % span;
        } else if steps < self.least {
            steps = self.least + (self.least - steps - 1) % span;
        }
        let mut near = [steps, steps + 1, steps - 1].into_iter();
        near.find(|&steps| self.contains(steps)).unwrap_or(steps)
    }

    /// The number of so many `steps`, folded into the interval.
    pub fn value(&self, steps: i128) -> Value {
        decimal(self.fit(steps).saturating_mul(self.step), self.decimals)
    }
}
