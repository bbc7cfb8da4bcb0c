//! Makes a failing input as small as it can be while it fails in the same way.
//!
//! It keeps each edit after which the input still fails, until none does. Then it takes long shots,
//! which can leap where no step leads: every smaller value of each number, and small random inputs.
//! No step breaks a rule that the input keeps.

use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;

use super::draw::Drawer;
use super::growth::Growth;
use super::random::Random;
use super::simplify::{Edit, PASSES, replace};
use crate::model::{Model, Place, Rules};
use crate::values::{Amount, decimal, fingerprint, number, parts, size};

/// How many long shots of each kind there are.
const SHOTS: i128 = 1000;

/// Characters from the simplest up. Any other comes after these.
const SIMPLEST: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// How hard to shrink.
#[derive(Clone, Copy)]
pub struct Effort {
    /// When to give up. Long shots get a fifth of that on top.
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
    let mut shrinker = Shrinker {
        root: &model.root,
        broken: model.broken(&input),
        best: input,
        tried: HashSet::new(),
        fails,
        deadline: Instant::now() + effort.time,
    };
    let has_ended = |result: io::Result<()>| match result {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(false),
        other => other.map(|()| true),
    };
    let is_cut_short = !has_ended(shrinker.descend())?;
    if !is_cut_short {
        shrinker.deadline = Instant::now() + effort.time / 5;
        has_ended(shrinker.shoot(effort.seed.map(Random::new)))?;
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
        let rank = |c: char| SIMPLEST.find(c).unwrap_or(SIMPLEST.len()) as f64;
        let distance = |value: &Value| match value {
            Value::String(text) => text.chars().map(rank).sum(),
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
    /// The rules that the best input breaks.
    broken: Rules,
    tried: HashSet<u64>,
    fails: &'a mut dyn FnMut(&Value) -> io::Result<bool>,
    deadline: Instant,
}

impl Shrinker<'_> {
    /// Goes through the edits, on from each that is kept, until a whole round keeps none.
    fn descend(&mut self) -> io::Result<()> {
        loop {
            let before = self.best.clone();
            for rule in self.broken.clone() {
                let stricter = self.root.without(&(&self.broken - &[rule].into()));
                self.offer(stricter.conform(self.best.clone()))?;
            }
            for pass in PASSES {
                let mut edits = pass(&self.best);
                let mut next = 0;
                while let Some(edit) = edits.get(next) {
                    let items = size(&self.best);
                    if self.offer_edit(edit)? {
                        edits = pass(&self.best);
                    }
                    // A cut is tried again, as other items have moved there. A small step would crawl.
                    next += usize::from(size(&self.best) == items);
                }
            }
            if self.best == before {
                return Ok(());
            }
        }
    }

    fn shoot(&mut self, mut random: Option<Random>) -> io::Result<()> {
        // In a large input, one number makes little difference and each shot is slow.
        for shot in 0..SHOTS.min(100 * SHOTS / (size(&self.best) as i128 + 1)) {
            let magnitude = |part: &&Value| number(part).abs().to_bits();
            let largest = parts(&self.best).into_iter().max_by_key(magnitude);
            let edit = largest.and_then(|old| {
                let amount = Amount::of(old)?;
                let new = decimal(amount.float.signum() as i128 * shot, amount.decimals());
                Some(replace(old.clone(), new))
            });
            let relaxed = self.root.without(&self.broken);
            let draw = |random| Drawer::new(&relaxed, Growth::default(), random).input();
            let mut has_hit = self.offer(random.as_mut().and_then(draw))?;
            if let Some(edit) = edit {
                has_hit |= self.offer_edit(&edit)?;
            }
            if has_hit {
                self.descend()?;
            }
        }
        Ok(())
    }

    fn offer_edit(&mut self, edit: &Edit) -> io::Result<bool> {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        let changed = Some(candidate).filter(|candidate| *candidate != self.best);
        self.offer(changed.and_then(|input| self.root.without(&self.broken).conform(input)))
    }

    /// Keeps `candidate` if it costs less and still fails.
    fn offer(&mut self, candidate: Option<Value>) -> io::Result<bool> {
        if Instant::now() > self.deadline {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let Some(candidate) = candidate.filter(|new| self.tried.insert(fingerprint(new))) else {
            return Ok(false);
        };
        let broken = self.root.broken(&candidate);
        let is_better = Cost::of(&candidate, &broken) < Cost::of(&self.best, &self.broken)
            && (self.fails)(&candidate)?;
        if is_better {
            (self.best, self.broken) = (candidate, broken);
        }
        Ok(is_better)
    }
}
