//! The inputs that are worth editing. Answers guide the search as coverage guides a fuzzer: inputs
//! are grouped by the kind of answer that they got, and the rarest groups are edited most.

use puzzle_fixture::json::Value;

use super::random::Random;
use crate::values::{length, size, whole};

/// Larger inputs are not kept, as their edits would be slow to try and slow to shrink.
const LARGEST: usize = 64;
const INPUTS_PER_GROUP: usize = 4;

#[derive(Default)]
pub struct Corpus(Vec<Group>);

struct Group {
    /// The [`outcome`] and the rough size that its inputs share. An answer that is common for three
    /// items may be rare for thirty.
    key: (i128, u32),
    /// How many inputs have fallen in it.
    hits: usize,
    inputs: Vec<Value>,
}

/// What is told apart in an answer. Small numbers and lengths count exactly, and large ones roughly.
fn outcome(answer: &Value) -> i128 {
    const EXACT: i128 = 16;
    let measure = match answer {
        Value::Bool(truth) => i128::from(*truth),
        _ => length(answer).map_or(whole(answer), |length| length as i128),
    };
    match measure.saturating_abs() {
        ..=EXACT => measure,
        large => measure.signum() * (EXACT + i128::from(large.ilog2())),
    }
}

impl Corpus {
    pub fn add(&mut self, input: &Value, answer: &Value, random: &mut Random) {
        if size(input) > LARGEST {
            return;
        }
        let key = (outcome(answer), (size(input) + 1).ilog2());
        let Some(group) = self.0.iter_mut().find(|group| group.key == key) else {
            let (hits, inputs) = (1, vec![input.clone()]);
            return self.0.push(Group { key, hits, inputs });
        };
        group.hits += 1;
        if group.inputs.len() < INPUTS_PER_GROUP {
            group.inputs.push(input.clone());
        } else if let Some(old) = group.inputs.get_mut(random.below(group.hits)) {
            *old = input.clone();
        }
    }

    /// An input from the rarest of a few groups.
    pub fn pick(&self, random: &mut Random) -> Option<&Value> {
        let groups = (0..self.0.len().min(3)).map(|_| random.pick(&self.0));
        let rarest = groups.min_by_key(|group| group.hits)?;
        Some(random.pick(&rarest.inputs))
    }
}
