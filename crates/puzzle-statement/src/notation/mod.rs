//! The grammar of values, as statements write them.
//!
//! ```text
//! value  = string | list | hash | "qw" words | word
//! list   = open [value {[","] value} [","]] close      in (), [] or {}
//! hash   = open key "=>" value {"," key "=>" value} [","] close
//! word   = number | "true" | "false" | "undef" | any other run of characters
//! ```
//!
//! What is not plain Perl, Java or JSON is either read with a note or refused
//! with a reason.

mod list;
mod literal;
mod string;

pub(crate) use literal::{Kind, Literal};

use crate::page::excerpt;

/// A reading, or the reason why there is none.
pub(crate) type Parsed<T> = Result<T, String>;

/// The most notes that one example gets.
const MAX_NOTES: usize = 8;

/// The size of the largest text that values are read from. Mending a slip may search all that is
/// left of it, so the time grows with its square.
pub(crate) const MAX_EXAMPLE_BYTES: usize = 64 << 10;

pub(crate) fn check_size(text: &str) -> Parsed<()> {
    if text.len() > MAX_EXAMPLE_BYTES {
        let limit = MAX_EXAMPLE_BYTES >> 10;
        return Err(format!("its input or output is larger than {limit} kB"));
    }
    Ok(())
}

/// What had to be interpreted in an example, each thing once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes(pub Vec<String>);

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.0.len() < MAX_NOTES && !self.0.contains(&note) {
            self.0.push(note);
        }
    }
}

/// A place in a text. To look ahead, read on a clone.
#[derive(Clone, Debug)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a str,
    pub notes: Notes,
    /// Whether a bracket had to be added, changed or dropped.
    pub mended: bool,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            notes: Notes::default(),
            mended: false,
            depth: 0,
        }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest
            .strip_prefix(token)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    /// What is left of the current line.
    pub fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    pub fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches(|c| c != '\n' && is_space(c));
    }

    pub fn skip_spaces_and_lines(&mut self) {
        self.rest = self.rest.trim_start_matches(is_space);
    }

    /// Whether a bracket or a quote comes next, so that the value cannot be free text.
    pub fn at_delimited(&self) -> bool {
        self.rest.starts_with(['(', '[', '{']) || self.rest.starts_with(string::is_quote)
    }

    pub fn value(&mut self) -> Parsed<Literal> {
        match self.peek() {
            None => Err("a value is missing".into()),
            Some('(' | '[' | '{') => self.list(),
            Some(quote) if string::is_quote(quote) => self.string(quote).map(Literal::Quoted),
            Some(_) => self.word_list().map_or_else(|| self.word(), Ok),
        }
    }

    fn word(&mut self) -> Parsed<Literal> {
        let ends = |&(at, c): &(usize, char)| {
            is_space(c) || ",;()[]{}".contains(c) || self.rest[at..].starts_with("=>")
        };
        let end = self
            .rest
            .char_indices()
            .find(ends)
            .map_or(self.rest.len(), |(at, _)| at);
        let word = &self.rest[..end];
        if word.is_empty() {
            return Err(format!("expected a value at {}", excerpt(self.rest)));
        }
        if regex!(r"^\\?[$@%][\p{L}_]").is_match(word) {
            return Err(format!("{} is a variable, not a value", excerpt(word)));
        }
        if word.contains('…') || regex!(r"^\.\.\.?$|\w\.\.|\.\.\w").is_match(word) {
            return Err(format!(
                "{} stands for values that are not written out",
                excerpt(word)
            ));
        }
        if word.ends_with(['"', '”']) || self.depth > 0 && word.ends_with('\'') {
            return Err(format!("{} has no opening quote", excerpt(word)));
        }
        // A full stop after a number or a boolean ends the sentence.
        let short = word.strip_suffix('.').filter(|_| self.depth == 0);
        let short = short.filter(|short| Literal::word(short).kind() != Kind::Bare);
        Ok(Literal::word(self.take(short.unwrap_or(word).len())))
    }
}

/// Backquotes only mark code in Markdown, and zero-width spaces come with pasted text.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '`' | '\u{200b}' | '\u{feff}')
}
