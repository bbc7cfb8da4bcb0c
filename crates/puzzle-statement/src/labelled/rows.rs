//! What stands after a label or an `=`: one value, several with no brackets around
//! them, rows of those, or free text. Inputs and outputs share this.

use puzzle_notation::{Cursor, Literal, Result};
use regex::regex;

use crate::meaning::{Kind, Meaning, read_literal};

/// A value, with what the other examples need to know to correct it.
#[derive(Clone, Debug)]
pub(super) struct ParsedValue {
    pub literal: Literal,
    /// It is a list with no brackets, so elsewhere a lone item may be such a list too.
    pub unbracketed: bool,
    /// The number that `1,000` or `3 days` is if the other examples have numbers here.
    pub as_number: Option<Literal>,
}

impl From<Literal> for ParsedValue {
    fn from(literal: Literal) -> Self {
        Self {
            literal,
            unbracketed: false,
            as_number: None,
        }
    }
}

impl ParsedValue {
    /// One item is itself, and several are a list.
    pub fn of(mut items: Vec<Literal>) -> Self {
        if items.len() == 1 {
            return items.remove(0).into();
        }
        Self {
            literal: Literal::List(items),
            unbracketed: true,
            as_number: None,
        }
    }

    pub fn free_text(text: &str) -> Self {
        let first = text
            .split_whitespace()
            .next()
            .map(|word| Literal::Bare(word.trim_end_matches(',').into()));
        let as_number = first.filter(|first| first.kind() == Kind::Number);
        Self {
            literal: Literal::Bare(text.trim().into()),
            unbracketed: false,
            as_number,
        }
    }
}

/// The name before a value, as in `$x =`, `@points`, `size:` or `Matrix A =>`.
pub(super) fn name(text: &str) -> Option<regex::Captures<'_>> {
    let pattern = regex!(
        r"(?x)\A (?:my\s+)? (?: (?<sigil>[$@%]) (?<name>[\p{L}_](?:-?\w)*) (?<equals>\s*(?:=>|:=|==?|:))?
        | (?<words>[A-Za-z]\w*(?:\ \w+){0,2}) [\ \t]*(?:=>?|:\s) )"
    );
    // Most text is ruled out more cheaply than by asking for captures.
    pattern.is_match(text).then(|| pattern.captures(text))?
}

/// Skips what may part two arguments on a line.
pub(super) fn skip_separator(cursor: &mut Cursor) {
    let separator = regex!(r"\A(?:[,，;；.。&`]|[^\S\n]|and\b|with\b)*");
    cursor.take(separator.find(cursor.rest).map_or(0, |found| found.len()));
}

/// Whether only punctuation is left before the end of the line or the next argument.
pub(super) fn at_end(cursor: &Cursor) -> bool {
    let mut ahead = Cursor::new(cursor.rest);
    skip_separator(&mut ahead);
    matches!(ahead.peek(), None | Some('\n')) || name(ahead.rest).is_some()
}

/// Whether a remark follows the value, as in `1 as it is odd` or `2 (the third)`.
pub(super) fn at_remark(cursor: &Cursor) -> bool {
    let remark = regex!(
        r"(?i)\A[,.;`]*[^\S\n]+(?:[(#]|//|<-|-+ [a-z]|i\.e|e\.g|(?:as|since|because|if|for|which|where|explanation)\b)"
    );
    remark.is_match(cursor.rest)
}

