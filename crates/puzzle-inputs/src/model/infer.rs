//! What the examples have in common. A largest size or magnitude is never inferred from their own.

use std::collections::{BTreeSet, HashSet};

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use super::comparison::Scope;
use super::form::{TIME_OF_DAY, shared_alphabet, shared_form};
use super::place::{Kind, Place, Step};
use super::rule::{Keyword, Limit, Rule, Source, distinct};
use crate::values::{Amount, count, decimal, integer, items, length, number, order, size, whole};

/// How many different values are remembered for each place, and up to what size.
const MAX_SEEN: usize = 200;
const MAX_SEEN_SIZE: usize = 256;

const TRUE: Value = Value::Bool(true);

/// A value of an example, with the list or object that it is in.
#[derive(Clone, Copy)]
struct Sample<'a> {
    value: &'a Value,
    parent: &'a Value,
}

/// The places of an input of this shape, with the rules that all of `inputs` keep.
pub fn infer(shape: &Shape, inputs: &[Value]) -> Place {
    let parent = &Value::Null;
    let samples: Vec<_> = inputs
        .iter()
        .map(|value| Sample { value, parent })
        .collect();
    place(Vec::new(), shape, &samples)
}

fn place(path: Vec<Step>, shape: &Shape, all: &[Sample]) -> Place {
    let samples: Vec<Sample> = all
        .iter()
        .copied()
        .filter(|sample| *sample.value != Value::Null)
        .collect();
    let values: Vec<&Value> = samples.iter().map(|sample| sample.value).collect();
    let shape = match shape.required() {
        Shape::Any => &Shape::of_values(&values),
        known => known,
    };
    let inner = |step: Step, shape: &Shape| {
        let mut samples = Vec::new();
        for &parent in &values {
            let children: Vec<&Value> = match &step {
                Step::Field(name) => vec![parent.get(name).unwrap_or(&Value::Null)],
                Step::Item(index) => items(parent).get(*index).into_iter().collect(),
                Step::Items | Step::OtherFields => parent.children().collect(),
            };
            samples.extend(children.into_iter().map(|value| Sample { value, parent }));
        }
        place([&path[..], &[step]].concat(), shape, &samples)
    };
    let has_fractions = || values.iter().any(|value| number(value).fract() != 0.0);
    let (kind, inner) = match shape {
        Shape::Bool => (Kind::Bool, Vec::new()),
        Shape::Float if has_fractions() => (Kind::Fraction, Vec::new()),
        Shape::Integer | Shape::Float => (Kind::Integer, Vec::new()),
        Shape::Char | Shape::Text => (Kind::Text, Vec::new()),
        Shape::List(item) => (Kind::List, vec![inner(Step::Items, item)]),
        Shape::Map(field) => (Kind::Map, vec![inner(Step::OtherFields, field)]),
        Shape::Tuple(parts) => {
            let part = |(index, shape)| inner(Step::Item(index), shape);
            (Kind::Tuple, parts.iter().enumerate().map(part).collect())
        }
        Shape::Struct(fields) => {
            let field = |(name, shape): &(String, Shape)| inner(Step::Field(name.clone()), shape);
            (Kind::Record, fields.iter().map(field).collect())
        }
        _ => (Kind::Mixed, Vec::new()),
    };
    let mut known = HashSet::new();
    let seen = all
        .iter()
        .map(|sample| sample.value)
        .filter(|value| size(value) <= MAX_SEEN_SIZE && known.insert(*value));
    let mut place = Place {
        path,
        kind,
        rules: Vec::new(),
        inner,
        seen: seen.take(MAX_SEEN).cloned().collect(),
        may_be_null: samples.len() < all.len(),
    };
    if !samples.is_empty() {
        let mut evidence = Evidence {
            is_field: place.field_name().is_some(),
            samples: &samples,
            values: &values,
            rules: Vec::new(),
        };
        match kind {
            Kind::Integer | Kind::Fraction => evidence.of_numbers(kind),
            Kind::Text => evidence.of_texts(),
            Kind::List => evidence.of_lists(&place.inner[0]),
            _ => {}
        }
        place.rules = evidence.rules;
    }
    if *shape == Shape::Char {
        place.rules.retain(|rule| rule.comparison().is_none());
        for keyword in ["minLength", "maxLength"] {
            place
                .rules
                .push(Rule::new(keyword, integer(1), Source::Stated));
        }
    }
    place
}

/// The examples' values at one place, of which there is at least one, and the rules found so far.
struct Evidence<'a> {
    is_field: bool,
    samples: &'a [Sample<'a>],
    values: &'a [&'a Value],
    rules: Vec<Rule>,
}

