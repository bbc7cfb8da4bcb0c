//! The order in which a search draws its inputs: small ones first, since their faults are quick to
//! shrink, and then more and more that are large.

use std::hash::{DefaultHasher, Hash, Hasher};

use puzzle_fixture::json::Value;

use super::ceiling::Size;
use crate::domain::{Domain, Growth, LONGEST, Random, Rules, Sampler};

const SMALL_FIRST: usize = 20;
/// The share of a search after which inputs are full grown.
const GROWN: f64 = 0.5;
/// Enough to overflow 32 bits, and few enough that a sum fits in 53.
const MOST_BITS: f64 = 37.0;
/// How many inputs are remembered, so that memory does not grow with the runs.
const REMEMBERED: usize = 1 << 16;

pub struct Inputs {
    pub random: Random,
    drawn: usize,
    hashes: Vec<u64>,
}

impl Inputs {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            drawn: 0,
            hashes: vec![0; REMEMBERED],
        }
    }

    /// Whether `input` has not been met lately.
    pub fn is_new(&mut self, input: &Value) -> bool {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        let hash = hasher.finish();
        std::mem::replace(&mut self.hashes[hash as usize % REMEMBERED], hash) != hash
    }

    /// A draw of a search whose `progress` runs from 0 to 1.
    pub(super) fn next(
        &mut self,
        domain: &Domain,
        waived: &Rules,
        progress: f64,
        ceiling: Size,
    ) -> Option<Value> {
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
            2 => self.growth(domain, (progress / GROWN).min(1.0), ceiling),
            _ => Growth::None,
        };
        Sampler::new(domain, waived, growth, &mut self.random).sample(domain)
    }

    /// Different inputs from all through a search, or as many as there seem to be.
    pub fn samples(mut self, domain: &Domain, count: usize) -> impl Iterator<Item = Value> {
        self.drawn = SMALL_FIRST;
        let draws = (0..count.saturating_mul(20)).filter_map(move |_| {
            let progress = self.random.below(100) as f64 / 200.0;
            let input = self.next(domain, &Rules::new(), progress, Size::ANY);
            input.filter(|input| self.is_new(input))
        });
        draws.take(count)
    }

    /// Lengths or numbers grow, and never both, so that a slow solver shows which it cannot take.
    fn growth(&mut self, domain: &Domain, age: f64, ceiling: Size) -> Growth {
        let random = &mut self.random;
        if domain.has_numbers() && (!domain.has_lengths() || random.one_in(2)) {
            let most = (6.0 + age * (MOST_BITS - 6.0)).min(ceiling.magnitude.log2() + 1.0) as usize;
            return Growth::Bits((most - random.below(most).min(random.below(most))) as u32);
        }
        let most = ((12.0 + age.powf(1.5) * (LONGEST - 12) as f64) as usize).min(ceiling.items);
        Growth::Length(most - random.below(most))
    }
}
