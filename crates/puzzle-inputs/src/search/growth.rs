//! How large the inputs of a search get, and when.

use super::random::Random;
use crate::model::{Limit, Measure, Operand, Place, Scope, UNBOUNDED};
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

/// The ways in which a puzzle's inputs can grow.
pub struct Room {
    depth: usize,
    /// The bits of the largest number to draw, or 0 if the input has no numbers.
    bits: u32,
}

impl Room {
    pub fn of(root: &Place) -> Self {
        let bits = root
            .all()
            .into_iter()
            .filter(|place| place.kind.is_number())
            .map(|place| stated_bits(place).unwrap_or(MOST_BITS));
        Self {
            depth: root.depth(),
            bits: bits.max().unwrap_or(0),
        }
    }

    /// For a search whose `age` runs from 0 to 1. Lengths or numbers grow, and never both, so that
    /// a slow solver shows which of them it cannot take.
    pub fn growth(&self, age: f64, limit: Size, random: &mut Random) -> Growth {
        if self.bits > 0 && (self.depth == 0 || random.one_in(2)) {
            let grown = 6.0 + age * f64::from(self.bits.max(MOST_BITS) - 6);
            let most = grown.min(limit.magnitude.log2() + 1.0).max(1.0) as usize;
            let fewer = random.below(most).min(random.below(most));
            let bits = if random.one_in(5) { most } else { most - fewer };
            return Growth {
                bits: Some(bits as u32),
                ..Growth::default()
            };
        }
        let grown = 12 + (age.powf(1.5) * (LONGEST - 12) as f64) as usize;
        let most = grown.min(limit.items).max(1);
        self.of_size(most - random.below(most), random)
    }

    /// Numbers from all of their range, if the input has numbers and `limit` allows that.
    pub fn widest(&self, limit: Size) -> Option<Growth> {
        let bits = Some(self.bits);
        (self.bits > 0 && limit.magnitude.is_infinite()).then_some(Growth {
            bits,
            ..Growth::default()
        })
    }

    /// About `size` items, or numbers of about that size if the input has no lengths.
    pub fn of_size(&self, size: usize, random: &mut Random) -> Growth {
        if self.depth == 0 {
            return Growth {
                bits: Some(size.max(1).ilog2() + 1),
                ..Growth::default()
            };
        }
        let long_depth = if random.one_in(3) {
            None
        } else {
            Some(random.below(self.depth))
        };
        Growth {
            length: Some(size),
            long_depth,
            bits: None,
        }
    }
}

/// The bits of the largest number that may stand at `place`, if it is bounded both ways.
fn stated_bits(place: &Place) -> Option<u32> {
    let numbers = place.numbers(Scope::EMPTY);
    let furthest = numbers.most.max(-numbers.least);
    (furthest < UNBOUNDED).then(|| (furthest / numbers.steps_in_one()).max(1).ilog2() + 1)
}

/// The few inputs that climb from ordinary lengths to the stated ones, the largest first. Each is
/// at most four times the last, so that a slow solver shows before it would take very long.
pub fn climb(root: &Place) -> Vec<Growth> {
    let mut longest = vec![0; root.depth()];
    note_stated_lengths(root, root, &mut longest);
    let mut tops: Vec<_> = longest
        .iter()
        .enumerate()
        .map(|(depth, &length)| (length, Some(depth)))
        .collect();
    if longest.iter().filter(|&&length| length > 4).count() > 1 {
        let cells = longest.iter().fold(1_usize, |cells, &length| {
            cells.saturating_mul(length.max(1))
        });
        tops.push((cells.min(LONGEST_STATED / 10), None));
    }
    // Only stated numbers are large here too, which is what makes a sum overflow.
    let numbers = root
        .all()
        .into_iter()
        .filter(|place| place.kind.is_number());
    let bits: Option<Vec<u32>> = numbers.map(stated_bits).collect();
    let mut steps = Vec::new();
    for (top, long_depth) in tops {
        let mut bits = bits.as_ref().and_then(|bits| bits.iter().copied().max());
        let mut length = top;
        while length > LONGEST {
            steps.push(Growth {
                length: Some(length),
                long_depth,
                bits: bits.take(),
            });
            length /= 4;
        }
    }
    steps.sort_by_key(|step| std::cmp::Reverse(step.length));
    steps
}

/// Raises `longest[0]` to the stated length of `place`, and the rest to those of its items.
fn note_stated_lengths(root: &Place, place: &Place, mut longest: &mut [usize]) {
    if place.kind.has_length() {
        let through_field = |limit: &Limit| {
            let Limit::Compare(comparison) = limit else {
                return None;
            };
            let Operand::Field(name, measure) = &comparison.operand else {
                return None;
            };
            let field = root.field(name).filter(|_| comparison.is_upper_limit())?;
            let most = match measure {
                Measure::Value => field.numbers(Scope::EMPTY).most,
                _ => field.lengths(Scope::EMPTY).most,
            };
            Some(most + comparison.offset)
        };
        let most = place
            .limits()
            .filter_map(through_field)
            .fold(place.lengths(Scope::EMPTY).most, i128::min);
        if most < UNBOUNDED / 2 {
            longest[0] = longest[0].max(most.clamp(0, LONGEST_STATED as i128) as usize);
        }
        longest = &mut longest[1..];
    }
    for inner in &place.inner {
        note_stated_lengths(root, inner, longest);
    }
}
