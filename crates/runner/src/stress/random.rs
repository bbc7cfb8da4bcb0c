//! Seeded random choices, the same on every platform.

use oorandom::Rand64;
use puzzle_fixture::json::Value;

use super::corpus::MAX_LENGTH;

pub struct Random(Rand64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A few of `words` run together, or as many as make a long text about this long.
    pub fn sentence(&mut self, words: &[&str], length: usize) -> String {
        let words = (0..(2 + self.below(2)).max(length / 2)).map(|_| *self.pick(words));
        words
            .flat_map(str::chars)
            .take(MAX_LENGTH.max(length))
            .collect()
    }

    /// Edits a sequence, perhaps with a new `item` or with the end of a `donor`.
    pub fn rearrange(
        &mut self,
        items: &mut Vec<Value>,
        item: Option<Value>,
        donor: &[Value],
        resize: bool,
    ) {
        if items.is_empty() {
            return items.extend(item);
        }
        let (first, second) = (self.below(items.len()), self.below(items.len()));
        let (start, end) = (first.min(second), first.max(second));
        match (self.below(if resize { 9 } else { 3 }), item) {
            (0, _) => items.swap(start, end),
            (1, _) => items[start..=end].reverse(),
            (2, Some(item)) => items[first] = item,
            (3, Some(item)) => items.insert(first, item),
            (4, Some(item)) => items.push(item),
            (5, _) => *items = items[start..=end].to_vec(),
            (6, _) => items.extend_from_within(start..=end),
            (7, _) => _ = items.splice(first + 1.., donor[self.below(donor.len() + 1)..].to_vec()),
            _ => _ = items.drain(start..end),
        }
        items.truncate(MAX_LENGTH);
    }
}
