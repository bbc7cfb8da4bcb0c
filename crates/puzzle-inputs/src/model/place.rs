//! A tree that mirrors the shape of an input, with the rules for each place in it.

use std::mem::discriminant;
use std::sync::Arc;

use puzzle_fixture::json::Value;

use super::comparison::Scope;
use super::pattern::Pattern;
use super::rule::{Limit, Rule, Rules, Source};
use crate::values::integer;

/// The values that may stand at one place of an input, such as each item of `words`.
#[derive(Clone, Default)]
pub struct Place {
    /// The way here from the whole input.
    pub path: Vec<Step>,
    pub kind: Kind,
    pub rules: Vec<Rule>,
    pub inner: Vec<Place>,
    /// Some of the examples' own values.
    pub seen: Arc<[Value]>,
    pub may_be_null: bool,
    /// Whether the puzzle's type takes fractions, whether or not the examples have any.
    pub takes_fractions: bool,
}

#[derive(Clone, PartialEq)]
pub enum Step {
    Field(String),
    /// Each field that has no place of its own.
    OtherFields,
    Item(usize),
    /// Each item that has no place of its own.
    Items,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Bool,
    Integer,
    Fraction,
    Text,
    List,
    Map,
    Record,
    /// Of several types or of none that is known, so only the examples' own values are drawn.
    #[default]
    Mixed,
}

impl Step {
    pub fn is_item(&self) -> bool {
        matches!(self, Self::Item(_) | Self::Items)
    }
}

impl Kind {
    /// Some value of this kind.
    pub fn blank(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Integer | Self::Fraction => integer(0),
            Self::Text => "".into(),
            Self::List => Value::List(Vec::new()),
            Self::Map | Self::Record => Value::Object(Vec::new()),
            Self::Mixed => Value::Null,
        }
    }

    pub fn admits(self, value: &Value) -> bool {
        self == Self::Mixed || discriminant(value) == discriminant(&self.blank())
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Fraction)
    }

    pub fn has_length(self) -> bool {
        matches!(self, Self::List | Self::Text)
    }
}

impl Place {
    /// As in `each item of words`.
    pub fn name(&self) -> String {
        let name = |step: &Step| match step {
            Step::Field(name) => name.clone(),
            Step::OtherFields => "each other field".into(),
            Step::Item(index) => format!("part {}", index + 1),
            Step::Items => "each item".into(),
        };
        let mut names: Vec<String> = self.path.iter().rev().map(name).collect();
        if !matches!(self.path.first(), Some(Step::Field(_))) {
            names.push("the input".into());
        }
        names.join(" of ")
    }

    pub fn field_name(&self) -> Option<&str> {
        match self.path.last()? {
            Step::Field(name) => Some(name),
            _ => None,
        }
    }

    pub fn at(&self, step: &Step) -> Option<&Self> {
        let is_there = |inner: &&Self| inner.path.last() == Some(step);
        self.inner.iter().find(is_there)
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.at(&Step::Field(name.into()))
    }

    /// The place of a list's item at `index`.
    pub fn item(&self, index: usize) -> Option<&Self> {
        self.at(&Step::Item(index)).or(self.at(&Step::Items))
    }

    /// The one place of all of a list's items, unless some have places of their own.
    pub fn every_item(&self) -> Option<&Self> {
        self.at(&Step::Items).filter(|_| self.inner.len() == 1)
    }

    /// The place of the item or field of `value` at `index`.
    pub fn of_child(&self, value: &Value, index: usize) -> Option<&Self> {
        match value {
            Value::Object(fields) => self.field(&fields[index].0).or(self.at(&Step::OtherFields)),
            _ => self.item(index),
        }
    }

    /// This place and all those inside it.
    pub fn all(&self) -> Vec<&Self> {
        let inner = self.inner.iter().flat_map(Self::all);
        std::iter::once(self).chain(inner).collect()
    }

    pub fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        for inner in &mut self.inner {
            inner.visit_mut(visit);
        }
    }

    /// How many lists and texts its values are made of, one inside another.
    pub fn depth(&self) -> usize {
        let inner = self.inner.iter().map(Self::depth).max();
        inner.unwrap_or(0) + usize::from(self.kind.has_length())
    }

    /// How many lists it lies inside.
    pub fn nesting(&self) -> usize {
        self.path.iter().filter(|step| step.is_item()).count()
    }

    pub fn rule(&self, keyword: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.keyword == keyword)
    }

    /// Adds a rule that follows from the puzzle's type, or from a stated rule.
    pub fn imply(&mut self, keyword: &str, argument: Value) {
        let rule = Rule::new(keyword, argument, Source::Implied);
        self.rules.push(rule.expect("the argument suits"));
    }

    /// The pattern that texts are drawn from.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.rules.iter().find_map(Rule::pattern)
    }

    /// The values that `enum` or `const` allows.
    pub fn choices(&self) -> Option<&[Value]> {
        self.rules.iter().find_map(|rule| match &rule.limit {
            Limit::OneOf(choices) => Some(&choices[..]),
            _ => None,
        })
    }

    /// The same places, with none of these rules.
    pub fn without(&self, rules: &Rules) -> Self {
        let mut copy = self.clone();
        copy.visit_mut(&mut |place| place.rules.retain(|rule| !rules.contains(&rule.id)));
        copy
    }

    /// The rules that the whole of an input breaks.
    pub fn broken(&self, input: &Value) -> Rules {
        let mut broken = Rules::new();
        self.find_broken(input, Scope::EMPTY, &mut broken);
        broken
    }

    fn find_broken(&self, value: &Value, scope: Scope, broken: &mut Rules) {
        for rule in &self.rules {
            if !rule.holds(value, scope) {
                broken.insert(rule.id);
            }
        }
        for (index, child) in value.children().enumerate() {
            if let Some(inner) = self.of_child(value, index) {
                inner.find_broken(child, scope.inside(value), broken);
            }
        }
    }
}
