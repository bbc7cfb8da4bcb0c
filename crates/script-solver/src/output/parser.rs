//! Reads what a program printed as a value, in whichever language's notation.
//!
//! Printed text is ambiguous: `1` may be a number, a string, `true` or a list of one, and `a b` one
//! item or two. An [`OutputParser`] settles that once for a puzzle, from all of its right answers. After
//! that the same text is always the same value, whatever a case expects.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use puzzle_fixture::json::{Number, Value};
use puzzle_fixture::judge::Response;
use puzzle_fixture::shape::Shape;
use puzzle_io::input::trim;
use puzzle_notation::{Literal, items};

const LABEL: &str = "Output:";

/// The type of a puzzle's answers, and how printed text is read as that.
#[derive(Clone)]
pub struct OutputParser {
    shape: Shape,
    /// The one answer that is no list, such as `-1`. Any other lone item is a list of one.
    sentinel: Option<Value>,
    significant: BTreeSet<Markup>,
    /// The spaces and punctuation in the texts of the answers, and in those of the inputs.
    answer_marks: BTreeSet<char>,
    input_marks: BTreeSet<char>,
    /// The fixtures' inputs that have such marks.
    marked_inputs: Arc<HashSet<Value>>,
}

/// What would be mere markup, if no right answer had it as its own text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Markup {
    Label,
    OuterSpaces,
    Quotes(char),
    /// A space, a comma or a bracket in an item, so that only line ends can part the items.
    Separators,
    Backslash,
}

impl OutputParser {
    /// The parser for a puzzle whose fixtures have these answers and inputs.
    pub fn new(answers: &[&Value], inputs: &[Value]) -> Self {
        let is_list = |answer: &&Value| matches!(answer, Value::List(_));
        let (lists, others): (Vec<_>, Vec<_>) = answers.iter().copied().partition(is_list);
        let has_sentinel = !lists.is_empty() && others.windows(2).all(|pair| pair[0] == pair[1]);
        let marked_inputs = inputs.iter().filter(|input| !marks(input).is_empty());
        Self {
            shape: Shape::of_values(answers),
            sentinel: others.first().copied().filter(|_| has_sentinel).cloned(),
            significant: answers.iter().flat_map(|answer| markup(answer)).collect(),
            answer_marks: answers.iter().flat_map(|answer| marks(answer)).collect(),
            input_marks: inputs.iter().flat_map(marks).collect(),
            marked_inputs: Arc::new(marked_inputs.cloned().collect()),
        }
    }

    /// The answer that `output` gives to `input`.
    ///
    /// An input that is no fixture's can put spaces, quotes or commas into an answer, where they
    /// would be taken for markup. Output that can so be read in two ways is declined.
    pub fn respond(&self, output: &str, input: &Value) -> Response {
        let answer = self.read(output);
        let marks = marks(input);
        if marks.is_empty() || self.marked_inputs.contains(input) {
            return Response::Answered(answer);
        }
        let as_markup = |mark: char| match mark {
            '"' | '\'' => Some(Markup::Quotes(mark)),
            '\\' => Some(Markup::Backslash),
            _ if mark.is_whitespace() => Some(Markup::OuterSpaces),
            _ => None,
        };
        let mut possible: Vec<_> = marks.iter().copied().filter_map(as_markup).collect();
        let mut unforeseen = marks.difference(&self.input_marks);
        if unforeseen.any(|mark| has_separators(&format!("a{mark}b"))) {
            possible.push(Markup::Separators);
        }
        let is_ambiguous = |markup| {
            let mut other = self.clone();
            other.significant.insert(markup);
            let reading = other.read(output);
            reading != answer && other.is_answer(&reading)
        };
        if possible.into_iter().any(is_ambiguous) {
            return Response::Declined("its output can be read in two ways".into());
        }
        Response::Answered(answer)
    }

