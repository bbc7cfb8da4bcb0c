//! Cuts a task into examples at `Example`, `Input:` and `Output:`.
//!
//! Whatever looks like a part of an example ends up in a block, complete or not,
//! so that none can go missing unnoticed.

use crate::notation::Notes;
use crate::page::{Line, excerpt};

/// The text of one example.
#[derive(Default)]
pub(super) struct Block {
    pub line: usize,
    /// From after its label to the output's.
    pub input: Option<String>,
    /// From after its label to the end of the explanation.
    pub output: Option<String>,
    /// The indent of the output's label.
    pub indent: usize,
    pub notes: Notes,
    /// Whether any text stands under its heading.
    has_text: bool,
    /// Whether a line after the output assigns a variable, like an input with no label.
    assigns: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

struct Label<'a> {
    side: Side,
    /// The label, if it is misspelt or has no colon.
    slip: Option<&'a str>,
    /// It has its colon and its proper word, however spelt.
    is_plain: bool,
    rest: &'a str,
}

pub(super) fn blocks(lines: &[Line]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for line in lines {
        let mut text = line.text.as_str();
        // Below an example, `Example: take 3…` is part of its explanation.
        let is_aside = |&(number, rest): &(u32, &str)| {
            number == 0
                && !rest.is_empty()
                && label(rest).is_none()
                && blocks.last().is_some_and(|block| block.output.is_some())
        };
        if let Some((_, rest)) = example_heading(text).filter(|heading| !is_aside(heading)) {
            blocks.push(Block {
                line: line.number,
                ..Block::default()
            });
            text = rest;
        }
        let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
        let (first, second) = split_at_output(text);
        for text in [Some(first), second].into_iter().flatten() {
            add(&mut blocks, text, line.number, indent);
        }
    }
    blocks.retain(|block| block.has_text || block.input.is_some() || block.output.is_some());
    blocks
}

fn add(blocks: &mut Vec<Block>, text: &str, line: usize, indent: usize) {
    let (has_input, has_output, assigns) = blocks.last().map_or((true, true, true), |block| {
        (block.input.is_some(), block.output.is_some(), block.assigns)
    });
    // An explanation may well say `Output 5 means…`; that is a label only where one is due.
    let label = label(text)
        .filter(|label| label.is_plain || label.side == Side::Input || has_input && !has_output);
    let starts_block = label.as_ref().is_some_and(|label| match label.side {
        Side::Input => has_input || has_output,
        Side::Output => has_output && assigns,
    });
    if starts_block {
        blocks.push(Block::default());
    }
    let Some(block) = blocks.last_mut() else {
        return;
    };
    match label {
        Some(label) if label.side == Side::Output && block.output.is_some() => {
            block.notes.add(format!(
                "took the second `Output:`, on line {line}, for explanation"
            ));
        }
        Some(label) => {
            if let Some(slip) = label.slip {
                let meant = if label.side == Side::Input {
                    "Input"
                } else {
                    "Output"
                };
                block
                    .notes
                    .add(format!("read {} as `{meant}:`", excerpt(slip)));
            }
            if block.input.is_none() {
                block.line = line;
            }
            block.indent = indent;
            let part = if label.side == Side::Input {
                &mut block.input
            } else {
                &mut block.output
            };
            *part = Some(format!("{}\n", label.rest));
        }
        None => {
            let is_markup = regex!(r"^\s*(?:```+\w*|~~~+\w*)\s*$|^(?:\*\*\*+|---+|<br ?/?>)\s*$")
                .is_match(text);
            let text = if is_markup { "" } else { text };
            block.has_text |= !text.trim().is_empty();
            block.assigns |=
                block.output.is_some() && regex!(r"^\s*(\w+:\s*)?[$@%]\w+\s*=[^=>]").is_match(text);
            if let Some(part) = block.output.as_mut().or(block.input.as_mut()) {
                part.extend([text, "\n"]);
            }
        }
    }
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
fn example_heading(text: &str) -> Option<(u32, &str)> {
    let heading =
        regex!(r"(?i)^\s*([#*_]*)[\s*_]*(ex[a-z]{3,6})\s*#?([0-9]{0,3})[\s*_]*([-:.()]?)[\s*_]*");
    let (whole, [markup, word, number, mark]) = heading.captures(text)?.extract();
    let rest = &text[whole.len()..];
    // A sentence may start with `Example 2 shows`, or end with `example.`
    let is_heading = match mark {
        "" => rest.is_empty() || !markup.is_empty() && !number.is_empty(),
        "." | ")" => !number.is_empty(),
        _ => true,
    };
    (is_heading && resembles(word, "example")).then(|| (number.parse().unwrap_or(0), rest))
}

fn label(text: &str) -> Option<Label<'_>> {
    let pattern = regex!(
        r"(?ix)^[\s\#>`]* (?:(?:[-*]|\w[.)])\s+)? ([*_]*) (?:(?:sample|expected|example)\s+)?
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
    let value_follows =
        regex!(r#"^\s*(?:$|[$@%]\w+\s*=|[("'\[]|-?[0-9.]+\s*$|(?:true|false)\s*$)"#);
    let exact = has_colon && word.eq_ignore_ascii_case(meant);
    (has_colon || word.starts_with(char::is_uppercase) && value_follows.is_match(rest)).then_some(
        Label {
            side,
            slip: (!exact).then_some(written),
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
fn split_at_output(text: &str) -> (&str, Option<&str>) {
    let both = regex!(
        r#"^(\W*Input\W(?:[^"']|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')*?)\s(\**Ou?t?put\**:.*)"#
    );
    match both
        .captures(text)
        .and_then(|found| found.get(1).zip(found.get(2)))
    {
        Some((input, output)) => (input.as_str(), Some(output.as_str())),
        None => (text, None),
    }
}
