//! The ways to make an input simpler. A *part* is a value in it, numbered as [`parts`] gives them.

use std::collections::BTreeSet;
use std::ops::Range;

use puzzle_fixture::json::Value;

use super::corpus::{changed, edit_items, integer, length, parts};

/// Edits of pairs of items are tried in lists up to this long.
const SHORT: usize = 12;

pub enum Edit {
    Cut {
        part: usize,
        range: Range<usize>,
    },
    /// The same cut in everything of one length: a column of a grid, or a row of parallel lists.
    CutAll {
        whole: usize,
        range: Range<usize>,
        inner_only: bool,
    },
    /// Makes each item of a list, or each character of a string, the same as its first.
    Level {
        part: usize,
    },
    Respell {
        old: char,
        new: &'static str,
    },
    /// Changes a scalar wherever it occurs, which keeps ties.
    Replace {
        old: Value,
        new: Value,
    },
    Set {
        part: usize,
        new: Value,
    },
    /// A number may count the items after it, and have to fall when one of them goes.
    Shorten {
        part: usize,
        counter: usize,
        gone: usize,
    },
}

/// The edits of `input`, the boldest first.
pub fn edits_of(input: &Value) -> Vec<Edit> {
    let (parts, mut edits) = (parts(input), Vec::new());
    let sequences =
        || (parts.iter().enumerate()).filter_map(|(part, value)| Some((part, length(value)?)));
    for (part, whole) in sequences() {
        edits.extend(stretches(whole).map(|range| Edit::Cut { part, range }));
        edits.push(Edit::Level { part });
    }
    for whole in BTreeSet::from_iter(sequences().map(|(_, whole)| whole)) {
        for inner_only in [true, false] {
            edits.extend(stretches(whole).map(|range| Edit::CutAll {
                whole,
                range,
                inner_only,
            }));
        }
    }
    let letters = BTreeSet::from_iter(
        parts
            .iter()
            .filter_map(|part| part.as_str())
            .flat_map(str::chars),
    );
    for new in ["", "a", "b", "c"] {
        edits.extend(letters.iter().map(|&old| Edit::Respell { old, new }));
    }
    for (part, &old) in parts.iter().enumerate() {
        if !parts[..part].contains(&old) {
            edits.extend(lesser(old).into_iter().map(|new| Edit::Replace {
                old: old.clone(),
                new,
            }));
        }
    }
    for (part, value) in parts.iter().enumerate() {
        edits.extend(lesser(value).into_iter().map(|new| Edit::Set { part, new }));
    }
    for (part, whole) in sequences().filter(|&(_, whole)| whole <= SHORT) {
        for gone in 0..whole {
            edits.extend((0..gone).map(|counter| Edit::Shorten {
                part,
                counter,
                gone,
            }));
        }
    }
    edits
}

impl Edit {
    pub fn applied(&self, input: &Value) -> Value {
        let cut = |value: &mut Value, range: &Range<usize>| {
            edit_items(value, |items| _ = items.drain(range.clone()))
        };
        changed(input, |index, place, value| match (self, value) {
            (Self::Cut { part, range }, value) if index == *part => cut(value, range),
            (
                Self::CutAll {
                    whole,
                    range,
                    inner_only,
                },
                value,
            ) if length(value) == Some(*whole) && (!inner_only || place.ends_with("[]")) => {
                cut(value, range);
            }
            (Self::Level { part }, value) if index == *part => edit_items(value, |items| {
                *items = items
                    .iter()
                    .take(1)
                    .cycle()
                    .take(items.len())
                    .cloned()
                    .collect();
            }),
            (Self::Respell { old, new }, Value::String(text)) => *text = text.replace(*old, new),
            (Self::Replace { old, new }, value) if value == old => *value = new.clone(),
            (Self::Set { part, new }, value) if index == *part => *value = new.clone(),
            (
                Self::Shorten {
                    part,
                    counter,
                    gone,
                },
                Value::List(items),
            ) if index == *part => {
                if let Some(less) = lesser(&items[*counter]).pop() {
                    items[*counter] = less;
                    items.remove(*gone);
                }
            }
            _ => {}
        })
    }
}

/// The whole of a sequence, its halves, its quarters and so on down to each item.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(length), |&width| {
        (width > 1).then(|| width.div_ceil(2))
    });
    widths.flat_map(move |width| {
        (0..length)
            .step_by(width.max(1))
            .map(move |start| start..length.min(start + width))
    })
}

/// Simpler values for a scalar, the nearest last.
fn lesser(value: &Value) -> Vec<Value> {
    let Value::Number(number) = value else {
        return (*value == Value::Bool(true))
            .then_some(Value::Bool(false))
            .into_iter()
            .collect();
    };
    let Some(whole) = number.to_i128() else {
        return vec![integer(0), integer(number.to_f64() as i128)];
    };
    // Steps of a half, a quarter and so on find a threshold as bisection would.
    let steps =
        std::iter::successors(Some(whole), |step| Some(step / 2)).take_while(|&step| step != 0);
    [1, whole.saturating_abs()]
        .into_iter()
        .chain(steps.map(|step| whole - step))
        .map(integer)
        .collect()
}
