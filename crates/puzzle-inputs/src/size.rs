//! How large an input is.

use puzzle_fixture::json::Value;

use crate::values::{number, parts, size};

/// How large an input is, or may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// The items of all its lists and the characters of all its texts.
    pub items: usize,
    /// That of the number that is furthest from 0.
    pub magnitude: f64,
}

impl Size {
    /// No limit.
    pub const ANY: Self = Self {
        items: usize::MAX,
        magnitude: f64::INFINITY,
    };

    /// The size of `input`.
    pub fn of(input: &Value) -> Self {
        let magnitudes = parts(input).into_iter().map(|part| number(part).abs());
        Self {
            items: size(input),
            magnitude: magnitudes.fold(0.0, f64::max),
        }
    }

    /// Whether it is no larger than `other` in either way.
    pub fn is_within(self, other: Self) -> bool {
        self.items <= other.items && self.magnitude <= other.magnitude
    }
}
