//! Values, and the lists and maps that nest them.

use std::collections::HashSet;

use crate::cursor::{Cursor, Dialect};
use crate::literal::Literal;
use crate::message::{Result, excerpt};
use crate::string::is_quote;
use crate::word::{ARROW, closer_of};

/// The top-level items of what a program printed, which commas or spaces part.
///
/// Nothing is repaired. It gives `None` if brackets or quotes do not pair up, if a string has an
/// unknown escape, if only some items of a map have keys, or if brackets nest more than 100 deep.
/// The time is linear in the text.
pub fn items(text: &str) -> Option<Vec<Literal>> {
    let mut cursor = Cursor {
        dialect: Dialect::Printed,
        ..Cursor::new(text)
    };
    match cursor.contents() {
        Ok(Literal::List(items)) => Some(items),
        _ => None,
    }
}

impl Cursor<'_> {
    /// Reads the value that starts here.
    pub fn value(&mut self) -> Result<Literal> {
        match self.peek() {
            None => Err("a value is missing".into()),
            Some(opener @ ('(' | '[' | '{')) => self.brackets(opener),
            Some(quote) if self.at_delimited() => self.string(quote).map(Literal::Quoted),
            Some(_) => self
                .word_list()
                .map(Literal::List)
                .map_or_else(|| self.word(), Ok),
        }
    }

    /// Whether a bracket or a quote comes next, so that the value cannot be free text.
    pub fn at_delimited(&self) -> bool {
        self.peek().is_some_and(|c| {
            matches!(c, '(' | '[' | '{' | '"' | '\'') || self.is_written() && is_quote(c)
        })
    }

    fn brackets(&mut self, opener: char) -> Result<Literal> {
        let limit = if self.is_written() { 32 } else { 100 };
        if self.depth == limit {
            return Err(format!("lists are nested more than {limit} deep"));
        }
        let start = self.rest;
        self.take(1);
        let outer = self.closer.replace(closer_of(opener));
        self.depth += 1;
        let contents = self.contents()?;
        (self.depth, self.closer) = (self.depth - 1, outer);
        match contents {
            // Empty braces are Python's dictionary, but TopCoder's array.
            Literal::List(items) if items.is_empty() && opener == '{' && !self.is_written() => {
                Ok(Literal::Map(Vec::new()))
            }
            Literal::Map(entries) if self.is_written() && repeats_a_key(&entries) => {
                Err(format!("{} has a key twice", excerpt(start)))
            }
            contents => Ok(contents),
        }
    }

    /// Reads a list or a map, from after its opening bracket.
    fn contents(&mut self) -> Result<Literal> {
        let start = self.rest;
        let (mut keys, mut items) = (Vec::new(), Vec::new());
        // For each item, whether a comma comes before it.
        let mut commas = Vec::new();
        let mut comma = true;
        while !self.closes() {
            // As in Perl, the words of a `qw` are items of the list around it.
            if let Some(words) = self.word_list() {
                commas.extend(words.iter().map(|_| true));
                items.extend(words);
                self.skip_gap();
                comma = self.eat(",");
                continue;
            }
            let mut item = self.value()?;
            self.skip_gap();
            if self.eat_arrow(&item) {
                keys.push(self.key(item)?);
                self.skip_gap();
                item = self.value()?;
                self.skip_gap();
            }
            items.push(item);
            commas.push(comma);
            comma = self.eat(",") || self.is_written() && self.eat("，");
        }
        match keys.len() {
            0 if self.is_written() => Ok(Literal::List(self.repair_commas(items, &commas))),
            0 => Ok(Literal::List(items)),
            all if all == items.len() => Ok(Literal::Map(keys.into_iter().zip(items).collect())),
            _ => Err(format!("an item of {} has no key", excerpt(start))),
        }
    }

    /// Passes the closing bracket if it comes next. Outside all brackets, the text's end closes.
    fn closes(&mut self) -> bool {
        self.skip_gap();
        if self.peek() == self.closer {
            self.take(self.closer.map_or(0, char::len_utf8));
            return true;
        }
        self.is_written() && self.repair_closer()
    }

    fn skip_gap(&mut self) {
        match self.dialect {
            Dialect::Written => self.skip_spaces_and_comments(),
            Dialect::Printed => self.rest = self.rest.trim_start(),
        }
    }

    /// Passes what makes `item` a key, if that comes next.
    fn eat_arrow(&mut self, item: &Literal) -> bool {
        if self.is_written() {
            return self.eat("=>") || matches!(item, Literal::Quoted(_)) && self.eat(":");
        }
        let found = self.closer == Some('}') && self.rest.starts_with(ARROW);
        if found {
            self.rest = self.rest.trim_start_matches(ARROW);
        }
        found
    }

    fn key(&self, literal: Literal) -> Result<String> {
        match literal {
            Literal::Quoted(key) | Literal::Bare(key) => Ok(key),
            Literal::List(_) if !self.is_written() => Ok(literal.to_string()),
            _ => Err(format!("{} cannot be a key", excerpt(&literal.to_string()))),
        }
    }
}

fn repeats_a_key(entries: &[(String, Literal)]) -> bool {
    let mut seen = HashSet::new();
    !entries.iter().all(|(key, _)| seen.insert(key))
}
