//! The one model of a puzzle's inputs: a tree that mirrors their shape, with rules at each place.
//!
//! A rule is stated in the puzzle's schema, or else inferred from what all of its cases have in
//! common. Size and magnitude are never inferred. Nothing here knows a particular puzzle.

mod describe;
mod edit;
mod generator;
mod pattern;
mod property;
mod random;
mod sample;
mod schema;
mod shrink;
mod size;
mod values;

use std::collections::BTreeSet;

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use property::{Evidence, Limit, PROPERTIES, Property, Takes};
use random::Random;
use sample::{Growth, LONGEST, Sampler};

pub use generator::{Generator, Reach};
pub use shrink::{Effort, Shrunk, shrink};
pub use size::Size;

/// How many different values are remembered for each place.
const MAX_SEEN: usize = 200;

/// The values that may stand at one place of an input, such as each item of `words`.
#[derive(Clone)]
pub struct Model {
    kind: Kind,
    /// As in `each item of words`.
    place: String,
    rules: Vec<Rule>,
    /// A record's fields, a tuple's parts, or the one domain of all items.
    inner: Vec<(String, Model)>,
    /// Some of the fixtures' own values.
    seen: Vec<Value>,
    may_be_null: bool,
    unread: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bool,
    Integer,
    Fraction,
    Text,
    List,
    Map,
    Tuple,
    Record,
    /// Of several types, so only the fixtures' own values are known to be allowed.
    Mixed,
}

#[derive(Clone)]
struct Rule {
    pub id: usize,
    property: &'static Property,
    /// `false` denies the property.
    limit: Limit,
    pub is_stated: bool,
}

/// The ids of some rules.
pub type Rules = BTreeSet<usize>;

impl Model {
    /// What `inputs` have in common.
    pub fn infer(shape: &Shape, inputs: &[Value]) -> Self {
        let inputs = Vec::from_iter(inputs);
        let mut domain = Self::at("the input".into(), shape, &inputs, &[]);
        domain.number_rules(&mut 0);
        domain
    }

    /// `records` are those of which each of `values` is a field.
    fn at(place: String, shape: &Shape, values: &[&Value], records: &[&Value]) -> Self {
        let given = Vec::from_iter(values.iter().copied().filter(|one| **one != Value::Null));
        let shape = match shape.required() {
            Shape::Any => &Shape::of_values(&given),
            known => known,
        };
        let children = Vec::from_iter(given.iter().flat_map(|value| value.children()));
        let items = |shape| {
            let domain = Self::at(format!("each item of {place}"), shape, &children, &[]);
            vec![(String::new(), domain)]
        };
        let field = |(name, shape): &(String, Shape)| {
            let values = given
                .iter()
                .map(|record| record.get(name).unwrap_or(&Value::Null));
            let place = format!("{name} of {place}").replace(" of the input", "");
            (
                name.clone(),
                Self::at(place, shape, &Vec::from_iter(values), &given),
            )
        };
        let part = |(at, shape)| {
            let values = Vec::from_iter(given.iter().filter_map(|tuple| tuple.children().nth(at)));
            (
                String::new(),
                Self::at(format!("part {} of {place}", at + 1), shape, &values, &[]),
            )
        };
        let has_fractions = || {
            given
                .iter()
                .any(|value| values::number(value).fract() != 0.0)
        };
        let (kind, inner) = match shape {
            Shape::Bool => (Kind::Bool, Vec::new()),
            Shape::Float if has_fractions() => (Kind::Fraction, Vec::new()),
            Shape::Integer | Shape::Float => (Kind::Integer, Vec::new()),
            Shape::Char | Shape::Text => (Kind::Text, Vec::new()),
            Shape::List(item) => (Kind::List, items(item)),
            Shape::Map(item) => (Kind::Map, items(item)),
            Shape::Tuple(parts) => (Kind::Tuple, parts.iter().enumerate().map(part).collect()),
            Shape::Struct(fields) => (Kind::Record, fields.iter().map(field).collect()),
            _ => (Kind::Mixed, Vec::new()),
        };
        let mut domain = Self {
            kind,
            place,
            rules: Vec::new(),
            inner,
            seen: Vec::new(),
            unread: Vec::new(),
            may_be_null: given.len() < values.len(),
        };
        for value in values {
            if domain.seen.len() < MAX_SEEN
                && values::is_modest(value)
                && !domain.seen.contains(value)
            {
                domain.seen.push((*value).clone());
            }
        }
        domain.infer_rules(values, &given, records);
        if *shape == Shape::Char {
            for keyword in ["minLength", "maxLength"] {
                domain.state(Property::called(keyword), values::integer(1).into());
            }
        }
        domain
    }

