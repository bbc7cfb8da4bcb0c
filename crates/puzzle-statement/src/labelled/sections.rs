//! Finds the tasks on a page, where the table of contents, the news and even an
//! explanation may also have lines that start with `Task 1`.

use std::collections::BTreeMap;

use regex::regex;

use super::labels;
use crate::line::Line;

pub(super) struct Section<'a> {
    pub number: Option<u32>,
    pub title: Option<String>,
    pub lines: &'a [Line],
}

/// A line that may be a task's heading.
struct Heading {
    at: usize,
    number: u32,
    title: String,
    /// It is marked up as a heading.
    marked: bool,
    /// It has the page's anchor, or `Submitted by` below it, which only a real one has.
    certain: bool,
}

pub(super) fn split(lines: &[Line]) -> Vec<Section<'_>> {
    let headings = real_headings(lines);
    let mut sections = Vec::new();
    // A single task may come with no heading, and a paste may begin below the first one.
    let first = headings.first();
    let preamble = &lines[..first.map_or(lines.len(), |first| first.at)];
    if first.is_none_or(|first| first.number == 2 && labels::starts_with_first_example(preamble)) {
        sections.push(Section {
            number: first.map(|_| 1),
            title: None,
            lines: without_footer(preamble),
        });
    }
    let mut number = 0;
    for (index, heading) in headings.iter().enumerate() {
        let end = headings.get(index + 1).map_or(lines.len(), |next| next.at);
        // A heading copied from the one above may have kept its number.
        number = heading.number.max(number + 1);
        sections.push(Section {
            number: Some(number),
            title: Some(heading.title.clone()).filter(|title| !title.is_empty()),
            lines: without_footer(&lines[heading.at..end]),
        });
    }
    sections
}

fn real_headings(lines: &[Line]) -> Vec<Heading> {
    let mut all: Vec<_> = (0..lines.len())
        .filter_map(|at| heading(lines, at))
        .collect();
    if all.iter().any(|heading| heading.marked) {
        all.retain(|heading| heading.marked || heading.certain);
    }
    let ends: Vec<_> = all
        .iter()
        .skip(1)
        .map(|next| next.at)
        .chain([lines.len()])
        .collect();
    let mut real = Vec::new();
    // For each number, the likeliest of the doubtful: one with examples, and then the last.
    let mut doubtful = BTreeMap::new();
    for (heading, end) in all.into_iter().zip(ends) {
        let has_examples = labels::starts_with_first_example(&lines[heading.at..end]);
        if heading.certain {
            real.push(heading);
        } else if has_examples
            || heading.marked && !matches!(doubtful.get(&heading.number), Some((true, _)))
        {
            doubtful.insert(heading.number, (has_examples, heading));
        }
    }
    for certain in &real {
        doubtful.remove(&certain.number);
    }
    real.extend(doubtful.into_values().map(|(_, heading)| heading));
    real.sort_by_key(|heading| heading.at);
    real
}

fn heading(lines: &[Line], at: usize) -> Option<Heading> {
    let pattern = regex!(
        r"(?ix)^\s* (\#{1,6})? [\s*]* (?:task\s*\#?|challenge\s*\#) \s*([1-9]) \**
          (?:\s*[-:›>.)–—»]+ (.*?) | \s+(\w.*?))? [\s*\#]* (\{\s*\#\w+\s*\})? \s*$"
    );
    let found = pattern.captures(&lines[at].text)?;
    let below = lines[at + 1..]
        .iter()
        .take(8)
        .find(|line| line.text.contains(char::is_alphabetic));
    let signed = below.is_some_and(|line| regex!(r"(?i)^\W*submitted by").is_match(&line.text));
    let certain = signed || found.get(5).is_some();
    // With no mark after its number, `Task 2 is harder` may be a sentence.
    if found.get(4).is_some() && !certain && found.get(1).is_none() {
        return None;
    }
    let title = found
        .get(3)
        .or(found.get(4))
        .map_or("", |title| title.as_str());
    Some(Heading {
        at,
        number: found[2].parse().ok()?,
        title: title
            .trim_matches(|c: char| c.is_whitespace() || "*`".contains(c))
            .to_owned(),
        marked: found.get(1).is_some(),
        certain,
    })
}

fn without_footer(lines: &[Line]) -> &[Line] {
    let is_footer = |line: &Line| regex!(r"(?i)^\W*last date to submit").is_match(&line.text);
    match lines.iter().position(is_footer) {
        Some(at) if labels::starts_with_first_example(&lines[..at]) => &lines[..at],
        _ => lines,
    }
}
