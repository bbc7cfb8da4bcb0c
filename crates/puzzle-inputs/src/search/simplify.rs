//! The ways to make an input simpler. Some change several parts at once, since a letter, a number or
//! a column often matters only together with its like.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter::successors;
use std::ops::Range;

use puzzle_fixture::json::Value;

use crate::values::{Amount, decimal, edit_items, integer, length, order, parts, visit_mut, whole};

/// Edits of pairs are tried among up to this many items or numbers.
const FEW: usize = 12;
/// No pass goes through more parts than this one by one, so a huge input still shrinks in time.
const MANY: usize = 512;

pub type Edit = Box<dyn Fn(&mut Value)>;

/// Each gives the edits of one kind for an input. The boldest come first.
pub const PASSES: [fn(&Value) -> Vec<Edit>; 7] = [
    shorten,
    cut_columns,
    level,
    replace_letters,
    lower_together,
    lower_each,
    merge_items,
];

fn shorten(input: &Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (part, count) in sequences(input) {
        for cut in stretches(count) {
            edits.push(of_items(part, move |items| drop(items.drain(cut.clone()))));
        }
        edits.extend([2, 3, 5].map(|step| of_items(part, move |items| thin(items, step))));
    }
    edits
}

/// Cuts the same stretch from all lists of one length: a row of parallel lists, a column of a
/// matrix, or a row and a column of a square one.
fn cut_columns(input: &Value) -> Vec<Edit> {
    let counts: BTreeSet<usize> = sequences(input)
        .into_iter()
        .map(|(_, count)| count)
        .collect();
    let mut edits = Vec::new();
    for count in counts {
        for stretch in stretches(count) {
            let cut = move |value: &mut Value| {
                if length(value) == Some(count) {
                    edit_items(value, |items| drop(items.drain(stretch.clone())));
                }
            };
            edits.push(of_each(cut.clone()));
            edits.push(of_each(move |value| {
                if let Value::List(rows) = value {
                    rows.iter_mut().for_each(&cut);
                }
            }));
        }
    }
    edits
}

/// Fills a stretch with the least item.
fn level(input: &Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (part, count) in sequences(input) {
        for stretch in stretches(count) {
            edits.push(of_items(part, move |items| {
                let least = items.iter().min_by(|a, b| order(a, b)).cloned();
                items[stretch.clone()].fill(least.unwrap_or(Value::Null));
            }));
        }
    }
    edits
}

fn replace_letters(input: &Value) -> Vec<Edit> {
    let texts = parts(input).into_iter().filter_map(Value::as_str);
    let letters: BTreeSet<char> = texts.flat_map(str::chars).collect();
    let mut edits = Vec::new();
    for new in ["", "a", "b", "c", "0", "1", "A"] {
        for &old in &letters {
            edits.push(of_each(move |value| {
                if let Value::String(text) = value {
                    *text = text.replace(old, new);
                }
            }));
        }
    }
    edits
}

/// Moves several integers towards 0 by the same distance, which keeps a difference such as
/// `a == b + 1`, or scales them all, which keeps a ratio.
fn lower_together(input: &Value) -> Vec<Edit> {
    let amounts = parts(input).into_iter().filter_map(Amount::of);
    let magnitudes: BTreeSet<i128> = amounts
        .filter(|n| n.is_whole() && n.whole != 0)
        .map(|n| n.whole.saturating_abs())
        .collect();
    let magnitudes: Vec<i128> = magnitudes.into_iter().collect();
    let mut edits = Vec::new();
    for (at, &low) in magnitudes.iter().enumerate().take(FEW) {
        for distance in halves(low) {
            if at == 0 {
                edits.push(of_integers(move |n| n.saturating_mul(low - distance) / low));
            }
            let lower = move |n: i128| n - n.signum() * distance;
            edits.push(of_integers(move |n| {
                if n.saturating_abs() >= low {
                    lower(n)
                } else {
                    n
                }
            }));
            for &high in magnitudes[at + 1..]
                .iter()
                .filter(|_| magnitudes.len() <= FEW)
            {
                edits.push(of_integers(move |n| {
                    if [low, high].contains(&n.saturating_abs()) {
                        lower(n)
                    } else {
                        n
                    }
                }));
            }
        }
    }
    edits
}