    fn infer_rules(&mut self, values: &[&Value], given: &[&Value], records: &[&Value]) {
        let item = self.inner.first().map(|(_, item)| item.kind);
        let evidence = Evidence {
            values: given,
            item,
            records,
            is_nested: records.is_empty(),
        };
        let applies =
            |property: &&Property| property.kinds.contains(&self.kind) && !given.is_empty();
        for property in PROPERTIES.iter().filter(applies) {
            let rule = |value| {
                let limit = Limit::of(value, property.takes).ok()?;
                Some(Rule {
                    id: 0,
                    property,
                    limit,
                    is_stated: false,
                })
            };
            let always_holds = |rule: &Rule| {
                let record = |at| records.get(at).copied().unwrap_or(&Value::Null);
                values
                    .iter()
                    .enumerate()
                    .all(|(at, value)| rule.holds(value, record(at)))
            };
            let mut likely = (property.suppose)(&evidence).into_iter().filter_map(rule);
            self.rules.extend(likely.find(always_holds));
        }
    }

    /// Adds a stated rule, in place of those that were inferred about the same thing.
    fn state(&mut self, property: &'static Property, limit: Limit) {
        self.rules.retain(|rule| {
            let keyword = rule.property.keyword;
            keyword != property.keyword && (rule.is_stated || !property.replaces.contains(&keyword))
        });
        self.rules.push(Rule {
            id: 0,
            property,
            limit,
            is_stated: true,
        });
    }

    fn number_rules(&mut self, next: &mut usize) {
        self.rules
            .sort_by_key(|rule| std::cmp::Reverse(rule.rank()));
        for rule in &mut self.rules {
            rule.id = *next;
            *next += 1;
        }
        self.inner
            .iter_mut()
            .for_each(|(_, inner)| inner.number_rules(next));
    }

    /// Each rule with its domain, in the order of their ids.
    fn all_rules(&self) -> Vec<(&Self, &Rule)> {
        let inner = self.inner.iter().flat_map(|(_, inner)| inner.all_rules());
        self.rules
            .iter()
            .map(|rule| (self, rule))
            .chain(inner)
            .collect()
    }

    /// The rules that were only inferred, the likeliest to be mere chance first.
    fn guesses(&self) -> Vec<&Rule> {
        let mut rules = Vec::from_iter(self.all_rules().into_iter().map(|(_, rule)| rule));
        rules.retain(|rule| !rule.is_stated);
        rules.sort_by_key(|rule| rule.rank());
        rules
    }

    /// The domain of the child at `index` of a value, under `key` if that is an object.
    fn of_child(&self, index: usize, key: &str) -> Option<&Self> {
        let (_, inner) = match self.kind {
            Kind::Record => self.inner.iter().find(|(name, _)| name == key),
            Kind::Tuple => self.inner.get(index),
            _ => self.inner.first(),
        }?;
        Some(inner)
    }

    /// The rules that `input` breaks.
    pub fn broken(&self, input: &Value) -> Rules {
        let mut broken = Rules::new();
        self.find_broken(input, &Value::Null, &mut broken);
        broken
    }

    fn find_broken(&self, value: &Value, record: &Value, broken: &mut Rules) {
        let rules = self.rules.iter().filter(|rule| !rule.holds(value, record));
        broken.extend(rules.map(|rule| rule.id));
        for (index, child) in value.children().enumerate() {
            let key = match value {
                Value::Object(fields) => &fields[index].0,
                _ => "",
            };
            if let Some(inner) = self.of_child(index, key) {
                inner.find_broken(child, value, broken);
            }
        }
    }

