//! The form that some texts share, as a regex.
//!
//! Texts are cut into *tokens*. Where all have the same kinds of token in the same order, they form
//! columns, and each column is described in turn. So `Mon 9h` and `Fri 14h` are a name, a space, a
//! number and `h`. A form may be narrower than the task's own, since an input outside it still gets
//! tried, and can only raise a question.

use std::collections::{BTreeMap, BTreeSet};

use regex::{Regex, escape, regex};

pub const TIME_OF_DAY: &str = "^([01][0-9]|2[0-3]):[0-5][0-9]$";

/// A column of small numbers is taken to be the first of these that fits: a month, an hour, a day
/// or a minute, each with and without a leading zero.
const SMALL_NUMBERS: [&str; 8] = [
    "(0[1-9]|1[0-2])",
    "([1-9]|1[0-2])",
    "([01][0-9]|2[0-3])",
    "(1?[0-9]|2[0-3])",
    "(0[1-9]|[12][0-9]|3[01])",
    "([1-9]|[12][0-9]|3[01])",
    "[0-5][0-9]",
    "[1-5]?[0-9]",
];
/// Any other column of one width is taken to be made of the first of these that fits.
const DIGITS: [&str; 4] = ["[0-9]", "[0-9A-F]", "[0-9a-f]", "[0-9A-Fa-f]"];
const SEPARATORS: [&str; 9] = [", ", " ", ",", ".", "-", "/", ":", ";", "_"];
/// How often something must recur, on average, to be more than chance.
const RECURRENCE: usize = 3;

/// The regex of the form of `texts`, if they have more in common than their characters.
pub fn shared_form(texts: &[&str]) -> Option<String> {
    let time = first_to_fit(texts, [TIME_OF_DAY.into()]);
    time.or_else(|| Some(format!("^{}$", form(texts)?)))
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
        .or_else(|| SEPARATORS.iter().find_map(|mark| separated(texts, mark)))
        .or_else(|| alternatives(texts))
}

/// The runs of digits, the runs of letters, and each other character.
fn tokens(text: &str) -> Vec<&str> {
    let token = regex!(r"[0-9]+|[a-zA-Z[:^ascii:]]+|(?s).");
    token.find_iter(text).map(|token| token.as_str()).collect()
}

fn characters(text: &str) -> Vec<&str> {
    text.split_inclusive(|_| true).collect()
}

/// The kind of each token, as `a 0a` for `Mon 9h`.
fn outline(text: &str) -> String {
    let kind = |token: &&str| match token.chars().next()? {
        '0'..='9' => Some('0'),
        'a'..='z' | 'A'..='Z' | '\u{80}'.. => Some('a'),
        mark => Some(mark),
    };
    tokens(text).iter().filter_map(kind).collect()
}

/// The form of texts that all have the same outline of several tokens. Failing that, they are cut
/// only at the marks that all have equally often, as `#F4B2D1` and `#15E6E5` are.
fn columns(texts: &[&str]) -> Option<String> {
    let first = outline(texts[0]);
    if first.len() > 1 && texts.iter().all(|text| outline(text) == first) {
        return Some(by_column(texts, tokens, column));
    }
    let is_shared = |&mark: &char| {
        let times = |text: &str| text.matches(mark).count();
        !mark.is_alphanumeric() && texts.iter().all(|text| times(text) == times(texts[0]))
    };
    let characters: BTreeSet<char> = texts[0].chars().collect();
    let marks: &[char] = &characters.into_iter().filter(is_shared).collect::<Vec<_>>();
    let cut = |text| {
        let pairs = str::split(text, marks).zip(text.matches(marks).chain([""]));
        pairs.flat_map(<[&str; 2]>::from).collect()
    };
    let has_words = texts.concat().contains(char::is_alphanumeric);
    (has_words && !marks.is_empty()).then(|| by_column(texts, cut, column))
}

