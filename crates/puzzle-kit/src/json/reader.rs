//! Reads JSON piece by piece, and knows where each piece stands.
//!
//! serde_json's own values round large integers, drop the first of two equal keys and forget
//! their places, and a fixture needs all three. It still decodes the escapes in strings.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{Number, Value, quote};

/// The deepest nesting of lists and objects that is read.
const MAX_DEPTH: usize = 100;

/// What is wrong with a text, and where.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The place, in bytes from the start.
    pub(crate) offset: usize,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) fn at(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
        }
    }
}

pub(crate) struct Reader<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            depth: 0,
        }
    }

    /// Where the next piece starts.
    pub fn place(&mut self) -> usize {
        self.offset = self.text.len() - self.rest().trim_ascii_start().len();
        self.offset
    }

    /// The text read since `start`.
    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.offset]
    }

    pub fn peek(&mut self) -> Option<u8> {
        self.text.as_bytes().get(self.place()).copied()
    }

    pub fn end(&mut self) -> Result<(), Fault> {
        self.peek()
            .map_or(Ok(()), |_| Err(self.unexpected("nothing more")))
    }

    pub fn value(&mut self) -> Result<Value, Fault> {
        match self.peek() {
            Some(b'"') => self.string().map(Value::String),
            Some(b'[') => {
                let mut items = Vec::new();
                self.list(|reader| reader.value().map(|item| items.push(item)))?;
                Ok(Value::List(items))
            }
            Some(b'{') => {
                let mut fields = Vec::new();
                self.object(|reader, key, _| {
                    reader
                        .value()
                        .map(|value| fields.push((key.to_owned(), value)))
                })?;
                Ok(Value::Object(fields))
            }
            _ => self.word(),
        }
    }

    /// Writes the next value to `out` as [`Value`] would print it, without building it: the tree
    /// of a long list takes thirty times the memory of its text.
    pub fn copy(&mut self, out: &mut String) -> Result<(), Fault> {
        let mut comma = "";
        match self.peek() {
            Some(b'[') => {
                out.push('[');
                self.list(|reader| {
                    out.push_str(std::mem::replace(&mut comma, ", "));
                    reader.copy(out)
                })?;
                out.push(']');
            }
            Some(b'{') => {
                out.push('{');
                self.object(|reader, key, _| {
                    out.extend([std::mem::replace(&mut comma, ", "), &quote(key), ": "]);
                    reader.copy(out)
                })?;
                out.push('}');
            }
            _ => _ = write!(out, "{}", self.value()?),
        }
        Ok(())
    }

    /// Calls `item` at each item of a list.
    pub fn list(&mut self, item: impl FnMut(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        self.bracketed(b'[', b']', item)
    }

    /// Calls `field` at each value of an object, with its key and the key's place.
    pub fn object(
        &mut self,
        mut field: impl FnMut(&mut Self, &str, usize) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut seen = BTreeSet::new();
        self.bracketed(b'{', b'}', |reader| {
            let place = reader.place();
            let key = reader.string()?;
            if !seen.insert(key.clone()) {
                return Err(Fault::at(
                    place,
                    format!("the key {} is given twice", quote(&key)),
                ));
            }
            reader.expect(b':')?;
            field(reader, &key, place)
        })
    }

    pub fn string(&mut self) -> Result<String, Fault> {
        let start = self.place();
        if !self.eat(b'"') {
            return Err(self.unexpected("text in double quotes"));
        }
        loop {
            match self.text.as_bytes().get(self.offset) {
                Some(b'"') => break,
                Some(b'\\') => self.offset += 2,
                None | Some(b'\n') => {
                    return Err(Fault::at(start, "this quote is not closed on its line"));
                }
                Some(_) => self.offset += 1,
            }
        }
        self.offset += 1;
        let literal = self.since(start);
        serde_json::from_str(literal).map_err(|error| Fault::of_serde(&error, literal, start))
    }

    fn bracketed(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::at(
                self.place(),
                format!("values nest deeper than the limit of {MAX_DEPTH}"),
            ));
        }
        self.expect(open)?;
        self.depth += 1;
        while !self.eat(close) {
            item(self)?;
            let place = self.place();
            let comma = self.eat(b',');
            match (comma, self.peek() == Some(close)) {
                (true, true) => {
                    return Err(Fault::at(place, "JSON allows no comma after the last item"));
                }
                (false, false) => {
                    return Err(self.unexpected(&format!("`,` or `{}`", close as char)));
                }
                _ => {}
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// A number, `true`, `false` or `null`.
    fn word(&mut self) -> Result<Value, Fault> {
        let word = self.next_word();
        let value = match word {
            "null" => Value::Null,
            "true" | "false" => Value::Bool(word == "true"),
            _ => Value::Number(Number::parse(word).ok_or_else(|| self.unexpected("a JSON value"))?),
        };
        self.offset += word.len();
        Ok(value)
    }

    fn next_word(&self) -> &'a str {
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        &self.rest()[..self.rest().bytes().take_while(in_word).count()]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.offset += usize::from(found);
        found
    }

    fn expect(&mut self, byte: u8) -> Result<(), Fault> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{}`", byte as char)))
        }
    }

    fn unexpected(&self, wanted: &str) -> Fault {
        let found = match (self.next_word(), self.rest().chars().next()) {
            (_, None) => "the end of the text".to_owned(),
            (_, Some('/' | '#')) => {
                "a comment, which JSON does not have; use a \"note\"".to_owned()
            }
            (_, Some(mark @ ('\'' | '‘' | '’' | '“' | '”'))) => {
                format!("`{mark}`; JSON quotes with `\"`")
            }
            ("", Some(other)) if other.is_ascii_graphic() => format!("`{other}`"),
            ("", Some(other)) => format!("the character U+{:04X}", other as u32),
            (word, _) => format!("`{word:.40}`"),
        };
        let place = self.offset.min(self.text.trim_ascii_end().len());
        Fault::at(place, format!("expected {wanted}, found {found}"))
    }
}

impl Fault {
    /// serde_json's complaint about `piece`, which stands at `start` in the whole text.
    pub(crate) fn of_serde(error: &serde_json::Error, piece: &str, start: usize) -> Self {
        let lines_before = piece
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        Self::at(start + offset, cause)
    }
}
