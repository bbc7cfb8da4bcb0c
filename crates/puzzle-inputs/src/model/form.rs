//! The form that some texts share, as a regex.
//!
//! Texts are cut into *tokens*. Where all have the same kinds of token in the same order, they form
//! columns, and each column is described in turn. So `Mon 9h` and `Fri 14h` are a name, a space, a
//! number and `h`. A form may be narrower than the task's own, since an input outside it still gets
//! tried, and can only raise a question.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use regex::escape;

pub const TIME_OF_DAY: &str = "^([01][0-9]|2[0-3]):[0-5][0-9]$";

/// A small number in a column is taken to be in the first of these ranges that has all its values.
const USUAL_RANGES: [RangeInclusive<u32>; 4] = [1..=12, 0..=23, 1..=31, 0..=59];
/// How often something must recur, on average, to be more than chance.
const RECURRENCE: usize = 3;

/// The regex of the form of `texts`, if they have more in common than their characters.
pub fn shared_form(texts: &[&str]) -> Option<String> {
    Some(format!("^{}$", form(texts)?))
}

/// The regex of any text of the same characters as `texts`.
pub fn shared_alphabet(texts: &[&str]) -> Option<String> {
    let has_characters = texts.iter().any(|text| !text.is_empty());
    has_characters.then(|| format!("^{}*$", class(texts)))
}

fn form(texts: &[&str]) -> Option<String> {
    if texts.contains(&"") {
        return None;
    }
    let different = different(texts).len();
    if different > 1 && different * RECURRENCE <= texts.len() && width(texts) != Some(1) {
        return Some(choice(texts));
    }
    let in_columns = if different > 1 { columns(texts) } else { None };
    // Sentences of equally many words are still sentences.
    let is_prose = |text: &&str| text.chars().all(|c| c.is_alphabetic() || c == ' ');
    in_columns
        .filter(|_| !texts.iter().all(is_prose))
        .or_else(|| separated(texts))
        .or_else(|| alternatives(texts))
}

/// What tokens of one kind share: `a` for letters, `0` for digits, and any other character itself.
fn kind(c: char) -> char {
    match c {
        '0'..='9' => '0',
        _ if c.is_alphabetic() => 'a',
        _ => c,
    }
}

/// The runs of characters of one kind. A character that is a kind of its own stands alone.
fn tokens<'a>(text: &'a str, kind: &dyn Fn(char) -> char) -> Vec<&'a str> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let end = match kind(first) {
            run @ ('a' | '0') => rest.find(|c| kind(c) != run).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..end]);
        rest = &rest[end..];
    }
    tokens
}

/// The kind of each token, as `a 0a` for `Mon 9h`.
fn outline(text: &str, kind: &dyn Fn(char) -> char) -> String {
    let first = |token: &str| token.chars().next().map(kind);
    tokens(text, kind).into_iter().filter_map(first).collect()
}

/// The form of texts that all have the same outline of several tokens. Failing that, they are cut
/// only at the marks that all have equally often, as `#F4B2D1` and `#15E6E5` are.
fn columns(texts: &[&str]) -> Option<String> {
    let marks: BTreeSet<char> = texts[0].chars().filter(|c| !c.is_alphanumeric()).collect();
    let is_shared = |&mark: &char| {
        let times = |text: &str| text.matches(mark).count();
        texts.iter().all(|text| times(text) == times(texts[0]))
    };
    let marks: Vec<char> = marks.into_iter().filter(is_shared).collect();
    let coarse_kind = |c| if marks.contains(&c) { c } else { 'a' };
    let kinds: [&dyn Fn(char) -> char; 2] = [&kind, &coarse_kind];
    kinds.into_iter().find_map(|kind| {
        let shared = outline(texts[0], kind);
        let is_shared = texts.iter().all(|text| outline(text, kind) == shared);
        (is_shared && shared.chars().count() > 1).then(|| by_column(texts, kind, column))
    })
}

/// The forms of the columns of texts that have one outline, run together.
fn by_column(texts: &[&str], kind: &dyn Fn(char) -> char, form: fn(&[&str]) -> String) -> String {
    let rows: Vec<_> = texts.iter().map(|text| tokens(text, kind)).collect();
    let column = |at: usize| rows.iter().map(|row| row[at]).collect::<Vec<_>>();
    (0..rows[0].len()).map(|at| form(&column(at))).collect()
}

fn column(texts: &[&str]) -> String {
    let all = |test: fn(char) -> bool| texts.iter().all(|text| text.chars().all(test));
    if all(|c| c.is_ascii_digit()) {
        return number(texts);
    }
    let Some(width) = width(texts) else {
        return columns(texts).unwrap_or_else(|| word(texts));
    };
    // Nothing shows which other names would do in the place of `Mon` and `Fri`.
    if width == 1 || all(char::is_alphabetic) {
        return choice(texts);
    }
    match hex_class(texts) {
        Some(class) => format!("{class}{{{width}}}"),
        None => by_column(texts, &|_| ' ', column),
    }
}

