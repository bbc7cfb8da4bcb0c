//! Finds the quoted strings of a text, whose characters are data and not layout.

use std::borrow::Cow;
use std::ops::Range;

use regex::regex;

/// Where the strings of a text lie. One that is left open runs to the end of its line.
pub(super) struct Strings(Vec<Range<usize>>);

impl Strings {
    pub fn of(text: &str) -> Self {
        // An apostrophe opens a string only where a value may start, and `\"` opens none.
        let string = regex!(
            r#"(?mx) \\["'] | "(?:[^"\\\n]|\\.)*"? | “[^”\n]*”? | (?:^|[\ \t(\[{,=:])'(?:[^'\\\n]|\\.)*'?"#
        );
        Self(string.find_iter(text).map(|found| found.range()).collect())
    }

    /// Whether the byte at this offset comes after the start of a string, and before its end.
    pub fn contain(&self, at: usize) -> bool {
        let next = self.0.partition_point(|string| string.end <= at);
        self.0.get(next).is_some_and(|string| string.start < at)
    }
}

/// Whether a line ends inside a string.
pub(super) fn is_left_open(line: &str) -> bool {
    Strings::of(&format!("{line}  ")).contain(line.len() + 1)
}

/// Outside strings, drops the invisible characters of pasted text and makes its spaces plain.
pub(super) fn plain_spaces(text: &str) -> Cow<'_, str> {
    let odd = regex!(r"(\p{Cf})|[\p{Zs}--\x20]");
    if text.is_ascii() || !odd.is_match(text) {
        return text.into();
    }
    let strings = Strings::of(text);
    odd.replace_all(text, |found: &regex::Captures| match found.get(1) {
        _ if strings.contain(found.get_match().start()) => found[0].to_owned(),
        Some(_invisible) => String::new(),
        None => " ".into(),
    })
}
