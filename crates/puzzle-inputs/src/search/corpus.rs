//! The inputs that are worth editing. Answers guide the search as coverage guides a fuzzer: inputs
//! are grouped by the kind of answer that they got, and the rarest groups are edited most.

use std::collections::HashMap;

use puzzle_fixture::json::Value;

use super::random::Random;
use crate::values::{Amount, count, size};

/// Larger inputs are not kept, as their edits would be slow to try and slow to shrink.
const LARGEST: usize = 64;
const INPUTS_PER_GROUP: usize = 4;

#[derive(Default)]
pub struct Corpus {
    groups: Vec<Group>,
    index: HashMap<(Outcome, u32), usize>,
}

struct Group {
    /// How many inputs have fallen in it.
    hits: usize,
    inputs: Vec<Value>,
}

/// What is told apart in an answer. Small numbers and lengths count exactly, and large ones roughly.
#[derive(PartialEq, Eq, Hash)]
enum Outcome {
    Null,
    Truth(bool),
    Number(i128),
    Fraction(i128),
    Length(i128),
}

impl Outcome {
    fn of(answer: &Value) -> Self {
        const EXACT: u128 = 16;
        let roughly = |n: i128| match n.unsigned_abs() {
            ..=EXACT => n,
            large => n.signum() * (EXACT as i128 + i128::from(large.ilog2())),
        };
        match (answer, Amount::of(answer)) {
            (Value::Null, _) => Self::Null,
            (Value::Bool(truth), _) => Self::Truth(*truth),
            (_, Some(amount)) if amount.is_whole() => Self::Number(roughly(amount.whole)),
            (_, Some(amount)) => Self::Fraction(roughly(amount.whole)),
            _ => Self::Length(roughly(count(answer) as i128)),
        }
    }
}

impl Corpus {
    pub fn add(&mut self, input: &Value, answer: &Value, random: &mut Random) {
        let size = size(input);
        if size > LARGEST {
            return;
        }
        // An answer that is common for three items may be rare for thirty.
        let key = (Outcome::of(answer), (size + 1).ilog2());
        let at = *self.index.entry(key).or_insert(self.groups.len());
        if at == self.groups.len() {
            self.groups.push(Group {
                hits: 0,
                inputs: Vec::new(),
            });
        }
        let group = &mut self.groups[at];
        group.hits += 1;
        if group.inputs.len() < INPUTS_PER_GROUP {
            group.inputs.push(input.clone());
        } else if let Some(old) = group.inputs.get_mut(random.below(group.hits)) {
            *old = input.clone();
        }
    }

    /// An input from the rarer of two groups.
    pub fn pick(&self, random: &mut Random) -> Option<&Value> {
        if self.groups.is_empty() {
            return None;
        }
        let (a, b) = (random.pick(&self.groups), random.pick(&self.groups));
        let rarer = if a.hits <= b.hits { a } else { b };
        Some(random.pick(&rarer.inputs))
    }
}
