//! Cuts a task into examples at `Example`, `Input:` and `Output:`.
//!
//! Whatever looks like a part of an example ends up in a block, complete or not,
//! so that none can go missing unnoticed.

use puzzle_notation::{MAX_WRITTEN_BYTES, Notes, excerpt};
use regex::regex;

use super::labels::{Label, Side, example_heading, label, split_at_output, starts_explanation};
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
    /// Whether any text stands under its heading.
    has_text: bool,
    /// Whether a line after the output assigns a variable, like an input with no label.
    assigns: bool,
    /// Whether an explanation has begun between the input and the output.
    interrupted: bool,
}

impl Block {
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

pub(super) fn split(lines: &[Line]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for line in lines {
        let mut text = line.text.as_str();
        // Below an example, `Example: take 3…` is part of its explanation.
        let is_aside = |&(number, rest): &(u32, &str)| {
            number == 0
                && !rest.is_empty()
                && label(rest).is_none()
                && blocks.last().is_some_and(|block| block.output.is_some())
        };
        if let Some((_, rest)) = example_heading(text).filter(|heading| !is_aside(heading)) {
            blocks.push(Block {
                line: line.number,
                ..Block::default()
            });
            text = rest;
        }
        let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
        let (first, second) = split_at_output(text);
        for text in [Some(first), second].into_iter().flatten() {
            add(&mut blocks, text, line.number, indent);
        }
    }
    blocks.retain(|block| block.has_text || block.input.is_some() || block.output.is_some());
    blocks
}

fn add(blocks: &mut Vec<Block>, text: &str, line: usize, indent: usize) {
    let (has_input, has_output, assigns) = blocks.last().map_or((true, true, true), |block| {
        (block.input.is_some(), block.output.is_some(), block.assigns)
    });
    // An explanation may well say `Output 5 means…`; that is a label only where one is due.
    let label = label(text)
        .filter(|label| label.is_plain || label.side == Side::Input || has_input && !has_output);
    let starts_block = label.as_ref().is_some_and(|label| match label.side {
        Side::Input
            if blocks
                .last()
                .is_some_and(|block| block.lacks_argument(label.rest)) =>
        {
            false
        }
        Side::Input => has_input || has_output,
        Side::Output => has_output && assigns,
    });
    if starts_block {
        blocks.push(Block::default());
    }
    match (blocks.last_mut(), label) {
        (Some(block), Some(label)) => block.add_labelled(&label, line, indent),
        (Some(block), None) => block.add_text(text),
        (None, _) => {}
    }
}
