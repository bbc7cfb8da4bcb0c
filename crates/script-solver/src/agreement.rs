//! Whether a function stands for its script: does the script print the function's values, and no
//! other answer?

use std::ops::Range;

use puzzle_fixture::compare::CompareOptions;
use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use crate::output::{OutputParser, labelled, mention_at, mentions};

/// A line with one of these words is the outcome of a test.
const PASSES: [&str; 10] = [
    "ok",
    "pass",
    "passed",
    "passes",
    "success",
    "successful",
    "successfully",
    "correct",
    "✓",
    "✅",
];
const FAILS: [&str; 7] = ["nok", "fail", "failed", "fails", "failure", "✗", "❌"];
/// A number after one of these is no answer.
const HEADINGS: [&str; 6] = ["example", "test", "case", "task", "challenge", "week"];

/// A call of the script's own, with the value that the function gives for those arguments.
pub(crate) struct ValuedCall<'a> {
    /// Where in the script's output the call starts and ends.
    pub span: Range<usize>,
    pub arguments: &'a [Value],
    pub value: Value,
    /// Whether the function prints the value by itself.
    pub prints: bool,
}

/// How plainly the script shows a call's value.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub(crate) enum Showing {
    /// It only tests the value, or does nothing with it.
    Hidden,
    AmongText,
    /// After a label, or on lines of its own.
    Alone,
}

/// What the script printed after the call of this index, which does not show that call's value.
#[derive(Debug, PartialEq)]
pub(crate) struct Difference {
    pub call: usize,
    pub printed: String,
}

/// How the script shows each of its `calls`, which are in order and do not overlap.
pub(crate) fn compare(
    printed: &str,
    calls: &[ValuedCall],
    parser: &OutputParser,
) -> Result<Vec<Showing>, Difference> {
    let mut showings = vec![Showing::Hidden; calls.len()];
    let mut remarks = None;
    // Several calls may be made before anything is printed.
    let (mut first, mut text) = (0, String::new());
    for (index, call) in calls.iter().enumerate() {
        let next = calls.get(index + 1);
        let previous_end = index.checked_sub(1).map_or(0, |at| calls[at].span.end);
        let before = &printed[previous_end..call.span.start];
        let mut after = &printed[call.span.end..next.map_or(printed.len(), |one| one.span.start)];
        // A line that is begun before a call belongs to that call.
        if !call.prints && (index == 0 || before.contains('\n')) {
            text += before.rsplit('\n').next().unwrap_or_default();
        }
        if let Some((lines, _)) = after.rsplit_once('\n').filter(|_| next.is_some()) {
            after = &after[..=lines.len()];
        }
        text += after;
        if next.is_some() && after.is_empty() {
            continue;
        }
        let section = Section {
            calls: &calls[first..=index],
            next,
            parser,
        };
        if !section.agrees(&text, &mut showings[first..=index], &mut remarks) {
            let printed = text.trim().to_owned();
            return Err(Difference {
                call: index,
                printed,
            });
        }
        (first, text) = (index + 1, String::new());
    }
    Ok(showings)
}

/// The first line in which the script says that a test of its own has failed.
pub(crate) fn failed_test(printed: &str) -> Option<&str> {
    printed.lines().find(|line| {
        let is_tap = line.trim_start().starts_with("not ok") && !line.contains("# TODO");
        is_tap || has_word(line, &FAILS) && !has_word(line, &PASSES)
    })
}

/// Whether `printed` has a test library's line, such as `ok 1`.
pub(crate) fn has_test_lines(printed: &str) -> bool {
    printed.lines().any(|line| {
        let rest = line
            .trim_start()
            .trim_start_matches("not ")
            .strip_prefix("ok ");
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    })
}

/// The first `Input:` line that shows one of the `examples`, though no call had what it shows.
pub(crate) fn unused_input<'a>(
    printed: &'a str,
    examples: &[Vec<&Value>],
    calls: &[&[Value]],
) -> Option<&'a str> {
    printed.lines().find(|line| {
        let is_shown = |value: &Value| mentions(line, value).next().is_some();
        let mut examples = examples.iter();
        line.trim_start().starts_with("Input")
            && examples.any(|fields| fields.iter().copied().all(is_shown))
            && !calls.iter().any(|arguments| arguments.iter().all(is_shown))
    })
}

/// Some calls, and the one after the text that follows them.
struct Section<'a> {
    calls: &'a [ValuedCall<'a>],
    next: Option<&'a ValuedCall<'a>>,
    parser: &'a OutputParser,
}

