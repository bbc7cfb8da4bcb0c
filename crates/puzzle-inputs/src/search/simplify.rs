//! The ways to make an input simpler. Some change several parts at once, since a letter, a number or
//! a column often matters only together with its like.

use std::collections::{BTreeSet, HashSet};
use std::iter::{repeat, successors};
use std::ops::Range;

use puzzle_fixture::json::Value;

use crate::values::{Amount, decimal, edit_items, integer, length, parts, visit_mut, whole};

/// Edits of pairs are tried among up to this many items or numbers.
const FEW: usize = 12;
/// No pass goes through more parts than this one by one, so a huge input still shrinks in time.
const MANY: usize = 512;

pub type Edit = Box<dyn Fn(&mut Value)>;

/// Each gives the edits of one kind for an input. The boldest come first.
pub const PASSES: [fn(&Value) -> Vec<Edit>; 6] = [
    shorten,
    cut_columns,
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
    }
    edits
}

/// Cuts the same stretch from all lists of one length: a row of parallel lists, a column of a
/// matrix, or a row and a column of a square one.
fn cut_columns(input: &Value) -> Vec<Edit> {
    let counts: BTreeSet<usize> = sequences(input).iter().map(|&(_, count)| count).collect();
    let mut edits = Vec::new();
    for count in counts {
        edits.extend(stretches(count).map(|cut| {
            of_each(move |value| {
                if length(value) == Some(count) {
                    edit_items(value, |items| drop(items.drain(cut.clone())));
                }
            })
        }));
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

/// Moves the integers of a range of magnitudes towards 0 by the same distance, which keeps a
/// difference such as `a == b + 1`, or scales all integers, which keeps a ratio.
fn lower_together(input: &Value) -> Vec<Edit> {
    let magnitudes = parts(input).into_iter().map(|n| whole(n).saturating_abs());
    let magnitudes: BTreeSet<i128> = magnitudes.filter(|&n| n != 0).collect();
    let mut edits = Vec::new();
    for &low in magnitudes.iter().take(FEW) {
        for distance in halves(low) {
            edits.push(of_integers(move |n| n.saturating_mul(low - distance) / low));
            for &high in magnitudes.range(low..).skip(1).take(FEW) {
                let moves = move |n: i128| (low..=high).contains(&n.saturating_abs());
                let lower = move |n: i128| n - n.signum() * distance;
                edits.push(of_integers(move |n| if moves(n) { lower(n) } else { n }));
            }
        }
    }
    edits
}

/// A scalar changes wherever it occurs, which keeps ties, and then in one place.
fn lower_each(input: &Value) -> Vec<Edit> {
    let mut scalars: Vec<_> = parts(input).into_iter().enumerate().collect();
    scalars.retain(|(_, part)| matches!(part, Value::Number(_) | Value::Bool(_)));
    scalars.truncate(MANY);
    let mut edits = Vec::new();
    let mut seen = HashSet::new();
    for &(_, old) in scalars.iter().filter(|(_, old)| seen.insert(*old)) {
        edits.extend(lesser(old).into_iter().map(|new| replace(old.clone(), new)));
    }
    for (part, old) in scalars {
        let set = |new: Value| of_part(part, move |value| *value = new.clone());
        edits.extend(lesser(old).into_iter().map(set));
    }
    edits
}

/// Removes an item of a short list, and changes an earlier one to make up for it. A number takes
/// over the item's share of a sum. Anything else goes too, as a matching bracket.
fn merge_items(input: &Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (part, count) in sequences(input).into_iter().filter(|own| own.1 <= FEW) {
        for (earlier, later) in (0..count).flat_map(|at| (0..at).zip(repeat(at))) {
            edits.push(of_items(part, move |items| {
                let gone = whole(&items.remove(later));
                match Amount::of(&items[earlier]) {
                    Some(amount) => items[earlier] = integer(amount.plus(gone).whole),
                    None => drop(items.remove(earlier)),
                }
            }));
        }
    }
    edits
}

/// The index among the input's [`parts`], and the length, of its lists and texts.
fn sequences(input: &Value) -> Vec<(usize, usize)> {
    let parts = parts(input).into_iter().enumerate();
    let lengths = parts.filter_map(|(at, part)| Some((at, length(part)?)));
    lengths.take(MANY).collect()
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

/// The whole of a sequence, its halves, its quarters and so on, down to each two neighbours and each
/// item. Of a very long one, only those near its start are given, which is enough to bisect it.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = successors(Some(length), |&width| {
        (width > 1).then(|| width.div_ceil(2))
    });
    let most = if length > MANY { 4 } else { MANY };
    widths.flat_map(move |width| {
        let starts = (0..length)
            .step_by(if width == 2 { 1 } else { width.max(1) })
            .take(most);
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
    // A fraction loses digits at its end, or keeps them while its whole part falls.
    let decimals = amount.decimals().min(18);
    let scaled = |float: f64, decimals| (float * 10_f64.powi(decimals as i32)).round() as i128;
    let rounded = (0..decimals).map(|fewer| decimal(scaled(amount.float, fewer), fewer));
    let old = amount.whole;
    let firsts = [0, 1, old.saturating_abs(), old / 10].into_iter();
    let wholes = firsts.chain(halves(old).map(|step| old - step));
    let lowered = wholes.map(|new| match decimals {
        0 => integer(new),
        _ => decimal(
            scaled(new as f64 + amount.float.fract(), decimals),
            decimals,
        ),
    });
    let mut values = vec![integer(0)];
    values.extend(rounded.chain(lowered));
    values
}
