//! Statements whose examples are labelled `Input:` and `Output:`.
//!
//! A page is cut into tasks (`sections`) and a task into examples (`blocks`, at `labels`).
//! Each example's `input` and `output` are read alone, and then `columns` makes
//! them agree on names and types.

mod blocks;
mod columns;
mod example;
mod input;
mod labels;
mod output;
mod rows;
mod sections;

use regex::regex;

use crate::judging;
use crate::line::{self, Line};
use crate::task::Task;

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
            text: line::tidy(section.lines),
            ..Task::default()
        };
        let mut examples = Vec::new();
        for (block, number) in blocks::split(section.lines).into_iter().zip(1..) {
            let line = block.line;
            match example::read(block, number) {
                Ok(example) => examples.push(example),
                Err(reason) => task.skip(line, number, &reason),
            }
        }
        columns::fill(&mut task, examples);
        judging::apply(&mut task, section.lines);
        task
    };
    sections.into_iter().map(read_task).collect()
}
