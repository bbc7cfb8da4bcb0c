//! Finds a known value in text, however its lists are punctuated: `(1, 2)`, `[1 2]` or `1|2`.

use std::ops::Range;

use puzzle_fixture::json::Value;

/// The places in `text` that show `value`, from its first scalar to its last. An empty list or an
/// empty text has none.
pub(crate) fn mentions<'a>(
    text: &'a str,
    value: &'a Value,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let scalars = scalars(value);
    text.char_indices().filter_map(move |(start, _)| {
        let first = scalar_at(text, start, scalars.first()?)?;
        Some(start..scalars_at(text, first, &scalars[1..])?)
    })
}

/// Where `value` ends, if only brackets, quotes and spaces stand between `start` and it.
pub(crate) fn mention_at(text: &str, start: usize, value: &Value) -> Option<usize> {
    scalars_at(text, start, &scalars(value))
}

fn scalars(value: &Value) -> Vec<Value> {
    match value {
        Value::List(items) => items.iter().flat_map(scalars).collect(),
        Value::Object(fields) => {
            let pairs = fields
                .iter()
                .map(|(key, value)| [vec![key.as_str().into()], scalars(value)].concat());
            pairs.flatten().collect()
        }
        Value::String(text) if text.is_empty() => Vec::new(),
        _ => vec![value.clone()],
    }
}

fn scalars_at(text: &str, mut at: usize, scalars: &[Value]) -> Option<usize> {
    let is_punctuation = |c: &char| c.is_whitespace() || ",;|()[]{}'\":=>".contains(*c);
    for scalar in scalars {
        at = loop {
            match scalar_at(text, at, scalar) {
                Some(end) => break end,
                None => at += text[at..].chars().next().filter(is_punctuation)?.len_utf8(),
            }
        };
    }
    Some(at)
}

/// Where `scalar` ends, if it starts at `start` and is no part of a longer word or number.
fn scalar_at(text: &str, start: usize, scalar: &Value) -> Option<usize> {
    let (before, rest) = text.split_at(start);
    let one_of = |words: &[&str]| {
        let is_here = |word: &&&str| {
            let here = rest.get(..word.len());
            here.is_some_and(|here| here.eq_ignore_ascii_case(word))
        };
        words.iter().find(is_here).map(|word| word.len())
    };
    let length = match scalar {
        Value::String(word) => rest.starts_with(word.as_str()).then_some(word.len())?,
        Value::Bool(true) => one_of(&["true", "1"])?,
        Value::Bool(false) => one_of(&["false", "0"])?,
        Value::Number(number) if !before.ends_with(['-', '.']) => {
            let is_part = |c: char| c.is_ascii_digit() || "-+.e".contains(c);
            let word = rest.split(|c| !is_part(c)).next()?.trim_end_matches('.');
            (word.parse() == Ok(number.to_f64())).then_some(word.len())?
        }
        Value::Null => one_of(&["null", "none", "nil", "undef", "any"])?,
        _ => return None,
    };
    let (word, after) = rest.split_at(length);
    let is_joined = |left: &str, right: &str| {
        left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
    };
    (!is_joined(before, word) && !is_joined(word, after)).then_some(start + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_found_whole_and_never_inside_another() {
        for (text, value, found) in [
            ("in: (1, 2) out", "[1, 2]", Some("1, 2")),
            ("['a b', 'c']", r#"["a b", "c"]"#, Some("a b', 'c")),
            ("It is 2.0.", "2", Some("2.0")),
            ("True", "true", Some("True")),
            ("12 -2 0.2 2.5 2x", "2", None),
            ("1 and 2", "[1, 2]", None),
            ("abc", r#""ab""#, None),
            ("()", "[]", None),
        ] {
            let value = value.parse().unwrap();
            let first = mentions(text, &value).next();
            assert_eq!(first.map(|range| &text[range]), found, "{text}");
        }
    }
}
