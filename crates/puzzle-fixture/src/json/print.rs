//! Prints JSON in the house layout.

use std::io::{self, Write};

use puzzle_io::text::printable_json;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// `value` as one line, with a space after each comma and colon, and [printable](printable_json).
///
/// # Panics
///
/// If `value` has no JSON form, as a map with lists for keys has not.
pub fn one_line(value: &(impl Serialize + ?Sized)) -> String {
    let mut bytes = Vec::new();
    let written = value.serialize(&mut Serializer::with_formatter(&mut bytes, Spaced));
    written.expect("the value has a JSON form");
    printable_json(String::from_utf8(bytes).expect("JSON is UTF-8"))
}

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    one_line(text)
}

struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
