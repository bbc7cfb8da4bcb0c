//! The order in which a search draws its inputs.
//!
//! Small inputs come first, since their faults are quick to shrink. Then fresh small inputs, edits
//! of earlier ones and inputs that grow take turns. The first part of a search keeps every rule, the
//! rest steps outside each inferred rule in turn, and the last few inputs climb to the stated lengths.

use std::collections::HashSet;

use puzzle_fixture::json::Value;

use super::corpus::Corpus;
use super::draw::Drawer;
use super::growth::{Growth, climb};
use super::mutate::mutate;
use super::random::Random;
use crate::model::{Model, Place, Rules};
use crate::size::Size;
use crate::values::{fingerprint, size};

const SMALL_FIRST: usize = 12;
/// The share of a search that keeps the inferred rules, and that after which the climb starts.
const INSIDE: f64 = 0.6;
const CLIMB: f64 = 0.95;
/// The share of each part of a search after which inputs are full grown.
const GROWN: f64 = 0.33;
/// How many draws in a row may be in vain: outside a rule, and before the inputs count as exhausted.
const ATTEMPTS_OUTSIDE: usize = 30;
const ATTEMPTS: usize = 5000;
/// The rules that a few examples often keep, though their task has no such rule.
const OFTEN_CHANCE: [&str; 3] = ["sorted", "evenLength", "uniqueItems"];
/// How many inputs are remembered, so that memory does not grow with the runs.
const REMEMBERED: usize = 1 << 18;

/// Which inferred rules a search steps outside, after it has spent most of its inputs inside them.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// None.
    Inside,
    /// Those that a few examples often keep by chance, such as being sorted.
    ChanceRules,
    /// Each in turn.
    AllRules,
}

/// The inputs of one search. They never break a stated rule.
pub struct Generator {
    root: Place,
    /// The sets of inferred rules to step outside, in order. One that is spent is empty.
    waivers: Vec<Rules>,
    climb: Vec<Growth>,
    corpus: Corpus,
    random: Random,
    turn: usize,
    drawn: HashSet<u64>,
    /// How many draws a new input inside the rules may take. It is 0 once they have run out.
    attempts: usize,
}

impl Generator {
    /// The same model, seed and calls give the same inputs.
    pub fn new(model: &Model, seed: u64, reach: Reach) -> Self {
        let waivers = model.waivers(|keyword| match reach {
            Reach::Inside => false,
            Reach::ChanceRules => OFTEN_CHANCE.contains(&keyword),
            Reach::AllRules => true,
        });
        Self {
            root: model.root.clone(),
            waivers,
            climb: climb(&model.root),
            corpus: Corpus::default(),
            random: Random::new(seed),
            turn: 0,
            drawn: HashSet::new(),
            attempts: ATTEMPTS,
        }
    }

    /// A new input within `limit`, for a search whose `progress` runs from 0 to 1. There is none
    /// when the draws only repeat earlier ones.
    pub fn next(&mut self, progress: f64, limit: Size) -> Option<Value> {
        self.climb.retain(|step| step.length <= Some(limit.items));
        while let Some(growth) = self.climb.pop_if(|_| progress >= CLIMB) {
            let input =
                (0..3).find_map(|_| Drawer::new(&self.root, growth, &mut self.random).input());
            if let Some(input) = input.filter(|input| self.accepts(input, limit)) {
                return Some(input);
            }
        }
        if progress >= INSIDE && !self.waivers.is_empty() {
            let turn = (progress.min(0.999) - INSIDE) / (1.0 - INSIDE) * self.waivers.len() as f64;
            if let Some(input) = self.outside(turn as usize, turn.fract(), limit) {
                return Some(input);
            }
        }
        let root = self.root.clone();
        let input = (0..self.attempts).find_map(|attempt| {
            // When young inputs run out, older ones are drawn, and then only those that grow.
            let age = progress / INSIDE + attempt as f64 / 100.0;
            let input = match attempt {
                0..100 => self.draw(&root, age, limit),
                _ => self.grown(&root, age, limit),
            };
            input.filter(|input| self.accepts(input, limit))
        });
        if input.is_none() {
            self.attempts = 0;
        }
        input.or_else(|| (0..self.waivers.len()).find_map(|turn| self.outside(turn, 1.0, limit)))
    }

