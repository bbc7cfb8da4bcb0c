//! Statements whose examples are labelled `Input:` and `Output:`, as those of The Weekly Challenge
//! and LeetCode are.
//!
//! A page is cut into tasks (`sections`) and a task into examples (`blocks`, at `labels`). Each
//! `example` has its `input` and `output` read alone, and then `columns` makes them agree on names
//! and types.

mod blocks;
mod columns;
mod example;
mod input;
mod labels;
mod output;
mod rows;
mod sections;
mod source;
mod unsupported;

use puzzle_notation::excerpt;

use crate::error::Error;
use crate::line::{self, Line};
use crate::task::{Task, WarningKind};
use crate::{judging, limits};
use sections::Section;
use source::Site;

/// Reads the tasks in the `lines` that were made of a file's `text`.
pub(crate) fn read(text: &str, lines: &[Line]) -> Result<Vec<Task>, Error> {
    let (preamble, sections) = sections::split(lines);
    let site = Site::of(text, lines, &sections);
    let tasks = sections.iter().map(|section| read_task(section, site));
    let mut tasks = tasks.collect::<Result<Vec<_>, _>>()?;
    // A whole week opens with its news, which may quote older tasks.
    if !matches!(site, Site::Weekly(Some(_))) {
        warn_of_labels(&mut tasks[0], preamble, "above the first task");
    }
    Ok(tasks)
}

fn read_task(section: &Section, site: Site) -> Result<Task, Error> {
    let mut task = Task {
        number: section.number,
        title: section.title.clone(),
        source: site.source(section),
        text: line::tidy(section.lines),
        ..Task::default()
    };
    if let Site::Weekly(week) = site {
        task.week = week;
    }
    let (blocks, unread) = blocks::split(section.lines);
    if site == Site::Unknown
        && let Some(line) = unsupported::standard_input(section.lines, &blocks)
    {
        return Err(Error::StandardInput { line });
    }
    for line in unread {
        let text = excerpt(&line.text);
        let message = format!("{text} looks like a label, but is not read as one");
        task.warn(line.number, WarningKind::Interpreted, message);
    }
    if let Some(end) = section.appendix.first() {
        let place = format!("below the statement, which ends at line {}", end.number);
        warn_of_labels(&mut task, section.appendix, &place);
    }

    let unsupported = unsupported::reason(&task.text, &blocks);
    let mut examples = Vec::new();
    for (block, number) in blocks.into_iter().zip(1..) {
        let line = block.line;
        match unsupported.map_or_else(|| example::read(block, number), |why| Err(why.into())) {
            Ok(example) => examples.push(example),
            Err(reason) => task.skip(line, number, &reason),
        }
    }
    columns::fill(&mut task, examples);
    judging::apply(&mut task, section.lines);
    limits::apply(&mut task, section.lines);
    Ok(task)
}

/// Warns once of the examples in lines that are no part of a task.
fn warn_of_labels(task: &mut Task, lines: &[Line], place: &str) {
    let mut labels = lines
        .iter()
        .filter(|line| labels::looks_like_input(&line.text));
    if let Some(first) = labels.next() {
        let more = match labels.count() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let message = format!("left out {}{more}, {place}", excerpt(&first.text));
        task.warn(first.number, WarningKind::Interpreted, message);
    }
}
