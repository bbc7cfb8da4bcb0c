//! Tries input after input: first inside the rules that the examples keep, then outside them.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use puzzle_fixture::json::Value;
use puzzle_io::cli;

use super::generate::Generator;
use super::given;
use super::random::Random;
use super::rules::{self, Rule};
use super::shrink::shrink;
use super::size::Ceiling;
use super::trial::{Panel, Trial};
use crate::load::Suite;
use crate::notice::Notify;

/// A puzzle may accept few inputs, so the search gives up on finding new ones.
const DRAWS_PER_RUN: usize = 10;
/// `--gen` gives up after this many in a row, since each takes a process.
const FRUITLESS_GIVEN: usize = 200;
const MAX_FINDINGS: usize = 3;

/// What became of the inputs tried.
#[derive(Default)]
pub struct Coverage {
    /// The puzzle's type or its check refused them.
    pub dropped: usize,
    /// Every solver declined them, or they were too large for the reference.
    pub declined: usize,
    /// Just one solver took them.
    pub alone: usize,
    pub compared: usize,
    /// The solvers that took an input, along with another if there is one.
    pub tested: BTreeSet<usize>,
    /// Why it did less than was asked, or kept inputs small.
    pub caveats: Vec<String>,
}

impl Coverage {
    fn runs(&self) -> usize {
        self.declined + self.alone + self.compared
    }
}

pub struct Finding {
    pub trial: Trial,
    /// What the examples all have, and this input has not.
    pub broken: Vec<Rule>,
    /// The seed for which `--gen` gave the input that was shrunk to this.
    pub given_seed: Option<u32>,
}

pub struct Search<'a> {
    pub panel: Panel<'a>,
    pub coverage: Coverage,
    /// Those inside the rules come first.
    pub findings: Vec<Finding>,
    generator: Generator,
    rules: Vec<Rule>,
    ceiling: Ceiling,
    random: Random,
    seen: (RandomState, HashSet<u64>),
    notify: Notify<'a>,
    run_done: &'a dyn Fn(),
}

impl<'a> Search<'a> {
    pub fn new(
        suite: &Suite,
        panel: Panel<'a>,
        seed: u64,
        notify: Notify<'a>,
        run_done: &'a dyn Fn(),
    ) -> cli::Result<Self> {
        let answered = suite
            .cases()
            .filter(|case| !case.expectation.answers().is_empty());
        let examples: Vec<Value> = answered
            .map(|case| case.input.parse())
            .collect::<Result<_, _>>()?;
        if examples.is_empty() {
            return Err("stress needs a case with an answer to start from".into());
        }
        Ok(Self {
            panel,
            coverage: Coverage::default(),
            findings: Vec::new(),
            rules: rules::infer(&examples, &suite.puzzle.input),
            ceiling: Ceiling::new(&examples),
            generator: Generator::new(examples, seed),
            random: Random::new(!seed),
            seen: Default::default(),
            notify,
            run_done,
        })
    }

    /// Tries `runs` different inputs that the puzzle accepts, from `generator` if there is one.
    /// After Ctrl-C it keeps what it has.
    pub fn run(&mut self, runs: usize, generator: Option<&str>) -> cli::Result {
        let result = match generator {
            Some(line) => self.given(line, runs),
            None => self.derived(runs),
        };
        let (name, ceiling) = (self.panel.name(0), self.ceiling.size);
        let caveats = [
            (supervise::interrupted(), "interrupted".into()),
            (
                !supervise::interrupted()
                    && self.findings.is_empty()
                    && self.coverage.runs() < runs,
                format!(
                    "stopped short of {runs} inputs: new draws were nearly all repeats or rejected"
                ),
            ),
            (
                ceiling.items != Ceiling::NONE.items,
                format!(
                    "{name} is too slow for large inputs, so they were kept to {} items and characters",
                    ceiling.items
                ),
            ),
            (
                ceiling.magnitude != Ceiling::NONE.magnitude,
                format!(
                    "{name} is too slow for large numbers, so they were kept within ±{}",
                    ceiling.magnitude
                ),
            ),
        ];
        self.coverage.caveats.extend(
            caveats
                .into_iter()
                .filter_map(|(applies, text)| applies.then_some(text)),
        );
        result.or_else(|error| supervise::interrupted().then_some(()).ok_or(error))
    }

