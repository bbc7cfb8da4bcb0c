//! Cuts a task into examples at `Example`, `Input:` and `Output:`.
//!
//! Whatever looks like a part of an example ends up in a block, complete or not,
//! so that none can go missing unnoticed.

use puzzle_notation::{MAX_WRITTEN_BYTES, Notes, excerpt};
use regex::regex;

use super::labels::{
    Label, Side, example_heading, label, looks_like_input, split_at_output, starts_explanation,
};
use crate::line::Line;

/// The text of one example.
#[derive(Default)]
pub(super) struct Block {
    pub line: usize,
    /// From after its label to the output's.
    pub input: Option<String>,
    /// From after its label to the end of the explanation.
    pub output: Option<String>,
    /// The indent of the output's label.
    pub indent: usize,
    pub notes: Notes,
    /// Whether a label is misspelt or has no colon.
    pub has_typo: bool,
    /// The number in its heading, or 0.
    number: u32,
    /// Whether any text stands under its heading.
    has_text: bool,
    /// Whether a line after the output assigns a variable, like an input with no label.
    assigns: bool,
    /// Whether an explanation has begun between the input and the output.
    interrupted: bool,
}

impl Block {
    fn is_empty(&self) -> bool {
        !self.has_text && self.input.is_none() && self.output.is_none()
    }

    /// Takes the text after a label, which stands on the given line at the given indent.
    fn add_labelled(&mut self, label: &Label, line: usize, indent: usize) {
        let (meant, part) = match label.side {
            Side::Input => ("Input", &mut self.input),
            Side::Output if self.output.is_some() => {
                let note = format!("took the second `Output:`, on line {line}, for explanation");
                return self.notes.add(note);
            }
            Side::Output => ("Output", &mut self.output),
        };
        let is_first = part.is_none();
        part.get_or_insert_default().extend([label.rest, "\n"]);
        if !is_first {
            self.notes.add("read a second `Input:` as more arguments");
        } else if label.side == Side::Input || self.input.is_none() {
            self.line = line;
        }
        if let Some(typo) = label.typo {
            self.has_typo = true;
            self.notes
                .add(format!("read {} as `{meant}:`", excerpt(typo)));
        }
        self.indent = indent;
    }

    /// Takes a line with no label, as more of whichever part is open.
    fn add_text(&mut self, text: &str) {
        let markup = regex!(r"^\s*(?:```+\w*|~~~+\w*)\s*$|^(?:\*\*\*+|---+|<br ?/?>)\s*$");
        let text = if markup.is_match(text) { "" } else { text };
        self.has_text |= !text.trim().is_empty();
        if let Some(output) = &mut self.output {
            self.assigns |= regex!(r"^\s*(\w+:\s*)?[$@%]\w+\s*=[^=>]").is_match(text);
            output.extend([text, "\n"]);
        } else if let Some(input) = self.input.as_mut().filter(|_| !self.interrupted) {
            self.interrupted = starts_explanation(text);
            if self.interrupted {
                self.notes
                    .add(format!("left out {} before the output", excerpt(text)));
            } else {
                input.extend([text, "\n"]);
            }
        }
    }

    /// Whether `text` assigns a variable that the input so far lacks, and so goes on with it.
    fn lacks_argument(&self, text: &str) -> bool {
        let assigned = regex!(r"^\s*([$@%]\w+)\s*=").captures(text);
        let is_new = |input: &String| {
            input.len() <= MAX_WRITTEN_BYTES
                && input.trim_start().starts_with(['$', '@', '%'])
                && assigned.is_some_and(|found| !input.contains(&found[1]))
        };
        self.output.is_none() && self.input.as_ref().is_some_and(is_new)
    }
}

/// The examples, and the lines outside their values that look like labels but are none.
pub(super) fn split(lines: &[Line]) -> (Vec<Block>, Vec<&Line>) {
    let (mut blocks, mut unread) = (Vec::<Block>::new(), Vec::new());
    for line in lines {
        let mut text = line.text.as_str();
        // Below an example, `Example: take 3…` is part of its explanation.
        let is_aside = |&(number, rest): &(u32, &str)| {
            number == 0
                && !rest.is_empty()
                && label(rest).is_none()
                && blocks.last().is_some_and(|block| block.output.is_some())
        };
        if let Some((number, rest)) = example_heading(text).filter(|heading| !is_aside(heading)) {
            blocks.pop_if(|block| block.is_empty() && block.number == number);
            blocks.push(Block {
                line: line.number,
                number,
                ..Block::default()
            });
            text = rest;
        }
        let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
        let (first, second) = split_at_output(text);
        for text in [Some(first), second].into_iter().flatten() {
            if !add(&mut blocks, text, line.number, indent) {
                unread.push(line);
            }
        }
    }
    blocks.retain(|block| block.number > 0 || !block.is_empty());
    (blocks, unread)
}

/// Adds a line to the last block or a new one. Gives `false` if that may lose an example.
fn add(blocks: &mut Vec<Block>, text: &str, line: usize, indent: usize) -> bool {
    let last = blocks.last();
    let (has_input, has_output, assigns) = last.map_or((true, true, true), |block| {
        (block.input.is_some(), block.output.is_some(), block.assigns)
    });
    let in_input = has_input && !has_output;
    let label = label(text);
    let is_qualified = label.as_ref().is_some_and(|label| label.is_qualified);
    let label = label.filter(|label| match label.side {
        // `Input size: 3` may name an argument, or be a step in a numbered example's explanation.
        Side::Input if is_qualified => {
            !has_input || has_output && last.is_none_or(|block| block.number == 0)
        }
        Side::Input => true,
        // An explanation may well say `Output 5 means…`; that is a label only where one is due.
        Side::Output => label.is_plain || in_input,
    });
    let Some(label) = label else {
        if let Some(block) = blocks.last_mut() {
            block.add_text(text);
        }
        return in_input || !is_qualified && !looks_like_input(text);
    };
    let starts_block = match label.side {
        Side::Input if last.is_some_and(|block| block.lacks_argument(label.rest)) => false,
        Side::Input => has_input || has_output,
        Side::Output => has_output && assigns,
    };
    if starts_block {
        blocks.push(Block::default());
    }
    if let Some(block) = blocks.last_mut() {
        block.add_labelled(&label, line, indent);
    }
    true
}
