//! How large the inputs of a search get, and when.

use std::cmp::Reverse;
use std::iter::successors;

use super::random::Random;
use crate::model::{Measure, Operand, Operator, Place, Rule, Scope, UNBOUNDED};
use crate::size::Size;

/// The longest list or text of an ordinary input, unless the rules ask for more.
const LONGEST: usize = 400;
/// No stated length is followed further than this.
const LONGEST_STATED: usize = 1_000_000;
/// Enough to overflow 32 bits, and few enough that a sum fits in 53.
const MOST_BITS: u32 = 37;

/// In what way one input is large. The default is a small input.
#[derive(Clone, Copy, Default)]
pub struct Growth {
    /// About this many items and characters.
    pub length: Option<usize>,
    /// The lists and texts that lie inside this many lists are the long ones. With none, the length
    /// is spread over every depth, as in a square matrix.
    pub long_depth: Option<usize>,
    /// Numbers have up to this many bits.
    pub bits: Option<u32>,
}

impl Growth {
    /// For a search whose `age` runs from 0 to 1. Lengths or numbers grow, and never both, so that
    /// a slow solver shows which of them it cannot take.
    pub fn at(age: f64, root: &Place, limit: Size, random: &mut Random) -> Self {
        let top = stated_bits(root).map(|bits| bits.unwrap_or(0)).max();
        if let Some(top) = top.filter(|_| root.depth() == 0 || random.one_in(2)) {
            let grown = 6.0 + age * f64::from(top.max(MOST_BITS) - 6);
            let most = grown.min(limit.magnitude.log2() + 1.0).max(1.0) as usize;
            let fewer = random.below(most).min(random.below(most));
            let bits = if random.one_in(5) { most } else { most - fewer };
            return Self::of_bits(bits as u32);
        }
        let grown = 12 + (age.powf(1.5) * (LONGEST - 12) as f64) as usize;
        let most = grown.min(limit.items).max(1);
        Self::of_size(most - random.below(most), root, random)
    }

    /// About `size` items, or numbers of about that size if the input has no lengths.
    pub fn of_size(size: usize, root: &Place, random: &mut Random) -> Self {
        if root.depth() == 0 {
            return Self::of_bits(size.max(1).ilog2() + 1);
        }
        Self {
            length: Some(size),
            long_depth: (!random.one_in(3)).then(|| random.below(root.depth())),
            bits: None,
        }
    }

    fn of_bits(bits: u32) -> Self {
        Self {
            bits: Some(bits),
            ..Self::default()
        }
    }
}

/// For each place of a number: the bits of the largest, if it is bounded both ways.
fn stated_bits(root: &Place) -> impl Iterator<Item = Option<u32>> {
    let places = root.all().into_iter();
    places.filter(|place| place.kind.is_number()).map(|place| {
        let numbers = place.numbers(Scope::EMPTY);
        let furthest = numbers.most.max(-numbers.least);
        (furthest < UNBOUNDED).then(|| (furthest / numbers.steps_in_one()).max(1).ilog2() + 1)
    })
}

/// The few inputs that climb from ordinary lengths to the stated ones, the largest first. Each is
/// at most four times the last, so that a slow solver shows before it would take very long.
pub fn climb(root: &Place) -> Vec<Growth> {
    let top = |depth: usize| {
        let places = root.all().into_iter().filter(|own| own.nesting() == depth);
        let lengths = places.filter_map(|place| stated_length(root, place));
        (lengths.max().unwrap_or(0), Some(depth))
    };
    let mut tops: Vec<_> = (0..root.depth()).map(top).collect();
    // A matrix is also large both ways at once.
    if let [(rows @ 5.., _), (columns @ 5.., _), ..] = tops[..] {
        tops.push(((rows * columns).min(LONGEST_STATED / 10), None));
    }
    // At the top, numbers with stated bounds are large too, which is what makes a sum overflow.
    let bits = stated_bits(root).try_fold(1, |most, bits| Some(bits?.max(most)));
    let mut steps = Vec::new();
    for (top, long_depth) in tops.into_iter().filter(|&(top, _)| top > 0) {
        let lengths = successors(Some(top), |n| Some(n / 4).filter(|&n| n > LONGEST));
        steps.extend(lengths.map(|length| Growth {
            length: Some(length),
            long_depth,
            bits: bits.filter(|_| length == top),
        }));
    }
    steps.sort_by_key(|step| Reverse(step.length));
    steps
}

/// The most that `place` may be long, by a constant or by way of another field.
fn stated_length(root: &Place, place: &Place) -> Option<usize> {
    let comparisons = place.rules.iter().filter_map(Rule::comparison);
    let by_fields = comparisons.filter_map(|comparison| {
        let most = match (&comparison.operand, comparison.operator) {
            (_, Operator::Above | Operator::AtLeast | Operator::Unequal) => return None,
            (Operand::Field(name, Measure::Value), _) => root.field(name)?.numbers(Scope::EMPTY),
            (Operand::Field(name, _), _) => root.field(name)?.lengths(Scope::EMPTY),
            _ => return None,
        };
        Some(most.most + comparison.offset)
    });
    let most = by_fields.fold(place.lengths(Scope::EMPTY).most, i128::min);
    let is_stated = place.kind.has_length() && most < UNBOUNDED / 2;
    is_stated.then(|| most.clamp(0, LONGEST_STATED as i128) as usize)
}
