//! Reading and editing values, whatever their type.

use std::cmp::Ordering;

use puzzle_fixture::json::Value;

pub fn integer(value: i128) -> Value {
    Value::Number(value.into())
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
    match value {
        Value::Number(number) => number.to_i128().unwrap_or_else(|| number.to_f64() as i128),
        _ => 0,
    }
}

/// The order of two numbers or two texts.
pub fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::String(a), Value::String(b)) => a.cmp(b),
        _ => (number(a) + 0.0)
            .total_cmp(&(number(b) + 0.0))
            .then_with(|| whole(a).cmp(&whole(b))),
    }
}

/// The length of a list or a text.
pub fn length(value: &Value) -> Option<usize> {
    match value {
        Value::List(items) => Some(items.len()),
        Value::String(text) => Some(text.chars().count()),
        _ => None,
    }
}

/// The items of all its lists and the characters of all its texts.
pub fn size(value: &Value) -> usize {
    length(value).unwrap_or(0) + value.children().map(size).sum::<usize>()
}

/// Whether it is small enough to be tried again and again.
pub fn is_modest(value: &Value) -> bool {
    size(value) <= 256
}

pub fn into_fields(value: Value) -> Vec<(String, Value)> {
    match value {
        Value::Object(fields) => fields,
        _ => Vec::new(),
    }
}

/// Edits a list's items, or a text's characters as texts of their own.
pub fn edit_items(value: &mut Value, edit: impl FnOnce(&mut Vec<Value>)) {
    match value {
        Value::List(items) => edit(items),
        Value::String(text) => {
            let mut items = Vec::from_iter(text.chars().map(|c| Value::String(c.into())));
            edit(&mut items);
            *text = items.iter().filter_map(Value::as_str).collect();
        }
        _ => {}
    }
}

/// Cuts a list or a text short, or repeats it.
pub fn resize(value: &mut Value, length: usize) {
    edit_items(value, |items| {
        *items = items.iter().cycle().take(length).cloned().collect()
    });
}

/// `input` and every value in it, each before those inside it.
pub fn parts(input: &Value) -> Vec<&Value> {
    fn collect<'a>(value: &'a Value, parts: &mut Vec<&'a Value>) {
        parts.push(value);
        value.children().for_each(|child| collect(child, parts));
    }
    let mut parts = Vec::new();
    collect(input, &mut parts);
    parts
}

/// A copy of `input` in which `change` has visited each of its [`parts`], with the part's index and
/// whether it is an item of a list.
pub fn changed(input: &Value, mut change: impl FnMut(usize, bool, &mut Value)) -> Value {
    fn walk(value: &mut Value, is_item: bool, visit: &mut dyn FnMut(bool, &mut Value)) {
        visit(is_item, value);
        match value {
            Value::List(items) => items.iter_mut().for_each(|item| walk(item, true, visit)),
            Value::Object(fields) => fields
                .iter_mut()
                .for_each(|(_, field)| walk(field, false, visit)),
            _ => {}
        }
    }
    let mut copy = input.clone();
    let mut count = 0;
    walk(&mut copy, false, &mut |is_item, value| {
        change(count, is_item, value);
        count += 1;
    });
    copy
}
