//! Reads what a script printed as a value, in whichever language's notation.
//!
//! Printed text is ambiguous: `1` may be a number, a string, `true` or a list of one. So it is
//! first cut into pieces, and those take their types from the shape of a right answer. The right
//! answer lends only its types, never its values.

use puzzle_fixture::compare::Leeway;
use puzzle_fixture::json::{Number, Value};
use puzzle_io::input::trim;

const MAX_DEPTH: usize = 100;

/// The reading of `output` that is one of the `right` answers, or else the likeliest one.
pub fn read(output: &str, right: &[Value], leeway: Leeway) -> Value {
    let line = output
        .strip_suffix('\n')
        .map_or(output, |line| line.strip_suffix('\r').unwrap_or(line));
    let text = trim(line);
    let text = text.strip_prefix("Output:").map_or(text, trim);
    let readings = |like: &Value| match (text.parse::<Value>(), like) {
        // Bare text may look like anything, and its outer spaces may matter.
        (_, Value::String(_)) => {
            let quoted = pieces(text).and_then(|pieces| match &pieces[..] {
                [Piece::Quoted(text)] => Some(Value::from(text.as_str())),
                _ => None,
            });
            quoted
                .into_iter()
                .chain([text.into(), line.into()])
                .collect()
        }
        (json, _) => json
            .into_iter()
            .chain(loosely(text, like))
            .collect::<Vec<_>>(),
    };
    let guides = if right.is_empty() {
        &[Value::Null]
    } else {
        right
    };
    let readings: Vec<Value> = guides.iter().flat_map(readings).collect();
    let accepted = |leeway: Leeway| {
        readings
            .iter()
            .find(|reading| right.iter().any(|right| leeway.accepts(right, reading)))
    };
    let best = accepted(leeway)
        .or_else(|| {
            accepted(Leeway {
                any_order: true,
                ..leeway
            })
        })
        .or(readings.first());
    best.cloned().unwrap_or_else(|| text.into())
}

/// The readings of text that need not be JSON.
fn loosely(text: &str, like: &Value) -> Vec<Value> {
    let mut readings = Vec::new();
    let whole = pieces(text);
    if let Some([piece]) = whole.as_deref() {
        readings.push(piece.typed(like));
    }
    // A list may come without its outer brackets, or as one item a line.
    if let Value::List(items) = like {
        let line = |line| match items.first() {
            Some(Value::List(_)) => pieces(line).map(Piece::List),
            _ => Some(Piece::Bare(line)),
        };
        let lines = text.lines().map(trim).map(line).collect();
        readings.extend(
            [whole, lines]
                .into_iter()
                .flatten()
                .map(|items| Piece::List(items).typed(like)),
        );
    }
    readings
}

enum Piece<'a> {
    Bare(&'a str),
    Quoted(String),
    List(Vec<Piece<'a>>),
    /// Keys and values in turn.
    Map(Vec<Piece<'a>>),
}

impl Piece<'_> {
    fn typed(&self, like: &Value) -> Value {
        match self {
            Self::Quoted(text) => text.as_str().into(),
            Self::Bare(word) => scalar(word, like),
            Self::List(items) => {
                let likes = if let Value::List(likes) = like {
                    &likes[..]
                } else {
                    &[]
                };
                let like = |index: usize| likes.get(index).or(likes.last()).unwrap_or(&Value::Null);
                Value::List(
                    items
                        .iter()
                        .enumerate()
                        .map(|(index, item)| item.typed(like(index)))
                        .collect(),
                )
            }
            Self::Map(items) => {
                let field = |pair: &[Piece]| {
                    let key = match pair[0].typed(&"".into()) {
                        Value::String(key) => key,
                        other => other.to_string(),
                    };
                    let value = pair[1].typed(like.get(&key).unwrap_or(&Value::Null));
                    (key, value)
                };
                Value::Object(items.chunks(2).map(field).collect())
            }
        }
    }
}

fn scalar(word: &str, like: &Value) -> Value {
    match (word.to_ascii_lowercase().as_str(), like) {
        (_, Value::String(_)) => word.into(),
        ("true", _) | ("1", Value::Bool(_)) => Value::Bool(true),
        ("false", _) | ("0", Value::Bool(_)) => Value::Bool(false),
        ("null" | "none" | "nil" | "undef", _) => Value::Null,
        // `bc` and others print a half as `.5`.
        _ => Number::parse(word)
            .or_else(|| {
                Number::parse(&word.replacen('.', "0.", 1))
                    .filter(|_| word.trim_start_matches('-').starts_with('.'))
            })
            .map_or_else(|| word.into(), Value::Number),
    }
}

/// Cuts `text` into pieces, or fails if its brackets or quotes do not pair up.
fn pieces(mut text: &str) -> Option<Vec<Piece<'_>>> {
    pieces_until(&mut text, None, 0)
}

