//! What can be true of one value: how to see it in examples, test it, bring it about and say it.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use puzzle_fixture::json::{Number, Value};
use puzzle_fixture::shape::Shape;

use super::calendar::Calendar;
use crate::stress::corpus::{edit_items, integer, length};
use crate::stress::letters::{Letters, as_mark, in_format};

#[derive(Clone, PartialEq)]
pub enum Property {
    NotEmpty,
    EvenLength,
    /// Positive numbers are both of the next two, so that a fault at 0 hides none below it.
    NotZero,
    NotNegative {
        positive: bool,
    },
    Binary,
    Made(Letters),
    OneCharacter,
    SingleSpaces,
    /// As a date has the format `9999-99-99`.
    Format(String),
    Valid(Calendar),
    Distinct,
    /// The numbers from this one up, in any order.
    Permutation(i128),
    /// No item is in this order with the next.
    Sorted {
        never: Ordering,
    },
    /// Each row is as long as the first.
    Rectangular,
    Square,
    /// Each row has this length, as pairs do.
    RowsOf(usize),
}

use Property::*;

impl Property {
    /// What all of `values` have, where they are enough to show it.
    pub fn common(values: &[&Value], shape: &Shape) -> Vec<Self> {
        let texts = Vec::from_iter(values.iter().filter_map(|value| value.as_str()));
        let all_have = |property: &Self| values.iter().all(|value| property.holds(value));
        let lengths = BTreeSet::from_iter(values.iter().filter_map(|value| length(value)));
        let longest = lengths.last().copied().unwrap_or(0);
        let mut likely = Vec::new();
        let mut suppose = |property, is_shown: bool| likely.extend(is_shown.then_some(property));
        suppose(EvenLength, values.len() > 2 && lengths.len() > 1);
        match shape {
            Shape::Integer | Shape::Float => {
                let positive = all_have(&NotZero) && all_have(&NotNegative { positive: false });
                suppose(NotNegative { positive }, true);
                suppose(NotZero, positive);
                suppose(
                    Binary,
                    values.len() >= 6 && !positive && *shape == Shape::Integer,
                );
            }
            Shape::Text | Shape::Char => {
                let format = String::from_iter(
                    texts
                        .iter()
                        .take(1)
                        .flat_map(|text| text.chars().map(in_format)),
                );
                let is_mixed = HashSet::<char>::from_iter(format.chars()).len() > 1;
                let is_one = texts.len() > 1 && all_have(&OneCharacter);
                suppose(NotEmpty, *shape == Shape::Text && !is_one);
                suppose(OneCharacter, *shape == Shape::Text && is_one);
                suppose(Made(Letters::of(&texts)), longest > 0);
                suppose(SingleSpaces, texts.iter().any(|text| text.contains(' ')));
                suppose(
                    Format(format.clone()),
                    texts.len() > 1 && is_mixed && format.contains('9'),
                );
                if let Some(calendar) = Calendar::of(&format) {
                    suppose(Valid(calendar), all_have(&Format(format)));
                }
            }
            Shape::List(item) => {
                let is_ordered = matches!(**item, Shape::Integer | Shape::Float);
                let is_shuffled = values.len() > 1
                    && !all_have(&Sorted {
                        never: Ordering::Greater,
                    });
                let rows = Vec::from_iter(
                    values
                        .iter()
                        .flat_map(|value| value.children())
                        .filter_map(length),
                );
                // Texts of one character are a rule of their own.
                let has_rows = longest > 1
                    && (matches!(**item, Shape::List(_))
                        || **item == Shape::Text && !all_have(&RowsOf(1)));
                let width = rows.first().copied().unwrap_or(0);
                let is_tuple = rows.len() > 2
                    && **item != Shape::Text
                    && width <= 4
                    && all_have(&RowsOf(width))
                    && !all_have(&Square);
                suppose(NotEmpty, true);
                suppose(Distinct, longest > 1 && item.is_scalar());
                for first in [0, 1] {
                    suppose(Permutation(first), **item == Shape::Integer && is_shuffled);
                }
                for never in [Ordering::Greater, Ordering::Less] {
                    let is_strict_somewhere = !all_have(&Sorted {
                        never: never.reverse(),
                    });
                    suppose(Sorted { never }, is_ordered && is_strict_somewhere);
                }
                suppose(RowsOf(width), has_rows && is_tuple);
                suppose(Rectangular, has_rows && !is_tuple);
                suppose(Square, has_rows);
            }
            _ => {}
        }
        likely.retain(|property| !values.is_empty() && all_have(property));
        likely
    }

