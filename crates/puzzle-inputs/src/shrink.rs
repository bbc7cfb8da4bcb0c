//! Makes a failing input as small as it can be while it fails in the same way.
//!
//! It keeps each edit after which the input still fails, until none does. Then it takes long shots,
//! which can leap where no step leads: every smaller value of each number, and small random inputs.
//! No step breaks a rule that the input keeps.

use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;

use super::edit::{edits_of, replace};
use crate::values::{integer, number, parts, size, whole};
use crate::{Growth, Model, Random, Rules, Sampler};

/// How many long shots of each kind there are.
const SHOTS: usize = 1000;

/// How many rules are broken, how many items and characters there are, and how far they are from 0
/// and from `a`.
type Cost = (usize, usize, f64);

/// How hard to shrink.
#[derive(Clone, Copy)]
pub struct Effort {
    /// When to give up.
    pub time: Duration,
    /// A seed for trying small random inputs too. With none, the input is only ever edited.
    pub seed: Option<u64>,
}

/// The smallest failing input that was found.
pub struct Shrunk {
    /// It breaks no rule that the first input kept.
    pub input: Value,
    /// Whether time ran out, or `fails` was interrupted.
    pub is_cut_short: bool,
}

/// Makes `input` smaller while it `fails`. That may return [`io::ErrorKind::Interrupted`] to stop
/// with the best input so far.
pub fn shrink(
    model: &Model,
    input: Value,
    effort: Effort,
    fails: &mut dyn FnMut(&Value) -> io::Result<bool>,
) -> io::Result<Shrunk> {
    let mut shrinker = Shrinker::new(input, model, fails);
    let has_ended = shrinker.run(effort.time, effort.seed.map(Random::new).as_mut())?;
    Ok(Shrunk {
        input: shrinker.best,
        is_cut_short: !has_ended,
    })
}

struct Shrinker<'a> {
    pub best: Value,
    broken: Rules,
    cost: Cost,
    tried: HashSet<Value>,
    domain: &'a Model,
    fails: &'a mut dyn FnMut(&Value) -> io::Result<bool>,
    deadline: Instant,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        input: Value,
        domain: &'a Model,
        fails: &'a mut dyn FnMut(&Value) -> io::Result<bool>,
    ) -> Self {
        let broken = domain.broken(&input);
        Self {
            cost: cost(&input, &broken),
            best: input,
            broken,
            tried: HashSet::new(),
            domain,
            fails,
            deadline: Instant::now(),
        }
    }

    /// Says whether the edits came to their end within `time`. Long shots get a tenth of that, and
    /// random inputs only where there is a `random` to draw them with.
    pub fn run(&mut self, time: Duration, random: Option<&mut Random>) -> io::Result<bool> {
        let has_ended = |result: io::Result<()>| match result {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(false),
            other => other.map(|()| true),
        };
        self.deadline = Instant::now() + time;
        if !has_ended(self.descend())? {
            return Ok(false);
        }
        self.deadline = Instant::now() + time / 10;
        has_ended(self.shoot(random))?;
        self.deadline = Instant::now() + time / 10;
        has_ended(self.descend())?;
        Ok(true)
    }

    /// Goes through the edits, on from each that is kept, until a whole round keeps none.
    fn descend(&mut self) -> io::Result<()> {
        loop {
            let before = self.cost;
            for rule in self.broken.clone() {
                let waived = &self.broken - &[rule].into();
                self.offer(self.domain.conform(self.best.clone(), &waived))?;
            }
            let mut edits = edits_of(&self.best);
            let mut next = 0;
            while let Some(edit) = edits.get(next) {
                let (_, items, _) = self.cost;
                if self.offer(self.domain.conform(edit(&self.best), &self.broken))? {
                    edits = edits_of(&self.best);
                }
                // A cut is tried again, as other items have moved there. A small step would crawl.
                next += usize::from(self.cost.1 == items);
            }
            if self.cost == before {
                return Ok(());
            }
        }
    }

    fn shoot(&mut self, mut random: Option<&mut Random>) -> io::Result<()> {
        for shot in 0..SHOTS {
            let nearer = |old: &&Value| whole(old).unsigned_abs() > shot as u128;
            let mut numbers = parts(&self.best);
            numbers.retain(nearer);
            numbers.sort_by_key(|old| std::cmp::Reverse(whole(old).unsigned_abs()));
            numbers.dedup();
            let to_shot =
                |old: &&Value| replace((*old).clone(), integer(whole(old).signum() * shot as i128));
            for edit in Vec::from_iter(numbers.iter().take(3).map(to_shot)) {
                if self.offer(self.domain.conform(edit(&self.best), &self.broken))? {
                    self.descend()?;
                }
            }
            let Some(random) = random.as_deref_mut() else {
                continue;
            };
            let sampler = Sampler::new(self.domain, &self.broken, Growth::None, random);
            let leap = match shot % 2 {
                0 => sampler.sample(self.domain),
                _ => sampler.vary(self.domain, self.best.clone()),
            };
            if self.offer(leap)? {
                self.descend()?;
            }
        }
        Ok(())
    }

    /// Keeps `candidate` if it costs less and fails alike.
    fn offer(&mut self, candidate: Option<Value>) -> io::Result<bool> {
        if Instant::now() > self.deadline {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let Some(candidate) = candidate else {
            return Ok(false);
        };
        let broken = match self.broken.is_empty() {
            true => Rules::new(),
            false => self.domain.broken(&candidate),
        };
        let cost = cost(&candidate, &broken);
        let is_better =
            cost < self.cost && self.tried.insert(candidate.clone()) && (self.fails)(&candidate)?;
        if is_better {
            (self.best, self.broken, self.cost) = (candidate, broken, cost);
        }
        Ok(is_better)
    }
}

fn cost(input: &Value, broken: &Rules) -> Cost {
    let rank = |c: char| match c {
        'a'..='z' => c as u32 - 'a' as u32,
        '0'..='9' => 26 + c as u32 - '0' as u32,
        'A'..='Z' => 36 + c as u32 - 'A' as u32,
        _ => 62,
    };
    let weight = |value: &Value| match value {
        Value::String(text) => text.chars().map(rank).map(f64::from).sum(),
        Value::Bool(truth) => f64::from(*truth),
        _ if number(value) < 0.0 => 0.5 - number(value),
        _ => number(value),
    };
    (
        broken.len(),
        size(input),
        parts(input).into_iter().map(weight).sum(),
    )
}
