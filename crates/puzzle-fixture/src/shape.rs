//! The type of a value, as far as JSON shows it.

use std::collections::BTreeMap;
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::json::Value;

/// The longest row of unlike values that counts as a tuple.
const MAX_TUPLE: usize = 6;

/// The type of an input, which is [traced](crate::trace), or of answers, which is
/// [inferred](Shape::of_values).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// Nothing is known, or it is of no one shape.
    #[default]
    Any,
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Integer,
    /// Any number.
    Float,
    /// A string of one character.
    Char,
    /// A string.
    Text,
    /// A value or `null`.
    Optional(Box<Shape>),
    /// Any number of like values.
    List(Box<Shape>),
    /// A list with a set number of values.
    Tuple(Vec<Shape>),
    /// An object of like values under any keys.
    Map(Box<Shape>),
    /// An object with these fields, in the order declared.
    Struct(Vec<(String, Shape)>),
    /// A value of one of these shapes, such as a list or `-1`.
    OneOf(Vec<Shape>),
}

impl Shape {
    /// The narrowest shape that all of `values` have. Numbers are [`Shape::Float`].
    pub fn of_values(values: &[&Value]) -> Self {
        let mut kinds: Vec<Vec<&Value>> = Vec::new();
        for &value in values.iter().filter(|value| ***value != Value::Null) {
            match (kinds.iter_mut()).find(|kind| discriminant(kind[0]) == discriminant(value)) {
                Some(kind) => kind.push(value),
                None => kinds.push(vec![value]),
            }
        }
        let mut shapes: Vec<_> = kinds.iter().map(|kind| Self::of_one_kind(kind)).collect();
        let shape = match shapes.len() {
            0 | 1 => shapes.pop().unwrap_or_default(),
            _ => Self::OneOf(shapes),
        };
        match values.contains(&&Value::Null) {
            true => Self::Optional(Box::new(shape)),
            false => shape,
        }
    }

    fn of_one_kind(values: &[&Value]) -> Self {
        let children: Vec<&Value> = values.iter().flat_map(|value| value.children()).collect();
        let inner = Self::of_values(&children);
        let width = children.len() / values.len();
        let is_even = || values.iter().all(|row| row.children().count() == width);
        match (values[0], inner) {
            (Value::Null | Value::Bool(_), _) => Self::Bool,
            (Value::Number(_), _) => Self::Float,
            (Value::String(_), _) => Self::Text,
            (Value::Object(_), Self::OneOf(_)) => {
                let mut by_key = BTreeMap::<&str, Vec<&Value>>::new();
                for (key, value) in values.iter().flat_map(|value| Self::Any.fields_of(value)) {
                    by_key.entry(key).or_default().push(value);
                }
                let field = |(key, values): (&str, Vec<_>)| (key.into(), Self::of_values(&values));
                Self::Struct(by_key.into_iter().map(field).collect())
            }
            (Value::Object(_), inner) => Self::Map(Box::new(inner)),
            (Value::List(_), Self::OneOf(_)) if width <= MAX_TUPLE && is_even() => {
                let column = |at| children.iter().copied().skip(at).step_by(width);
                let shape = |at| Self::of_values(&column(at).collect::<Vec<_>>());
                Self::Tuple((0..width).map(shape).collect())
            }
            (Value::List(_), inner) => Self::List(Box::new(inner)),
        }
    }

    /// Whether `value` has this shape.
    pub fn admits(&self, value: &Value) -> bool {
        use Shape::*;
        self.choices().iter().any(|shape| match (shape, value) {
            (Any, _) | (Bool, Value::Bool(_)) => true,
            (Integer | Float, Value::Number(_)) | (Char | Text, Value::String(_)) => true,
            (List(_) | Tuple(_), Value::List(items)) => {
                (items.iter().enumerate()).all(|(index, item)| shape.of_item(index).admits(item))
            }
            (Map(_) | Struct(_), Value::Object(fields)) => {
                (fields.iter()).all(|(key, field)| shape.of_field(key).admits(field))
            }
            _ => false,
        }) || matches!((self, value), (Optional(_), Value::Null))
    }

    /// The shape of the item at `index`, if the value is a list.
    pub fn of_item(&self, index: usize) -> &Self {
        let item = self.choices().iter().find_map(|shape| match shape {
            Self::List(item) => Some(&**item),
            Self::Tuple(items) => items.get(index),
            _ => None,
        });
        item.unwrap_or(&Self::Any)
    }

    /// The shape of what stands under `key`, if the value is an object.
    pub fn of_field(&self, key: &str) -> &Self {
        let field = self.choices().iter().find_map(|shape| match shape {
            Self::Map(field) => Some(&**field),
            Self::Struct(fields) => Some(&fields.iter().find(|(name, _)| name == key)?.1),
            _ => None,
        });
        field.unwrap_or(&Self::Any)
    }

    fn choices(&self) -> &[Self] {
        match self.required() {
            Self::OneOf(shapes) => shapes,
            only => std::slice::from_ref(only),
        }
    }

    /// The shape of the value when it is not `null`.
    pub fn required(&self) -> &Self {
        match self {
            Self::Optional(inner) => inner.required(),
            _ => self,
        }
    }

    /// Whether it is a boolean, a number or text.
    pub fn is_scalar(&self) -> bool {
        use Shape::*;
        matches!(self.required(), Bool | Integer | Float | Char | Text)
    }

    /// The fields of a struct.
    pub fn fields(&self) -> Option<&[(String, Self)]> {
        match self {
            Self::Struct(fields) => Some(fields),
            _ => None,
        }
    }

    /// The parts of an input, in the order declared: a struct's fields, or else the whole.
    pub fn fields_of<'a>(&'a self, input: &'a Value) -> Vec<(&'a str, &'a Value)> {
        let field = |(name, _): &'a (String, Self)| Some((name.as_str(), input.get(name)?));
        match (self, input) {
            (Self::Struct(fields), _) => fields.iter().filter_map(field).collect(),
            (_, Value::Object(fields)) => fields.iter().map(|(k, v)| (k.as_str(), v)).collect(),
            _ => vec![("input", input)],
        }
    }
}