    /// `input`, changed until it keeps all the rules but the `waived` ones, if that can be done.
    fn conform(&self, mut input: Value, waived: &Rules) -> Option<Value> {
        // One change can undo another.
        let is_sound = (0..4).any(|_| !self.mend(&mut input, &Value::Null, waived));
        is_sound.then_some(input)
    }

    /// Says whether anything was amiss.
    fn mend(&self, value: &mut Value, record: &Value, waived: &Rules) -> bool {
        let mut was_amiss = false;
        let mut mend_child = |index, key: &str, child: &mut Value, record: &Value| {
            let inner = self.of_child(index, key);
            was_amiss |= inner.is_some_and(|inner| inner.mend(child, record, waived));
        };
        match value {
            Value::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    mend_child(index, "", item, &Value::Null);
                }
            }
            Value::Object(fields) => {
                for index in 0..fields.len() {
                    let key = fields[index].0.clone();
                    let mut field = std::mem::replace(&mut fields[index].1, Value::Null);
                    let others = Value::Object(std::mem::take(fields));
                    mend_child(index, &key, &mut field, &others);
                    *fields = values::into_fields(others);
                    fields[index].1 = field;
                }
            }
            _ => {}
        }
        for rule in &self.rules {
            if !rule.holds(value, record) && !waived.contains(&rule.id) {
                (rule.property.mend)(value, rule.bound(record));
                was_amiss = true;
            }
        }
        was_amiss
    }

    /// Forgets each inferred rule that `input` breaks, since that is known to be allowed.
    pub fn admit(&mut self, input: &Value) {
        self.forget(&self.broken(input));
        self.number_rules(&mut 0);
    }

    fn forget(&mut self, rules: &Rules) {
        self.rules
            .retain(|rule| rule.is_stated || !rules.contains(&rule.id));
        self.inner
            .iter_mut()
            .for_each(|(_, inner)| inner.forget(rules));
    }

    /// The limit of the rule with this keyword, if there is one in force.
    fn limit(&self, keyword: &str, waived: &Rules) -> Option<&Limit> {
        let rule = self
            .rules
            .iter()
            .find(|rule| rule.property.keyword == keyword)?;
        (!rule.is_denied() && !waived.contains(&rule.id)).then_some(&rule.limit)
    }

    /// How many lists and texts its values are made of, one inside another.
    fn depth(&self) -> usize {
        let inner = self.inner.iter().map(|(_, inner)| inner.depth()).max();
        inner.unwrap_or(0) + usize::from(matches!(self.kind, Kind::List | Kind::Text))
    }
}

impl Rule {
    fn is_denied(&self) -> bool {
        self.limit.value == Value::Bool(false)
    }

    /// What a value is held against: the limit, or the other field of `record` that it names.
    fn bound<'a>(&'a self, record: &'a Value) -> &'a Value {
        match (self.property.takes, &self.limit.value) {
            (Takes::Field, Value::String(name)) => record.get(name).unwrap_or(&Value::Null),
            (_, limit) => limit,
        }
    }

    fn holds(&self, value: &Value, record: &Value) -> bool {
        let bound = self.bound(record);
        match &self.limit.pattern {
            _ if self.is_denied() || [value, bound].contains(&&Value::Null) => true,
            Some(pattern) => value.as_str().is_none_or(|text| pattern.matches(text)),
            None => (self.property.holds)(value, bound),
        }
    }

    fn rank(&self) -> usize {
        let mut keywords = PROPERTIES.iter().map(|property| property.keyword);
        keywords
            .position(|keyword| keyword == self.property.keyword)
            .unwrap_or(0)
    }

    /// Whether a few examples often keep it, though their task has no such rule.
    pub fn is_often_chance(&self) -> bool {
        self.property.is_often_chance
    }
}

#[cfg(test)]
mod tests;