    pub fn holds(&self, value: &Value) -> bool {
        match (self, value) {
            (NotEmpty, Value::String(text)) => !text.is_empty(),
            (NotEmpty, Value::List(items)) => !items.is_empty(),
            (EvenLength, _) => length(value).is_none_or(|length| length % 2 == 0),
            (OneCharacter, _) => length(value) == Some(1),
            (Valid(calendar), Value::String(text)) => calendar.valid(text) == *text,
            (NotZero, _) => number(value) != 0.0,
            (NotNegative { .. }, _) => number(value) >= 0.0,
            (Binary, _) => [0.0, 1.0].contains(&number(value)),
            (Made(letters), Value::String(text)) => text.chars().all(|c| letters.contains(c)),
            (SingleSpaces, Value::String(text)) => {
                text.is_empty() || !text.split(' ').any(str::is_empty)
            }
            (Format(format), Value::String(text)) => text.chars().map(in_format).eq(format.chars()),
            (Distinct, Value::List(items)) => {
                HashSet::<&Value>::from_iter(items).len() == items.len()
            }
            (Sorted { never }, Value::List(items)) => {
                items.is_sorted_by(|a, b| order(a, b) != *never)
            }
            (Permutation(first), Value::List(items)) => *items == ranks(items, *first),
            (Rectangular, Value::List(rows)) => {
                rows.iter().all(|row| length(row) == length(&rows[0]))
            }
            (Square, Value::List(rows)) => rows.iter().all(|row| length(row) == Some(rows.len())),
            (RowsOf(width), Value::List(rows)) => {
                rows.iter().all(|row| length(row) == Some(*width))
            }
            _ => true,
        }
    }

    /// Changes `value` towards having the property, and keeps what it can of it.
    pub fn repair(&self, value: &mut Value) {
        let narrowest = value.children().filter_map(length).min().unwrap_or(0);
        match (self, &mut *value) {
            (EvenLength, _) => edit_items(value, |items| _ = items.pop()),
            (OneCharacter, _) => edit_items(value, |items| items.truncate(1)),
            (Valid(calendar), Value::String(text)) => *text = calendar.valid(text),
            (NotZero, _) => *value = integer(1),
            (NotNegative { .. }, Value::Number(n)) => {
                *n = Number::parse(n.to_string().trim_start_matches('-')).unwrap_or(0.into());
            }
            (Binary, _) => *value = integer(number(value).abs() as i128 % 2),
            (Made(letters), Value::String(text)) => {
                *text = text.chars().filter_map(|c| letters.nearest(c)).collect()
            }
            (SingleSpaces, Value::String(text)) => {
                *text = Vec::from_iter(text.split_whitespace()).join(" ")
            }
            (Format(format), Value::String(text)) => {
                let marked = format.chars().zip(text.chars().cycle());
                *text = marked
                    .map(|(mark, character)| as_mark(mark, character))
                    .collect();
            }
            (Distinct, Value::List(items)) => {
                let mut seen = HashSet::new();
                items.retain(|item| seen.insert(item.clone()));
            }
            (
                Sorted {
                    never: Ordering::Greater,
                },
                Value::List(items),
            ) => items.sort_by(order),
            (Sorted { .. }, Value::List(items)) => items.sort_by(|a, b| order(b, a)),
            (Permutation(first), Value::List(items)) => *items = ranks(items, *first),
            (Rectangular, Value::List(rows)) => resize_rows(rows, narrowest),
            (Square, Value::List(rows)) => {
                rows.truncate(narrowest);
                let side = rows.len();
                resize_rows(rows, side);
            }
            (RowsOf(width), Value::List(rows)) => resize_rows(rows, *width),
            _ => {}
        }
    }

