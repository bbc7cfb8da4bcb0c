//! Where the fields of an input go among the arguments of a call, and how each is spelt there.

mod guessed;
mod seen;

use std::collections::BTreeMap;

use puzzle_fixture::json::{Value, quote};
use serde_json::value::RawValue;

use super::Language;

/// An input's fields, in the order declared.
pub type Fields<'a> = [(&'a str, &'a Value)];

/// What a whole script is given: a command line, and lines typed at its prompts.
#[derive(Clone, Default, PartialEq)]
pub struct Feed {
    pub words: Vec<String>,
    pub typed: String,
}

impl Feed {
    /// Whether the system can pass its words: Linux takes up to 128 KiB in one, and macOS 1 MiB in all.
    pub fn is_possible(&self) -> bool {
        let bytes: usize = self.words.iter().map(|word| word.len() + 9).sum();
        bytes < 100_000 && !self.words.iter().any(|word| word.contains('\0'))
    }
}

/// The three parts of a driver's arguments, with a slot for each field.
#[derive(Clone, PartialEq)]
pub struct Form {
    slots: Vec<Slot>,
    /// Whether a whole script reads them as lines, and not from its command line.
    pub is_typed: bool,
}

#[derive(Clone, PartialEq)]
enum Slot {
    /// A field as one value, or if it is `flat`, as a value for each of its items.
    Field {
        name: String,
        spelling: Spelling,
        flat: bool,
        is_list: bool,
    },
    /// Something that is no part of the input, as the script itself passed it.
    Extra(Value),
    List(Vec<Slot>),
    Map(Vec<String>, Vec<Slot>),
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Each scalar as a string.
    Quoted,
    AsIs,
    /// Each innermost list as one string, with this between the items.
    Joined(&'static str),
    Json,
    /// A string as the list of its characters.
    Characters,
}

use Spelling::*;

impl Spelling {
    const ALL: [Self; 8] = [
        Quoted,
        AsIs,
        Joined(" "),
        Joined(","),
        Joined(", "),
        Joined(""),
        Json,
        Characters,
    ];

    fn of(self, value: &Value) -> Value {
        match (self, value) {
            (Joined(glue), Value::List(items)) if !is_nested(value) => {
                Value::String(Vec::from_iter(items.iter().map(Value::to_word)).join(glue))
            }
            (Quoted | Joined(_), Value::List(items)) => {
                Value::List(items.iter().map(|item| self.of(item)).collect())
            }
            (Characters, Value::String(text)) => {
                Value::List(text.chars().map(|c| Value::String(c.into())).collect())
            }
            (Quoted | Json, _) => Value::String(value.to_word()),
            _ => value.clone(),
        }
    }
}

impl Slot {
    fn field((name, value): (&str, &Value), spelling: Spelling, flat: bool) -> Self {
        let is_list = matches!(value, Value::List(_));
        Self::Field {
            name: name.into(),
            spelling,
            flat,
            is_list,
        }
    }

    /// As JSON, which is empty for no items. A field's own text is copied where it can be, since
    /// `stress` would spend most of its time on reading and writing it again.
    fn filled<'a>(&self, field: &impl Fn(&str) -> &'a str) -> serde_json::Result<String> {
        let inner = |slots: &[Self]| -> Result<Vec<_>, _> {
            slots.iter().map(|slot| slot.filled(field)).collect()
        };
        Ok(match self {
            Self::Field {
                name,
                spelling,
                flat,
                ..
            } => {
                let text = match spelling {
                    AsIs => field(name).to_owned(),
                    _ => spelling.of(&serde_json::from_str(field(name))?).to_string(),
                };
                let items = text
                    .strip_prefix('[')
                    .and_then(|rest| rest.strip_suffix(']'));
                items
                    .filter(|_| *flat)
                    .map_or_else(|| text.clone(), String::from)
            }
            Self::Extra(value) => value.to_string(),
            Self::List(slots) => format!("[{}]", joined(inner(slots)?)),
            Self::Map(keys, slots) => {
                let pair = |(key, value)| format!("{}: {value}", quote(key));
                format!(
                    "{{{}}}",
                    joined(keys.iter().map(String::as_str).zip(inner(slots)?).map(pair))
                )
            }
        })
    }

