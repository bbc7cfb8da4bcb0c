//! Makes a failing input as small as it can be while the same solver fails in the same way.
//!
//! It keeps each edit after which the input still fails, until none does. Some edits change several
//! parts at once, since a letter or a column often matters only together with its like. Then it
//! gambles on small random inputs, which can leap where no step leads. No step breaks a rule that
//! the input keeps.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;

use super::corpus::{length, parts};
use super::edit::edits_of;
use super::generate::Generator;
use super::rules::{self, Rule};
use super::trial::{Panel, Trial};
use crate::notice::{Notice, Notify};

/// Shrinking settles for what it has after this long.
const TIME: Duration = Duration::from_secs(60);
const GAMBLES: usize = 1000;

/// How many rules are broken, how many items and characters there are, and how far they are from 0
/// and from `a`.
type Cost = (usize, usize, f64);

struct Shrinker<'s, 'a> {
    best: Trial,
    broken: BTreeSet<usize>,
    cost: Cost,
    tried: HashSet<String>,
    panel: &'s mut Panel<'a>,
    rules: &'s [Rule],
    deadline: Instant,
}

pub fn shrink(
    trial: Trial,
    panel: &mut Panel,
    rules: &[Rule],
    generator: Option<&mut Generator>,
    notify: Notify,
) -> io::Result<Trial> {
    // No input fails alone when the cause is what came before it.
    if trial.fault.is_some_and(|fault| fault.is_stale_state) {
        return Ok(trial);
    }
    let broken = rules::broken(rules, &trial.input);
    let mut shrinker = Shrinker {
        cost: cost(&trial.input, broken.len()),
        best: trial,
        broken,
        tried: HashSet::new(),
        panel,
        rules,
        deadline: Instant::now() + TIME,
    };
    match shrinker.run(generator) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {
            notify(Notice::Warning(
                "shrinking was cut short, so the input may not be minimal".into(),
            ));
        }
        result => result?,
    }
    Ok(shrinker.best)
}

impl Shrinker<'_, '_> {
    fn run(&mut self, generator: Option<&mut Generator>) -> io::Result<()> {
        self.descend()?;
        let Some(generator) = generator else {
            return Ok(());
        };
        for turn in 0..GAMBLES {
            let leap = match turn % 2 {
                0 => generator.miniature(),
                _ => generator.mutant(&self.best.input),
            };
            if self.offer(leap, &self.broken.clone())? {
                self.descend()?;
            }
        }
        Ok(())
    }

    /// Goes through the edits, on from each that is kept, until a whole round keeps none.
    fn descend(&mut self) -> io::Result<()> {
        loop {
            let before = self.cost;
            for rule in self.broken.clone() {
                self.offer(self.best.input.clone(), &(&self.broken - &[rule].into()))?;
            }
            let (mut edits, mut next) = (edits_of(&self.best.input), 0);
            while let Some(edit) = edits.get(next) {
                match self.offer(edit.applied(&self.best.input), &self.broken.clone())? {
                    true => edits = edits_of(&self.best.input),
                    false => next += 1,
                }
            }
            if self.cost == before {
                return Ok(());
            }
        }
    }

    /// Keeps `candidate`, made to keep all but the `waived` rules, if it costs less and fails alike.
    fn offer(&mut self, candidate: Value, waived: &BTreeSet<usize>) -> io::Result<bool> {
        if Instant::now() > self.deadline || supervise::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let Some(candidate) = rules::conform(self.rules, waived, candidate) else {
            return Ok(false);
        };
        let broken = rules::broken(self.rules, &candidate);
        let cost = cost(&candidate, broken.len());
        if cost < self.cost
            && let json = candidate.to_string()
            && self.tried.insert(json.clone())
            && let Some(trial) = self.panel.try_input(candidate, json)?
            && trial.fault == self.best.fault
        {
            (self.best, self.broken, self.cost) = (trial, broken, cost);
            return Ok(true);
        }
        Ok(false)
    }
}

fn cost(input: &Value, broken: usize) -> Cost {
    let weight = |value: &Value| match value {
        Value::Number(number) => {
            number.to_f64().abs() + if number.to_f64() < 0.0 { 0.5 } else { 0.0 }
        }
        Value::String(text) => text
            .chars()
            .map(|c| f64::from((c as u32).wrapping_sub('a' as u32).min(26)))
            .sum(),
        Value::Bool(truth) => f64::from(*truth),
        _ => 0.0,
    };
    let parts = parts(input);
    (
        broken,
        parts.iter().filter_map(|part| length(part)).sum(),
        parts.into_iter().map(weight).sum(),
    )
}
