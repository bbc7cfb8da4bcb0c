//! The type of a value, as far as JSON shows it.

use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::json::{Number, Value};

/// The longest row of unlike values that counts as a tuple.
const MAX_TUPLE: usize = 6;

/// The type of a value: [traced](crate::trace) from a Rust type, or [inferred](Shape::narrowest)
/// from examples.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Nothing is known, or it is of no one shape.
    #[default]
    Any,
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Int,
    /// A whole number that needs 128 bits.
    WideInt,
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
    /// A shape that all of `values` have, in which every number is a [`Shape::Float`].
    pub fn of_values(values: &[&Value]) -> Self {
        Self::infer(values, |_| Self::Float)
    }

    /// The narrowest shape that all of `values` have. Numbers are whole if each is, and if any is
    /// written with no point: `2.0` is whole beside `3`, but not beside `3.0`.
    pub fn narrowest(values: &[&Value]) -> Self {
        Self::infer(values, |numbers| {
            let wholes: Option<Vec<i128>> = numbers.iter().map(|n| n.to_whole()).collect();
            match wholes.filter(|_| numbers.iter().any(|n| n.to_i128().is_some())) {
                Some(wholes) if wholes.iter().all(|&n| i64::try_from(n).is_ok()) => Self::Int,
                Some(_) => Self::WideInt,
                None => Self::Float,
            }
        })
    }

    fn infer(values: &[&Value], of_numbers: fn(&[&Number]) -> Self) -> Self {
        let mut kinds: Vec<Vec<&Value>> = Vec::new();
        for &value in values.iter().filter(|value| ***value != Value::Null) {
            match (kinds.iter_mut()).find(|kind| discriminant(kind[0]) == discriminant(value)) {
                Some(kind) => kind.push(value),
                None => kinds.push(vec![value]),
            }
        }
        let shapes = kinds.iter().map(|kind| Self::of_one_kind(kind, of_numbers));
        let mut shapes: Vec<_> = shapes.collect();
        let shape = match shapes.len() {
            0 | 1 => shapes.pop().unwrap_or_default(),
            _ => Self::OneOf(shapes),
        };
        if values.contains(&&Value::Null) {
            return Self::Optional(Box::new(shape));
        }
        shape
    }

    fn of_one_kind(values: &[&Value], of_numbers: fn(&[&Number]) -> Self) -> Self {
        let children: Vec<&Value> = values.iter().flat_map(|value| value.children()).collect();
        match (values[0], Self::infer(&children, of_numbers)) {
            (Value::Null | Value::Bool(_), _) => Self::Bool,
            (Value::Number(_), _) => {
                let numbers: Vec<_> = values.iter().filter_map(|n| n.as_number()).collect();
                of_numbers(&numbers)
            }
            (Value::String(_), _) => Self::Text,
            (Value::Object(_), Self::OneOf(_)) => {
                let mut by_key = BTreeMap::<&str, Vec<&Value>>::new();
                for (key, value) in values.iter().flat_map(|value| Self::Any.fields_of(value)) {
                    by_key.entry(key).or_default().push(value);
                }
                let field =
                    |(key, values): (&str, Vec<_>)| (key.into(), Self::infer(&values, of_numbers));
                Self::Struct(by_key.into_iter().map(field).collect())
            }
            (Value::Object(_), inner) => Self::Map(Box::new(inner)),
            (Value::List(_), inner) => {
                let width = children.len() / values.len();
                let column = |at| children.iter().copied().skip(at).step_by(width).collect();
                let columns: Vec<Vec<_>> = (0..width.min(MAX_TUPLE)).map(column).collect();
                // One row alone shows no pattern.
                let is_tuple = matches!(inner.required(), Self::OneOf(_))
                    && values.len() > 1
                    && (values.iter()).all(|row| row.children().count() == columns.len())
                    && columns.iter().all(|column| is_of_one_kind(column));
                if !is_tuple {
                    return Self::List(Box::new(inner));
                }
                let shapes = columns.iter().map(|column| Self::infer(column, of_numbers));
                Self::Tuple(shapes.collect())
            }
        }
    }

    /// The shape of some inputs, by `infer`. If they are objects, the first orders the fields.
    pub fn of_inputs(inputs: &[Value], infer: fn(&[&Value]) -> Self) -> Self {
        let field = |(key, _): &(String, Value)| {
            let values: Vec<_> = inputs.iter().filter_map(|input| input.get(key)).collect();
            (key.clone(), infer(&values))
        };
        match inputs.first() {
            Some(Value::Object(fields)) => Self::Struct(fields.iter().map(field).collect()),
            _ => infer(&inputs.iter().collect::<Vec<_>>()),
        }
    }

    /// Whether this shape or a part of it is `part`.
    pub fn contains(&self, part: &Self) -> bool {
        self == part
            || match self {
                Self::List(inner) | Self::Map(inner) | Self::Optional(inner) => {
                    inner.contains(part)
                }
                Self::Tuple(all) | Self::OneOf(all) => all.iter().any(|one| one.contains(part)),
                Self::Struct(fields) => fields.iter().any(|(_, field)| field.contains(part)),
                _ => false,
            }
    }

    /// Writes `2.0` as `2` wherever this shape wants a whole number.
    pub fn respell_integers(&self, value: &mut Value) {
        match value {
            Value::Number(number) if matches!(self.required(), Self::Int | Self::WideInt) => {
                if let Some(whole) = number.to_whole() {
                    *number = whole.into();
                }
            }
            Value::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.of_item(index).respell_integers(item);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.of_field(key).respell_integers(field);
                }
            }
            _ => {}
        }
    }

    /// Whether `value` has this shape.
    pub fn admits(&self, value: &Value) -> bool {
        use Shape::*;
        self.choices().iter().any(|shape| match (shape, value) {
            (Any, _) | (Bool, Value::Bool(_)) => true,
            (Int | WideInt | Float, Value::Number(_)) | (Char | Text, Value::String(_)) => true,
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
        matches!(self.required(), Bool | Int | WideInt | Float | Char | Text)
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

fn is_of_one_kind(values: &[&Value]) -> bool {
    let values = values.iter().filter(|value| ***value != Value::Null);
    let kinds: HashSet<_> = values.map(|value| discriminant(*value)).collect();
    kinds.len() == 1
}
