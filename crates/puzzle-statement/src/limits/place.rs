//! What a name in a limit stands for: `grid[i].length` is the length of every row of `grid`.

use std::collections::HashMap;

use puzzle_fixture::json::Value;
use regex::regex;

use crate::schema::{Rule, Step};
use crate::task::Field;
use puzzle_fixture::shape::Shape as Type;

/// Some values of the input, or a part of each.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Place {
    pub field: String,
    /// The way from the field down to the values.
    pub steps: Vec<Step>,
    /// The type of the values.
    pub ty: Type,
    pub part: Part,
    /// What a name adds to it: after `edges.length == n - 1`, `n` adds 1 to that length.
    pub added: i128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Whole,
    /// Each character of a string.
    Characters,
    Length,
    /// The one length that all the rows of a matrix have, as in `n == grid[i].length`.
    Width,
}

impl Place {
    /// The rule that a schema's `keyword` has this `value` here.
    pub fn rule(&self, keyword: &str, value: Value) -> Rule {
        Rule {
            field: self.field.clone(),
            steps: self.steps.clone(),
            keyword: keyword.into(),
            value,
        }
    }

    /// The rule that a schema's `keyword` is true of the whole field.
    pub fn field_rule(&self, keyword: &str) -> Rule {
        let mut rule = self.rule(keyword, Value::Bool(true));
        rule.steps.clear();
        rule
    }

    pub fn is_length(&self) -> bool {
        matches!(self.part, Part::Length | Part::Width)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.ty, Type::Text | Type::Char)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.ty, Type::Int | Type::WideInt | Type::Float | Type::Any)
    }

    /// The items of a list, or the characters of a string.
    pub fn inner(&self, step: Step) -> Option<Self> {
        let mut inner = self.clone();
        match (&self.ty, step) {
            _ if self.part != Part::Whole => return None,
            (Type::Text, Step::Each) => {
                inner.part = Part::Characters;
                return Some(inner);
            }
            (Type::List(item), _) => inner.ty = (**item).clone(),
            (Type::Tuple(items), Step::At(index)) => inner.ty = items.get(index)?.clone(),
            _ => return None,
        }
        inner.steps.push(step);
        Some(inner)
    }

    /// The numbers or strings inside lists of any depth.
    pub fn scalars(self) -> Self {
        match self.inner(Step::Each) {
            Some(items) if items.part == Part::Whole => items.scalars(),
            _ => self,
        }
    }
}

/// The fields, and the names that the statement gives to parts of them.
pub(super) struct Names<'a> {
    fields: &'a [Field],
    /// There is no place for a name that has several meanings.
    aliases: HashMap<String, Option<Place>>,
}

impl<'a> Names<'a> {
    pub fn new(fields: &'a [Field]) -> Self {
        let aliases = HashMap::new();
        Self { fields, aliases }
    }

    /// Notes a name that is defined anywhere in the statement. Two lengths with one name are equal,
    /// but the items of two lists may share a name and have nothing else in common.
    pub fn introduce(&mut self, name: String, place: Place) {
        let known = self.aliases.entry(name).or_insert(Some(place.clone()));
        known.take_if(|known| *known != place && !known.is_length());
    }

    pub fn is_field(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    /// The place that a text such as `edges[i][0]` stands for. `[*]` goes down to the scalars.
    pub fn place(&self, text: &str) -> Option<Place> {
        let syntax = regex!(r"^([A-Za-z][A-Za-z0-9_]*)((?:\[(?:[a-z*_]|[0-9])\])*)(\.length)?$");
        let found = syntax.captures(text.trim())?;
        let mut place = match self.fields.iter().find(|field| field.name == found[1]) {
            Some(field) => Place {
                field: field.name.clone(),
                steps: Vec::new(),
                ty: field.ty.clone(),
                part: Part::Whole,
                added: 0,
            },
            None => self.aliases.get(&found[1])?.clone()?,
        };
        for index in found[2].split(['[', ']']).filter(|index| !index.is_empty()) {
            // Neither `grid[i][i]` nor `nums[k]`, where `k` is given, means every item.
            let is_free = found[2].matches(index).count() == 1
                && !self.is_field(index)
                && !self.aliases.contains_key(index);
            place = match index.parse() {
                Ok(index) => place.inner(Step::At(index))?,
                Err(_) if index == "*" => place.scalars(),
                Err(_) if is_free => place.inner(Step::Each)?,
                Err(_) => return None,
            };
        }
        if found.get(3).is_none() {
            return Some(place);
        }
        let has_length = matches!(place.ty, Type::Text | Type::List(_) | Type::Tuple(_));
        if !has_length || place.part != Part::Whole {
            return None;
        }
        place.part = Part::Length;
        // People measure a matrix by its first row.
        if &found[2] == "[0]" && place.steps.len() == 1 {
            (place.steps, place.part) = (vec![Step::Each], Part::Width);
        }
        Some(place)
    }
}