impl Evidence<'_> {
    /// Infers `keyword` with the first of `arguments` that every value keeps. Says whether one did.
    fn suppose(&mut self, keyword: &str, arguments: impl IntoIterator<Item = Value>) -> bool {
        let keyword = Keyword::called(keyword).expect("the keyword is in the table");
        let always_holds = |rule: &Rule| {
            let holds = |&Sample { value, parent }| {
                rule.holds(
                    value,
                    Scope {
                        parent,
                        ..Scope::EMPTY
                    },
                )
            };
            self.samples.iter().all(holds)
        };
        let rule = arguments
            .into_iter()
            .filter_map(|argument| keyword.rule(argument, Source::Inferred).ok())
            .find(always_holds);
        let is_found = rule.is_some();
        self.rules.extend(rule);
        is_found
    }

    fn of_numbers(&mut self, kind: Kind) {
        let values = self.values;
        // A positive number keeps two rules, so that a fault at 0 hides none below it.
        let is_natural = self.suppose("minimum", [integer(0)]);
        if is_natural {
            self.suppose("nonZero", [TRUE]);
        }
        // Enough of them look like bits, or like decimal digits.
        for (top, evidence) in [(1, 6), (9, 12)] {
            let has = |digit| values.contains(&&integer(digit));
            if values.len() >= evidence
                && has(0)
                && has(top)
                && self.suppose("maximum", [integer(top)])
            {
                break;
            }
        }
        if values.len() > 1 {
            let is_larger = |own: &Value, other: &Value| {
                matches!(other, Value::Number(_)) && order(own, other).is_lt()
            };
            self.suppose("atMost", self.fields(is_larger));
        }
        if kind == Kind::Fraction {
            let amounts = values.iter().filter_map(|value| Amount::of(value));
            let decimals = amounts.map(Amount::decimals).max().unwrap_or(0);
            self.suppose("multipleOf", [decimal(1, decimals)]);
        } else if is_natural {
            self.suppose(
                "belowLengthOf",
                self.fields(|_, other| length(other).is_some()),
            );
            let is_its_length =
                |own: &Value, other: &Value| length(other) == Some(whole(own) as usize);
            self.suppose("atMostLengthOf", self.fields(is_its_length));
        }
    }

    fn of_texts(&mut self) {
        if self.suppose("format", ["date".into(), "yyyy/mm/dd".into()]) {
            self.suppose("pattern", ["^[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}$".into()]);
            let is_later = |own: &Value, other: &Value| {
                other.as_str().is_some() && count(other) == count(own) && order(own, other).is_lt()
            };
            if self.values.len() > 1 {
                self.suppose("atMost", self.fields(is_later));
            }
            return;
        }
        let texts: Vec<&str> = self
            .values
            .iter()
            .filter_map(|text| text.as_str())
            .collect();
        let form = shared_form(&texts).map(Value::String);
        if !self.suppose("pattern", [TIME_OF_DAY.into()].into_iter().chain(form)) {
            self.suppose("pattern", shared_alphabet(&texts).map(Value::String));
        }
        let is_rigid =
            |rule: &Rule| matches!(&rule.limit, Limit::Pattern(form) if form.piece.loops() == 0);
        if !self.rules.iter().any(is_rigid) {
            self.of_lengths("minLength", "maxLength");
        }
    }

    fn of_lists(&mut self, item: &Place) {
        let lists = self.values;
        let is_fixed = self.of_lengths("minItems", "maxItems");
        let has_several = lists.iter().any(|list| count(list) > 1);
        let is_ordered = item.kind.is_number() || is_fixed && item.has_form();
        if is_ordered && lists.iter().any(|list| distinct(list) > 1) {
            self.suppose("sorted", ["ascending".into(), "descending".into()]);
        }
        if has_several && (item.kind.is_number() || item.kind == Kind::Text) {
            self.suppose("uniqueItems", [TRUE]);
        }
        let is_shuffled = |list: &&Value| !list.children().map(whole).is_sorted();
        if item.kind == Kind::Integer && lists.len() > 1 && lists.iter().any(is_shuffled) {
            self.suppose("permutationFrom", [0, 1].map(integer));
        }
        let has_wide_rows = lists
            .iter()
            .flat_map(|list| list.children())
            .any(|row| count(row) > 1);
        if has_several && has_wide_rows && !item.has_form() {
            self.suppose("square", [TRUE]);
            self.suppose("rectangular", [TRUE]);
        }
    }

    /// Says whether they all have one length, and enough of them to make that a rule.
    fn of_lengths(&mut self, min_keyword: &str, max_keyword: &str) -> bool {
        let lengths: BTreeSet<usize> = self.values.iter().map(|value| count(value)).collect();
        let first = count(self.values[0]);
        let different = self.values.iter().collect::<HashSet<_>>().len();
        // Two characters or two pairs are enough. Anything else takes three examples.
        let unit = if self.values[0].as_str().is_some() {
            1
        } else {
            2
        };
        let evidence = if first == unit { 2 } else { 3 };
        let is_fixed = lengths.len() == 1 && different >= evidence;
        if is_fixed {
            self.suppose(min_keyword, [integer(first as i128)]);
            self.suppose(max_keyword, [integer(first as i128)]);
            return true;
        }
        self.suppose(min_keyword, [integer(1)]);
        if self.values.len() > 2 && lengths.len() > 1 {
            self.suppose("evenLength", [TRUE]);
        }
        // Of two fields, the later is tied to the earlier.
        let is_tied = |own: &Value, other: &Value| {
            let is_shown = lengths.len() > 1 || own.as_str().is_some() == other.as_str().is_some();
            is_shown && length(other) == Some(count(own)) && std::ptr::from_ref(other) < own
        };
        self.suppose("sameLengthAs", self.fields(is_tied));
        false
    }

    /// The names of the other fields that are so related to this one in some example.
    fn fields(&self, is_related: impl Fn(&Value, &Value) -> bool) -> Vec<Value> {
        let mut names = Vec::new();
        for sample in self.samples.iter().filter(|_| self.is_field) {
            let Value::Object(fields) = sample.parent else {
                continue;
            };
            for (name, other) in fields {
                let name = Value::from(name.as_str());
                if !std::ptr::eq(sample.value, other)
                    && is_related(sample.value, other)
                    && !names.contains(&name)
                {
                    names.push(name);
                }
            }
        }
        names
    }
}
