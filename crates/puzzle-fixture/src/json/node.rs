//! A JSON value that is still text, and so knows where it stands.
//!
//! serde_json's `Value` rounds large integers, drops the first of two equal keys and forgets their
//! places. Its `RawValue` does none of these, so a text is read one level at a time through that.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::value::RawValue;

use super::number::Number;
use super::print::quote;

/// The deepest nesting of lists and objects that is read.
const MAX_DEPTH: usize = 100;

/// What is wrong with a text, and where.
#[derive(Debug, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error("{message}")]
pub struct Fault {
    /// The place, in bytes from the start.
    pub offset: usize,
    /// The cause.
    pub message: String,
}

impl Fault {
    /// serde_json's complaint about `text`.
    pub fn of_serde(error: &serde_json::Error, text: &str) -> Self {
        let lines_before = (text.split_inclusive('\n')).take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ");
        Self {
            offset,
            message: cause.map_or(&*message, |(cause, _)| cause).to_owned(),
        }
    }

    /// A syntax error, in plainer words where it is one of the slips that people often make.
    fn of_syntax(error: &serde_json::Error, text: &str) -> Self {
        let Self { offset, message } = Self::of_serde(error, text);
        let (before, rest) = text.split_at_checked(offset).unwrap_or((text, ""));
        let before = before.trim_ascii_end();
        let (offset, message) = match rest.chars().next() {
            _ if error.is_eof() => (text.trim_ascii_end().len(), "the text ends early".into()),
            Some(']' | '}') if before.ends_with(',') => (
                before.len() - 1,
                "JSON allows no comma after the last item".into(),
            ),
            Some('/' | '#') => (offset, "JSON has no comments; use a \"note\"".into()),
            Some(mark @ ('\'' | '‘' | '’' | '“' | '”')) => {
                (offset, format!("JSON quotes with `\"`, not with `{mark}`"))
            }
            Some(other) if !other.is_ascii() => {
                let code = u32::from(other);
                (
                    offset,
                    format!("{message}, found the character U+{code:04X}"),
                )
            }
            _ => (offset, message),
        };
        Self { offset, message }
    }
}

/// A part of a document that has been found to be sound.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a str,
    raw: &'a RawValue,
}

impl<'a> Node<'a> {
    /// The whole of `document`, if it is JSON in which no object has a key twice.
    pub fn root(document: &'a str) -> Result<Self, Fault> {
        let raw = serde_json::from_str(document);
        let raw = raw.map_err(|error| Fault::of_syntax(&error, document))?;
        let root = Self { document, raw };
        root.check(0).map(|()| root)
    }

    /// The value as it is written.
    pub fn written(self) -> &'a str {
        self.raw.get()
    }

    /// Where the value starts, in bytes from the start of the document.
    pub fn offset(self) -> usize {
        self.written().as_ptr().addr() - self.document.as_ptr().addr()
    }

    /// A fault at the start of this value.
    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault {
            offset: self.offset(),
            message: message.into(),
        }
    }

    /// Whether it is a list.
    pub fn is_list(self) -> bool {
        self.written().starts_with('[')
    }

    /// Whether it is an object.
    pub fn is_object(self) -> bool {
        self.written().starts_with('{')
    }

    /// The value as a `T`, if it is one.
    pub fn read<T: serde::Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.written()).ok()
    }

    /// The key, the key's node and the value of each field, if this is an object.
    pub fn fields(self) -> Vec<(String, Self, Self)> {
        let mut fields = Vec::new();
        self.children(&mut |key, value| {
            fields.extend(key.and_then(|key| Some((key.read()?, key, value))));
        });
        fields
    }

    /// Visits each item of a list or value of an object, until a visit fails. No list of them is
    /// built, since that would take many times the memory of the text.
    pub fn try_for_each<E>(self, mut visit: impl FnMut(Self) -> Result<(), E>) -> Result<(), E> {
        let mut result = Ok(());
        self.children(&mut |_, child| {
            if result.is_ok() {
                result = visit(child);
            }
        });
        result
    }

    /// Visits each item of a list, or each key and value of an object.
    pub fn children(self, visit: &mut dyn FnMut(Option<Self>, Self)) {
        // Only a scalar can fail, and it has no children.
        _ = self.raw.deserialize_any(Children(self, visit));
    }

    /// Finds what serde_json lets pass while it only skips over a value.
    fn check(self, depth: usize) -> Result<(), Fault> {
        let written = self.written();
        match written.as_bytes()[0] {
            b'[' | b'{' if depth == MAX_DEPTH => {
                Err(self.fault(format!("values nest deeper than the limit of {MAX_DEPTH}")))
            }
            b'[' => self.try_for_each(|item| item.check(depth + 1)),
            b'{' => {
                let (mut seen, mut fields) = (BTreeSet::new(), Vec::new());
                self.children(&mut |key, value| fields.extend(key.zip(Some(value))));
                fields.into_iter().try_for_each(|(key, value)| {
                    key.check(depth)?;
                    match seen.replace(key.read::<String>().unwrap_or_default()) {
                        Some(name) => {
                            Err(key.fault(format!("the key {} is given twice", quote(&name))))
                        }
                        None => value.check(depth + 1),
                    }
                })
            }
            b'"' if written.contains("\\u") && self.read::<String>().is_none() => {
                Err(self.fault("this text has half of a surrogate pair"))
            }
            b'-' | b'0'..=b'9' if written.contains(['e', 'E']) => (Number::parse(written)
                .map(drop))
            .ok_or_else(|| self.fault("this number's exponent is too large")),
            _ => Ok(()),
        }
    }
}

/// The same value with its layout and escapes evened out.
impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_list() {
            let mut list = serializer.serialize_seq(None)?;
            self.try_for_each(|item| list.serialize_element(&item))?;
            list.end()
        } else if self.is_object() {
            let mut object = serializer.serialize_map(None)?;
            for (key, _, value) in self.fields() {
                object.serialize_entry(&key, &value)?;
            }
            object.end()
        } else if self.written().starts_with('"') {
            let text: String = serde_json::from_str(self.written()).map_err(S::Error::custom)?;
            text.serialize(serializer)
        } else {
            self.raw.serialize(serializer)
        }
    }
}

struct Children<'a, 'v>(Node<'a>, &'v mut dyn FnMut(Option<Node<'a>>, Node<'a>));

impl<'a> Visitor<'a> for Children<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(raw) = items.next_element()? {
            self.1(None, Node { raw, ..self.0 });
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some((key, raw)) = fields.next_entry()? {
            self.1(Some(Node { raw: key, ..self.0 }), Node { raw, ..self.0 });
        }
        Ok(())
    }
}
