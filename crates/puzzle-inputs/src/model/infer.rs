//! What the examples have in common. A largest size or magnitude is never inferred from their own.

use std::collections::HashSet;

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use super::comparison::Scope;
use super::form::{shared_alphabet, shared_form};
use super::place::{Kind, Place, Step};
use super::rule::{Rule, Source, distinct};
use crate::values::{Amount, count, decimal, integer, items, length, number, order, size, whole};

/// How many different values are remembered for each place, and up to what size.
const MAX_SEEN: usize = 200;
const MAX_SEEN_SIZE: usize = 256;

const TRUE: Value = Value::Bool(true);

/// The places of an input of this shape, with the rules that all of `inputs` keep.
pub fn infer(shape: &Shape, inputs: &[Value]) -> Place {
    let samples = inputs.iter().map(|input| (input, &Value::Null));
    place(Vec::new(), shape, samples.collect())
}

/// Each of `samples` is a value of an example, and the list or object that it is in.
fn place(path: Vec<Step>, shape: &Shape, samples: Vec<(&Value, &Value)>) -> Place {
    let present = samples.iter().filter(|(value, _)| **value != Value::Null);
    let (values, parents): (Vec<&Value>, Vec<&Value>) = present.copied().unzip();
    let shape = match shape.required() {
        Shape::Any => &Shape::of_values(&values),
        known => known,
    };
    let inner = |step: Step, shape: &Shape| {
        let mut samples = Vec::new();
        for &parent in &values {
            match &step {
                Step::Field(name) => {
                    samples.push((parent.get(name).unwrap_or(&Value::Null), parent))
                }
                Step::Item(at) => samples.extend(items(parent).get(*at).zip(Some(parent))),
                _ => samples.extend(parent.children().map(|child| (child, parent))),
            }
        }
        place([&path[..], &[step]].concat(), shape, samples)
    };
    let part = |(index, shape)| inner(Step::Item(index), shape);
    let field = |(name, shape): &(String, Shape)| inner(Step::Field(name.clone()), shape);
    let (kind, inner) = match shape {
        Shape::Bool => (Kind::Bool, Vec::new()),
        Shape::Float if values.iter().any(|n| number(n).fract() != 0.0) => (Kind::Fraction, vec![]),
        Shape::Int | Shape::WideInt | Shape::Float => (Kind::Integer, Vec::new()),
        Shape::Char | Shape::Text => (Kind::Text, Vec::new()),
        Shape::List(item) => (Kind::List, vec![inner(Step::Items, item)]),
        Shape::Tuple(parts) => (Kind::List, parts.iter().enumerate().map(part).collect()),
        Shape::Map(field) => (Kind::Map, vec![inner(Step::OtherFields, field)]),
        Shape::Struct(fields) => (Kind::Record, fields.iter().map(field).collect()),
        _ => (Kind::Mixed, Vec::new()),
    };
    let mut known = HashSet::new();
    let small = (samples.iter().map(|sample| sample.0)).filter(|own| size(own) <= MAX_SEEN_SIZE);
    let seen = small.filter(|value| known.insert(*value)).take(MAX_SEEN);
    let mut place = Place {
        path,
        kind,
        rules: Vec::new(),
        inner,
        seen: seen.cloned().collect(),
        may_be_null: values.len() < samples.len(),
        takes_fractions: *shape == Shape::Float,
    };
    let mut evidence = Evidence {
        place: &mut place,
        values: &values,
        parents: &parents,
    };
    match shape {
        Shape::Tuple(parts) => evidence.fix_length(["minItems", "maxItems"], parts.len()),
        _ if values.is_empty() => {}
        Shape::Int | Shape::WideInt | Shape::Float => evidence.of_numbers(),
        Shape::Char | Shape::Text => evidence.of_texts(),
        Shape::List(_) => evidence.of_lists(),
        _ => {}
    }
    if *shape == Shape::Char {
        evidence.fix_length(["minLength", "maxLength"], 1);
    }
    place
}

/// The examples' values at one place, and the list or object that each is in.
struct Evidence<'a> {
    place: &'a mut Place,
    values: &'a [&'a Value],
    parents: &'a [&'a Value],
}

