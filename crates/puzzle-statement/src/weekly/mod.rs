//! The Weekly Challenge's statements.
//!
//! A page is cut into tasks (`sections`) and a task into examples (`blocks`, at `labels`).
//! Each example's `input` and `output` are read alone, and then `columns` makes
//! them agree on names and types.

mod blocks;
mod columns;
mod input;
mod labels;
mod output;
mod rows;
mod sections;

use crate::notation::{self, Notes, Parsed};
use crate::page::{self, Line};
use crate::{Task, wording};

/// An example that has been read, but not yet compared with the others.
struct Draft {
    number: usize,
    line: usize,
    arguments: Vec<input::Argument>,
    answers: Vec<rows::Reading>,
    notes: Notes,
}

pub(crate) fn read(lines: &[Line]) -> Vec<Task> {
    let sections = sections::split(lines);
    let title =
        regex!(r"(?i)^\W*(?:title:\W*)?(?:the |perl )*weekly challenge\W{1,3}([0-9]{1,4})\b");
    let week = lines
        .iter()
        .find_map(|line| title.captures(&line.text)?[1].parse::<u32>().ok());
    let read_task = |section: sections::Section| {
        let week = week.map(|week| format!(" {week}")).unwrap_or_default();
        let number = section
            .number
            .map(|number| format!(", task {number}"))
            .unwrap_or_default();
        let mut task = Task {
            number: section.number,
            title: section.title,
            source: format!("The Weekly Challenge{week}{number}"),
            text: page::tidy(section.lines),
            ..Task::default()
        };
        let mut drafts = Vec::new();
        for (block, number) in blocks::split(section.lines).into_iter().zip(1..) {
            let line = block.line;
            match draft(block, number) {
                Ok(draft) => drafts.push(draft),
                Err(reason) => task.skip(line, number, &reason),
            }
        }
        columns::fill(&mut task, drafts);
        wording::apply(&mut task, section.lines);
        task
    };
    sections.into_iter().map(read_task).collect()
}

fn draft(block: blocks::Block, number: usize) -> Parsed<Draft> {
    let mut notes = block.notes;
    let (input, output) = match (block.input, block.output) {
        (Some(input), Some(output)) => (input, output),
        (Some(_), None) => return Err("it has no `Output:`".into()),
        (None, Some(_)) => return Err("it has no `Input:`".into()),
        (None, None) => return Err("it has no `Input:` and `Output:`".into()),
    };
    let answer = output.trim_start().split("\n\n").next().unwrap_or_default();
    notation::check_size(&input)?;
    notation::check_size(answer)?;
    let arguments =
        input::read(&input, &mut notes).map_err(|why| format!("in its input, {why}"))?;
    let answers = output::read(&output, block.indent, &mut notes)
        .map_err(|why| format!("in its output, {why}"))?;
    Ok(Draft {
        number,
        line: block.line,
        arguments,
        answers,
        notes,
    })
}
