//! The ways to make an input simpler. Some change several parts at once, since a letter or a column
//! often matters only together with its like.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use puzzle_fixture::json::Value;

use crate::values::{changed, edit_items, integer, length, number, order, parts, whole};

/// Edits of pairs of items are tried in lists up to this long.
const SHORT: usize = 12;

pub type Edit = Box<dyn Fn(&Value) -> Value>;

/// The edits of `input`, the boldest first.
pub fn edits_of(input: &Value) -> Vec<Edit> {
    let parts = parts(input);
    let sequences =
        || (parts.iter().enumerate()).filter_map(|(at, part)| Some((at, length(part)?)));
    let mut edits = Vec::new();
    for (part, count) in sequences() {
        edits.extend(
            stretches(count).map(|cut| of_items(part, move |items| _ = items.drain(cut.clone()))),
        );
        edits.extend(stretches(count).map(|stretch| {
            of_items(part, move |items| {
                let least = items.iter().min_by(|a, b| order(a, b)).cloned();
                items[stretch.clone()].fill(least.unwrap_or(Value::Null));
            })
        }));
        edits.extend([2, 3, 5].map(|step| of_items(part, move |items| thin(items, step))));
    }
    // A column of a grid, or a row of parallel lists.
    for count in BTreeSet::from_iter(sequences().map(|(_, count)| count)) {
        for rows_only in [true, false] {
            edits.extend(stretches(count).map(|cut| {
                of_each(move |_, is_item, value| {
                    if length(value) == Some(count) && (is_item || !rows_only) {
                        edit_items(value, |items| _ = items.drain(cut.clone()));
                    }
                })
            }));
        }
    }
    let letters = BTreeSet::from_iter(
        parts
            .iter()
            .filter_map(|part| part.as_str())
            .flat_map(str::chars),
    );
    for new in ["", "a", "b", "c", "0", "1", "A"] {
        edits.extend(letters.iter().map(|&old| {
            of_each(move |_, _, value| {
                if let Value::String(text) = value {
                    *text = text.replace(old, new);
                }
            })
        }));
    }
    // A number changes wherever it occurs, which keeps ties, and then in one place.
    for (part, &old) in parts
        .iter()
        .enumerate()
        .filter(|(at, old)| !parts[..*at].contains(old))
    {
        edits.extend(
            lesser(parts[part])
                .into_iter()
                .map(|new| replace(old.clone(), new)),
        );
    }
    for (part, old) in parts.iter().enumerate() {
        edits.extend(
            lesser(old)
                .into_iter()
                .map(|new| of_part(part, move |value| *value = new.clone())),
        );
    }
    for (part, count) in sequences().filter(|&(_, count)| count <= SHORT) {
        for (gone, other) in (0..count).flat_map(|gone| (0..count).map(move |other| (gone, other)))
        {
            // A number may take over another's share of a sum, or count the items after it.
            let changes = [|_: &Value| -1, whole]
                .into_iter()
                .filter(|_| gone != other);
            edits.extend(changes.map(|change: fn(&Value) -> i128| {
                of_items(part, move |items| {
                    if let Value::Number(_) = items[other] {
                        items[other] =
                            integer(whole(&items[other]).saturating_add(change(&items[gone])));
                    } else if other > gone {
                        items.remove(other);
                    }
                    items.remove(gone);
                })
            }));
        }
    }
    edits
}

pub fn replace(old: Value, new: Value) -> Edit {
    of_each(move |_, _, value| {
        if *value == old {
            *value = new.clone();
        }
    })
}

fn of_each(change: impl Fn(usize, bool, &mut Value) + 'static) -> Edit {
    Box::new(move |input| changed(input, &change))
}

fn of_part(part: usize, change: impl Fn(&mut Value) + 'static) -> Edit {
    of_each(move |index, _, value| {
        if index == part {
            change(value);
        }
    })
}

fn of_items(part: usize, change: impl Fn(&mut Vec<Value>) + 'static) -> Edit {
    of_part(part, move |value| edit_items(value, &change))
}

/// Keeps one in `step` of each different item, and so their ratios.
fn thin(items: &mut Vec<Value>, step: usize) {
    let mut counts = HashMap::<Value, usize>::new();
    items.retain(|item| {
        let count = counts.entry(item.clone()).or_default();
        *count += 1;
        *count % step == 1
    });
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

/// Simpler values for a scalar.
fn lesser(value: &Value) -> Vec<Value> {
    let old = whole(value);
    match value {
        Value::Bool(true) => vec![Value::Bool(false)],
        Value::Number(_) if number(value).fract() != 0.0 => vec![integer(0), integer(old)],
        Value::Number(_) => {
            // Steps of a half, a quarter and so on find a threshold as bisection would.
            let steps = std::iter::successors(Some(old), |step| Some(step / 2));
            let nearer = steps.take_while(|&step| step != 0).map(|step| old - step);
            [1, old.saturating_abs(), old / 10]
                .into_iter()
                .chain(nearer)
                .map(integer)
                .collect()
        }
        _ => Vec::new(),
    }
}