impl Section<'_> {
    /// `remarks` are the words that have so far stood on the line of a value.
    fn agrees(&self, text: &str, showings: &mut [Showing], remarks: &mut Option<String>) -> bool {
        // What a function returns after printing its answer is no answer, and must not be shown as one.
        let is_shown_null =
            |call: &ValuedCall| call.prints && mentions(text, &Value::Null).next().is_some();
        if self.calls.iter().any(is_shown_null) {
            return false;
        }
        if !labelled(text).is_empty() && !self.parser.keeps_label() {
            return self.labels_agree(text, showings);
        }
        let (outcomes, lines): (Vec<_>, Vec<_>) = text.lines().partition(|line| is_outcome(line));
        let original = lines.join("\n");
        let mut rest = original.clone();
        // The next call's input may be echoed below the last value.
        let mut next_input = self.next.map_or(&[][..], |next| next.arguments);
        if let Some((line, below)) = original.split_once('\n') {
            let without_echo = format!("{line}\n{}", without(below, next_input));
            let is_kept = |call: &ValuedCall| mentions(&without_echo, &call.value).next().is_some();
            if self.calls.iter().all(is_kept) {
                (rest, next_input) = (without_echo, &[]);
            }
        }
        let mut from = 0;
        for (call, showing) in self.calls.iter().zip(&mut *showings) {
            // An answer may equal the input, or be a part of it.
            let without_echo = without(&rest, call.arguments);
            if call.prints || mentions(&without_echo, &call.value).next().is_some() {
                rest = without_echo;
            }
            let place = mentions(&rest, &call.value).find(|place| place.start >= from);
            if let Some(place) = place.filter(|_| !call.prints) {
                let mut texts = lines.iter().copied().chain([original.as_str()]);
                *showing = if texts.any(|text| self.is_value(text, call)) {
                    Showing::Alone
                } else {
                    Showing::AmongText
                };
                from = place.end;
                blank(&mut rest, place);
            }
            rest = without(&rest, call.arguments);
        }
        // A test may show the value again, as the one that it expected.
        while let [call] = self.calls
            && let Some(place) = { mentions(&rest, &call.value).next() }
        {
            blank(&mut rest, place);
        }
        rest = without(&rest, next_input);

        let is_shown = showings.iter().any(|showing| *showing != Showing::Hidden);
        let has_nothing_to_show = self.calls.iter().all(|call| {
            call.prints || mention_at("", 0, &call.value).is_some() || self.is_value(text, call)
        });
        let is_accounted_for = is_shown || has_nothing_to_show || !outcomes.is_empty();
        let is_silent = original.trim().is_empty();
        let has_same_remark = !is_shown || !has_text(self.parser.shape()) || {
            let line_start = rest[..from].rfind('\n').map_or(0, |at| at + 1);
            let line = rest[line_start..].lines().next().unwrap_or_default();
            let remark = words(line).join(" ");
            *remarks.get_or_insert_with(|| remark.clone()) == remark
        };
        (is_accounted_for || is_silent) && has_same_remark && !has_answer(&rest, self.parser)
    }

    /// Each label must be followed by the value of a call, the last label by that of the last call.
    fn labels_agree(&self, text: &str, showings: &mut [Showing]) -> bool {
        let labels = labelled(text);
        let mut indices = (0..self.calls.len()).rev().chain(std::iter::repeat(0));
        labels.iter().rev().zip(&mut indices).all(|(label, index)| {
            let call = &self.calls[index];
            let arguments: Vec<_> = call.arguments.iter().collect();
            showings[index] = Showing::Alone;
            if self.is_value(label.line, call) || self.is_value(label.block, call) {
                return true;
            }
            showings[index] = Showing::AmongText;
            let has_remark = label.value_text(&arguments, self.parser).is_none();
            has_remark && mention_at(label.block, 0, &call.value).is_some_and(|end| end > 0)
        })
    }

    fn is_value(&self, text: &str, call: &ValuedCall) -> bool {
        CompareOptions::EXACT.accepts(&call.value, &self.parser.read(text))
    }
}

/// Whether a number or a truth value is in `text` that could be an answer, or a part of one.
pub(crate) fn has_answer(text: &str, parser: &OutputParser) -> bool {
    let shape = innermost(parser.shape());
    words(text).into_iter().any(|word| match shape {
        Shape::Text => false,
        Shape::Bool => ["true", "false", "0", "1"].contains(&word.as_str()),
        _ => word.starts_with(|c: char| c.is_ascii_digit()),
    })
}

fn is_outcome(line: &str) -> bool {
    let is_plan = line.trim_start().starts_with("1..") || line.trim_start().starts_with("# ");
    is_plan || has_word(line, &PASSES) || has_word(line, &FAILS)
}

