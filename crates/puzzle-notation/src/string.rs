//! Strings and their escapes.

use crate::cursor::Cursor;
use crate::message::{Result, excerpt};

const DOUBLE: [char; 3] = ['"', '“', '”'];
const SINGLE: [char; 3] = ['\'', '‘', '’'];
const ZERO_WIDTH: [char; 2] = ['\u{200b}', '\u{feff}'];

pub(crate) fn is_quote(c: char) -> bool {
    DOUBLE.contains(&c) || SINGLE.contains(&c)
}

impl Cursor<'_> {
    pub(crate) fn string(&mut self, quote: char) -> Result<String> {
        let start = self.rest;
        let double = DOUBLE.contains(&quote);
        let mut closers = if double { &DOUBLE[..] } else { &SINGLE[..] };
        if quote.is_ascii() {
            // Between straight quotes, curly ones are text.
            closers = &closers[..1];
        } else {
            self.notes.add("read curly quotes as straight ones");
        }
        self.take(quote.len_utf8());
        let stray_quote = || format!("a quote is missing or stray in {}", excerpt(start));
        let mut body = match self.closing_quote(self.rest, closers) {
            Some((end, after)) => self.take(after)[..end].to_owned(),
            None if self.is_written() => self.continued_below(closers).unwrap_or_else(|| {
                let body = self.repair_quote();
                body.strip_suffix(is_quote).unwrap_or(body).to_owned()
            }),
            None => return Err(stray_quote()),
        };
        if self.is_written() && self.rest.starts_with(char::is_alphanumeric) {
            return Err(stray_quote());
        }
        if self.is_written() && body.contains('\u{a0}') {
            self.notes.add("read no-break spaces as spaces");
            body = body.replace('\u{a0}', " ");
        }
        if self.is_written() && body.contains(ZERO_WIDTH) {
            self.notes.add("left out the zero-width spaces in a string");
            body = body.replace(ZERO_WIDTH, "");
        }
        if body.contains('\\') {
            body = self.unescape(&body, double)?;
        }
        Ok(body)
    }

    /// Where the quote that ends a string on this line starts and ends. It is neither escaped nor
    /// a person's apostrophe, as in `'it's'`.
    fn closing_quote(&self, text: &str, closers: &[char]) -> Option<(usize, usize)> {
        let mut chars = text.char_indices().take_while(|&(_, c)| c != '\n');
        while let Some((at, c)) = chars.next() {
            if c == '\\' {
                chars.next();
            } else if closers.contains(&c) {
                let after = at + c.len_utf8();
                let apostrophe = self.is_written()
                    && SINGLE.contains(&c)
                    && text[..at].ends_with(char::is_alphabetic)
                    && text[after..].starts_with(char::is_alphabetic);
                if !apostrophe {
                    return Some((at, after));
                }
            }
        }
        None
    }

    /// Reads a string that ends on a later line of its paragraph.
    fn continued_below(&mut self, closers: &[char]) -> Option<String> {
        let lines = self.rest.split_inclusive('\n');
        let mut length = 0;
        for line in lines.take_while(|line| !line.trim().is_empty()) {
            if let Some((end, after)) = self.closing_quote(line, closers) {
                let rest = &line[after..];
                if rest.contains(closers) || rest.starts_with(char::is_alphanumeric) {
                    break;
                }
                let body = &self.take(length + after)[..length + end];
                self.notes
                    .add("joined the lines of a string with line feeds, without their indent");
                return Some(body.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
            }
            length += line.len();
        }
        None
    }

    fn unescape(&mut self, mut body: &str, double: bool) -> Result<String> {
        let written = self.is_written();
        // Perl's single quotes have next to no escapes, where Python's have them all.
        let has_all = double || !written;
        let mut text = String::with_capacity(body.len());
        while let Some((before, escape)) = body.split_once('\\') {
            text += before;
            let letter = escape.chars().next();
            let mut length = letter.map_or(0, char::len_utf8);
            let meant = match letter {
                Some('\\' | '\'') => letter,
                _ if !has_all => None,
                Some('"') => letter,
                Some('n') => Some('\n'),
                Some('r') => Some('\r'),
                Some('t') => Some('\t'),
                Some('$' | '@') if written => letter,
                Some('/') if !written => letter,
                Some('b') if !written => Some('\u{8}'),
                Some('f') if !written => Some('\u{c}'),
                _ => character_code(escape).map(|(c, bytes)| {
                    length = bytes;
                    if written {
                        let code = &escape[..length];
                        self.notes
                            .add(format!("read `\\{code}` as the code of one character"));
                    }
                    c
                }),
            };
            let spelt = &escape[..length];
            match meant {
                Some(c) => text.push(c),
                None if written => {
                    if double {
                        self.notes.add(format!("kept the backslash of `\\{spelt}`"));
                    }
                    text.extend(["\\", spelt]);
                }
                None => return Err(format!("`\\{spelt}` is no escape")),
            }
            body = &escape[length..];
        }
        Ok(text + body)
    }
}

/// The character and the length of `x41`, `x{41}`, `u0041`, `U00000041` or a surrogate pair.
fn character_code(escape: &str) -> Option<(char, usize)> {
    let hex = |start, end| {
        let digits: &str = escape.get(start..end)?;
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| !digits.starts_with('+'))
    };
    let (code, length) = match escape.as_bytes() {
        [b'x', b'{', digits @ ..] => {
            let end = 2 + digits.iter().take(7).position(|&byte| byte == b'}')?;
            (hex(2, end)?, end + 1)
        }
        [b'x', ..] => (hex(1, 3)?, 3),
        [b'U', ..] => (hex(1, 9)?, 9),
        [b'u', _, _, _, _, b'\\', b'u', ..] if (0xd800..0xdc00).contains(&hex(1, 5)?) => {
            let pair = [hex(1, 5)? as u16, hex(7, 11)? as u16];
            (char::decode_utf16(pair).next()?.ok()?.into(), 11)
        }
        [b'u', ..] => (hex(1, 5)?, 5),
        _ => return None,
    };
    Some((char::from_u32(code)?, length))
}
