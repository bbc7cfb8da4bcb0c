//! How large an input is, and how large the reference solver lets inputs be.

use puzzle_fixture::json::Value;

use super::corpus::{length, parts};

#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    /// The items of all its lists and the characters of all its strings.
    pub items: usize,
    /// Its number that is furthest from 0.
    pub magnitude: f64,
}

impl Size {
    pub fn of(input: &Value) -> Self {
        let parts = parts(input);
        let magnitudes = parts.iter().filter_map(|part| match part {
            Value::Number(number) => Some(number.to_f64().abs()),
            _ => None,
        });
        Self {
            items: parts.iter().filter_map(|part| length(part)).sum(),
            magnitude: magnitudes.fold(0.0, f64::max),
        }
    }

    fn is_within(self, other: Self) -> bool {
        self.items <= other.items && self.magnitude <= other.magnitude
    }
}

/// The size that inputs are kept to. It falls when the reference is too slow for a large one.
///
/// A solver that hangs on some pattern hangs on smaller and smaller inputs too, until it does so on
/// one that is not large. That is then a finding.
pub struct Ceiling {
    pub size: Size,
    /// Up to this, an input is not large.
    small: Size,
    /// The reference's seconds on slow inputs, since the ceiling last fell.
    slow_seconds: f64,
}

impl Ceiling {
    pub const NONE: Size = Size {
        items: usize::MAX,
        magnitude: f64::INFINITY,
    };

    pub fn new(examples: &[Value]) -> Self {
        let sizes = || examples.iter().map(Size::of);
        Self {
            size: Self::NONE,
            small: Size {
                items: sizes().map(|size| size.items).fold(8, usize::max).min(20),
                magnitude: sizes()
                    .map(|size| size.magnitude)
                    .fold(8.0, f64::max)
                    .min(100.0),
            },
            slow_seconds: 0.0,
        }
    }

    pub fn admits(&self, input: &Value) -> bool {
        self.size == Self::NONE || Size::of(input).is_within(self.size)
    }

    /// Notes the time that the reference took, which is infinite if it ran out of time or memory.
    /// Says whether that is put down to the size of `input`.
    pub fn excuses(&mut self, input: &Value, seconds: f64) -> bool {
        /// Inputs that take longer than this may take the next amount in all.
        const SLOW: f64 = 0.05;
        const PATIENCE: f64 = 2.0;
        /// A long list has numbers below this.
        const MODEST: f64 = 4096.0;

        let Some(size) = (seconds > SLOW)
            .then(|| Size::of(input))
            .filter(|size| !size.is_within(self.small))
        else {
            return false;
        };
        self.slow_seconds += seconds;
        if self.slow_seconds > PATIENCE {
            self.slow_seconds = 0.0;
            if size.magnitude > MODEST || size.items <= self.small.items {
                let lower = size.magnitude.powf(0.9).min(size.magnitude * 0.75);
                self.size.magnitude = lower.floor().max(self.small.magnitude);
            } else {
                self.size.items = (size.items * 3 / 4).max(self.small.items);
            }
        }
        true
    }
}