/// The forms of the columns that `cut` makes of each text alike, run together.
fn by_column<'a>(
    texts: &[&'a str],
    cut: impl Fn(&'a str) -> Vec<&'a str>,
    form: fn(&[&str]) -> String,
) -> String {
    let rows: Vec<_> = texts.iter().map(|text| cut(text)).collect();
    let column = |at: usize| {
        let mut cells: Vec<&str> = rows.iter().map(|row| row[at]).collect();
        cells.retain(|cell| !cell.is_empty());
        match cells.len() {
            0 => String::new(),
            some if some < rows.len() => format!("({})?", form(&cells)),
            _ => form(&cells),
        }
    };
    (0..rows[0].len()).map(column).collect()
}

fn column(texts: &[&str]) -> String {
    let all = texts.concat();
    let small = || first_to_fit(texts, SMALL_NUMBERS.map(String::from));
    let digits = || all.chars().filter(char::is_ascii_digit);
    match width(texts) {
        // A mark among digits, as in `1?:30`, hides the range in which they start.
        Some(1) if digits().count() > 0 => {
            let (mut seen, most): (BTreeSet<char>, _) = (all.chars().collect(), digits().max());
            let least = digits().min().filter(|_| digits().count() == texts.len());
            seen.extend(least.unwrap_or('0')..most.unwrap_or('9'));
            format!("[{}]", escape(&seen.iter().collect::<String>()))
        }
        // Nothing shows which other names would do in the place of `Mon` and `Fri`.
        Some(width) if width == 1 || all.chars().all(char::is_alphabetic) => choice(texts),
        Some(width) => {
            let number = format!("[1-9][0-9]{{{}}}", width - 1);
            let digits = DIGITS.map(|class| format!("{class}{{{width}}}"));
            let whole = small().or_else(|| first_to_fit(texts, [number].into_iter().chain(digits)));
            whole.unwrap_or_else(|| by_column(texts, characters, column))
        }
        None => (small().or_else(|| columns(texts))).unwrap_or_else(|| word(texts)),
    }
}

/// One token of any length.
fn word(texts: &[&str]) -> String {
    let numbers = ["[1-9][0-9]*", "(0|[1-9][0-9]*)"].map(String::from);
    if let Some(number) = first_to_fit(texts, numbers) {
        number
    } else if !texts.concat().contains(char::is_alphanumeric) {
        choice(texts)
    } else if width(texts) == Some(1) && texts.len() >= RECURRENCE {
        class(texts)
    } else {
        format!("{}+", class(texts))
    }
}

fn first_to_fit(texts: &[&str], forms: impl IntoIterator<Item = String>) -> Option<String> {
    let fits = |regex: Regex| texts.iter().all(|text| regex.is_match(text));
    (forms.into_iter()).find(|form| Regex::new(&format!("^{form}$")).is_ok_and(fits))
}

/// The form of any number of parts with one separator between them, as the words of a sentence are.
fn separated(texts: &[&str], separator: &str) -> Option<String> {
    let parts: Vec<&str> = texts.iter().flat_map(|own| own.split(separator)).collect();
    let evidence = if separator == " " { 1 } else { RECURRENCE };
    let is_word = |part: &&str| !part.is_empty() && !part.contains(' ');
    if parts.len() < texts.len() + evidence || !parts.iter().all(is_word) {
        return None;
    }
    let part = form(&parts).unwrap_or_else(|| word(&parts));
    Some(format!("{part}({}{part})*", escape(separator)))
}

/// The form of texts that fall into a few outlines, as `5`, `-2`, `C` and `+` do.
fn alternatives(texts: &[&str]) -> Option<String> {
    let mut groups = BTreeMap::<String, Vec<&str>>::new();
    for text in texts {
        groups.entry(outline(text)).or_default().push(text);
    }
    if groups.len() < 2 || groups.len() * RECURRENCE > texts.len() {
        return None;
    }
    let form = |group: &Vec<&str>| by_column(group, tokens, word);
    Some(either(groups.values().map(form).collect()))
}

fn different<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    let different: BTreeSet<&str> = texts.iter().copied().collect();
    different.into_iter().collect()
}

/// The one length that all of `texts` have.
fn width(texts: &[&str]) -> Option<usize> {
    let width = texts[0].chars().count();
    let is_shared = texts.iter().all(|text| text.chars().count() == width);
    is_shared.then_some(width)
}

fn choice(texts: &[&str]) -> String {
    either(different(texts).into_iter().map(escape).collect())
}

fn either(forms: Vec<String>) -> String {
    match &forms[..] {
        [only] => only.clone(),
        _ => format!("({})", forms.join("|")),
    }
}

/// A class of the characters of `texts`. One letter stands for all of its kind, unless a few come
/// again and again, as `0` and `1` or `L`, `R`, `U` and `D` do.
fn class(texts: &[&str]) -> String {
    let all = texts.concat();
    let mut seen: BTreeSet<char> = all.chars().collect();
    let mut class = String::new();
    for range in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let used: String = seen.range(range.clone()).collect();
        let repeats = match used.as_str() {
            "01" => 2,
            _ if *range.start() == 'A' => RECURRENCE,
            _ => 2 * RECURRENCE,
        };
        let uses = all.matches(|c| range.contains(&c)).count();
        if used.len() > 4 || uses > 0 && uses < repeats * used.len().max(2) {
            class += &format!("{}-{}", range.start(), range.end());
            seen.retain(|c| !range.contains(c));
        }
    }
    format!("[{class}{}]", escape(&seen.iter().collect::<String>()))
}