impl Evidence<'_> {
    /// Infers `keyword` with the first of `arguments` that every value keeps. Says whether one did.
    fn suppose(&mut self, keyword: &str, arguments: impl IntoIterator<Item = Value>) -> bool {
        let always_holds = |rule: &Rule| {
            let mut samples = self.values.iter().zip(self.parents);
            samples.all(|(value, parent)| rule.holds(value, Scope::EMPTY.inside(parent)))
        };
        let rule = |argument| Rule::new(keyword, argument, Source::Inferred).ok();
        let found = arguments.into_iter().filter_map(rule).find(always_holds);
        found.map(|rule| self.place.rules.push(rule)).is_some()
    }

    /// Gives the place the one length that its type allows.
    fn fix_length(&mut self, keywords: [&str; 2], length: usize) {
        self.place.rules.retain(|rule| rule.comparison().is_none());
        for keyword in keywords {
            self.place.imply(keyword, integer(length as i128));
        }
    }

    fn of_numbers(&mut self) {
        let values = self.values;
        // A positive number keeps two rules, so that a fault at 0 hides none below it.
        let is_natural = self.suppose("minimum", [integer(0)]);
        if is_natural {
            self.suppose("nonZero", [TRUE]);
        }
        // Enough of them look like bits, or like decimal digits.
        let has = |digit| values.contains(&&integer(digit));
        let tops = [(1, 4), (9, 12)].into_iter();
        let tops = tops.filter(|&(top, evidence)| values.len() >= evidence && has(0) && has(top));
        self.suppose("maximum", tops.map(|(top, _)| integer(top)));
        self.suppose_at_most(|other| matches!(other, Value::Number(_)));
        if self.place.kind == Kind::Fraction {
            let amounts = values.iter().filter_map(|value| Amount::of(value));
            let decimals = amounts.map(Amount::decimals).max().unwrap_or(0);
            self.suppose("multipleOf", [decimal(1, decimals)]);
        } else if is_natural {
            let with_length = self.fields(|_, other| length(other).is_some());
            self.suppose("belowLengthOf", with_length);
            let as_long = self.fields(|own, other| length(other) == Some(whole(own) as usize));
            self.suppose("atMostLengthOf", as_long);
        }
    }

    /// Supposes that the value is never above another field that `is_alike`.
    fn suppose_at_most(&mut self, is_alike: impl Fn(&Value) -> bool) {
        if self.values.len() > 1 {
            let larger = self.fields(|own, other| is_alike(other) && order(own, other).is_lt());
            self.suppose("atMost", larger);
        }
    }

    fn of_texts(&mut self) {
        let texts: Vec<&str> = self.values.iter().flat_map(|text| text.as_str()).collect();
        // A date keeps its form too, so that February 30 can be tried without a jumble of digits.
        // The form also leaves out the year 0, which is valid but which few languages can hold.
        if self.suppose("format", ["date".into(), "yyyy/mm/dd".into()]) {
            self.suppose("pattern", ["^[12][0-9]{3}([-/][0-9]{2}){2}$".into()]);
            return self.suppose_at_most(|other| other.as_str().is_some() && count(other) == 10);
        }
        let patterns = [shared_form, shared_alphabet].into_iter();
        let patterns = patterns.filter_map(|shared| shared(&texts));
        self.suppose("pattern", patterns.map(Value::String));
        if (self.place.pattern()).is_none_or(|pattern| pattern.piece.loops() > 0) {
            self.of_lengths("minLength", "maxLength", 1);
        }
    }

    fn of_lists(&mut self) {
        let (lists, item) = (self.values, &self.place.inner[0]);
        let kind = item.kind;
        let has_form = item.pattern().is_some_and(|own| own.alphabet().is_none());
        let is_fixed = self.of_lengths("minItems", "maxItems", 2);
        let has_several = lists.iter().any(|list| count(list) > 1);
        let is_ordered = kind.is_number() || is_fixed && has_form;
        if is_ordered && lists.iter().any(|list| distinct(list) > 1) {
            self.suppose("sorted", ["ascending".into(), "descending".into()]);
        }
        if has_several && (kind.is_number() || kind == Kind::Text) {
            self.suppose("uniqueItems", [TRUE]);
        }
        let is_shuffled = |list: &&Value| !list.children().map(whole).is_sorted();
        if kind == Kind::Integer && lists.len() > 1 && lists.iter().any(is_shuffled) {
            self.suppose("permutationFrom", [0, 1].map(integer));
        }
        let mut rows = lists.iter().flat_map(|list| list.children());
        if has_several && !has_form && rows.any(|row| count(row) > 1) {
            self.suppose("square", [TRUE]);
            self.suppose("rectangular", [TRUE]);
        }
    }

    /// Says whether they all have one length, and enough of them to make that a rule. That takes
    /// three different values, or two of the `usual` length: two characters, or two pairs.
    fn of_lengths(&mut self, min_keyword: &str, max_keyword: &str, usual: usize) -> bool {
        let first = count(self.values[0]);
        let varies = self.values.iter().any(|value| count(value) != first);
        let different = self.values.iter().collect::<HashSet<_>>().len();
        if !varies && (different > 2 || different == 2 && first == usual) {
            self.suppose(min_keyword, [integer(first as i128)]);
            return self.suppose(max_keyword, [integer(first as i128)]);
        }
        self.suppose(min_keyword, [integer(1)]);
        if self.values.len() > 2 && varies {
            self.suppose("evenLength", [TRUE]);
        }
        // Of two fields, the later is tied to the earlier.
        let is_tied = |own: &Value, other: &Value| {
            let is_shown = varies || own.as_str().is_some() == other.as_str().is_some();
            is_shown && length(other) == Some(count(own)) && std::ptr::from_ref(other) < own
        };
        self.suppose("sameLengthAs", self.fields(is_tied));
        false
    }

    /// The names of the other fields that are so related to this one in some example.
    fn fields(&self, is_related: impl Fn(&Value, &Value) -> bool) -> Vec<Value> {
        let mut names = Vec::new();
        for (&own, parent) in self.values.iter().zip(self.parents) {
            if let (Value::Object(fields), Some(_)) = (parent, self.place.field_name()) {
                let others = fields.iter().filter(|(_, other)| !std::ptr::eq(own, other));
                let related = others.filter(|(_, other)| is_related(own, other));
                names.extend(related.map(|(name, _)| Value::from(&**name)));
            }
        }
        names
    }
}