    fn derived(&mut self, runs: usize) -> cli::Result {
        let inside = if self.rules.is_empty() {
            runs
        } else {
            (runs * 3).div_ceil(5)
        };
        for (share, goal, steps_outside) in [(inside, inside, false), (runs - inside, runs, true)] {
            for draw in 0..share.saturating_mul(DRAWS_PER_RUN) {
                if self.coverage.runs() >= goal || self.is_settled() {
                    break;
                }
                let waived = if steps_outside {
                    self.waiver()
                } else {
                    BTreeSet::new()
                };
                let input = self.generator.next(
                    draw as f64 / share as f64,
                    steps_outside,
                    self.ceiling.size,
                );
                if let Some(input) = rules::conform(&self.rules, &waived, input) {
                    self.try_input(input, None)?;
                }
            }
        }
        Ok(())
    }

    /// The rules that the next input may break: one, or now and then all. One that a finding has
    /// broken is kept from then on, so that it hides no other.
    fn waiver(&mut self) -> BTreeSet<usize> {
        let is_open = |&index: &usize| {
            self.findings
                .iter()
                .all(|finding| !finding.broken.contains(&self.rules[index]))
        };
        let open = Vec::from_iter((0..self.rules.len()).filter(is_open));
        match open.is_empty() || self.random.below(3) == 0 {
            true => open.into_iter().collect(),
            false => [*self.random.pick(&open)].into(),
        }
    }

    fn given(&mut self, line: &str, runs: usize) -> cli::Result {
        let mut fruitless = 0;
        while self.coverage.runs() < runs && fruitless < FRUITLESS_GIVEN && !self.is_settled() {
            let (seed, before) = (self.random.below(1 << 31) as u32, self.coverage.runs());
            let input = given::input(line, seed, self.panel.puzzle)?;
            // The generator knows the task, so whatever it gives is inside the rules.
            self.rules.retain(|rule| rule.holds(&input));
            self.try_input(input, Some(seed))?;
            fruitless = if self.coverage.runs() > before {
                0
            } else {
                fruitless + 1
            };
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        let is_inside = |finding: &Finding| finding.broken.is_empty();
        self.findings.iter().any(is_inside)
            || self.findings.len() == MAX_FINDINGS
            || supervise::interrupted()
    }

    fn try_input(&mut self, input: Value, given_seed: Option<u32>) -> cli::Result {
        let json = input.to_string();
        if !self.ceiling.admits(&input) || !self.seen.1.insert(self.seen.0.hash_one(&json)) {
            return Ok(());
        }
        let Some(trial) = self.panel.try_input(input, json)? else {
            self.coverage.dropped += 1;
            return Ok(());
        };
        (self.run_done)();
        let seconds = trial.reference_seconds();
        if self.ceiling.excuses(&trial.input, seconds) && seconds.is_infinite() {
            self.coverage.declined += 1;
            return Ok(());
        }
        let takers = trial.takers();
        match takers.len() {
            0 => self.coverage.declined += 1,
            1 => self.coverage.alone += 1,
            _ => self.coverage.compared += 1,
        }
        if takers.len() > 1 || self.panel.solvers.len() == 1 {
            self.coverage.tested.extend(takers);
        }
        if trial.fault.is_some() {
            let generator = given_seed.is_none().then_some(&mut self.generator);
            let trial = shrink(trial, &mut self.panel, &self.rules, generator, self.notify)?;
            let broken = rules::broken(&self.rules, &trial.input);
            let broken = broken
                .into_iter()
                .map(|index| self.rules[index].clone())
                .collect();
            self.findings.push(Finding {
                trial,
                broken,
                given_seed,
            });
            self.findings
                .sort_by_key(|finding| !finding.broken.is_empty());
        }
        Ok(())
    }
}
