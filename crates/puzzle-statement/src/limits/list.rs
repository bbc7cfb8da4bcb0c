//! Finds the items of the list under `Constraints`.

use regex::regex;

use crate::label::{self, Role};
use crate::line::Line;

/// The longest line or sentence that is read. A longer one stays text.
pub(super) const MAX_BYTES: usize = 1000;

/// One constraint, with its wrapped lines joined.
pub(super) struct Item {
    pub line: usize,
    pub text: String,
    /// It stands under a line such as `If s is a date:`, so it may not always hold.
    pub is_conditional: bool,
}

pub(super) fn items(lines: &[Line]) -> Vec<Item> {
    let bullet = regex!(r"^\s*([-*+•◦]|[0-9]{1,2}[.)])(\s+|$)");
    let mut items: Vec<Item> = Vec::new();
    let mut is_conditional = false;
    // Whether the line above was text, which this one may go on with.
    let mut follows_text = false;
    for line in section(lines) {
        let text = bullet.replace(&line.text, "");
        let text = text.trim();
        let last = items.last_mut();
        if text.is_empty() || text.starts_with("```") {
            is_conditional &= !line.is_blank() || last.is_some_and(|last| last.text.ends_with(':'));
            follows_text = false;
            continue;
        }
        let is_wrapped = |above: &str| {
            follows_text
                && !bullet.is_match(&line.text)
                && above.len() < MAX_BYTES
                && continues(above, text)
        };
        match last {
            Some(last) if is_wrapped(&last.text) => last.text.extend([" ", text]),
            _ => items.push(Item {
                line: line.number,
                text: text.into(),
                is_conditional,
            }),
        }
        is_conditional |= text.ends_with(':');
        follows_text = true;
    }
    items
}

/// Whether a line that ends with `above` was wrapped, and goes on with `text`.
fn continues(above: &str, text: &str) -> bool {
    let is_unfinished = regex!(r"([,<>=*+-]|\b(and|or|of|the|between|be|is|are|in|to))$");
    let goes_on = regex!(r"^(\(|(and|or|for|if|where|when|unless|except|inclusive)\b)");
    let starts_afresh = regex!(r"^[A-Z]|[<>=≤≥]|\b(is|are|will|consists?|contains?) ");
    let is_whole = || above.ends_with(['.', ':']) || above.contains(['<', '>', '=']);
    is_unfinished.is_match(above.rsplit(' ').next().unwrap_or(above))
        || goes_on.is_match(text)
        || !is_whole() && !starts_afresh.is_match(text)
}

/// The lines of the list, of which the first may have stood beside the heading. Older statements
/// head it `Note:`, below their examples.
fn section(lines: &[Line]) -> Vec<Line> {
    let heading = regex!(r"(?i)^[\s#*_]*(?:constraints?|limits|提示)[\s*_]*(?:[:：][*_]*(.*))?$");
    let note = regex!(r"^[\s#*_]*Notes?[*_]*:[\s*_]*$");
    let end = regex!(
        r"(?i)^\s*#|^\W*(follow[ -]?up|examples?\b|test cases\W*$|notes?\W*(:|$)|hints?\b|related topics|进阶|last date)"
    );
    let is_input = |line: &Line| label::opening(&line.text) == Some(Role::Input);
    let last_note = || {
        let examples = lines.iter().rposition(is_input)?;
        (examples..lines.len()).find(|&at| note.is_match(&lines[at].text))
    };
    let start = lines.iter().position(|line| heading.is_match(&line.text));
    let Some(start) = start.or_else(last_note) else {
        return Vec::new();
    };
    let beside = heading.captures(&lines[start].text);
    let beside = beside.and_then(|found| found.get(1)).map(|text| Line {
        number: lines[start].number,
        text: text.as_str().into(),
    });
    let is_inside = |line: &&Line| {
        !end.is_match(&line.text) && !is_input(line) && !regex!(r"^\s*0\)").is_match(&line.text)
    };
    let below = lines[start + 1..].iter().take_while(is_inside);
    beside.into_iter().chain(below.cloned()).collect()
}