    /// What follows "it must".
    pub fn in_words(&self) -> String {
        match self {
            NotEmpty => "not be empty".into(),
            EvenLength => "have an even length".into(),
            NotZero | NotNegative { positive: true } => "be positive".into(),
            NotNegative { .. } => "not be negative".into(),
            Binary => "be 0 or 1".into(),
            Made(letters) => format!("have only the characters {}", letters.pattern()),
            OneCharacter => "be one character".into(),
            SingleSpaces => "have only single spaces, between words".into(),
            Format(format) => format!("have the format {format}"),
            Valid(Calendar::Date) => "be a valid date".into(),
            Valid(Calendar::Time) => "be a valid time of day".into(),
            Distinct => "have distinct items".into(),
            Permutation(first) => format!("be a permutation of the numbers from {first} up"),
            Sorted {
                never: Ordering::Greater,
            } => "be sorted".into(),
            Sorted { .. } => "be sorted from the largest down".into(),
            Rectangular => "be rectangular, with items of equal lengths".into(),
            Square => "be square".into(),
            RowsOf(width) => format!("have items of length {width}"),
        }
    }

    /// Rust for whether `it`, which is of this shape, lacks the property.
    pub fn lack_in_rust(&self, it: &str, shape: &Shape) -> String {
        let zero = if *shape == Shape::Float { "0.0" } else { "0" };
        let any_row = |other: &str| {
            format!(
                "{it}.iter().any(|row| {} != {other})",
                length_in_rust("row", shape.of_item(0))
            )
        };
        match self {
            NotEmpty => format!("{it}.is_empty()"),
            EvenLength => format!("{} % 2 == 1", length_in_rust(it, shape)),
            OneCharacter => format!("{it}.chars().count() != 1"),
            Valid(calendar) => calendar.lack_in_rust(it),
            NotZero | NotNegative { positive: true } => format!("{it} <= {zero}"),
            NotNegative { .. } => format!("{it} < {zero}"),
            Binary => format!("!matches!({it}, 0 | 1)"),
            Made(letters) if *shape == Shape::Char => {
                format!("!matches!({it}, {})", letters.pattern())
            }
            Made(letters) => format!("!{it}.chars().all(|c| matches!(c, {}))", letters.pattern()),
            SingleSpaces => format!("!{it}.is_empty() && {it}.split(' ').any(str::is_empty)"),
            Format(format) => format!(
                "{it}.chars().map(|c| match c {{ 'a'..='z' => 'a', 'A'..='Z' => 'A', '0'..='9' => '9', c => c }}).ne({format:?}.chars())"
            ),
            Distinct => format!("(1..{it}.len()).any(|at| {it}[..at].contains(&{it}[at]))"),
            Permutation(first) => {
                format!("({first}..).take({it}.len()).any(|n| !{it}.contains(&n))")
            }
            Sorted {
                never: Ordering::Greater,
            } => format!("!{it}.is_sorted()"),
            Sorted { .. } => format!("!{it}.iter().rev().is_sorted()"),
            Rectangular => any_row(&length_in_rust(&format!("{it}[0]"), shape.of_item(0))),
            Square => any_row(&format!("{it}.len()")),
            RowsOf(width) => any_row(&width.to_string()),
        }
    }
}

pub fn length_in_rust(it: &str, shape: &Shape) -> String {
    match shape {
        Shape::Text => format!("{it}.chars().count()"),
        _ => format!("{it}.len()"),
    }
}

pub fn number(value: &Value) -> f64 {
    match value {
        Value::Number(number) => number.to_f64(),
        _ => 1.0,
    }
}

fn order(a: &Value, b: &Value) -> Ordering {
    number(a).total_cmp(&number(b))
}

/// The place of each item in their sorted order, counted from `first`.
fn ranks(items: &[Value], first: i128) -> Vec<Value> {
    let mut by_size = Vec::from_iter(0..items.len());
    by_size.sort_by(|&a, &b| order(&items[a], &items[b]));
    let mut ranks = items.to_vec();
    for (rank, index) in (first..).zip(by_size) {
        ranks[index] = integer(rank);
    }
    ranks
}

fn resize_rows(rows: &mut [Value], width: usize) {
    for row in rows {
        edit_items(row, |items| {
            *items = items.iter().cycle().take(width).cloned().collect()
        });
    }
}
