//! Lists and hashes in brackets, and Perl's lists of words.

use std::collections::HashSet;

use super::{Cursor, Kind, Literal, Parsed, is_space};
use crate::page::excerpt;

const MAX_DEPTH: usize = 32;

impl Cursor<'_> {
    pub(super) fn list(&mut self) -> Parsed<Literal> {
        if self.depth == MAX_DEPTH {
            return Err(format!("lists are nested more than {MAX_DEPTH} deep"));
        }
        let start = self.rest;
        let closer = closer_of(self.take(1));
        self.depth += 1;
        let (mut keys, mut items) = (Vec::new(), Vec::new());
        // For each item, whether a comma comes before it.
        let mut commas = Vec::new();
        let mut comma = true;
        while !self.closes(closer) {
            let mut item = self.value()?;
            self.skip_gap();
            if self.eat("=>") || item.kind() == Kind::Quoted && self.eat(":") {
                keys.push(key(item)?);
                self.skip_gap();
                item = self.value()?;
                self.skip_gap();
            }
            items.push(item);
            commas.push(comma);
            comma = self.eat(",");
        }
        self.depth -= 1;
        if keys.is_empty() {
            return Ok(Literal::List(self.without_commas(items, &commas)));
        }
        if keys.len() != items.len() || keys.iter().collect::<HashSet<_>>().len() != keys.len() {
            return Err(format!(
                "{} has an item with no key, or a key twice",
                excerpt(start)
            ));
        }
        Ok(Literal::Map(keys.into_iter().zip(items).collect()))
    }

    /// Consumes the end of a list if it comes next, mending a wrong or missing bracket.
    fn closes(&mut self, closer: &str) -> bool {
        self.skip_gap();
        if self.eat(closer) {
            return true;
        }
        if self.eat(")") || self.eat("]") || self.eat("}") {
            self.notes
                .add("took a closing bracket of the wrong kind for the right one");
        } else if regex!(r"\A(?:\s*\z|\n|[$@%]\w+\s*=[^>])").is_match(self.rest) {
            self.notes.add("closed a bracket that was left open");
        } else {
            return false;
        }
        self.mended = true;
        true
    }

    /// Skips spaces, line ends and comments, but stops where a paragraph of prose begins.
    fn skip_gap(&mut self) {
        // A comment ends its line and has no brackets of the list in it, unlike `[ # . # ]`.
        let comment =
            regex!(r"\A(?:#|//)[ \t]*\w(?:[^\n()\[\]{}#]|\([^\n()]*\)|\[[^\n\[\]]*\]){0,200}\n");
        loop {
            let rest = self.rest.trim_start_matches(is_space);
            let gap = &self.rest[..self.rest.len() - rest.len()];
            if gap.matches('\n').count() > 1 && rest.starts_with(char::is_uppercase) {
                return self.skip_spaces();
            }
            self.rest = rest;
            let marked = !gap.is_empty() && rest.starts_with(['#', '/']);
            let Some(comment) = marked.then(|| comment.find(rest)).flatten() else {
                return;
            };
            self.take(comment.len() - 1);
            self.notes.add("left out a comment");
        }
    }

    /// Spaces part the items of `[1 2]`, but join the words of `(New York, Paris)`.
    fn without_commas(&mut self, items: Vec<Literal>, commas: &[bool]) -> Vec<Literal> {
        let has_commas = commas.iter().skip(1).any(|&comma| comma);
        let mut joined = Vec::new();
        for (item, &comma) in items.into_iter().zip(commas) {
            match (joined.last_mut(), &item) {
                (Some(Literal::Bare(text)), Literal::Bare(word) | Literal::Number(_, word))
                    if has_commas && !comma =>
                {
                    text.extend([" ", word]);
                }
                _ => {
                    if !comma {
                        self.notes
                            .add("read items with no comma between them as separate");
                    }
                    joined.push(item);
                }
            }
        }
        joined
    }

    /// Reads `qw(a b)`, with any of the usual delimiters.
    pub(super) fn word_list(&mut self) -> Option<Literal> {
        let opening = regex!(r"\Aqw ?([(\[{</|!])").captures(self.rest)?;
        let body = &self.rest[opening[0].len()..];
        // Searching for a `char` is far quicker than for a `str`, and the closer may be far or absent.
        let closer = closer_of(&opening[1]).chars().next()?;
        let (body, rest) = body.split_once(closer).unwrap_or_else(|| {
            self.notes.add("closed a list of words that was left open");
            body.split_at(body.find('\n').unwrap_or(body.len()))
        });
        self.rest = rest;
        let mut words: Vec<_> = body.split_whitespace().map(Literal::word).collect();
        if words.iter().any(|word| word.kind() != Kind::Number) {
            words = body
                .split_whitespace()
                .map(|word| Literal::Quoted(word.into()))
                .collect();
        } else if !words.is_empty() {
            self.notes.add("read the words of a `qw` list as numbers");
        }
        Some(Literal::List(words))
    }
}

fn closer_of(opener: &str) -> &str {
    match opener {
        "(" => ")",
        "[" => "]",
        "{" => "}",
        "<" => ">",
        same => same,
    }
}

fn key(literal: Literal) -> Parsed<String> {
    match literal {
        Literal::Quoted(key) | Literal::Bare(key) | Literal::Number(_, key) => Ok(key),
        other => Err(format!(
            "{} cannot be a key",
            excerpt(&other.to_value().to_string())
        )),
    }
}
