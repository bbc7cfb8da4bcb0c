//! Words with no quotes, alone or in Perl's `qw(…)`.

use crate::cursor::{Cursor, Dialect, is_space};
use crate::literal::{Literal, is_number};
use crate::message::{Result, excerpt};

/// What programs print between a key and its value: `:`, `=` or `=>`.
pub(crate) const ARROW: [char; 3] = [':', '=', '>'];

pub(crate) fn closer_of(opener: char) -> char {
    match opener {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        '<' => '>',
        same => same,
    }
}

pub(crate) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Cursor<'_> {
    pub(crate) fn word(&mut self) -> Result<Literal> {
        let ends = |&(at, c): &(usize, char)| match (c, self.dialect) {
            (',' | '(' | ')' | '[' | ']' | '{' | '}', _) => true,
            (_, Dialect::Written) => {
                is_space(c) || ";，；。".contains(c) || self.rest[at..].starts_with("=>")
            }
            (_, Dialect::Printed) => {
                c.is_whitespace() || self.closer == Some('}') && ARROW.contains(&c)
            }
        };
        let end = self.rest.char_indices().find(ends);
        let word = &self.rest[..end.map_or(self.rest.len(), |(at, _)| at)];
        if word.is_empty() {
            return Err(format!("expected a value at {}", excerpt(self.rest)));
        }
        match self.is_written().then(|| self.fault(word)).flatten() {
            Some(fault) => Err(format!("{} {fault}", excerpt(word))),
            None => Ok(Literal::Bare(self.take(word.len()).into())),
        }
    }

    /// Why a person's word cannot be taken for a value.
    fn fault(&self, word: &str) -> Option<&'static str> {
        let name = word
            .strip_prefix('\\')
            .unwrap_or(word)
            .strip_prefix(['$', '@', '%']);
        let is_range = word.match_indices("..").any(|(at, _)| {
            word[..at].ends_with(is_name_character)
                || word[at..]
                    .trim_start_matches('.')
                    .starts_with(is_name_character)
        });
        if name.is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_')) {
            Some("is a variable, not a value")
        } else if is_range || word.contains('…') || matches!(word, ".." | "...") {
            Some("stands for values that are not written out")
        } else if word.ends_with(['"', '”']) || self.depth > 0 && word.ends_with('\'') {
            Some("has no opening quote")
        } else {
            None
        }
    }

    /// Reads a person's `qw(a b)`, with any of the usual delimiters.
    pub(crate) fn word_list(&mut self) -> Option<Vec<Literal>> {
        let list = self.rest.strip_prefix("qw").filter(|_| self.is_written())?;
        let list = list.strip_prefix(' ').unwrap_or(list);
        let opener = list.chars().next().filter(|&c| "([{</|!".contains(c))?;
        let body = &list[1..];
        let (body, rest) = body.split_once(closer_of(opener)).unwrap_or_else(|| {
            self.notes.add("closed a list of words that was left open");
            body.split_at(body.find('\n').unwrap_or(body.len()))
        });
        self.rest = rest;
        let words = body.split_whitespace();
        let literal = if !body.trim().is_empty() && words.clone().all(is_number) {
            self.notes.add("read the words of a `qw` list as numbers");
            Literal::Bare
        } else {
            Literal::Quoted
        };
        Some(words.map(String::from).map(literal).collect())
    }
}