fn number(texts: &[&str]) -> String {
    let is_padded = texts.iter().any(|text| is_padded(text));
    let is_within = |range: &RangeInclusive<u32>| {
        texts
            .iter()
            .all(|text| text.len() <= 2 && text.parse().is_ok_and(|n| range.contains(&n)))
    };
    match (width(texts), USUAL_RANGES.into_iter().find(is_within)) {
        (Some(1), _) => {
            let digits = different(texts);
            format!("[{}-{}]", digits[0], digits[digits.len() - 1])
        }
        (width, Some(range)) => {
            let zero = if width.is_some() {
                "0"
            } else if is_padded {
                "0?"
            } else {
                ""
            };
            let (tens, ones) = (range.end() / 10, range.end() % 10);
            let middle = if tens > 1 {
                format!("|[1-{}][0-9]", tens - 1)
            } else {
                String::new()
            };
            format!("({zero}[{}-9]{middle}|{tens}[0-{ones}])", range.start())
        }
        (Some(width), None) if is_padded => format!("[0-9]{{{width}}}"),
        (Some(width), None) => format!("[1-9][0-9]{{{}}}", width - 1),
        (None, None) => word(texts),
    }
}

fn is_padded(digits: &str) -> bool {
    digits.len() > 1 && digits.starts_with('0')
}

/// One token of any length.
fn word(texts: &[&str]) -> String {
    let is_number = |text: &&str| outline(text, &kind) == "0" && !is_padded(text);
    if texts.iter().all(is_number) {
        let zero = if texts.contains(&"0") { "0|" } else { "" };
        format!("({zero}[1-9][0-9]*)")
    } else if !texts.concat().contains(char::is_alphanumeric) {
        choice(texts)
    } else if width(texts) == Some(1) && texts.len() >= RECURRENCE {
        class(texts)
    } else {
        format!("{}+", class(texts))
    }
}

/// The form of any number of parts with one separator between them, as the words of a sentence are.
fn separated(texts: &[&str]) -> Option<String> {
    [", ", " ", ",", ".", "-", "/", ":", ";", "_"]
        .into_iter()
        .find_map(|separator| {
            let parts: Vec<&str> = texts
                .iter()
                .flat_map(|text| text.split(separator))
                .collect();
            let evidence = if separator == " " { 1 } else { RECURRENCE };
            let is_word = |part: &&str| separator == " " || !part.contains(' ');
            if parts.len() < texts.len() + evidence
                || parts.contains(&"")
                || !parts.iter().all(is_word)
            {
                return None;
            }
            let part = form(&parts).unwrap_or_else(|| word(&parts));
            Some(format!("{part}({}{part})*", escape(separator)))
        })
}

/// The form of texts that fall into a few outlines, as `5`, `-2`, `C` and `+` do.
fn alternatives(texts: &[&str]) -> Option<String> {
    let mut groups = BTreeMap::<String, Vec<&str>>::new();
    for text in texts {
        groups.entry(outline(text, &kind)).or_default().push(text);
    }
    if groups.len() < 2 || groups.len() * RECURRENCE > texts.len() {
        return None;
    }
    let forms: Vec<String> = groups
        .values()
        .map(|group| by_column(group, &kind, word))
        .collect();
    Some(format!("({})", forms.join("|")))
}

fn different<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    let different: BTreeSet<&str> = texts.iter().copied().collect();
    different.into_iter().collect()
}

/// The one length that all of `texts` have.
fn width(texts: &[&str]) -> Option<usize> {
    let width = texts[0].chars().count();
    texts
        .iter()
        .all(|text| text.chars().count() == width)
        .then_some(width)
}

fn choice(texts: &[&str]) -> String {
    let choices: Vec<String> = different(texts).into_iter().map(escape).collect();
    match &choices[..] {
        [only] => only.clone(),
        _ => format!("({})", choices.join("|")),
    }
}

/// The hex digits in the case that `texts` use, if they have no other characters.
fn hex_class(texts: &[&str]) -> Option<String> {
    let all = texts.concat();
    let range = |letters: RangeInclusive<char>, name| {
        if all.contains(|c| letters.contains(&c)) {
            name
        } else {
            ""
        }
    };
    let is_hex = all.chars().all(|c| c.is_ascii_hexdigit());
    is_hex.then(|| {
        format!(
            "[0-9{}{}]",
            range('A'..='F', "A-F"),
            range('a'..='f', "a-f")
        )
    })
}

/// A class of the characters of `texts`. One letter stands for all of its kind, unless a few come
/// again and again, as `0` and `1` or `L`, `R`, `U` and `D` do.
fn class(texts: &[&str]) -> String {
    let mut uses = BTreeMap::<char, usize>::new();
    for c in texts.iter().flat_map(|text| text.chars()) {
        *uses.entry(c).or_default() += 1;
    }
    let mut class = String::new();
    for range in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let seen: String = uses.range(range.clone()).map(|(c, _)| c).collect();
        let count: usize = uses.range(range.clone()).map(|(_, count)| count).sum();
        let repeats = match seen.as_str() {
            "01" => 2,
            _ if *range.start() == 'A' => RECURRENCE,
            _ => 2 * RECURRENCE,
        };
        if seen.len() > 4 || !seen.is_empty() && count < repeats * seen.len().max(2) {
            class += &format!("{}-{}", range.start(), range.end());
            uses.retain(|c, _| !range.contains(c));
        }
    }
    format!("[{class}{}]", escape(&uses.keys().collect::<String>()))
}
