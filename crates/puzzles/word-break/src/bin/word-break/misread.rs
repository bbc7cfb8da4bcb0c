//! Signs that a `false` comes from how the input was pasted or saved. No character is special,
//! so they can only be warnings.

use puzzle_io::text::{DOUBLE_QUOTES, excerpt, is_quote};
use puzzle_kit::input::{self, Error, Position};

/// A sign that the string kept the quotes of its statement.
pub fn about_text(text: &str) -> Option<String> {
    let cause = || format!("the quotes around {} are part of the string", excerpt(text));
    is_in_quotes(text).then(cause)
}

/// A sign that the words were pasted as a list, or passed through an editor.
pub fn about_arguments(words: &[String]) -> Option<Error> {
    words.iter().find_map(|word| {
        let advice = if word.contains(',') || has_quotes(word) {
            "give each word as an argument, with no commas or quotes"
        } else if word.starts_with(['–', '—']) {
            "if it is a flag, an editor has turned its two hyphens into a dash"
        } else {
            return None;
        };
        Some(one_word("arguments", word, advice))
    })
}

/// A sign that the file called `name` is not one word a line.
pub fn about_file(name: &str, lines: &str) -> Option<Error> {
    if input::trim(lines).is_empty() {
        return Some(Error::new(name, "the file has no words"));
    }
    let first = |advice: fn(&str) -> Option<String>| {
        let words = (1..).zip(lines.lines());
        let mut unusual = words.filter(|(_, word)| !word.bytes().all(|b| b.is_ascii_alphabetic()));
        unusual.find_map(|(number, line)| {
            let word = input::trim(line);
            Some(one_word(name, word, &advice(word)?).at(Position::line_start(number)))
        })
    };
    // Hunspell's files may also have comments and further columns, which matter less.
    if lines.contains('/')
        && let Some(error) = first(hunspell_flags)
    {
        return Some(error);
    }
    first(separators_or_quotes)
}

fn hunspell_flags(line: &str) -> Option<String> {
    let entry = line.split(input::is_blank).next()?;
    let flags = &entry[entry.find('/').filter(|&slash| slash > 0)?..];
    Some(format!(
        "{} looks like the flags of a Hunspell dictionary; expand them with `unmunch`, \
         or drop them with `cut -d/ -f1`",
        excerpt(flags)
    ))
}

fn separators_or_quotes(line: &str) -> Option<String> {
    let is_separator = |c| input::is_blank(c) || matches!(c, ',' | ';' | '|' | ':' | '=');
    (line.contains(is_separator) || has_quotes(line))
        .then(|| "write one word a line, with no separators or quotes".into())
}

/// Apostrophes, as in `don’t` and `'tis`, do not count.
fn has_quotes(word: &str) -> bool {
    word.contains(|c| DOUBLE_QUOTES.contains(c)) || word.starts_with('‘') || is_in_quotes(word)
}

fn is_in_quotes(text: &str) -> bool {
    text.starts_with(is_quote) && text.ends_with(is_quote)
}

fn one_word(source: &str, word: &str, advice: &str) -> Error {
    Error::new(
        source,
        format!("{} is read as one word; {advice}", excerpt(word)),
    )
}