fn pieces_until<'a>(
    text: &mut &'a str,
    close: Option<char>,
    depth: usize,
) -> Option<Vec<Piece<'a>>> {
    let in_map = close == Some('}');
    let separates = |c: char| c.is_whitespace() || c == ',' || in_map && ":=>".contains(c);
    let mut pieces = Vec::new();
    loop {
        *text = text.trim_start_matches(separates);
        let (start, mut characters) = (*text, text.chars());
        let first = characters.next();
        *text = characters.as_str();
        pieces.push(match first {
            _ if first == close => return Some(pieces),
            None | Some(')' | ']' | '}') => return None,
            Some('(' | '[' | '{') if depth == MAX_DEPTH => return None,
            Some('(') => Piece::List(pieces_until(text, Some(')'), depth + 1)?),
            Some('[') => Piece::List(pieces_until(text, Some(']'), depth + 1)?),
            Some('{') => {
                let items = pieces_until(text, Some('}'), depth + 1)?;
                // Braces with no keys hold a Python set or a C array.
                let keyed =
                    items.is_empty() || start[..start.len() - text.len()].contains([':', '=']);
                if keyed && items.len() % 2 == 0 {
                    Piece::Map(items)
                } else {
                    Piece::List(items)
                }
            }
            Some(quote @ ('"' | '\'')) => Piece::Quoted(quoted(text, quote)?),
            Some(_) => {
                let end = start
                    .find(|c| separates(c) || "()[]{}".contains(c))
                    .unwrap_or(start.len());
                *text = &start[end..];
                Piece::Bare(&start[..end])
            }
        });
    }
}

/// Reads up to the closing `quote`, with JSON's escapes and `\'`.
fn quoted(text: &mut &str, quote: char) -> Option<String> {
    let (mut characters, mut json) = (text.chars(), String::from('"'));
    loop {
        match characters.next()? {
            character if character == quote => break,
            '\\' => match characters.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            '"' => json += "\\\"",
            character => json.push(character),
        }
    }
    *text = characters.as_str();
    serde_json::from_str(&(json + "\"")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(printed: &str, expected: &str) -> bool {
        let (expected, leeway) = ([expected.parse().unwrap()], Leeway::EXACT);
        leeway.accepts(&expected[0], &read(printed, &expected, leeway))
    }

    #[test]
    fn each_language_may_print_in_its_own_way() {
        let spellings: &[(&str, &[&str])] = &[
            (
                "true",
                &["true\n", "True\r\n", "TRUE", "1\n", "Output: true\n"],
            ),
            ("-0.5", &[" -0.5 \n", "-.5", "-5e-1"]),
            ("null", &["None", "undef", "null"]),
            (
                "[1, 2]",
                &[
                    "(1, 2)", "[1,2]", "1 2", "1, 2", "1\n2\n", "(1 2)", "{1, 2}",
                ],
            ),
            ("[7]", &["(7,)", "7", "[7]"]),
            ("[]", &["()", "[]", "\n"]),
            (
                "[[1, 2], [3, 4]]",
                &["[(1, 2), (3, 4)]", "1 2\n3 4", "[1, 2], [3, 4]"],
            ),
            (
                r#"["a b", "it's"]"#,
                &[r#"['a b', "it's"]"#, "a b\nit's\n", r"('a b', 'it\'s')"],
            ),
            (r#"["1", "x"]"#, &["(1, x)", "1 x"]),
            (r#""007""#, &["007\n", "'007'", "\"007\""]),
            (r#""(a""#, &["(a\n"]),
            (r#"" a ""#, &[" a \n"]),
            (r#""""#, &["\n", "''"]),
            (
                r#"{"a": 1, "b": [true]}"#,
                &["{'b': [True], 'a': 1}", "{a => 1, b => [1]}"],
            ),
            (
                "123456789012345678901234567890123456789012",
                &["123456789012345678901234567890123456789012\n"],
            ),
        ];
        for (expected, spellings) in spellings {
            for printed in *spellings {
                assert!(passes(printed, expected), "{printed:?} as {expected}");
            }
        }
    }

    #[test]
    fn leniency_never_passes_another_answer() {
        let deep = "(".repeat(100_000);
        for (printed, expected) in [
            ("", "false"),
            ("2", "true"),
            ("true", "1"),
            ("1 2", "1"),
            ("debug\n3", "3"),
            ("1,000", "1000"),
            ("1.5", "10.5"),
            ("'1'", "1"),
            ("(2, 1)", "[1, 2]"),
            ("(1, 2", "[1, 2]"),
            ("1 2 3 4", "[[1, 2], [3, 4]]"),
            ("win", "\"Win\""),
            ("9007199254740992", "9007199254740993"),
            (&deep, "[]"),
        ] {
            assert!(!passes(printed, expected), "{printed:.20} as {expected}");
        }
    }
}
