//! The order in which a search draws its inputs: small ones first, since their faults are quick to
//! shrink, and then more and more that are large.

use std::hash::{DefaultHasher, Hash, Hasher};

use puzzle_fixture::json::Value;

use crate::Size;
use crate::{Growth, LONGEST, Model, Random, Rules, Sampler};

const SMALL_FIRST: usize = 20;
/// The share of a search after which inputs are full grown.
const GROWN: f64 = 0.5;
/// Enough to overflow 32 bits, and few enough that a sum fits in 53.
const MOST_BITS: f64 = 37.0;
/// How many inputs are remembered, so that memory does not grow with the runs.
const REMEMBERED: usize = 1 << 16;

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
    model: Model,
    waivers: Vec<Rules>,
    random: Random,
    drawn: usize,
    hashes: Vec<u64>,
}

impl Model {
    /// Different inputs from all through a search, inside every rule.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Value> + use<> {
        let mut generator = Generator::new(self, seed, Reach::Inside);
        generator.drawn = SMALL_FIRST;
        std::iter::from_fn(move || {
            let progress = generator.random.below(100) as f64 / 200.0;
            generator.next(progress, Size::ANY)
        })
    }

    /// Inputs of about `size` items, or with numbers of about that size if they have no lengths.
    pub fn samples_of_size(&self, size: usize, seed: u64) -> impl Iterator<Item = Value> {
        let mut random = Random::new(seed);
        let growth = if self.has_lengths() {
            Growth::Length(size)
        } else {
            Growth::Bits(size.ilog2() + 1)
        };
        (0..400)
            .filter_map(move |_| {
                Sampler::new(self, &Rules::new(), growth, &mut random).sample(self)
            })
            .filter(move |input| {
                !self.has_lengths() || (size / 2..=3 * size).contains(&Size::of(input).items)
            })
    }
}

impl Generator {
    /// The same model, seed and calls give the same inputs.
    pub fn new(model: &Model, seed: u64, reach: Reach) -> Self {
        let mut guesses = model.guesses();
        guesses.retain(|rule| match reach {
            Reach::Inside => false,
            Reach::ChanceRules => rule.is_often_chance(),
            Reach::AllRules => true,
        });
        let mut waivers: Vec<Rules> = guesses.iter().map(|rule| [rule.id].into()).collect();
        if guesses.len() > 1 {
            waivers.push(guesses.iter().map(|rule| rule.id).collect());
        }
        Self {
            model: model.clone(),
            waivers,
            random: Random::new(seed),
            drawn: 0,
            hashes: vec![0; REMEMBERED],
        }
    }

    /// A new input within `limit`, for a search whose `progress` runs from 0 to 1. There is none
    /// when the draws only repeat earlier ones.
    pub fn next(&mut self, progress: f64, limit: Size) -> Option<Value> {
        for attempt in 0..300 {
            let (mut waived, mut age) = (Rules::new(), progress);
            if !self.waivers.is_empty() {
                age = progress / 0.6;
                if progress >= 0.6 && attempt < 20 {
                    let turn = (progress.min(0.999) - 0.6) / 0.4 * self.waivers.len() as f64;
                    (waived, age) = (self.waivers[turn as usize].clone(), turn.fract());
                }
            }
            let age = if attempt < 20 { age } else { 1.0 };
            if let Some(input) = self.draw(&waived, age, limit)
                && (waived.is_empty() || !self.model.broken(&input).is_empty())
                && (limit == Size::ANY || Size::of(&input).is_within(limit))
                && self.is_new(&input)
            {
                return Some(input);
            }
        }
        None
    }

    /// Tells it the answer to an input, which may guide the later ones.
    pub fn answered(&mut self, _input: &Value, _answer: &Value) {}

    /// Keeps `rules` from now on, so that a finding outside them hides no other.
    pub fn keep(&mut self, rules: &Rules) {
        for waived in &mut self.waivers {
            waived.retain(|rule| !rules.contains(rule));
        }
    }

    /// Whether `input` has not been met lately.
    fn is_new(&mut self, input: &Value) -> bool {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        let hash = hasher.finish();
        std::mem::replace(&mut self.hashes[hash as usize % REMEMBERED], hash) != hash
    }

    /// A draw of a search whose `progress` runs from 0 to 1.
    fn draw(&mut self, waived: &Rules, progress: f64, ceiling: Size) -> Option<Value> {
        let domain = &self.model;
        self.drawn += 1;
        let turn = self.drawn.saturating_sub(SMALL_FIRST);
        let examples = domain.examples();
        let growth = match turn % 4 {
            1 if turn / 4 < examples.len() => return Some(examples[turn / 4].clone()),
            1 if !examples.is_empty() => {
                let example = self.random.pick(examples).clone();
                return Sampler::new(domain, waived, Growth::None, &mut self.random)
                    .vary(domain, example);
            }
            2 => Self::growth(
                &mut self.random,
                domain,
                (progress / GROWN).min(1.0),
                ceiling,
            ),
            _ => Growth::None,
        };
        Sampler::new(domain, waived, growth, &mut self.random).sample(domain)
    }

    /// Lengths or numbers grow, and never both, so that a slow solver shows which it cannot take.
    fn growth(random: &mut Random, domain: &Model, age: f64, ceiling: Size) -> Growth {
        if domain.has_numbers() && (!domain.has_lengths() || random.one_in(2)) {
            let most = (6.0 + age * (MOST_BITS - 6.0)).min(ceiling.magnitude.log2() + 1.0) as usize;
            return Growth::Bits((most - random.below(most).min(random.below(most))) as u32);
        }
        let most = ((12.0 + age.powf(1.5) * (LONGEST - 12) as f64) as usize).min(ceiling.items);
        Growth::Length(most - random.below(most))
    }
}
