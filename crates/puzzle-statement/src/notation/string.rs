//! Strings in straight or curly quotes, with Perl's escapes.

use super::{Cursor, Parsed};
use crate::page::excerpt;

const DOUBLE: [char; 3] = ['"', '“', '”'];
const SINGLE: [char; 3] = ['\'', '‘', '’'];

pub(super) fn is_quote(c: char) -> bool {
    DOUBLE.contains(&c) || SINGLE.contains(&c)
}

impl Cursor<'_> {
    pub(super) fn string(&mut self, quote: char) -> Parsed<String> {
        let start = self.rest;
        let family = if DOUBLE.contains(&quote) {
            DOUBLE
        } else {
            SINGLE
        };
        // Between straight quotes, curly ones are text.
        let closers = if quote.is_ascii() {
            &family[..1]
        } else {
            &family[..]
        };
        if !quote.is_ascii() {
            self.notes.add("read curly quotes as straight ones");
        }
        self.take(quote.len_utf8());
        let body = match closing_quote(self.rest, closers) {
            Some((end, closer)) => {
                let body = self.take(end);
                self.take(closer.len_utf8());
                body.to_owned()
            }
            None => self.unclosed(closers),
        };
        if self.rest.starts_with(char::is_alphanumeric) {
            return Err(format!("a quote is missing or stray in {}", excerpt(start)));
        }
        if body.contains('\u{a0}') {
            self.notes.add("read no-break spaces as spaces");
        }
        Ok(self.unescape(&body.replace('\u{a0}', " "), family == DOUBLE))
    }

    /// Reads a string whose line has no closing quote: it goes on below, or the quote was forgotten.
    fn unclosed(&mut self, closers: &[char]) -> String {
        let paragraph = self
            .rest
            .split_inclusive('\n')
            .take_while(|line| !line.trim().is_empty());
        let mut length = 0;
        for line in paragraph {
            if let Some((end, closer)) = closing_quote(line, closers) {
                let after = &line[end + closer.len_utf8()..];
                if after.contains(closers) || after.starts_with(char::is_alphanumeric) {
                    break;
                }
                let lines: Vec<_> = self.take(length + end).lines().map(str::trim).collect();
                self.take(closer.len_utf8());
                self.notes
                    .add("joined the lines of a string with line feeds, without their indent");
                return lines.join("\n");
            }
            length += line.len();
        }
        let mut body = self.line().trim_end();
        if self.depth > 0 {
            body = body.trim_end_matches([')', ']', '}', ',', ' ']);
        }
        self.take(body.len());
        self.notes.add("closed a quote that was left open");
        body.strip_suffix(is_quote).unwrap_or(body).to_owned()
    }

    fn unescape(&mut self, body: &str, double: bool) -> String {
        let escape =
            regex!(r"\\(?:x\{([0-9a-fA-F]{1,6})\}|[xu]([0-9a-fA-F]{4}|[0-9a-fA-F]{2})|(?s:.))");
        let text = escape.replace_all(body, |found: &regex::Captures| {
            let written = &found[0];
            let code = found.get(1).or(found.get(2)).filter(|_| double);
            let code = code.and_then(|code| u32::from_str_radix(code.as_str(), 16).ok());
            match (&written[1..], double, code.and_then(char::from_u32)) {
                (_, _, Some(c)) => {
                    self.notes
                        .add(format!("read `{written}` as the code of one character"));
                    c.into()
                }
                ("\\" | "'", ..) | ("\"" | "$" | "@", true, _) => written[1..].into(),
                ("n", true, _) => "\n".into(),
                ("r", true, _) => "\r".into(),
                ("t", true, _) => "\t".into(),
                _ => {
                    if double {
                        self.notes.add(format!("kept the backslash of `{written}`"));
                    }
                    written.to_owned()
                }
            }
        });
        text.into_owned()
    }
}

/// Finds the quote that ends a string on this line, past escapes and apostrophes as in `it's`.
fn closing_quote(text: &str, closers: &[char]) -> Option<(usize, char)> {
    let mut chars = text.char_indices().take_while(|&(_, c)| c != '\n');
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if closers.contains(&c) {
            let apostrophe = SINGLE.contains(&c)
                && text[..at].ends_with(char::is_alphabetic)
                && text[at + c.len_utf8()..].starts_with(char::is_alphabetic);
            if !apostrophe {
                return Some((at, c));
            }
        }
    }
    None
}
