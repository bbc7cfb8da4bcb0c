//! Makes a failing input as small as it can be while it fails in the same way.
//!
//! It keeps each edit after which the input still fails, until none does. Then it takes long shots,
//! which can leap where no step leads: every smaller value of each number, and small random inputs.
//! No step breaks a rule that the input keeps.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;

use super::draw::Drawer;
use super::growth::Growth;
use super::mutate::mutate;
use super::random::Random;
use super::simplify::{Edit, PASSES, replace};
use crate::model::{Model, Place, Rules};
use crate::values::{Amount, decimal, fingerprint, number, parts, size};

/// How many long shots of each kind there are.
const SHOTS: i128 = 1000;

/// How hard to shrink.
#[derive(Clone, Copy)]
pub struct Effort {
    /// When to give up. Long shots get a tenth of that on top.
    pub time: Duration,
    /// A seed for trying small random inputs too. With none, the input is only ever simplified.
    pub seed: Option<u64>,
}

/// The smallest failing input that was found.
pub struct Shrunk {
    /// It breaks no rule that the first input kept.
    pub input: Value,
    /// Whether the edits ran out of time, or were interrupted.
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
    let has_ended = |result: io::Result<()>| match result {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(false),
        other => other.map(|()| true),
    };
    let broken = model.broken(&input);
    let mut shrinker = Shrinker {
        root: &model.root,
        relaxed: model.root.without(&broken),
        cost: Cost::of(&input, &broken),
        best: input,
        broken,
        tried: HashSet::new(),
        fails,
        deadline: Instant::now() + effort.time,
    };
    let is_cut_short = !has_ended(shrinker.descend())?;
    if !is_cut_short {
        shrinker.deadline = Instant::now() + effort.time / 10;
        has_ended(shrinker.shoot(effort.seed.map(Random::new)))?;
        shrinker.deadline = Instant::now() + effort.time / 10;
        has_ended(shrinker.descend())?;
    }
    Ok(Shrunk {
        input: shrinker.best,
        is_cut_short,
    })
}

/// What makes one input simpler than another, the weightiest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Cost {
    broken_rules: usize,
    items: usize,
    /// How far its numbers are from 0, and its letters from `a`.
    distance: f64,
}

impl Cost {
    fn of(input: &Value, broken: &Rules) -> Self {
        let rank = |c: char| match c {
            'a'..='z' => c as u32 - 'a' as u32,
            '0'..='9' => 26 + c as u32 - '0' as u32,
            'A'..='Z' => 36 + c as u32 - 'A' as u32,
            _ => 62,
        };
        let distance = |value: &Value| match value {
            Value::String(text) => text.chars().map(rank).map(f64::from).sum(),
            Value::Bool(truth) => f64::from(*truth),
            _ if number(value) < 0.0 => 0.5 - number(value),
            _ => number(value),
        };
        Self {
            broken_rules: broken.len(),
            items: size(input),
            distance: parts(input).into_iter().map(distance).sum(),
        }
    }
}

struct Shrinker<'a> {
    root: &'a Place,
    best: Value,
    cost: Cost,
    /// The rules that the best input breaks, and the places without them.
    broken: Rules,
    relaxed: Place,
    tried: HashSet<u64>,
    fails: &'a mut dyn FnMut(&Value) -> io::Result<bool>,
    deadline: Instant,
}

impl Shrinker<'_> {
    /// Goes through the edits, on from each that is kept, until a whole round keeps none.
    fn descend(&mut self) -> io::Result<()> {
        loop {
            let before = self.cost;
            for rule in self.broken.clone() {
                let stricter = self.root.without(&(&self.broken - &[rule].into()));
                self.offer(stricter.conform(self.best.clone()))?;
            }
            for pass in PASSES {
                let mut edits = pass(&self.best);
                let mut next = 0;
                while let Some(edit) = edits.get(next) {
                    let items = self.cost.items;
                    if self.offer_edit(edit)? {
                        edits = pass(&self.best);
                    }
                    // A cut is tried again, as other items have moved there. A small step would crawl.
                    next += usize::from(self.cost.items == items);
                }
            }
            if self.cost == before {
                return Ok(());
            }
        }
    }

    fn shoot(&mut self, mut random: Option<Random>) -> io::Result<()> {
        // In a large input, one number makes little difference and each shot is slow.
        let shots = SHOTS.min(100 * SHOTS / (self.cost.items as i128 + 1));
        for shot in 0..shots {
            let mut numbers: Vec<&Value> = parts(&self.best);
            numbers.retain(|part| matches!(part, Value::Number(_)));
            numbers.sort_by_key(|part| Reverse(number(part).abs().to_bits()));
            numbers.dedup();
            let to_shot = |old: &&Value| {
                let amount = Amount::of(old)?;
                let new = decimal(amount.float.signum() as i128 * shot, amount.decimals());
                (number(&new).abs() < amount.float.abs()).then(|| replace((*old).clone(), new))
            };
            let edits: Vec<Edit> = numbers.iter().take(3).filter_map(to_shot).collect();
            for edit in edits {
                if self.offer_edit(&edit)? {
                    self.descend()?;
                }
            }
            let leap = match &mut random {
                Some(random) if shot % 2 == 0 => {
                    Drawer::new(&self.relaxed, Growth::default(), random).input()
                }
                Some(random) => mutate(&self.relaxed, self.best.clone(), &self.best, random),
                None => None,
            };
            if self.offer(leap)? {
                self.descend()?;
            }
        }
        Ok(())
    }

    fn offer_edit(&mut self, edit: &Edit) -> io::Result<bool> {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        if candidate == self.best {
            return self.offer(None);
        }
        self.offer(self.relaxed.conform(candidate))
    }

    /// Keeps `candidate` if it costs less and still fails.
    fn offer(&mut self, candidate: Option<Value>) -> io::Result<bool> {
        if Instant::now() > self.deadline {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let Some(candidate) = candidate else {
            return Ok(false);
        };
        let broken = if self.broken.is_empty() {
            Rules::new()
        } else {
            self.root.broken(&candidate)
        };
        let cost = Cost::of(&candidate, &broken);
        let is_better = cost < self.cost
            && self.tried.insert(fingerprint(&candidate))
            && (self.fails)(&candidate)?;
        if is_better {
            if broken != self.broken {
                self.relaxed = self.root.without(&broken);
            }
            (self.best, self.broken, self.cost) = (candidate, broken, cost);
        }
        Ok(is_better)
    }
}