    /// The same as [`read`](Self::read), if `text` is one value of the answers' type and no more.
    /// Any text reads as a string, so one with punctuation that is in no answer and not among the
    /// input's `fields` is taken to have a remark in it.
    pub(crate) fn read_one(&self, text: &str, fields: &[&Value]) -> Option<Value> {
        let value = self.read(text);
        let word = value.as_str().unwrap_or_default().trim_start_matches('-');
        let is_no_number = ["inf", "infinity", "nan"].contains(&word.to_lowercase().as_str());
        let mut foreign = &marks(&value) - &self.answer_marks;
        for field in fields {
            if !foreign.is_empty() {
                foreign = &foreign - &marks(field);
            }
        }
        // A backslash from the input may have been read as the start of an escape.
        if !foreign.is_empty() && fields.iter().any(|field| marks(field).contains(&'\\')) {
            foreign.retain(|mark| !mark.is_control());
        }
        let is_one = self.is_answer(&value) && foreign.is_empty();
        (is_one || is_no_number && self.shape == Shape::Float).then_some(value)
    }

    /// The first meaning of `output` that has the answers' shape.
    pub(crate) fn read(&self, output: &str) -> Value {
        let mut text = output.strip_suffix('\n').unwrap_or(output);
        text = text.strip_suffix('\r').unwrap_or(text);
        if let Some(rest) =
            (trim_start(text).strip_prefix(LABEL)).filter(|_| !self.keeps(Markup::Label))
        {
            text = rest.strip_prefix(' ').unwrap_or(rest);
        }
        if !self.keeps(Markup::OuterSpaces) {
            text = trim(text);
        }
        if let Some(dumped) = undumped(trim(text)) {
            return self.coerce(&self.read(&dumped));
        }
        // Many programs put quotes around a text, and escape nothing in it.
        let unescaped = || items(&trim(text).replace('\\', r"\\"));
        let all = items(trim(text)).filter(|_| !self.keeps(Markup::Backslash));
        let all = all.or_else(unescaped);
        let lone = || match all.as_deref()? {
            [Literal::Quoted(_)] if quotes(trim(text)).is_none_or(|mark| self.keeps(mark)) => None,
            [lone @ Literal::Bare(word)] => (word == text).then(|| typed(lone, &self.shape)),
            [lone] => Some(typed(lone, &self.shape)),
            _ => None,
        };
        // A list may come without its outer brackets, or with an item or a row on each line.
        let spaced = || {
            let is_bare = |item: &Literal| matches!(item, Literal::Bare(_));
            let all = all.as_deref()?;
            let is_clear = !self.keeps(Markup::Separators) || !all.iter().any(is_bare);
            is_clear.then(|| typed_list(all, &self.shape))
        };
        let by_line = |read: fn(&str) -> Option<Literal>| {
            let lines: Option<Vec<_>> = text.lines().map(trim).map(read).collect();
            Some(typed_list(&lines?, &self.shape))
        };
        let meanings: [&dyn Fn() -> Option<Value>; 5] = [
            &lone,
            &spaced,
            &|| by_line(|line| Some(Literal::Bare(line.into()))),
            &|| by_line(|line| items(line).map(Literal::List)),
            &|| Some(text.into()),
        ];
        let mut values = meanings.iter().filter_map(|meaning| meaning());
        (values.find(|value| self.is_answer(value)).or_else(lone)).unwrap_or_else(|| text.into())
    }

    /// `value` in the answers' types, as Perl and Raku convert between numbers, text and truth.
    pub(crate) fn coerce(&self, value: &Value) -> Value {
        coerced(value, &self.shape)
    }

