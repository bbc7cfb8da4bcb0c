//! A JSON value as a tree.

use std::fmt;
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::node::{Fault, Node};
use super::number::Number;
use super::print::one_line;

/// A JSON value. `==` compares spellings; [`crate::compare`] compares meanings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number of any size.
    Number(Number),
    /// A string.
    String(String),
    /// A list.
    List(Vec<Value>),
    /// An object's fields, in the order written.
    Object(Vec<(String, Value)>),
}

impl Value {
    /// An object with these fields, in this order.
    pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let field = |(key, value): (&str, Value)| (key.to_owned(), value);
        Self::Object(fields.into_iter().map(field).collect())
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The number, if this is one.
    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// A string's own text, or any other value's JSON.
    pub fn to_word(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), String::from)
    }

    /// The items of a list, or the values of an object.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        let (items, fields): (&[_], &[_]) = match self {
            Self::List(items) => (items, &[]),
            Self::Object(fields) => (&[], fields),
            _ => (&[], &[]),
        };
        items.iter().chain(fields.iter().map(|(_, value)| value))
    }

    /// The field called `key`, if this is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let Self::Object(fields) = self else {
            return None;
        };
        Some(&fields.iter().find(|(name, _)| name == key)?.1)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<Node<'_>> for Value {
    fn from(node: Node) -> Self {
        match node.written().as_bytes()[0] {
            b'n' => Self::Null,
            first @ (b't' | b'f') => Self::Bool(first == b't'),
            b'"' => Self::String(node.read().unwrap_or_default()),
            b'[' => {
                let mut items = Vec::new();
                node.children(&mut |_, item| items.push(item.into()));
                Self::List(items)
            }
            b'{' => {
                let fields = node.fields().into_iter();
                Self::Object(fields.map(|(key, _, value)| (key, value.into())).collect())
            }
            _ => Self::Number(Number(node.written().into())),
        }
    }
}

impl FromStr for Value {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        Node::root(text).map(Self::from)
    }
}

/// One line, with a space after each comma and colon.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(self))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::String(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(fields) => serializer.collect_map(fields.iter().map(|(k, v)| (k, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?;
        raw.get().parse().map_err(Error::custom)
    }
}