    /// As the language writes it, without its own brackets.
    fn written(&self, sigils: [&str; 3]) -> String {
        let bracketed = |slot: &Self| match slot {
            Self::List(_) => format!("[{}]", slot.written(sigils)),
            Self::Map(..) => format!("{{{}}}", slot.written(sigils)),
            _ => slot.written(sigils),
        };
        match self {
            Self::Field {
                name,
                spelling: Joined(glue),
                is_list: true,
                ..
            } => format!("join({glue:?}, {name})"),
            Self::Field {
                name,
                spelling: Json,
                is_list: true,
                ..
            } => format!("json({name})"),
            Self::Field {
                name,
                spelling: Characters,
                ..
            } => format!("characters({name})"),
            Self::Field {
                name,
                flat,
                is_list,
                ..
            } => format!(
                "{}{name}",
                sigils[usize::from(*is_list) + usize::from(*is_list && *flat)]
            ),
            Self::Extra(Value::Null) => String::new(),
            Self::Extra(value) => value.to_string(),
            Self::List(slots) => joined(slots.iter().map(bracketed)),
            Self::Map(keys, slots) => joined(
                keys.iter()
                    .zip(slots)
                    .map(|(key, slot)| format!("{key} => {}", bracketed(slot))),
            ),
        }
    }
}

pub fn is_nested(value: &Value) -> bool {
    value.children().any(|item| matches!(item, Value::List(_)))
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
}

impl Form {
    /// The slots that hold no others, in order.
    fn leaves(&self) -> Vec<&Slot> {
        let mut open = Vec::from_iter(self.slots.iter().rev());
        let mut leaves = Vec::new();
        while let Some(slot) = open.pop() {
            match slot {
                Slot::List(inner) | Slot::Map(_, inner) => open.extend(inner.iter().rev()),
                _ => leaves.push(slot),
            }
        }
        leaves
    }

    /// The arguments of a function that are no part of the input. Its object's do not count.
    pub fn extras(&self) -> Vec<&Value> {
        let mut extras = Vec::new();
        for slot in self.leaves() {
            let part = self.slots.iter().position(|part| std::ptr::eq(part, slot));
            match (slot, part) {
                (Slot::Extra(value), None) => extras.push(value),
                (Slot::Extra(values), Some(1..)) => extras.extend(values.children()),
                _ => {}
            }
        }
        extras
    }

    /// The fields in the order in which they are passed.
    pub fn order(&self) -> Vec<String> {
        let name = |slot: &Slot| match slot {
            Slot::Field { name, .. } => Some(name.clone()),
            _ => None,
        };
        self.leaves().into_iter().filter_map(name).collect()
    }

    /// Whether it passes the input alone, and each list as a list.
    pub fn is_plain(&self) -> bool {
        let is_text = |slot: &&Slot| {
            matches!(
                slot,
                Slot::Field {
                    spelling: Joined(_) | Json,
                    ..
                }
            )
        };
        self.extras().is_empty() && !self.leaves().iter().any(is_text)
    }

    /// Whether the two differ at most in what their extras are, and in how they spell scalars.
    pub fn is_like(&self, other: &Self) -> bool {
        let traits = |form: &Self| (form.order(), form.extras().len(), form.is_plain());
        traits(self) == traits(other)
    }

    /// The arguments for `input`, as a driver takes them.
    pub fn arguments(&self, input: &str) -> serde_json::Result<String> {
        // An input that is no object is its own one field.
        let (given, otherwise): (BTreeMap<String, &RawValue>, _) = match input.starts_with('{') {
            true => (serde_json::from_str(input)?, "null"),
            false => (BTreeMap::new(), input),
        };
        let field = |name: &str| given.get(name).map_or(otherwise, |value| value.get());
        let parts = self.slots.iter().map(|slot| slot.filled(&field));
        Ok(format!(
            "[{}]",
            joined(parts.collect::<Result<Vec<_>, _>>()?)
        ))
    }

    /// The same for a whole script. Typed lines end in an empty one, as a list of rows often must.
    pub fn feed(&self, input: &str) -> serde_json::Result<Feed> {
        let (_, words, _): (Value, Vec<Value>, Value) =
            serde_json::from_str(&self.arguments(input)?)?;
        let words = Vec::from_iter(words.iter().map(|word| Joined(" ").of(word).to_word()));
        Ok(match self.is_typed {
            true => Feed {
                words: Vec::new(),
                typed: words.join("\n") + "\n\n",
            },
            false => Feed {
                words,
                typed: String::new(),
            },
        })
    }

    /// The call of a function, as in `f($str, \@words)`, or else of the script.
    pub fn written(&self, function: Option<&str>, language: &Language) -> String {
        let [made, positional, named] = [0, 1, 2].map(|at| match &self.slots[at] {
            Slot::Extra(parts) => joined(parts.children().map(Value::to_string)),
            slot => slot.written(language.sigils),
        });
        let arguments = joined([positional, named]);
        match function {
            None if self.is_typed => format!("the script with the lines ({arguments})"),
            None => format!("the script with the arguments ({arguments})"),
            Some(name) if made.is_empty() => format!("{name}({arguments})"),
            Some(name) => format!("{name}({arguments}) on an object of ({made})"),
        }
    }
}
