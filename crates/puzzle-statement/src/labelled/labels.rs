//! Recognises `Example`, `Input:` and `Output:`, however they are marked up or misspelt.

use regex::regex;

use crate::line::Line;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Input,
    Output,
}

pub(super) struct Label<'a> {
    pub side: Side,
    /// The label, if it is misspelt or has no colon.
    pub typo: Option<&'a str>,
    /// It has its colon and its proper word, however spelt.
    pub is_plain: bool,
    pub rest: &'a str,
}

/// Whether the text opens with a label such as `Explanation:`.
pub(super) fn starts_explanation(text: &str) -> bool {
    regex!(r"\A[\s*_]*(?:Explanation|Note)[*_]*:").is_match(text)
}

/// Whether the lines have examples, and not just the later ones of a task that began above.
pub(super) fn starts_with_first_example(lines: &[Line]) -> bool {
    let first = lines
        .iter()
        .find_map(|line| match example_heading(&line.text) {
            Some((number, _)) => Some(number <= 1),
            None => label(&line.text).map(|label| label.side == Side::Input),
        });
    first.unwrap_or(false)
}

/// The number of a heading such as `#### Example 2:`, or 0, and what follows on its line.
pub(super) fn example_heading(text: &str) -> Option<(u32, &str)> {
    let heading =
        regex!(r"(?i)^\s*([#*_]*)[\s*_]*(ex[a-z]{3,6})\s*#?([0-9]{0,3})[\s*_]*([-:.()]?)[\s*_]*");
    let (whole, [markup, word, number, mark]) = heading.captures(text)?.extract();
    let rest = &text[whole.len()..];
    // A sentence may start with `Example 2 shows`, or end with `example.`
    let is_heading = match mark {
        "" if number.is_empty() => rest.is_empty(),
        "" => rest.is_empty() || !markup.is_empty() || rest.starts_with("Input:"),
        "." | ")" => !number.is_empty(),
        _ => true,
    };
    (is_heading && resembles(word, "example")).then(|| (number.parse().unwrap_or(0), rest))
}

pub(super) fn label(text: &str) -> Option<Label<'_>> {
    let pattern = regex!(
        r"(?ix)^[\s\#>`]* (?:(?:[-*•]|\(?\w{1,2}[.)]|(?:test|case)\s*\#?[0-9]+[:.)]?)\s+)?
          ([*_]*) (?:(?:sample|expected|example)\s+)?
          (([a-z]{2,7}) (?:\s*\#?[0-9]{1,2}[*_]*\s*: | (?:\*\*|__)?\s*[:：] | (?:\*\*|__)?\s*(?:;|=>?|->)? ))"
    );
    let found = pattern.captures(text)?;
    let (bold, written, word) = (&found[1], found.get(2)?.as_str(), &found[3]);
    let stands_for = |meant, others: &[&str]| resembles(word, meant) || others.contains(&word);
    let (side, meant) = if stands_for("input", &["In"]) {
        (Side::Input, "input")
    } else if stands_for("output", &["Out", "Result", "Answer"]) {
        (Side::Output, "output")
    } else {
        return None;
    };
    let mut rest = &text[found[0].len()..];
    if !bold.is_empty() && !written.contains(bold) {
        rest = rest
            .strip_prefix(bold)
            .or(rest.trim_end().strip_suffix(bold))
            .unwrap_or(rest);
    }
    let has_colon = written.ends_with([':', '：']);
    // With no colon it takes a value to tell a label from the first word of a sentence.
    let value_follows = regex!(
        r#"^\s*(?:$|[$@%]?\w+\s*=|[$@%]\w+\s*[(\[]|[("'\[]|-?[0-9.]+\s*$|(?:true|false)\s*$)"#
    );
    let exact = has_colon && word.eq_ignore_ascii_case(meant);
    (has_colon || word.starts_with(char::is_uppercase) && value_follows.is_match(rest)).then_some(
        Label {
            side,
            typo: (!exact).then_some(written),
            is_plain: has_colon && resembles(word, meant),
            rest,
        },
    )
}

/// Whether a word is the one meant, but for one slip of the finger.
fn resembles(word: &str, meant: &str) -> bool {
    strsim::osa_distance(&word.to_lowercase(), meant) <= 1
}

/// Parts `Input: 1 Output: 2`, unless the second label stands in a string.
pub(super) fn split_at_output(text: &str) -> (&str, Option<&str>) {
    let both = regex!(
        r#"^(\W*Input\W(?:[^"']|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')*?)(?:\s+[-=]>)?\s+(\**[Oo]u?t?put\**:.*)"#
    );
    match both
        .captures(text)
        .and_then(|found| found.get(1).zip(found.get(2)))
    {
        Some((input, output)) => (input.as_str(), Some(output.as_str())),
        None => (text, None),
    }
}
