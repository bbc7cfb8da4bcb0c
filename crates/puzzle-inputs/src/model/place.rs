//! A tree that mirrors the shape of an input, with the rules for each place in it.

use puzzle_fixture::json::Value;

use super::comparison::Scope;
use super::pattern::Pattern;
use super::rule::{Limit, Rule, Rules};
use crate::values::{child, integer};

/// The values that may stand at one place of an input, such as each item of `words`.
#[derive(Clone)]
pub struct Place {
    /// The way here from the whole input.
    pub path: Vec<Step>,
    pub kind: Kind,
    pub rules: Vec<Rule>,
    /// A [`Step::Items`] or [`Step::OtherFields`] comes after the places that it leaves out.
    pub inner: Vec<Place>,
    /// Some of the examples' own values.
    pub seen: Vec<Value>,
    pub may_be_null: bool,
}

#[derive(Clone, PartialEq)]
pub enum Step {
    Field(String),
    OtherFields,
    Item(usize),
    Items,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    Integer,
    Fraction,
    Text,
    List,
    Map,
    Tuple,
    Record,
    /// Of several types or of none that is known, so only the examples' own values are drawn.
    Mixed,
}

impl Kind {
    /// Some value of this kind.
    pub fn blank(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Integer | Self::Fraction => integer(0),
            Self::Text => "".into(),
            Self::List | Self::Tuple => Value::List(Vec::new()),
            Self::Map | Self::Record => Value::Object(Vec::new()),
            Self::Mixed => Value::Null,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Fraction)
    }

    pub fn has_length(self) -> bool {
        matches!(self, Self::List | Self::Text)
    }
}

impl Place {
    /// A place of which nothing is known.
    pub fn new(path: Vec<Step>) -> Self {
        Self {
            path,
            kind: Kind::Mixed,
            rules: Vec::new(),
            inner: Vec::new(),
            seen: Vec::new(),
            may_be_null: false,
        }
    }

    /// As in `each item of words`.
    pub fn name(&self) -> String {
        let mut names: Vec<String> = self
            .path
            .iter()
            .rev()
            .map(|step| match step {
                Step::Field(name) => name.clone(),
                Step::OtherFields => "each other field".into(),
                Step::Item(index) => format!("part {}", index + 1),
                Step::Items => "each item".into(),
            })
            .collect();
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

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.inner
            .iter()
            .find(|inner| inner.field_name() == Some(name))
    }

    /// The place of a list's item at `index`.
    pub fn item(&self, index: usize) -> Option<&Self> {
        self.inner.iter().find(|inner| match inner.path.last() {
            Some(Step::Item(own)) => *own == index,
            step => matches!(step, Some(Step::Items)),
        })
    }

    /// The one place of all of a list's items, unless some have places of their own.
    pub fn every_item(&self) -> Option<&Self> {
        self.item(0)
            .filter(|item| matches!(item.path.last(), Some(Step::Items)))
    }

    /// The place of the item or field of `value` at `index`.
    pub fn of_child(&self, value: &Value, index: usize) -> Option<&Self> {
        let Value::Object(fields) = value else {
            return self.item(index);
        };
        let is_rest = |inner: &&Self| inner.path.last() == Some(&Step::OtherFields);
        self.field(&fields[index].0)
            .or_else(|| self.inner.iter().find(is_rest))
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

    pub fn limits(&self) -> impl Iterator<Item = &Limit> {
        self.rules.iter().map(|rule| &rule.limit)
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        self.limits().find_map(|limit| match limit {
            Limit::Pattern(pattern) => Some(pattern),
            _ => None,
        })
    }

    /// Whether a text here has a form, and not just an alphabet.
    pub fn has_form(&self) -> bool {
        self.limits().any(|limit| match limit {
            Limit::Pattern(pattern) => pattern.alphabet().is_none(),
            other => matches!(other, Limit::Date(_)),
        })
    }

    /// The values that `enum` or `const` allows.
    pub fn choices(&self) -> Option<&[Value]> {
        self.limits().find_map(|limit| match limit {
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
        self.find_broken(
            input,
            Scope {
                input,
                ..Scope::EMPTY
            },
            &mut broken,
        );
        broken
    }

    fn find_broken(&self, value: &Value, scope: Scope, broken: &mut Rules) {
        for rule in &self.rules {
            if !rule.holds(value, scope) {
                broken.insert(rule.id);
            }
        }
        let mut index = 0;
        while let Some(child) = child(value, index) {
            if let Some(inner) = self.of_child(value, index) {
                inner.find_broken(
                    child,
                    Scope {
                        parent: value,
                        ..scope
                    },
                    broken,
                );
            }
            index += 1;
        }
    }
}
