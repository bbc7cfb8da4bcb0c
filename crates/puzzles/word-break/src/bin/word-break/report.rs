//! Prints splits in the letters of the original text, whatever case they were matched in.

use std::borrow::Cow;
use std::io::{self, Write};

use puzzle_io::cli;
use puzzle_io::text::{excerpt, is_terminal_control, quoted};
use word_break::automaton::Split;

/// Prints the words of `split` on one line.
pub fn split(original: &str, split: &Split, out: &mut impl Write) -> io::Result<()> {
    let mut rest = original;
    let words = split.words().map(|matched| {
        let word;
        (word, rest) = split_like(rest, matched);
        quoted_if_unclear(word)
    });
    cli::write_spaced(out, words)
}

/// Prints where the text gets stuck, which is after `prefix`.
pub fn stuck(original: &str, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    if original.is_empty() {
        return writeln!(out, "the string is empty");
    }
    let character = prefix.chars().count() + 1;
    let rest = excerpt(split_like(original, prefix).1);
    writeln!(out, "stuck at character {character}: no word starts {rest}")
}

/// Splits `original` after as many characters as `matched` has.
fn split_like<'a>(original: &'a str, matched: &str) -> (&'a str, &'a str) {
    let pairs = original.chars().zip(matched.chars());
    original.split_at(pairs.map(|(letter, _)| letter.len_utf8()).sum())
}

fn quoted_if_unclear(word: &str) -> Cow<'_, str> {
    if word.contains(|c: char| c.is_whitespace() || is_terminal_control(c) || c == '"') {
        quoted(word).into()
    } else {
        word.into()
    }
}
