//! The syntax tree.

use std::fmt;

/// A value as it was spelt. It displays on one line, in JSON's brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    /// Text with no quotes: a number, a keyword or any other word.
    Bare(String),
    /// The text of a string, with its escapes resolved.
    Quoted(String),
    /// Items in any kind of bracket.
    List(Vec<Literal>),
    /// Keys and their values, in the order written. A key that is a list is as it displays.
    Map(Vec<(String, Literal)>),
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bare(word) => f.write_str(word),
            Self::Quoted(text) => write!(f, "{text:?}"),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(entries) => {
                let entry = |(key, value): &(String, Self)| format!("{key}: {value}");
                let entries: Vec<_> = entries.iter().map(entry).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

/// Whether a word is spelt as a number: `-1`, `.5`, `1_000` or `2.5E9`, but not `007`.
pub fn is_number(word: &str) -> bool {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix(['-', '+', '−', '–']).unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = match mantissa.split_once('.') {
        Some(("", fraction)) => ("0", fraction),
        parts => parts.unwrap_or((mantissa, "0")),
    };
    (whole == "0" || !whole.starts_with('0') && whole.split('_').all(digits))
        && digits(fraction)
        && digits(exponent.strip_prefix(['-', '+']).unwrap_or(exponent))
}
