//! Whether two values are the same answer, and if not, where they first differ.

use std::cmp::Ordering;

use crate::json::{Number, Value, quote};
use puzzle_io::text::clip;

/// How loosely a case compares answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CompareOptions {
    /// The top-level list may come in any order.
    pub any_order: bool,
    /// Numbers may differ by this much, absolutely or relative to the expected one.
    pub tolerance: f64,
}

impl CompareOptions {
    /// Only an equal value will do.
    pub const EXACT: Self = Self {
        any_order: false,
        tolerance: 0.0,
    };

    /// Whether `actual` will do for `expected`.
    pub fn accepts(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::List(expected), Value::List(actual)) if self.any_order => {
                expected.len() == actual.len() && self.pair_off(expected, actual)
            }
            _ => self.same(expected, actual),
        }
    }

    /// The first place where the two differ, in words.
    pub fn first_difference(self, expected: &Value, actual: &Value) -> String {
        match (expected, actual) {
            (Value::List(expected), Value::List(actual)) if self.any_order => {
                let (expected, actual) = (sorted(expected), sorted(actual));
                let pairs = expected.iter().zip(&actual);
                let shared = pairs.take_while(|(e, a)| self.same(e, a)).count();
                match (expected.get(shared), actual.get(shared)) {
                    (Some(e), Some(a)) if order(e, a).is_gt() => format!("{} is extra", brief(a)),
                    (Some(e), _) => format!("{} is missing", brief(e)),
                    (None, extra) => format!("{} is extra", brief(extra.unwrap_or(&&Value::Null))),
                }
            }
            _ => self.difference("", Some(expected), Some(actual)),
        }
    }

    /// The first difference in or below `path`, where either value may be missing.
    fn difference(self, path: &str, expected: Option<&Value>, actual: Option<&Value>) -> String {
        let (place, [expected, actual]) = match (expected, actual) {
            (Some(Value::List(e)), Some(Value::List(a))) => {
                let index = e.iter().zip(a).take_while(|(e, a)| self.same(e, a)).count();
                return self.difference(&format!("{path}[{index}]"), e.get(index), a.get(index));
            }
            (Some(e @ Value::Object(these)), Some(a @ Value::Object(those))) => {
                let agree =
                    |key| (e.get(key).zip(a.get(key))).is_some_and(|(e, a)| self.same(e, a));
                let mut keys = these.iter().chain(those).map(|(key, _)| key.as_str());
                let key = keys.find(|key| !agree(key)).unwrap_or("");
                return self.difference(&format!("{path}.{key}"), e.get(key), a.get(key));
            }
            (Some(Value::String(e)), Some(Value::String(a))) => {
                let index = e.chars().zip(a.chars()).take_while(|(e, a)| e == a).count();
                let rest =
                    |text: &String| brief(&Value::String(text.chars().skip(index).collect()));
                (format!("{path} character {}", index + 1), [e, a].map(rest))
            }
            _ => {
                let place = if path.is_empty() { "the top" } else { path };
                let show = |value: Option<&Value>| value.map_or("nothing".into(), brief);
                (place.into(), [expected, actual].map(show))
            }
        };
        let place = place.trim_start();
        format!("at {place}: expected {expected}, got {actual}")
    }

    fn same(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Number(e), Value::Number(a)) => e.order(a).is_eq() || self.near(e, a),
            (Value::List(e), Value::List(a)) => {
                e.len() == a.len() && e.iter().zip(a).all(|(e, a)| self.same(e, a))
            }
            (Value::Object(e), Value::Object(a)) => {
                e.len() == a.len()
                    && by_key(e)
                        .zip(by_key(a))
                        .all(|(e, a)| e.0 == a.0 && self.same(&e.1, &a.1))
            }
            _ => expected == actual,
        }
    }

    fn near(self, expected: &Number, actual: &Number) -> bool {
        let (expected, actual) = (expected.to_f64(), actual.to_f64());
        let gap = (expected - actual).abs();
        self.tolerance > 0.0 && gap.is_finite() && gap <= self.tolerance * expected.abs().max(1.0)
    }

    /// Whether each expected item has an actual one of its own.
    fn pair_off(self, expected: &[Value], actual: &[Value]) -> bool {
        let (expected, mut unpaired) = (sorted(expected), sorted(actual));
        unpaired.reverse();
        // Sorting lines exact partners up. Near ones may be further off, as [1.0, 9] is from
        // [1.001, 9] when [1.0, 2] stands between them.
        let reach = if self.tolerance > 0.0 { usize::MAX } else { 1 };
        expected.iter().all(|item| {
            let mut near = (0..unpaired.len()).rev().take(reach);
            let partner = near.find(|&at| self.same(item, unpaired[at]));
            partner.map(|at| unpaired.remove(at)).is_some()
        })
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::String(text) => quote(&clip(text, 40)),
        _ => clip(&value.to_string(), 40),
    }
}

fn sorted(items: &[Value]) -> Vec<&Value> {
    let mut items: Vec<&Value> = items.iter().collect();
    items.sort_by(|a, b| order(a, b));
    items
}

fn by_key(fields: &[(String, Value)]) -> impl Iterator<Item = &(String, Value)> {
    let mut fields: Vec<_> = fields.iter().collect();
    fields.sort_by_key(|(key, _)| key);
    fields.into_iter()
}

/// A total order in which values that mean the same are equal.
fn order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Null => 0,
        Value::Bool(value) => 1 + u8::from(*value),
        Value::Number(_) => 3,
        Value::String(_) => 4,
        Value::List(_) => 5,
        Value::Object(_) => 6,
    };
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.order(b),
        (Value::String(a), Value::String(b)) => a.cmp(b),
        (Value::List(a), Value::List(b)) => {
            let mut items = a.iter().zip(b).map(|(a, b)| order(a, b));
            (items.find(|order| order.is_ne())).unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::Object(a), Value::Object(b)) => {
            let pairs = by_key(a).zip(by_key(b));
            let mut fields = pairs.map(|(a, b)| a.0.cmp(&b.0).then_with(|| order(&a.1, &b.1)));
            (fields.find(|order| order.is_ne())).unwrap_or(a.len().cmp(&b.len()))
        }
        _ => rank(a).cmp(&rank(b)),
    }
}