    /// An input that breaks a rule of the waiver at `turn`.
    fn outside(&mut self, turn: usize, age: f64, limit: Size) -> Option<Value> {
        let relaxed = self
            .root
            .without(self.waivers.get(turn).filter(|own| !own.is_empty())?);
        let input = (0..ATTEMPTS_OUTSIDE).find_map(|_| {
            let input = self.draw(&relaxed, age, limit)?;
            (!self.root.broken(&input).is_empty() && self.accepts(&input, limit)).then_some(input)
        });
        if input.is_none() {
            self.waivers[turn].clear();
        }
        input
    }

    /// An input that may be a repeat, or past `limit`.
    fn draw(&mut self, root: &Place, age: f64, limit: Size) -> Option<Value> {
        self.turn += 1;
        let turn = self.turn.saturating_sub(SMALL_FIRST);
        let (examples, random) = (&root.seen, &mut self.random);
        match turn % 8 {
            1 if turn / 8 < examples.len() => root.conform(examples[turn / 8].clone()),
            1 | 3 | 5 if !examples.is_empty() => {
                let [input, donor] = [(); 2].map(|()| match self.corpus.pick(random) {
                    Some(kept) if !random.one_in(4) => kept,
                    _ => random.pick(examples),
                });
                mutate(root, input.clone(), donor, random)
            }
            2 | 6 => self.grown(root, age, limit),
            _ => Drawer::new(root, Growth::default(), random).input(),
        }
    }

    fn grown(&mut self, root: &Place, age: f64, limit: Size) -> Option<Value> {
        let growth = Growth::at((age / GROWN).min(1.0), root, limit, &mut self.random);
        Drawer::new(root, growth, &mut self.random).input()
    }

    /// Whether `input` is within `limit` and new.
    fn accepts(&mut self, input: &Value, limit: Size) -> bool {
        if self.drawn.len() == REMEMBERED {
            self.drawn.clear();
        }
        (limit == Size::ANY || Size::of(input).is_within(limit))
            && self.drawn.insert(fingerprint(input))
    }

    /// Tells it the answer to an input, which guides the later ones.
    pub fn answered(&mut self, input: &Value, answer: &Value) {
        self.corpus.add(input, answer, &mut self.random);
    }

    /// Keeps `rules` from now on, so that a finding outside them hides no other.
    pub fn keep(&mut self, rules: &Rules) {
        for waived in &mut self.waivers {
            waived.retain(|rule| !rules.contains(rule));
        }
    }
}

impl Model {
    /// Different inputs that keep every rule: a few small ones, and then some from all through a
    /// search.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Value> + use<> {
        let mut generator = Generator::new(self, seed, Reach::Inside);
        std::iter::from_fn(move || {
            let progress = generator.random.below(100) as f64 / 125.0;
            generator.next(progress, Size::ANY)
        })
    }

    /// Inputs of about `wanted` items, or with numbers of about that size if they have no lengths.
    pub fn samples_of_size(&self, wanted: usize, seed: u64) -> impl Iterator<Item = Value> {
        const DRAWS: usize = 400;
        let mut random = Random::new(seed);
        let draw = move |_| {
            let growth = Growth::of_size(wanted, &self.root, &mut random);
            let input = Drawer::new(&self.root, growth, &mut random).input()?;
            let is_about_right =
                growth.length.is_none() || (wanted / 2..=3 * wanted).contains(&size(&input));
            is_about_right.then_some(input)
        };
        (0..DRAWS).filter_map(draw)
    }
}
