//! A task with two solutions, and the smallest input on which they differ.

use std::panic::{self, RefUnwindSafe};

use puzzle_kit::Puzzle;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The items and characters of an input, and then the sum of its numbers' magnitudes.
type Cost = (usize, u64);

pub struct Task<I> {
    pub name: &'static str,
    /// A list of inputs, as JSON.
    pub examples: &'static str,
    /// What enumeration makes texts of.
    pub letters: &'static str,
    pub is_allowed: fn(&I) -> bool,
    pub right: fn(&I) -> i64,
}

pub struct Bug {
    pub puzzle: Puzzle,
    /// The examples, as cases of a fixture.
    pub cases: Vec<Value>,
    pub schema: &'static str,
    letters: &'static str,
    is_shown_by: Box<dyn Fn(&Value) -> bool>,
}

/// A solution's name and code. One whose name ends in `right` has no bug.
pub type Other<I> = (&'static str, fn(&I) -> i64);

impl<I: DeserializeOwned + RefUnwindSafe + Send + Sync + 'static> Task<I> {
    pub fn against(self, others: &[Other<I>]) -> Vec<Bug> {
        let Self {
            right, is_allowed, ..
        } = self;
        let examples: Vec<Value> = serde_json::from_str(self.examples).unwrap();
        let case = |(at, input): (usize, &Value)| {
            let expected = right(&I::deserialize(input).unwrap());
            json!({"name": at.to_string(), "input": input, "expected": expected})
        };
        let bug = |&(name, other): &Other<I>| Bug {
            puzzle: Puzzle::builder(format!("{}-{name}", self.name).leak())
                .solver("first", right)
                .solver("second", other)
                .build(),
            cases: examples.iter().enumerate().map(case).collect(),
            schema: "{}",
            letters: self.letters,
            is_shown_by: Box::new(move |input| {
                let input = I::deserialize(input).unwrap();
                is_allowed(&input)
                    && panic::catch_unwind(|| other(&input)).ok() != Some(right(&input))
            }),
        };
        others.iter().map(bug).collect()
    }
}

impl Bug {
    pub fn with_schema(self, schema: &'static str) -> Self {
        Self { schema, ..self }
    }

    /// The least cost of an allowed input that shows it, if a few million small ones have one.
    pub fn least_cost(&self) -> Option<Cost> {
        panic::set_hook(Box::new(|_| {}));
        let (mut least, mut tried) = (None, 0);
        for size in 0..=10 {
            let range = match size {
                0..=1 => -2..=250,
                2..=4 => -2..=6,
                _ => 0..=3,
            };
            let numbers: Vec<i64> = range.collect();
            self.each(&self.cases[0]["input"], size, &numbers, &mut |input| {
                tried += 1;
                if least.is_none_or(|least| cost(&input) < least) && (self.is_shown_by)(&input) {
                    least = Some(cost(&input));
                }
            });
            if least.is_some() || tried > 300_000 {
                break;
            }
        }
        drop(panic::take_hook());
        least
    }

    /// Visits each value of this size that has the type of `like`.
    fn each(&self, like: &Value, size: usize, numbers: &[i64], visit: &mut dyn FnMut(Value)) {
        match like {
            Value::Number(_) if size == 0 => numbers.iter().for_each(|&n| visit(n.into())),
            Value::String(_) if size == 0 => visit("".into()),
            Value::String(_) => self.each(like, size - 1, numbers, &mut |start| {
                let start = start.as_str().unwrap();
                self.letters
                    .chars()
                    .for_each(|last| visit(format!("{start}{last}").into()));
            }),
            Value::Array(_) if size == 0 => visit(Value::Array(Vec::new())),
            Value::Array(items) => (0..size).for_each(|inner| {
                self.each(&items[0], inner, numbers, &mut |last| {
                    self.each(like, size - 1 - inner, numbers, &mut |mut list| {
                        list.as_array_mut().unwrap().push(last.clone());
                        visit(list);
                    });
                });
            }),
            Value::Object(fields) if fields.is_empty() && size == 0 => visit(like.clone()),
            Value::Object(fields) if !fields.is_empty() => (0..=size).for_each(|inner| {
                let (key, first) = fields.iter().next().unwrap();
                let rest = Value::Object(fields.clone().into_iter().skip(1).collect());
                self.each(first, inner, numbers, &mut |value| {
                    self.each(&rest, size - inner, numbers, &mut |mut object| {
                        object[key] = value.clone();
                        visit(object);
                    });
                });
            }),
            _ => {}
        }
    }
}

pub fn cost(value: &Value) -> Cost {
    let add = |sum: Cost, part| (sum.0 + cost(part).0, sum.1.saturating_add(cost(part).1));
    match value {
        Value::Number(number) => (0, number.as_i64().map_or(u64::MAX, i64::unsigned_abs)),
        Value::String(text) => (text.chars().count(), 0),
        Value::Array(items) => items.iter().fold((items.len(), 0), add),
        Value::Object(fields) => fields.values().fold((0, 0), add),
        _ => (0, 0),
    }
}
