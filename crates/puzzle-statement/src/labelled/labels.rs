//! Finds the labels in a line, however they are marked up.

use regex::regex;

use crate::label::{self, COLONS, Role, Usage};
use crate::line::Line;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Input,
    Output,
}

impl Side {
    fn of(role: Role) -> Option<Self> {
        match role {
            Role::Input => Some(Self::Input),
            Role::Output => Some(Self::Output),
            _ => None,
        }
    }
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
    label::opening(text.trim_start().lines().next().unwrap_or_default()) == Some(Role::Explanation)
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
        regex!(r"(?i)^\s*([#*_]*)[\s*_]*(\p{L}+)\s*#?([0-9]{0,3})[\s*_]*([-:：.()]?)[\s*_]*");
    let (whole, [markup, word, number, mark]) = heading.captures(text)?.extract();
    let rest = &text[whole.len()..];
    // A sentence may start with `Example 2 shows`, or end with `example.`
    let is_heading = match mark {
        "" if number.is_empty() => rest.is_empty(),
        "" => rest.is_empty() || !markup.is_empty() || label::opening(rest) == Some(Role::Input),
        "." | ")" => !number.is_empty(),
        _ => true,
    };
    let is_example = label::of_word(word).is_some_and(|(role, _)| role == Role::Example);
    (is_heading && is_example).then(|| (number.parse().unwrap_or(0), rest))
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
    let pattern =
        regex!(r#"^[^\w"'(\[{]*(\p{Lu}\p{Ll}+(?: \w+){0,3}(?: ?\([^()]*\))?[*_]* ?:)[*_]*"#);
    let prose = regex!(
        r"(?i)\b(the|an?|for|with|is|are|be|of|format|specification|description|constraints)\b"
    );
    let found = pattern.is_match(text).then(|| pattern.captures(text))??;
    let written = found.get(1)?.as_str();
    let rest = &text[found[0].len()..];
    let side_of = |word: &str| match label::of_word(word)? {
        (role, Usage::Proper) if word.ends_with('s') || label::at_start(word).is_some() => {
            Side::of(role)
        }
        _ => None,
    };
    let words = written.split(|c: char| !c.is_alphabetic());
    let side = words.take(2).find_map(side_of)?;
    let has_value = starts_value(rest) || !rest.trim().contains(' ');
    (has_value && !prose.is_match(written)).then_some(Label {
        side,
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
          ((\p{L}+) (?:\s*\#?[0-9]{1,2}[*_]*\s*[:：] | \s*\#[0-9]{1,2} | (?:\*\*|__)?\s*[:：] | (?:\*\*|__)?\s*(?:;|=>?|->)? ))"
    );
    let found = pattern.captures(text)?;
    let bold = &found[1];
    let written = found.get(2)?.as_str();
    let word = &found[3];
    let (role, usage) = label::of_word(word)?;
    let side = Side::of(role)?;
    let mut rest = &text[found[0].len()..];
    if !bold.is_empty() && !written.contains(bold) {
        let inside = rest.trim_start().strip_prefix(bold);
        rest = (inside.or(rest.trim_end().strip_suffix(bold))).unwrap_or(rest);
    }
    // The number in `Sample Input 1` is the sample's.
    if regex!(r"(?i)(sample|example)\s+\w+\s+[0-9]{1,2}[\s*_]*$").is_match(text)
        && !written.ends_with(':')
    {
        rest = "";
    }
    let has_colon = written.ends_with(COLONS);
    let exact = has_colon && label::at_start(word).is_some();
    // With no colon it takes a value to tell a label from the first word of a sentence.
    let is_preposition = (side, usage) == (Side::Input, Usage::Loose);
    let is_label =
        has_colon || !word.starts_with(char::is_lowercase) && !is_preposition && starts_value(rest);
    is_label.then_some(Label {
        side,
        typo: (!exact).then_some(written),
        is_plain: has_colon && usage == Usage::Proper,
        is_qualified: false,
        rest,
    })
}

/// Whether the text is empty, or starts like a value and not like the rest of a sentence.
fn starts_value(text: &str) -> bool {
    regex!(r#"^\s*(?:$|[$@%]?\w+\s*=|[$@%]\w+\s*[(\[]|[("'\[]|-?[0-9.]+\s*$|(?:true|false)\s*$)"#)
        .is_match(text)
}

/// Parts `Input: 1 Output: 2`, unless the second label stands in a string.
pub(super) fn split_at_output(text: &str) -> (&str, Option<&str>) {
    let start = label::at_start(text.trim_start_matches(|c: char| !c.is_alphanumeric()));
    if start.is_none_or(|(role, _)| role != Role::Input) {
        return (text, None);
    }
    let string_or_label =
        regex!(r#""(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|(?:\s+[-=]>)?\s+(\**(\p{L}+)\**[:：])"#);
    for found in string_or_label.captures_iter(text) {
        if let (Some(label), Some(word)) = (found.get(1), found.get(2))
            && label::of_word(word.as_str()) == Some((Role::Output, Usage::Proper))
        {
            let input = &text[..found.get_match().start()];
            return (input, Some(&text[label.start()..]));
        }
    }
    (text, None)
}
