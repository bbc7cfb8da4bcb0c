//! Reads an example's answer, and tells it from the explanation that follows.

use puzzle_notation::{Cursor, Literal, Notes, Result, excerpt, is_space};
use regex::regex;

use super::labels;
use super::rows::{self, ParsedValue};
use crate::label::{self, Role};
use crate::meaning::{Kind, Meaning};

/// Reads the answer and its alternatives, from the text after a label indented by `indent`.
pub(super) fn read(text: &str, indent: usize, notes: &mut Notes) -> Result<Vec<ParsedValue>> {
    let mut cursor = Cursor::new(text);
    cursor.notes = std::mem::take(notes);
    cursor.skip_spaces_and_lines();
    if cursor.rest.is_empty() || labels::starts_explanation(cursor.rest) {
        return Err("there is no value".into());
    }
    let line_ends = text[..text.len() - cursor.rest.len()].matches('\n').count();
    // A line that is set under the value may be more of it; one under the label is explanation.
    let under_value = |line: &str| {
        !line.trim().is_empty()
            && (line_ends > 0 || line.chars().take_while(|c| c.is_whitespace()).count() > indent)
    };
    let start = cursor.clone();
    let mut answers = match alternatives(&mut cursor, &under_value) {
        Ok(answers) if ends_well(&cursor, &answers, start.rest) => answers,
        Ok(_) if start.at_delimited() => {
            return Err(format!("{} follows the value", excerpt(cursor.rest)));
        }
        Err(reason)
            if start.at_delimited()
                || start.line().contains(['$', '@', '…'])
                || start.line().contains("..") =>
        {
            return Err(reason);
        }
        _ if line_ends > 1 => return Err(format!("{} is not a value", excerpt(start.rest))),
        _ => {
            cursor = start.clone();
            let line = cursor.take(start.line().len());
            vec![ParsedValue::free_text(line.trim_matches(is_space))]
        }
    };
    *notes = std::mem::take(&mut cursor.notes);
    let remark = cursor.take(cursor.line().len());
    let remark = remark.trim_matches(|c| is_space(c) || ",;.".contains(c));
    let below = cursor.rest.lines().nth(1).unwrap_or_default();
    if !remark.is_empty() {
        notes.add(format!("left out {} after the answer", excerpt(remark)));
    } else if is_more_than_prose(below, under_value(below), &answers[0].literal) {
        let below = excerpt(below);
        return Err(format!("a drawing or free text goes on in {below}"));
    } else if under_value(below) && !is_explanation(below)
        || is_one_value_like(cursor.rest, &answers[0].literal)
    {
        notes.add(format!("took {} for explanation", excerpt(cursor.rest)));
    }
    if answers.len() > 1 {
        notes.add("read `or` as parting several right answers");
    }
    answers.dedup_by(|a, b| a.literal == b.literal);
    Ok(answers)
}

fn alternatives(
    cursor: &mut Cursor,
    under_value: &impl Fn(&str) -> bool,
) -> Result<Vec<ParsedValue>> {
    let mut answers = vec![answer(cursor, under_value)?];
    while let Some(or) = regex!(r"(?i)\A,?\s*\bor\s+").find(cursor.rest) {
        let mut ahead = cursor.clone();
        ahead.take(or.len());
        let Ok(other) = answer(&mut ahead, under_value) else {
            break;
        };
        let may_be_prose = other.literal.kind() == Kind::Bare || or.as_str().contains("\n\n");
        if may_be_prose && !rows::at_end(&ahead) {
            break;
        }
        answers.push(other);
        *cursor = ahead;
    }
    Ok(answers)
}

/// Reads one answer. It may have a name, or be several named values: `$x = 1, $y = 2`.
fn answer(cursor: &mut Cursor, under_value: &impl Fn(&str) -> bool) -> Result<ParsedValue> {
    let name_length = |text| Some(rows::name(text)?.name("equals")?.end());
    let continues = |line: &str| under_value(line) || line.trim_start().starts_with('[');
    let Some(mut length) = name_length(cursor.rest) else {
        return rows::read(cursor, continues);
    };
    let mut parts = Vec::new();
    loop {
        cursor.take(length);
        cursor.skip_spaces_and_lines();
        parts.push(rows::read(cursor, continues)?);
        let mut ahead = cursor.clone();
        rows::skip_separator(&mut ahead);
        if ahead.eat("\n") && !under_value(ahead.line()) {
            break;
        }
        ahead.skip_spaces();
        let Some(next) = name_length(ahead.rest) else {
            break;
        };
        (*cursor, length) = (ahead, next);
    }
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    cursor.notes.add("read several named results as one list");
    Ok(Literal::List(parts.into_iter().map(|part| part.literal).collect()).into())
}

/// Whether the rest of the line is nothing, or can only be a remark on the answer.
fn ends_well(cursor: &Cursor, answers: &[ParsedValue], written: &str) -> bool {
    let rest = cursor.line();
    if rest.chars().all(|c| is_space(c) || ",;.".contains(c)) {
        return true;
    }
    let written = &written[..written.len() - cursor.rest.len()];
    // In `"a "b" c"` the string does not end at its second quote.
    let quote_is_open = written.ends_with('"') && rest.matches('"').count() % 2 == 1
        || written.ends_with('\'')
            && rest.trim_end().ends_with('\'')
            && rest.matches('\'').count() % 2 == 1;
    let is_closed =
        written.ends_with([')', ']', '}', '"', '\'']) && answers[0].literal.kind() != Kind::Bare;
    let prose_follows = regex!(r"\A[,.;`]*\s+(?:=>\s*)?\p{L}").is_match(rest);
    !quote_is_open && (rows::at_remark(cursor) || is_closed && prose_follows)
}

/// Whether the line below the answer shows that it was only the first line of something.
fn is_more_than_prose(below: &str, under_value: bool, answer: &Literal) -> bool {
    let is_branch = regex!(r"^\s*[/\\|][/\\|_\s]*$").is_match(below);
    let is_prose = regex!(r"^\s*(?:\(?\p{L}+\b.*\p{L}{2}|[$@]\w)").is_match(below);
    is_branch
        || under_value && !is_explanation(below) && (answer.shape().1 == Kind::Bare || !is_prose)
}

fn is_explanation(line: &str) -> bool {
    let label = label::at_start(line.trim_start_matches(|c: char| !c.is_alphanumeric()));
    label.is_some_and(|(role, _)| role == Role::Explanation)
}

/// Whether the next line with any text could be another row of the answer.
fn is_one_value_like(text: &str, answer: &Literal) -> bool {
    let mut cursor = Cursor::new(text.trim_start().lines().next().unwrap_or_default().trim());
    let value = rows::read(&mut cursor, |_| false);
    let (depth, kind) = answer.shape();
    let is_row = |row: (usize, Kind)| row.0 <= depth && row.1 == kind;
    value.is_ok_and(|value| is_row(value.literal.shape())) && cursor.rest.is_empty()
}
