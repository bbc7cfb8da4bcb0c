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
    /// It has more words, as `Input string:` has, and so may be a part of something else.
    pub is_qualified: bool,
    pub rest: &'a str,
}

/// Whether the text opens with a label such as `Explanation:`.
pub(super) fn starts_explanation(text: &str) -> bool {
    regex!(r"\A[\s*_]*(?:Explanation|Note)[*_]*:").is_match(text)
}

/// Whether the line is an example's heading or its `Input:`.
pub(super) fn starts_example(text: &str) -> bool {
    example_heading(text).is_some() || label(text).is_some_and(|label| label.side == Side::Input)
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
    match one_word_label(text) {
        Some(label) if label.is_plain => Some(label),
        label => qualified_label(text).or(label),
    }
}

/// Whether a line may well give an example's input, even if it is no [`label`].
pub(super) fn looks_like_input(text: &str) -> bool {
    regex!(
        r#"(?x) ^[^\w"']* (?: (\w+[^\w"']+){0,4}? (?i:inputs?|i/p) (\W[^:.]{0,24})? :[\s*`]* ([$@%]\w|\w+\s*=|[("'\[{]|-?[0-9])
        | Input[*\s]*(:|[-–—→]\s) ) | ^\W*\|(.*\|)?\W*(?i:input)\W*\|"#
    )
    .is_match(text)
}

fn qualified_label(text: &str) -> Option<Label<'_>> {
    let pattern = regex!(
        r#"(?x) ^[^\w"'(\[{]* ((?:[A-Z][a-z]+\ (?i:(in)|out)|(In)|Out)puts? (?:\ \w+){0,2} (?:\ ?\([^()]*\))? [*_]*\ ?:) [*_]*"#
    );
    let prose = regex!(
        r"(?i)\b(the|an?|for|with|is|are|be|of|format|specification|description|constraints)\b"
    );
    let found = pattern.is_match(text).then(|| pattern.captures(text))??;
    let (written, rest) = (found.get(1)?.as_str(), &text[found[0].len()..]);
    let is_input = found.get(2).or(found.get(3)).is_some();
    let has_value = starts_value(rest) || !rest.trim().contains(' ');
    (has_value && !prose.is_match(written)).then_some(Label {
        side: if is_input { Side::Input } else { Side::Output },
        typo: Some(written),
        is_plain: false,
        is_qualified: true,
        rest,
    })
}

fn one_word_label(text: &str) -> Option<Label<'_>> {
    let pattern = regex!(
        r"(?ix)^[\s\#>`\p{So}\x{fe0f}]* (?:(?:[-+*•]|\(?\w{1,2}[.)]|(?:test|case)\s*\#?[0-9]+[:.)]?)\s+)?
          ([*_]*) (?:(?:sample|expected|example)\s+)?
          (([a-z]{2,8}) (?:\s*\#?[0-9]{1,2}[*_]*\s*: | \s*\#[0-9]{1,2} | (?:\*\*|__)?\s*[:：] | (?:\*\*|__)?\s*(?:;|=>?|->)? ))"
    );
    let found = pattern.captures(text)?;
    let (bold, written, word) = (&found[1], found.get(2)?.as_str(), &found[3]);
    let stands_for = |meant, others: &[&str]| resembles(word, meant) || others.contains(&word);
    let (side, meant) = if stands_for("input", &["In"]) {
        (Side::Input, "input")
    } else if stands_for("output", &["Out", "Result", "Answer", "Expected"]) {
        (Side::Output, "output")
    } else {
        return None;
    };
    let mut rest = &text[found[0].len()..];
    if !bold.is_empty() && !written.contains(bold) {
        rest = rest
            .trim_start()
            .strip_prefix(bold)
            .or(rest.trim_end().strip_suffix(bold))
            .unwrap_or(rest);
    }
    // The number in `Sample Input 1` is the sample's.
    if regex!(r"(?i)(sample|example)\s+\w+\s+[0-9]{1,2}[\s*_]*$").is_match(text)
        && !written.ends_with(':')
    {
        rest = "";
    }
    let has_colon = written.ends_with([':', '：']);
    let exact = has_colon && word.eq_ignore_ascii_case(meant);
    // With no colon it takes a value to tell a label from the first word of a sentence.
    let is_label =
        has_colon || word.starts_with(char::is_uppercase) && word != "In" && starts_value(rest);
    is_label.then_some(Label {
        side,
        typo: (!exact).then_some(written),
        is_plain: has_colon && resembles(word, meant),
        is_qualified: false,
        rest,
    })
}

/// Whether the text is empty, or starts like a value and not like the rest of a sentence.
fn starts_value(text: &str) -> bool {
    regex!(r#"^\s*(?:$|[$@%]?\w+\s*=|[$@%]\w+\s*[(\[]|[("'\[]|-?[0-9.]+\s*$|(?:true|false)\s*$)"#)
        .is_match(text)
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