/// A scalar changes wherever it occurs, which keeps ties, and then in one place.
fn lower_each(input: &Value) -> Vec<Edit> {
    let parts = parts(input);
    let scalars = || {
        let is_scalar =
            |(_, part): &(usize, &&Value)| matches!(part, Value::Number(_) | Value::Bool(_));
        parts.iter().enumerate().filter(is_scalar).take(MANY)
    };
    let mut edits = Vec::new();
    let mut seen = HashSet::new();
    for (_, &old) in scalars().filter(|(_, old)| seen.insert(**old)) {
        edits.extend(lesser(old).into_iter().map(|new| replace(old.clone(), new)));
    }
    for (part, old) in scalars() {
        for new in lesser(old) {
            edits.push(of_part(part, move |value| *value = new.clone()));
        }
    }
    edits
}

/// Removes an item of a short list, and changes another to make up for it. A number takes over the
/// item's share of a sum, or counts one item fewer. Anything else goes too, as a matching bracket.
fn merge_items(input: &Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (part, count) in sequences(input)
        .into_iter()
        .filter(|&(_, count)| count <= FEW)
    {
        let pairs = (0..count).flat_map(|gone| (0..count).map(move |other| (gone, other)));
        for (gone, other) in pairs.filter(|(gone, other)| gone != other) {
            for change in [|_: &Value| -1, whole] {
                edits.push(of_items(part, move |items| {
                    if let Value::Number(_) = items[other] {
                        items[other] =
                            integer(whole(&items[other]).saturating_add(change(&items[gone])));
                    } else if other > gone {
                        items.remove(other);
                    }
                    items.remove(gone);
                }));
            }
        }
    }
    edits
}

/// The index among the input's [`parts`], and the length, of its lists and texts.
fn sequences(input: &Value) -> Vec<(usize, usize)> {
    let parts = parts(input).into_iter().enumerate();
    parts
        .filter_map(|(at, part)| Some((at, length(part)?)))
        .take(MANY)
        .collect()
}

pub fn replace(old: Value, new: Value) -> Edit {
    of_each(move |value| {
        if *value == old {
            *value = new.clone();
        }
    })
}

fn of_each(change: impl Fn(&mut Value) + 'static) -> Edit {
    Box::new(move |input| visit_mut(input, &mut |value| change(value)))
}

fn of_integers(change: impl Fn(i128) -> i128 + 'static) -> Edit {
    of_each(move |value| {
        if let Some(amount) = Amount::of(value).filter(|amount| amount.is_whole()) {
            *value = integer(change(amount.whole));
        }
    })
}

fn of_part(part: usize, change: impl Fn(&mut Value) + 'static) -> Edit {
    Box::new(move |input| {
        let mut index = 0;
        visit_mut(input, &mut |value| {
            if index == part {
                change(value);
            }
            index += 1;
        });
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

/// The whole of a sequence, its halves, its quarters and so on down to each item. Of a very long
/// one, only the stretches near its start are given, which is enough to bisect its length.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = successors(Some(length), |&width| {
        (width > 1).then(|| width.div_ceil(2))
    });
    let most = if length > MANY { 4 } else { MANY };
    widths.flat_map(move |width| {
        let starts = (0..length).step_by(width.max(1)).take(most);
        starts.map(move |start| start..length.min(start + width))
    })
}

/// A number, its half, its quarter and so on. As steps, they find a threshold as bisection would.
fn halves(number: i128) -> impl Iterator<Item = i128> {
    successors(Some(number), |step| Some(step / 2)).take_while(|&step| step != 0)
}

/// Simpler values for a scalar.
fn lesser(value: &Value) -> Vec<Value> {
    let Some(amount) = Amount::of(value) else {
        return vec![Value::Bool(false)];
    };
    let old = amount.whole;
    let nearer = halves(old).map(|step| old - step);
    let wholes = [0, 1, old.saturating_abs(), old / 10]
        .into_iter()
        .chain(nearer);
    if amount.is_whole() {
        return wholes.map(integer).collect();
    }
    // A fraction loses digits at its end, or keeps them while its whole part falls.
    let decimals = amount.decimals().min(18);
    let digits =
        |float: f64, decimals: usize| (float * 10_f64.powi(decimals as i32)).round() as i128;
    let rounded = (0..decimals).map(|fewer| decimal(digits(amount.float, fewer), fewer));
    let lowered = wholes.map(|whole| {
        decimal(
            digits(whole as f64 + amount.float.fract(), decimals),
            decimals,
        )
    });
    [integer(0), integer(old)]
        .into_iter()
        .chain(rounded)
        .chain(lowered)
        .collect()
}
