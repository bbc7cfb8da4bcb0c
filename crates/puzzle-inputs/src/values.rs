//! Reading and editing values, whatever their type.

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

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
        let exact = number.to_i128().map(Self::from);
        Some(exact.unwrap_or_else(|| number.to_f64().into()))
    }

    pub fn plus(self, offset: i128) -> Self {
        if self.is_whole() {
            return self.whole.saturating_add(offset).into();
        }
        (self.float + offset as f64).into()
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

impl From<f64> for Amount {
    fn from(float: f64) -> Self {
        let whole = float as i128;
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
    Amount::of(value).map_or(0.0, |amount| amount.float)
}

/// A number without its fraction, or 0 for anything else.
pub fn whole(value: &Value) -> i128 {
    Amount::of(value).map_or(0, |amount| amount.whole)
}

/// The order of two numbers, two texts or two lists. It extends to values of any kind.
pub fn order(a: &Value, b: &Value) -> Ordering {
    let scalars = (Amount::of(a), a.as_str()).partial_cmp(&(Amount::of(b), b.as_str()));
    let inner = items(a).iter().zip(items(b)).map(|(a, b)| order(a, b));
    let so_far = inner.fold(scalars.expect("JSON has no NaN"), Ordering::then);
    so_far.then(items(a).len().cmp(&items(b).len()))
}

/// The one spelling of all values that JSON Schema calls equal: `1.0` is `1`, and keys are sorted.
pub fn canonical(value: &Value) -> Value {
    let mut value = value.clone();
    visit_mut(&mut value, &mut |part| match (Amount::of(part), part) {
        (Some(amount), part) if amount.is_whole() => *part = integer(amount.whole),
        (Some(amount), Value::Number(number)) if amount.float.is_finite() => {
            *number = Number::parse(&amount.float.to_string()).expect("it is a decimal");
        }
        (_, Value::Object(fields)) => fields.sort_by(|a, b| a.0.cmp(&b.0)),
        _ => {}
    });
    value
}

/// Stands for a value in a set of those that have been tried.
pub fn fingerprint(value: &Value) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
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
    count(value) + value.children().map(size).sum::<usize>()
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
    edit_items(value, |items| {
        *items = items.iter().cycle().take(length).cloned().collect();
    });
}

/// `input` and every value in it, each before those inside it.
pub fn parts(input: &Value) -> Vec<&Value> {
    let mut parts = vec![input];
    parts.extend(input.children().flat_map(self::parts));
    parts
}

/// Visits `value` and every value in it, in the order of [`parts`].
pub fn visit_mut(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    visit(value);
    for index in 0..value.children().count() {
        visit_mut(child_mut(value, index), visit);
    }
}