/// Reads values up to the end of their line, and on over the lines below that hold only more of
/// the same and that `continues` allows.
pub(super) fn read(cursor: &mut Cursor, continues: impl Fn(&str) -> bool) -> Result<ParsedValue> {
    let thousands = regex!(r"\A-?[1-9][0-9]{0,2}(?:,[0-9]{3})+\b").find(cursor.rest);
    let start = cursor.rest.len();
    let mut rows = vec![row(cursor)?];
    let thousands = thousands.filter(|found| found.len() == start - cursor.rest.len());
    loop {
        let mut ahead = cursor.clone();
        ahead.skip_spaces();
        if !ahead.eat("\n") || !continues(ahead.line()) {
            break;
        }
        ahead.skip_spaces();
        if at_end(&ahead) {
            break;
        }
        match row(&mut ahead) {
            Ok(row) if at_end(&ahead) && is_next_row(&row, &rows[0]) => rows.push(row),
            _ => break,
        }
        *cursor = ahead;
    }
    let is_grid =
        rows.len() > 1 && rows[0][0].kind() != Kind::List && rows.iter().any(|row| row.len() > 1);
    let items = if is_grid {
        rows.into_iter().map(Literal::List).collect()
    } else {
        rows.concat()
    };
    let mut value = ParsedValue::of(items);
    value.as_number = thousands.map(|found| Literal::Bare(found.as_str().replace(',', "")));
    if std::mem::take(&mut cursor.repaired_bracket) && !value.literal.is_regular() {
        return Err("the brackets do not match".into());
    }
    Ok(value)
}

fn row(cursor: &mut Cursor) -> Result<Vec<Literal>> {
    let mut items = vec![read_literal(cursor)?];
    loop {
        let last = &items[items.len() - 1];
        let extra =
            regex!(r"(?m)\A(?:(?:,?\s*[)\]}])+[,; \t]*$|(?:[ \t]*[)\]}])+)").find(cursor.rest);
        if let Some(extra) = extra.filter(|_| last.kind() == Kind::List) {
            cursor.take(extra.as_str().trim_end_matches([',', ';', ' ', '\t']).len());
            cursor.notes.add("left out a closing bracket too many");
            cursor.repaired_bracket = true;
        }
        let gap = regex!(r"\A[ \t]*(,)?[ \t]*(?:(\n)\s*|and[ \t]+)?").captures(cursor.rest);
        let Some(gap) = gap.filter(|gap| gap.get(1).is_some() || gap.get(2).is_none()) else {
            break;
        };
        let mut ahead = cursor.clone();
        ahead.take(gap[0].len());
        if at_end(&ahead) || gap[0].is_empty() && last.kind() != Kind::List {
            break;
        }
        let comma = gap.get(1).is_some();
        let delimited = ahead.at_delimited();
        let parenthesised = ahead.peek() == Some('(');
        let item = match read_literal(&mut ahead) {
            Ok(item) => item,
            Err(reason) if comma && (delimited || ahead.rest.starts_with(['.', '…'])) => {
                return Err(reason);
            }
            Err(_) => break,
        };
        // A bare word may be the start of a remark, and is an item only if it stands alone.
        let belongs = match item.kind() {
            _ if gap[0].matches('\n').count() > 1 => delimited && alike(&item, last),
            Kind::Bare => {
                comma && last.kind() != Kind::List && (ahead.peek() == Some(',') || at_end(&ahead))
            }
            Kind::List if gap[0].contains("and") => last.kind() == Kind::List,
            // In `(1, 2) (1 + 1 = 2)` the second bracket holds a remark.
            Kind::List if !comma && parenthesised && last.is_regular() && !item.is_regular() => {
                false
            }
            _ => comma || alike(&item, last),
        };
        if !belongs {
            break;
        }
        items.push(item);
        *cursor = ahead;
    }
    Ok(items)
}

/// Rows of characters, as `0110` and `1001` are, belong together though only some spell a number.
fn is_next_row(row: &[Literal], first: &[Literal]) -> bool {
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let are_drawn = match (&row[0], &first[0]) {
        (Literal::Bare(a), Literal::Bare(b)) => {
            a.len() == b.len() && a.len() > 1 || is_digits(a) && is_digits(b)
        }
        _ => false,
    };
    are_drawn || alike(&row[0], &first[0])
}

fn alike(a: &Literal, b: &Literal) -> bool {
    let ((depth_a, kind_a), (depth_b, kind_b)) = (a.shape(), b.shape());
    depth_a == depth_b && (kind_a == kind_b || kind_a == Kind::List || kind_b == Kind::List)
}
