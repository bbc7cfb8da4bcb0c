//! Reading and editing values, whatever their type.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};

use puzzle_fixture::json::{Number, Value};

/// A number to compare. The integer part tells apart large integers that round to the same float.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Amount {
    pub float: f64,
    pub whole: i128,
}

impl Amount {
    pub fn of(value: &Value) -> Option<Self> {
        let Value::Number(number) = value else {
            return None;
        };
        if let Some(whole) = number.to_i128() {
            return Some(whole.into());
        }
        let float = number.to_f64();
        let whole = float as i128;
        Some(Self { float, whole })
    }

    pub fn plus(self, offset: i128) -> Self {
        if self.is_whole() {
            return self.whole.saturating_add(offset).into();
        }
        let float = self.float + offset as f64;
        let whole = float as i128;
        Self { float, whole }
    }

    pub fn is_whole(self) -> bool {
        self.float == self.whole as f64
    }

    /// How many digits follow the point.
    pub fn decimals(self) -> usize {
        let written = self.float.to_string();
        written.find('.').map_or(0, |at| written.len() - at - 1)
    }
}

impl From<i128> for Amount {
    fn from(whole: i128) -> Self {
        let float = whole as f64;
        Self { float, whole }
    }
}

pub fn integer(value: i128) -> Value {
    Value::Number(value.into())
}

/// The number `digits` × 10^-`decimals`, with no zeros at the end of its fraction.
pub fn decimal(digits: i128, decimals: usize) -> Value {
    if decimals == 0 {
        return integer(digits);
    }
    let padded = format!("{:0width$}", digits.unsigned_abs(), width = decimals + 1);
    let (whole, fraction) = padded.split_at(padded.len() - decimals);
    let sign = if digits < 0 { "-" } else { "" };
    let written = format!("{sign}{whole}.{}", fraction.trim_end_matches('0'));
    Value::Number(Number::parse(written.trim_end_matches('.')).expect("it is a decimal"))
}

/// A number's value, or 0 for anything else.
pub fn number(value: &Value) -> f64 {
    match value {
        Value::Number(number) => number.to_f64(),
        _ => 0.0,
    }
}

/// A number without its fraction, or 0 for anything else.
pub fn whole(value: &Value) -> i128 {
    Amount::of(value).map_or(0, |amount| amount.whole)
}

/// The order of two numbers, two texts or two lists. Values of other kinds count as equal, and
/// come before those.
pub fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Number(_) => 1,
        Value::String(_) => 2,
        Value::List(_) => 3,
        _ => 0,
    };
    match (a, b) {
        (Value::Number(_), Value::Number(_)) => {
            let order = Amount::of(a).partial_cmp(&Amount::of(b));
            order.expect("JSON has no NaN")
        }
        (Value::String(a), Value::String(b)) => a.cmp(b),
        (Value::List(a), Value::List(b)) => {
            let mut orders = a.iter().zip(b).map(|(a, b)| order(a, b));
            let first_difference = orders.find(|order| order.is_ne());
            first_difference.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => rank(a).cmp(&rank(b)),
    }
}

/// The one spelling of all values that JSON Schema calls equal: `1.0` is `1`, and keys are sorted.
pub fn canonical(value: &Value) -> Value {
    match value {
        Value::Number(_) => match Amount::of(value) {
            Some(amount) if amount.is_whole() => integer(amount.whole),
            _ => Number::parse(&number(value).to_string()).map_or(value.clone(), Value::Number),
        },
        Value::List(items) => Value::List(items.iter().map(canonical).collect()),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields
                .iter()
                .map(|(key, field)| (key.clone(), canonical(field)))
                .collect();
            fields.sort_by(|a, b| a.0.cmp(&b.0));
            Value::Object(fields)
        }
        _ => value.clone(),
    }
}

/// Stands for a value in a set of those that have been tried.
pub fn fingerprint(value: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The length of a list or a text.
pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::List(items) => Some(items.len()),
        Value::String(text) => Some(text.chars().count()),
        _ => None,
    }
}

/// The length of a list or a text, or 0 for anything else.
pub fn count(value: &Value) -> usize {
    length(value).unwrap_or(0)
}

/// The items of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::List(items) => items,
        _ => &[],
    }
}

/// The items of all its lists and the characters of all its texts.
pub fn size(value: &Value) -> usize {
    match value {
        Value::List(items) => items.len() + items.iter().map(size).sum::<usize>(),
        Value::Object(fields) => fields.iter().map(|(_, field)| size(field)).sum(),
        _ => count(value),
    }
}

/// The item or the field at `index`.
pub fn child(value: &Value, index: usize) -> Option<&Value> {
    match value {
        Value::Object(fields) => fields.get(index).map(|(_, field)| field),
        _ => items(value).get(index),
    }
}

/// The item or the field at `index`, which must be there.
pub fn child_mut(value: &mut Value, index: usize) -> &mut Value {
    match value {
        Value::List(items) => &mut items[index],
        Value::Object(fields) => &mut fields[index].1,
        _ => unreachable!("only lists and objects have children"),
    }
}

/// Edits a list's items, or a text's characters as texts of their own.
pub fn edit_items(value: &mut Value, edit: impl FnOnce(&mut Vec<Value>)) {
    match value {
        Value::List(items) => edit(items),
        Value::String(text) => {
            let mut items = text.chars().map(|c| Value::String(c.into())).collect();
            edit(&mut items);
            *text = items.iter().filter_map(Value::as_str).collect();
        }
        _ => {}
    }
}

/// Cuts a list or a text short, or repeats it.
pub fn resize(value: &mut Value, length: usize) {
    match value {
        Value::List(items) if length <= items.len() => items.truncate(length),
        Value::List(items) => *items = items.iter().cycle().take(length).cloned().collect(),
        Value::String(text) => *text = text.chars().cycle().take(length).collect(),
        _ => {}
    }
}

/// `input` and every value in it, each before those inside it.
pub fn parts(input: &Value) -> Vec<&Value> {
    fn collect<'a>(value: &'a Value, parts: &mut Vec<&'a Value>) {
        parts.push(value);
        match value {
            Value::List(items) => items.iter().for_each(|item| collect(item, parts)),
            Value::Object(fields) => fields.iter().for_each(|(_, field)| collect(field, parts)),
            _ => {}
        }
    }
    let mut parts = Vec::new();
    collect(input, &mut parts);
    parts
}

/// Visits `value` and every value in it, in the order of [`parts`].
pub fn visit_mut(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    visit(value);
    match value {
        Value::List(items) => items.iter_mut().for_each(|item| visit_mut(item, visit)),
        Value::Object(fields) => fields
            .iter_mut()
            .for_each(|(_, field)| visit_mut(field, visit)),
        _ => {}
    }
}
