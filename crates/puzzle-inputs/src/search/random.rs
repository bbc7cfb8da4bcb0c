//! Seeded random choices, the same on every platform.

use oorandom::Rand64;

pub struct Random(Rand64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u64) as usize
    }

    /// A number from `least` to `most`, both included.
    pub fn between(&mut self, least: i128, most: i128) -> i128 {
        let bits = u128::from(self.0.rand_u64()) << 64 | u128::from(self.0.rand_u64());
        least + (bits % (most - least + 1) as u128) as i128
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// True once in `odds` times.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }
}
