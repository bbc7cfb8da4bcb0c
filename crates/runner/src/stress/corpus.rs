//! What the fixtures' inputs look like, place by place.
//!
//! A *place* is where a value stands in an input, whatever its index: `.words[]` for each word.
//! Values from one place are likely to be at home in the same place of another input.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_fixture::json::Value;

use super::letters::in_format;

/// Longer lists and strings are cut to this length, so that trials stay quick.
pub const MAX_LENGTH: usize = 128;

/// How many values are remembered for each place.
const MAX_POOL: usize = 500;

#[derive(Default)]
pub struct Corpus {
    /// The values seen at each place. The place of whole inputs is the empty one.
    pools: BTreeMap<String, Vec<Value>>,
    /// The places where one input had values of different lengths.
    ragged: BTreeSet<String>,
    numbers: BTreeMap<String, Numbers>,
    /// The characters seen at each place, with one of a class standing for all of it.
    letters: BTreeMap<String, BTreeSet<char>>,
}

/// What the numbers at a place are like. The range always takes in 1.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub least: f64,
    pub most: f64,
    pub fractions: bool,
}

impl Numbers {
    const ONE: Self = Self {
        least: 1.0,
        most: 1.0,
        fractions: false,
    };
}

impl Corpus {
    pub fn add(&mut self, mut input: Value) {
        walk(&mut input, "", &mut |_, value| match value {
            Value::List(items) => items.truncate(MAX_LENGTH),
            Value::String(text) => *text = text.chars().take(MAX_LENGTH).collect(),
            _ => {}
        });
        let mut lengths = BTreeMap::new();
        walk(&mut input, "", &mut |place, value| {
            if *lengths.entry(place.to_owned()).or_insert(length(value)) != length(value) {
                self.ragged.insert(place.to_owned());
            }
            if let Value::Number(number) = value {
                let (seen, number) = (
                    self.numbers.entry(place.to_owned()).or_insert(Numbers::ONE),
                    number.to_f64(),
                );
                (seen.least, seen.most) = (seen.least.min(number), seen.most.max(number));
                seen.fractions |= number.fract() != 0.0;
            } else if let Value::String(text) = value {
                self.letters
                    .entry(place.to_owned())
                    .or_default()
                    .extend(text.chars().map(in_format));
            }
            let pool = self.pools.entry(place.to_owned()).or_default();
            if pool.len() < MAX_POOL && !pool.contains(value) {
                pool.push(value.clone());
            }
        });
    }

    pub fn at(&self, place: &str) -> &[Value] {
        self.pools.get(place).map_or(&[], Vec::as_slice)
    }

    /// The strings seen at `place`.
    pub fn texts(&self, place: &str) -> impl Iterator<Item = &str> {
        self.at(place).iter().filter_map(Value::as_str)
    }

    /// The characters of all strings, as often as they occur.
    pub fn characters(&self) -> Vec<char> {
        self.pools
            .keys()
            .flat_map(|place| self.texts(place))
            .flat_map(str::chars)
            .collect()
    }

    /// For each place of lists or strings, how many lists it lies in.
    pub fn depths(&self) -> Vec<usize> {
        let sequences = self
            .pools
            .iter()
            .filter(|(_, pool)| length(&pool[0]).is_some());
        sequences
            .map(|(place, _)| place.matches("[]").count())
            .collect()
    }

    pub fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub fn numbers(&self, place: &str) -> Numbers {
        self.numbers.get(place).copied().unwrap_or(Numbers::ONE)
    }

    /// Whether `place` has held `letter`, or another of its class.
    pub fn has_like(&self, place: &str, letter: char) -> bool {
        (self.letters.get(place)).is_some_and(|letters| letters.contains(&in_format(letter)))
    }

    /// Whether `place` holds the rows of a grid: items that are equally long within each input.
    pub fn is_grid_row(&self, place: &str) -> bool {
        place.ends_with("[]") && !self.ragged.contains(place)
    }

    /// Whether the lists or strings at `place` seem to have a set length, as pairs and dates do.
    pub fn is_fixed_length(&self, place: &str) -> bool {
        let pool = self.at(place);
        pool.len() >= 4 && pool.iter().all(|value| length(value) == length(&pool[0]))
    }
}

/// The length of a list or a string.
pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::List(items) => Some(items.len()),
        Value::String(text) => Some(text.chars().count()),
        _ => None,
    }
}

/// Visits `value` and then all that is in it, each with its place.
pub fn walk(value: &mut Value, place: &str, visit: &mut dyn FnMut(&str, &mut Value)) {
    visit(place, value);
    match value {
        Value::List(items) => {
            let place = [place, "[]"].concat();
            items.iter_mut().for_each(|item| walk(item, &place, visit));
        }
        Value::Object(fields) => {
            fields
                .iter_mut()
                .for_each(|(key, value)| walk(value, &[place, ".", key].concat(), visit));
        }
        _ => {}
    }
}

/// A copy of `input` in which `change` has visited every value.
pub fn changed(input: &Value, mut change: impl FnMut(usize, &str, &mut Value)) -> Value {
    let (mut copy, mut count) = (input.clone(), 0);
    walk(&mut copy, "", &mut |place, value| {
        change(count, place, value);
        count += 1;
    });
    copy
}

/// Every value in `input`, numbered as [`changed`] numbers them.
pub fn parts(input: &Value) -> Vec<&Value> {
    fn collect<'a>(value: &'a Value, parts: &mut Vec<&'a Value>) {
        parts.push(value);
        if matches!(value, Value::List(_) | Value::Object(_)) {
            value.children().for_each(|child| collect(child, parts));
        }
    }
    let mut parts = Vec::new();
    collect(input, &mut parts);
    parts
}

/// Edits a list's items, or a string's characters as one-character strings.
pub fn edit_items(value: &mut Value, edit: impl FnOnce(&mut Vec<Value>)) {
    match value {
        Value::List(items) => edit(items),
        Value::String(text) => {
            let mut items = text
                .chars()
                .map(|character| Value::String(character.into()))
                .collect();
            edit(&mut items);
            *text = items.iter().filter_map(Value::as_str).collect();
        }
        _ => {}
    }
}

pub fn integer(value: i128) -> Value {
    Value::Number(value.into())
}
