//! Makes a failing input as small as it can be while the same solver fails in the same way.
//!
//! It takes the first simplification that still fails, until none does. Some simplifications change
//! several parts at once, since a letter or a column often matters only together with its like.
//! Then it gambles on small random inputs, which can leap where no step leads.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;

use super::corpus::{changed, edit_items, integer, length, parts};
use super::generate::Generator;
use super::trial::{Panel, Trial};
use crate::notice::{Notice, Notify};

/// Shrinking settles for what it has after this long.
const TIME: Duration = Duration::from_secs(60);

pub fn shrink(
    mut best: Trial,
    panel: &mut Panel,
    generator: &mut Generator,
    gambles: usize,
    notify: Notify,
) -> io::Result<Trial> {
    let (start, mut tried) = (Instant::now(), HashSet::new());
    let mut gambles = 0..gambles;
    'smaller: loop {
        let (input, size_to_beat) = (best.input.clone(), size(&best.input));
        let leaps = gambles.by_ref().map(|turn| {
            if turn % 2 == 0 {
                generator.miniature()
            } else {
                generator.mutant(&input)
            }
        });
        for candidate in simplifications(&input).chain(leaps) {
            if start.elapsed() > TIME || supervise::interrupted() {
                let warning = "shrinking was cut short, so the input may not be minimal";
                notify(Notice::Warning(warning.into()));
                break;
            }
            let unless_interrupted = |error| supervise::interrupted().then_some(None).ok_or(error);
            if size(&candidate) < size_to_beat
                && tried.insert(candidate.to_string())
                && let Some(trial) = panel.try_input(candidate).or_else(unless_interrupted)?
                && trial.fault == best.fault
            {
                best = trial;
                continue 'smaller;
            }
        }
        return Ok(best);
    }
}

/// How many items and characters there are, and then how far they are from 0 and from `a`.
fn size(input: &Value) -> (usize, f64) {
    let weight = |value: &Value| match value {
        Value::Number(number) => {
            number.to_f64().abs() + if number.to_f64() < 0.0 { 0.5 } else { 0.0 }
        }
        Value::String(text) => text
            .chars()
            .map(|c| f64::from((c as u32).wrapping_sub('a' as u32).min(26)))
            .sum(),
        Value::Bool(truth) => f64::from(*truth),
        _ => 0.0,
    };
    let parts = parts(input);
    (
        parts.iter().filter_map(|part| length(part)).sum(),
        parts.into_iter().map(weight).sum(),
    )
}

/// Simpler inputs, the boldest first.
fn simplifications(input: &Value) -> impl Iterator<Item = Value> {
    let with = move |target: usize, new: &dyn Fn(&mut Value)| {
        changed(input, |index, _, value| {
            if index == target {
                new(value);
            }
        })
    };
    let cut = |value: &mut Value, range: &Range<usize>| {
        edit_items(value, |items| _ = items.drain(range.clone()))
    };
    let parts = move || parts(input).into_iter().enumerate();
    let letters: BTreeSet<char> = parts()
        .filter_map(|(_, part)| part.as_str())
        .flat_map(str::chars)
        .collect();
    let lengths: BTreeSet<usize> = parts().filter_map(|(_, part)| length(part)).collect();

    let cuts = parts().flat_map(move |(index, part)| {
        stretches(length(part).unwrap_or(0))
            .map(move |range| with(index, &|value| cut(value, &range)))
    });
    // The same cut in everything of one length: a column of a grid, or a row of parallel lists.
    let joint_cuts = lengths.into_iter().flat_map(move |whole| {
        let cut_all = move |range: Range<usize>, inner_only: bool| {
            changed(input, |_, place, value| {
                if length(value) == Some(whole) && (!inner_only || place.ends_with("[]")) {
                    cut(value, &range);
                }
            })
        };
        stretches(whole)
            .flat_map(move |range| [cut_all(range.clone(), true), cut_all(range, false)])
    });
    let respellings = ["", "a", "b", "c"].into_iter().flat_map(move |new| {
        letters.clone().into_iter().map(move |old| {
            changed(input, |_, _, value| {
                if let Value::String(text) = value {
                    *text = text.replace(old, new);
                }
            })
        })
    });
    let lesser_scalars = parts().flat_map(move |(index, part)| {
        lesser(part)
            .into_iter()
            .map(move |new| with(index, &|value| *value = new.clone()))
    });
    // A number may count the items after it, and have to fall when one of them goes.
    let shortenings = parts().flat_map(move |(index, part)| {
        let items = if let Value::List(items) = part {
            &items[..]
        } else {
            &[]
        };
        let pairs = (0..items.len()).flat_map(|gone| (0..gone).map(move |counter| (counter, gone)));
        pairs.filter_map(move |(counter, gone)| {
            let mut items = items.to_vec();
            items[counter] = lesser(&items[counter]).pop()?;
            items.remove(gone);
            Some(with(index, &|value| *value = Value::List(items.clone())))
        })
    });
    cuts.chain(joint_cuts)
        .chain(respellings)
        .chain(lesser_scalars)
        .chain(shortenings)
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