fn has_word(line: &str, known: &[&str]) -> bool {
    let is_sign = |word: &&str| !word.is_ascii() && line.contains(*word);
    known.iter().any(is_sign)
        || words(line)
            .iter()
            .any(|word| known.contains(&word.as_str()))
}

/// The words and numbers of `text` in lower case, apart from the numbers of headings.
fn words(text: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut is_heading = false;
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let word = word.to_lowercase();
        if word.is_empty() {
            continue;
        }
        let is_its_number = is_heading && word.parse::<u32>().is_ok();
        is_heading = HEADINGS.contains(&word.as_str());
        if !is_its_number {
            words.push(word);
        }
    }
    words
}

/// `text` with spaces for one echo of the `arguments`: of all of them in a row, or else of each.
fn without(text: &str, arguments: &[Value]) -> String {
    let mut text = text.to_owned();
    let mut remove = |value: &Value| {
        let place = mentions(&text, value).next();
        place.map(|place| blank(&mut text, place)).is_some()
    };
    if !remove(&Value::List(arguments.to_vec())) {
        for argument in arguments {
            remove(argument);
        }
    }
    text
}

fn blank(text: &mut String, place: Range<usize>) {
    text.replace_range(place.clone(), &" ".repeat(place.len()));
}

fn innermost(shape: &Shape) -> &Shape {
    match shape.required() {
        Shape::List(item) | Shape::Map(item) => innermost(item),
        shape => shape,
    }
}

fn has_text(shape: &Shape) -> bool {
    !matches!(innermost(shape), Shape::Bool | Shape::Float)
}

#[cfg(test)]
mod tests {
    use super::Showing::*;
    use super::*;

    /// `printed` has a `|` where each call was made, on the inputs `[1, 2, 3]` and then `[5]`.
    fn showings(printed: &str, values: [&str; 2]) -> Option<Vec<Showing>> {
        let arguments: [Value; 2] = ["[1, 2, 3]", "[5]"].map(|text| text.parse().unwrap());
        let values: [Value; 2] = values.map(|text| text.parse().unwrap());
        let call = |(index, (at, _)): (usize, (usize, &str))| ValuedCall {
            span: at - index..at - index,
            arguments: &arguments[index..=index],
            value: values[index].clone(),
            prints: false,
        };
        let calls: Vec<_> = printed.match_indices('|').enumerate().map(call).collect();
        let parser = OutputParser::new(&[&values[0], &values[1]], &[]);
        compare(&printed.replace('|', ""), &calls, &parser).ok()
    }

    #[test]
    fn a_script_agrees_if_it_shows_or_tests_each_value() {
        for (printed, expected) in [
            ("|3\n|1\n", [Alone, Alone]),
            (
                "Example 1\nOutput: |3\nExample 2\nOutput: |1\n",
                [Alone, Alone],
            ),
            (
                "|Output: 3 (of 9)\n|Output: 1 (of 9)\n",
                [AmongText, AmongText],
            ),
            (
                "|(1 2 3) has 3\nNext: 5\n|(5) has 1\n",
                [AmongText, AmongText],
            ),
            (
                "|got 3, expected 3\n|got 1, expected 1\n",
                [AmongText, AmongText],
            ),
            ("||[3, 1]\n", [AmongText, AmongText]),
            ("1..2\n|ok 1 - 7\n|ok 2\n", [Hidden, Hidden]),
            ("||All 2 tests passed\n", [Hidden, Hidden]),
            ("||", [Hidden, Hidden]),
        ] {
            assert_eq!(
                showings(printed, ["3", "1"]),
                Some(expected.into()),
                "{printed}"
            );
        }
    }

    #[test]
    fn a_script_differs_if_it_prints_anything_else_for_an_answer() {
        for (printed, values) in [
            ("|Longest: 4\n|Longest: 2\n", ["3", "1"]),
            ("|Output: 3\n|Output: 2\n", ["3", "1"]),
            ("|(1 2 3): 4\n|(5): 1\n", ["3", "1"]),
            ("|3\n9\n|1\n9\n", ["3", "1"]),
            ("|Output: 3\nOutput: 4\n|Output: 1\n", ["3", "1"]),
            ("|true\n|true\n", ["true", "false"]),
            ("|no\n|yes\n", ["true", "false"]),
            ("||[False, True]\n", ["true", "false"]),
            ("|ARRAY(a)\n|ARRAY(a)\n", ["[1]", "[2]"]),
            ("|1 0\n|2 0\n", ["[1]", "[2]"]),
            ("|ab x\n|cd y\n", [r#""ab""#, r#""cd""#]),
        ] {
            assert_eq!(showings(printed, values), None, "{printed}");
        }
    }
}
