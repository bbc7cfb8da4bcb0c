//! What can be true of one value: how to see it in examples, test it, bring it about and say it.

use std::cmp::Ordering;
use std::collections::HashSet;

use puzzle_fixture::json::{Number, Value};
use puzzle_fixture::shape::Shape;

use crate::stress::corpus::{edit_items, integer, length};
use crate::stress::letters::{Letters, as_mark, in_format};

#[derive(Clone, PartialEq)]
pub enum Property {
    NotEmpty,
    /// Positive numbers are both of the next two, so that a fault at 0 hides none below it.
    NotZero,
    NotNegative {
        positive: bool,
    },
    Binary,
    Made(Letters),
    SingleSpaces,
    /// As a date has the format `9999-99-99`.
    Format(String),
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
        let longest = values
            .iter()
            .filter_map(|value| length(value))
            .max()
            .unwrap_or(0);
        let mut likely = Vec::new();
        let mut suppose = |property, is_shown: bool| likely.extend(is_shown.then_some(property));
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
                suppose(NotEmpty, *shape == Shape::Text);
                suppose(Made(Letters::of(&texts)), longest > 0);
                suppose(SingleSpaces, texts.iter().any(|text| text.contains(' ')));
                suppose(
                    Format(format.clone()),
                    texts.len() > 1 && is_mixed && format.contains('9'),
                );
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
                let has_rows = longest > 1 && matches!(**item, Shape::List(_) | Shape::Text);
                let width = rows.first().copied().unwrap_or(0);
                let most = if **item == Shape::Text { 1 } else { 4 };
                let is_tuple = rows.len() > 2
                    && width <= most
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

    /// What follows the name of a value that has the property.
    pub fn in_words(&self) -> String {
        match self {
            NotEmpty => "is not empty".into(),
            NotZero | NotNegative { positive: true } => "is positive".into(),
            NotNegative { .. } => "is not negative".into(),
            Binary => "is 0 or 1".into(),
            Made(letters) => format!("has only the characters {}", letters.pattern()),
            SingleSpaces => "has only single spaces, between words".into(),
            Format(format) => format!("has the format {format}"),
            Distinct => "has distinct items".into(),
            Permutation(first) => format!("is a permutation of the numbers from {first} up"),
            Sorted {
                never: Ordering::Greater,
            } => "is sorted".into(),
            Sorted { .. } => "is sorted from the largest down".into(),
            Rectangular => "is rectangular: its items have equal lengths".into(),
            Square => "is square".into(),
            RowsOf(width) => format!("has items of length {width}"),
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
