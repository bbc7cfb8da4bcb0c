//! All that a place's rules say about a number or a length, as one range to draw from.

use puzzle_fixture::json::Value;

use super::comparison::{Measure, Operator, Scope};
use super::place::{Kind, Place};
use super::rule::{Limit, is_multiple};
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
    pub excluded: Vec<i128>,
    /// A step is `step` × 10^-`decimals`.
    step: i128,
    decimals: usize,
}

impl Place {
    /// The numbers that may stand here.
    pub fn numbers(&self, scope: Scope) -> Interval {
        let multiple = self.limits().find_map(|limit| match limit {
            Limit::MultipleOf(step) => Some(*step),
            _ => None,
        });
        let decimals = match (self.kind, multiple) {
            (Kind::Fraction, Some(step)) => step.decimals(),
            (Kind::Fraction, None) => {
                let bounds = self
                    .rules
                    .iter()
                    .filter_map(|rule| rule.comparison()?.constant());
                bounds
                    .map(|bound| bound.decimals() + 1)
                    .fold(DECIMALS, usize::max)
            }
            _ => 0,
        };
        let decimals = decimals.min(MOST_DECIMALS);
        let step = match multiple {
            None => 1,
            Some(step) if decimals > 0 || step.is_whole() => {
                (step.float * 10_f64.powi(decimals as i32)).round() as i128
            }
            // The integers that are multiples of 1.5 are those of 3.
            Some(step) => (1..=1000)
                .find(|&n| is_multiple(n.into(), step))
                .unwrap_or(1),
        };
        self.interval(Measure::Value, Interval::all(step.max(1), decimals), scope)
    }

    /// The lengths that a list or a text here may have.
    pub fn lengths(&self, scope: Scope) -> Interval {
        let all = Interval {
            least: 0,
            ..Interval::all(1, 0)
        };
        self.interval(Measure::Length, all, scope)
    }

    /// Where rules contradict each other the earlier wins, and constants come first.
    fn interval(&self, measure: Measure, mut interval: Interval, scope: Scope) -> Interval {
        for rule in &self.rules {
            if let Limit::Compare(comparison) = &rule.limit
                && comparison.measure == measure
                && let Some(target) = comparison.target(scope)
            {
                interval.narrow(comparison.operator, target);
            }
        }
        interval
    }
}

impl Interval {
    fn all(step: i128, decimals: usize) -> Self {
        Self {
            least: -UNBOUNDED,
            most: UNBOUNDED,
            excluded: Vec::new(),
            step,
            decimals,
        }
    }

    fn narrow(&mut self, operator: Operator, target: Amount) {
        let (floor, ceiling) = self.steps_around(target);
        let (least, most) = match operator {
            Operator::Below => (self.least, ceiling - 1),
            Operator::AtMost => (self.least, floor),
            Operator::Equal => (ceiling, floor),
            Operator::AtLeast => (ceiling, self.most),
            Operator::Above => (floor + 1, self.most),
            Operator::Unequal => {
                if floor == ceiling {
                    self.excluded.push(floor);
                }
                return;
            }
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
        if is_multiple(
            Amount {
                float: steps,
                whole: steps as i128,
            },
            1.into(),
        ) {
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
        self.least <= steps
            && steps <= self.most
            && (self.excluded.is_empty() || !self.excluded.contains(&steps))
    }

    /// Folds `steps` into the interval. One too many becomes the most, as an index should when its
    /// list has just lost an item, and greater excesses spread over the whole range.
    pub fn fit(&self, steps: i128) -> i128 {
        if self.contains(steps) {
            return steps;
        }
        let span = self.most - self.least + 1;
        let folded = if steps > self.most {
            self.most - (steps - self.most - 1) % span
        } else if steps < self.least {
            self.least + (self.least - steps - 1) % span
        } else {
            steps
        };
        let mut near = [0, 1, -1, 2, -2].into_iter().map(|shift| folded + shift);
        near.find(|&steps| self.contains(steps)).unwrap_or(folded)
    }

    pub fn value(&self, steps: i128) -> Value {
        decimal(steps.saturating_mul(self.step), self.decimals)
    }
}