    /// The same for the values that a Perl function returned, where `(-1)` is also the scalar `-1`.
    pub(crate) fn coerce_list(&self, list: &Value) -> Value {
        match (&self.sentinel, list) {
            (Some(sentinel), Value::List(items))
                if items.len() == 1 && items[0].to_word() == sentinel.to_word() =>
            {
                sentinel.clone()
            }
            _ => self.coerce(list),
        }
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Whether `Output:` is a part of some right answer, and so no label.
    pub(crate) fn keeps_label(&self) -> bool {
        self.keeps(Markup::Label)
    }

    /// Whether `value` has the answers' shape.
    pub(crate) fn is_answer(&self, value: &Value) -> bool {
        match &self.sentinel {
            Some(sentinel) if !matches!(value, Value::List(_)) => value == sentinel,
            _ => self.shape.admits(value),
        }
    }

    fn keeps(&self, markup: Markup) -> bool {
        self.significant.contains(&markup)
    }
}

fn trim_start(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// The values in what Perl's Data::Dumper prints, `$VAR1 = 1;` and so on, with commas between them.
fn undumped(text: &str) -> Option<String> {
    let statements = text
        .strip_prefix("$VAR")?
        .strip_suffix(';')?
        .split(";\n$VAR");
    let values = statements.map(|statement| Some(statement.split_once(" = ")?.1));
    Some(values.collect::<Option<Vec<_>>>()?.join(", "))
}

/// The characters in the texts of `value` that are neither letters nor digits.
fn marks(value: &Value) -> BTreeSet<char> {
    fn collect(value: &Value, marks: &mut BTreeSet<char>) {
        match value {
            Value::String(text) => marks.extend(text.chars().filter(|c| !c.is_alphanumeric())),
            _ => value.children().for_each(|child| collect(child, marks)),
        }
    }
    let mut marks = BTreeSet::new();
    collect(value, &mut marks);
    marks
}

fn has_separators(item: &str) -> bool {
    items(item).is_none_or(|read| read != [Literal::Bare(item.into())])
}

fn markup(answer: &Value) -> Vec<Markup> {
    let mut found = Vec::new();
    if let Value::String(text) = answer {
        found.extend(quotes(trim(text)));
        if trim(text).starts_with(LABEL) {
            found.push(Markup::Label);
        }
        if trim(text) != text {
            found.push(Markup::OuterSpaces);
        }
    } else if answer
        .children()
        .filter_map(Value::as_str)
        .any(has_separators)
    {
        found.push(Markup::Separators);
    }
    found
}

fn quotes(text: &str) -> Option<Markup> {
    let encloses =
        |&quote: &char| text.len() > 1 && text.starts_with(quote) && text.ends_with(quote);
    ['"', '\''].into_iter().find(encloses).map(Markup::Quotes)
}

/// What `literal` means where a value of this shape belongs.
fn typed(literal: &Literal, shape: &Shape) -> Value {
    match literal {
        Literal::Quoted(text) => text.as_str().into(),
        Literal::Bare(word) => scalar(word, shape),
        Literal::List(items) => typed_list(items, shape),
        Literal::Map(fields) => {
            let field =
                |(key, value): &(String, Literal)| (key.clone(), typed(value, shape.of_field(key)));
            Value::Object(fields.iter().map(field).collect())
        }
    }
}

fn typed_list(items: &[Literal], shape: &Shape) -> Value {
    let item = |(index, item)| typed(item, shape.of_item(index));
    Value::List(items.iter().enumerate().map(item).collect())
}

fn coerced(value: &Value, shape: &Shape) -> Value {
    match (value, shape) {
        (Value::List(items), _) => {
            let item = |(index, item)| coerced(item, shape.of_item(index));
            Value::List(items.iter().enumerate().map(item).collect())
        }
        (Value::Object(fields), _) => {
            let field =
                |(key, value): &(String, Value)| (key.clone(), coerced(value, shape.of_field(key)));
            Value::Object(fields.iter().map(field).collect())
        }
        _ if shape.admits(value) => value.clone(),
        (Value::Number(number), Shape::Bool) => Value::Bool(number.to_f64() != 0.0),
        (Value::Null, Shape::Bool) => Value::Bool(false),
        (Value::String(text), Shape::Bool) if text.is_empty() => Value::Bool(false),
        (Value::Null | Value::Bool(_), _) => value.clone(),
        _ => Some(scalar(&value.to_word(), shape))
            .filter(|read| shape.admits(read))
            .unwrap_or_else(|| value.clone()),
    }
}

fn scalar(word: &str, shape: &Shape) -> Value {
    let is_among = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    // `bc` and others print a half as `.5`.
    let padded = || {
        let lacks_zero = word.trim_start_matches('-').starts_with('.');
        Number::parse(&word.replacen('.', "0.", 1)).filter(|_| lacks_zero)
    };
    let meanings = [
        Number::parse(word).or_else(padded).map(Value::Number),
        is_among(&["true", "1"]).then_some(Value::Bool(true)),
        is_among(&["false", "0"]).then_some(Value::Bool(false)),
        is_among(&["null", "none", "nil", "undef"]).then_some(Value::Null),
        Some(word.into()),
    ];
    let mut meanings: Vec<_> = meanings.into_iter().flatten().collect();
    let admitted = meanings.iter().position(|meaning| shape.admits(meaning));
    meanings.swap_remove(admitted.unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use puzzle_fixture::compare::CompareOptions;

    use super::*;

    /// What `printed` means for a puzzle with these answers.
    fn read(printed: &str, answers: &[&str]) -> Value {
        let answers: Vec<Value> = answers.iter().map(|text| text.parse().unwrap()).collect();
        OutputParser::new(&answers.iter().collect::<Vec<_>>(), &[]).read(printed)
    }

    fn passes(printed: &str, expected: &str) -> bool {
        CompareOptions::EXACT.accepts(&expected.parse().unwrap(), &read(printed, &[expected]))
    }

    #[test]
    fn one_text_has_one_meaning_for_all_of_a_puzzles_cases() {
        for (printed, meant, other) in [
            ("a b", r#"["a b"]"#, r#"["a", "b"]"#),
            ("a\nb", r#"["a", "b"]"#, r#"["a b"]"#),
            ("'a' 'b'", r#"["a", "b"]"#, r#"["a b"]"#),
            ("(())\n()()", r#"["(())", "()()"]"#, "[]"),
            ("1", "1", "true"),
            ("1", "1", r#""1""#),
            ("1", "1", "[1]"),
            ("7", "[7]", "-1"),
            ("-1", "-1", "[7]"),
            ("1 2", "[1, 2]", "[[1, 2]]"),
            ("None", "null", r#""None""#),
            (" a", r#"" a""#, r#""a""#),
            ("'a'", r#""'a'""#, r#""a""#),
            ("Output: a", r#""Output: a""#, r#""a""#),
            ("(1, 1)", r#"["1", 1]"#, r#"["a", 2]"#),
            (
                "{a: 1, b: 1}",
                r#"{"a": "1", "b": 1}"#,
                r#"{"a": "x", "b": 2}"#,
            ),
        ] {
            for answers in [[meant, other], [other, meant]] {
                assert_eq!(read(printed, &answers).to_string(), meant, "{printed:?}");
            }
        }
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
            (r#""\\""#, &[r"\", r#""\""#, r"'\'", r"'\\'"]),
            (r#"["a", "\\"]"#, &[r#"("a", "\")"#, r"['a', '\\']"]),
            (
                "[1, -2]",
                &["$VAR1 = [\n  1,\n  '-2'\n];\n", "$VAR1 = 1;\n$VAR2 = -2;\n"],
            ),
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
            ("(, 5)", "[5]"),
            ("1,,2", "[1, 2]"),
            ("1 2 3 4", "[[1, 2], [3, 4]]"),
            ("win", "\"Win\""),
            ("9007199254740992", "9007199254740993"),
            (&deep, "[]"),
        ] {
            assert!(!passes(printed, expected), "{printed:.20} as {expected}");
        }
    }
}
