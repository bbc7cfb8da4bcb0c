//! The repairs that written text gets, each with a note. Printed text never comes here.

use crate::cursor::{Cursor, is_space};
use crate::literal::{Literal, is_number};
use crate::message::Result;
use crate::word::is_name_character;

/// The size of the largest written text to read values from. A repair may search all that is left
/// of it, so the time grows with its square.
pub const MAX_WRITTEN_BYTES: usize = 64 << 10;

/// The length of the longest comment inside a list.
const MAX_COMMENT_BYTES: usize = 256;

/// Refuses a text of more than [`MAX_WRITTEN_BYTES`].
pub fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_WRITTEN_BYTES {
        let limit = MAX_WRITTEN_BYTES >> 10;
        return Err(format!("its input or output is larger than {limit} kB"));
    }
    Ok(())
}

impl Cursor<'_> {
    /// Ends a list at a bracket of the wrong kind, or where the text shows that one is missing.
    pub(crate) fn repair_closer(&mut self) -> bool {
        if self.eat(")") || self.eat("]") || self.eat("}") {
            self.notes
                .add("took a closing bracket of the wrong kind for the right one");
        } else if matches!(self.peek(), None | Some('\n')) || starts_assignment(self.rest) {
            self.notes.add("closed a bracket that was left open");
        } else {
            return false;
        }
        self.repaired_bracket = true;
        true
    }

    /// Skips spaces, line ends and comments, but stops where a paragraph of prose begins.
    pub(crate) fn skip_spaces_and_comments(&mut self) {
        loop {
            let rest = self.rest.trim_start_matches(is_space);
            let gap = &self.rest[..self.rest.len() - rest.len()];
            if gap.matches('\n').count() > 1 && rest.starts_with(char::is_uppercase) {
                return self.skip_spaces();
            }
            self.rest = rest;
            let Some(length) = comment_length(rest).filter(|_| !gap.is_empty()) else {
                return;
            };
            self.take(length);
            self.notes.add("left out a comment");
        }
    }

    /// Spaces part the items of `[1 2]`, but join the words of `(New York, Paris)`.
    pub(crate) fn repair_commas(&mut self, items: Vec<Literal>, commas: &[bool]) -> Vec<Literal> {
        let has_commas = commas.iter().skip(1).any(|&comma| comma);
        let mut joined = Vec::new();
        for (item, &comma) in items.into_iter().zip(commas) {
            match (joined.last_mut(), &item) {
                (Some(Literal::Bare(text)), Literal::Bare(word))
                    if has_commas && !comma && !is_number(text) =>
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

    /// Reads a string whose line has no closing quote as ending with that line, or its last item.
    pub(crate) fn repair_quote(&mut self) -> &str {
        let mut body = self.line().trim_end();
        if self.depth > 0 {
            body = body.trim_end_matches([')', ']', '}', ',', ' ']);
        }
        self.notes.add("closed a quote that was left open");
        self.take(body.len())
    }
}

/// Whether the text starts like `$x =`.
fn starts_assignment(text: &str) -> bool {
    text.strip_prefix(['$', '@', '%'])
        .filter(|name| name.starts_with(is_name_character))
        .map(|name| name.trim_start_matches(is_name_character).trim_start())
        .is_some_and(|rest| rest.starts_with('=') && !rest.starts_with("=>"))
}

/// A comment ends its line and has no brackets of the list in it, unlike `[ # . # ]`.
fn comment_length(text: &str) -> Option<usize> {
    let words = text.strip_prefix('#').or(text.strip_prefix("//"))?;
    let end = words
        .bytes()
        .take(MAX_COMMENT_BYTES)
        .position(|byte| byte == b'\n')?;
    let open = words[..end].chars().try_fold(0_usize, |open, c| match c {
        '(' | '[' => Some(open + 1),
        ')' | ']' => open.checked_sub(1),
        '{' | '}' | '#' if open == 0 => None,
        _ => Some(open),
    });
    (open == Some(0) && words[..end].trim_start().starts_with(is_name_character))
        .then_some(text.len() - words.len() + end)
}
