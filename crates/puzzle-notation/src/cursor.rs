//! The parser's place in a text.

use crate::message::Notes;

/// Whose text it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// A person's: amid prose, with Perl's strings, and with typos to repair.
    Written,
    /// A program's: nothing but values, with JSON's or Python's strings.
    Printed,
}

/// A place in a text. To look ahead, read on a clone.
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    /// The text that has not been read.
    pub rest: &'a str,
    /// What was repaired so far.
    pub notes: Notes,
    /// Whether a bracket had to be added, changed or dropped.
    pub repaired_bracket: bool,
    pub(crate) dialect: Dialect,
    /// How many brackets are open.
    pub(crate) depth: usize,
    /// The bracket that would close the innermost of them.
    pub(crate) closer: Option<char>,
}

impl<'a> Cursor<'a> {
    /// The start of a text that a person wrote.
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            notes: Notes::default(),
            repaired_bracket: false,
            dialect: Dialect::Written,
            depth: 0,
            closer: None,
        }
    }

    pub(crate) fn is_written(&self) -> bool {
        self.dialect == Dialect::Written
    }

    /// The next character.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Passes `token` if it comes next, and says whether it did.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest
            .strip_prefix(token)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// Passes so many bytes, and gives them.
    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    /// What is left of the current line.
    pub fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    /// Passes the spaces before the next text or the end of the line.
    pub fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches(|c| c != '\n' && is_space(c));
    }

    /// Passes the spaces and line ends before the next text.
    pub fn skip_spaces_and_lines(&mut self) {
        self.rest = self.rest.trim_start_matches(is_space);
    }
}

/// Whether written text has this between its values, where backquotes only mark code.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '`'
}
