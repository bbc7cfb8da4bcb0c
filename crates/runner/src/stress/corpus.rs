//! What the fixtures' inputs look like, place by place.
//!
//! A *place* is where a value stands in an input, whatever its index: `.words[]` for each word.
//! Values from one place are likely to be at home in the same place of another input.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_fixture::json::Value;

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
            let place = format!("{place}[]");
            items.iter_mut().for_each(|item| walk(item, &place, visit));
        }
        Value::Object(fields) => {
            fields
                .iter_mut()
                .for_each(|(key, value)| walk(value, &format!("{place}.{key}"), visit));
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
    let inner: Vec<&Value> = match input {
        Value::List(items) => items.iter().flat_map(parts).collect(),
        Value::Object(fields) => fields.iter().flat_map(|(_, value)| parts(value)).collect(),
        _ => Vec::new(),
    };
    [vec![input], inner].concat()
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
