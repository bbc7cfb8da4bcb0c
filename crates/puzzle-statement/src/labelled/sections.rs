//! Finds the tasks on a page, where the table of contents, the news and even an
//! explanation may also have lines that start with `Task 1`.

use std::collections::BTreeMap;

use regex::regex;

use super::labels;
use crate::line::Line;

pub(super) struct Section<'a> {
    pub number: Option<u32>,
    pub title: Option<String>,
    /// It has the kind of heading that only The Weekly Challenge writes.
    pub is_weekly: bool,
    pub lines: &'a [Line],
    /// What follows the statement: the page's footer, or somebody's solutions.
    pub appendix: &'a [Line],
}

impl<'a> Section<'a> {
    fn new(lines: &'a [Line], number: Option<u32>, title: Option<String>) -> Self {
        let (lines, appendix) = lines.split_at(statement_length(lines));
        Self {
            number,
            title,
            is_weekly: false,
            lines,
            appendix,
        }
    }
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

/// What stands above the tasks, and the tasks, of which there is at least one.
pub(super) fn split(lines: &[Line]) -> (&[Line], Vec<Section<'_>>) {
    let headings = real_headings(lines);
    let Some(first) = headings.first() else {
        let (at, title) = title(lines).unzip();
        let (preamble, lines) = lines.split_at(at.unwrap_or(0));
        return (preamble, vec![Section::new(lines, None, title)]);
    };
    let mut sections = Vec::new();
    let mut preamble = &lines[..first.at];
    // A paste may begin below the first heading.
    if first.number == 2 && labels::starts_with_first_example(preamble) {
        sections.push(Section::new(std::mem::take(&mut preamble), Some(1), None));
    }
    let mut number = 0;
    for (index, heading) in headings.iter().enumerate() {
        let end = headings.get(index + 1).map_or(lines.len(), |next| next.at);
        // A heading copied from the one above may have kept its number.
        number = heading.number.max(number + 1);
        let title = Some(heading.title.clone()).filter(|title| !title.is_empty());
        let mut section = Section::new(&lines[heading.at..end], Some(number), title);
        section.is_weekly = heading.certain;
        sections.push(section);
    }
    (preamble, sections)
}

/// The place and the words of a heading such as `# 12. Short Words` that opens a lone task.
fn title(lines: &[Line]) -> Option<(usize, String)> {
    let heading = regex!(r"^#{1,3} +(?:[0-9]+\. *)?(\w.*?)[\s#]*$");
    let generic = regex!(
        r"(?i)^(description|problem|statement|task|question|constraints|notes?)\b\W*(statement|description)?$"
    );
    let is_prose = |line: &Line| line.text.trim_end().ends_with('.');
    let mut above = lines
        .iter()
        .take_while(|line| !labels::starts_example(&line.text) && !is_prose(line));
    let at = above.position(|line| heading.is_match(&line.text))?;
    let title = &heading.captures(&lines[at].text)?[1];
    (!generic.is_match(title)).then(|| (at, title.to_owned()))
}

fn real_headings(lines: &[Line]) -> Vec<Heading> {
    let mut all: Vec<_> = (0..lines.len())
        .filter_map(|at| heading(lines, at))
        .collect();
    if all.iter().any(|heading| heading.marked) {
        all.retain(|heading| heading.marked || heading.certain);
    }
    let starts = all.iter().skip(1).map(|next| next.at);
    let ends: Vec<_> = starts.chain([lines.len()]).collect();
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
    let mut below = lines[at + 1..].iter().take(8);
    let below = below.find(|line| line.text.contains(char::is_alphabetic));
    let signed = below.is_some_and(|line| regex!(r"(?i)^\W*submitted by").is_match(&line.text));
    let certain = signed || found.get(5).is_some();
    // With no mark after its number, `Task 2 is harder` may be a sentence.
    if found.get(4).is_some() && !certain && found.get(1).is_none() {
        return None;
    }
    // On a line of its own, a title is a few words and no sentence.
    let is_title = |line: &&Line| {
        regex!(r"^[\s*_`#]*\p{Lu}[\w'’-]*( [\w'’-]+){0,5}[\s*_`]*$").is_match(&line.text)
            && !signed
            && !labels::starts_example(&line.text)
            && !regex!(r"(?i)^\W*(you|given|write|task|description)\b").is_match(&line.text)
    };
    let title = found.get(3).or(found.get(4)).map(|title| title.as_str());
    let title = title.filter(|title| !title.trim().is_empty());
    let title = title.or(below.filter(is_title).map(|line| &*line.text));
    let is_mark = |c: char| c.is_whitespace() || "*_`#".contains(c);
    Some(Heading {
        at,
        number: found[2].parse().ok()?,
        title: title.unwrap_or("").trim_matches(is_mark).to_owned(),
        marked: found.get(1).is_some(),
        certain,
    })
}

/// The number of lines before a footer or the solutions, which come after the examples.
fn statement_length(lines: &[Line]) -> usize {
    let appendix = regex!(
        r"(?ix) ^\W*last\ date\ to\ submit | ^(solutions?|editorial)\s*$
        | ^\ {0,3}\#{1,6}\W*(my\ )?(solutions?|approach|intuition|editorial|code|implementation)\b"
    );
    let number = |line: &Line| labels::example_heading(&line.text).map(|(number, _)| number);
    // Solutions may go through the examples again, but have none with a higher number.
    let highest = lines.iter().filter_map(number).filter(|&n| n > 0).max();
    let last_example = lines.iter().position(|line| match highest {
        Some(_) => number(line) == highest,
        None => labels::starts_example(&line.text),
    });
    let mut below_constraints = false;
    let ends = |line: &Line| {
        below_constraints &= !labels::starts_example(&line.text);
        below_constraints |= regex!(r"^\W*Constraints\W*$").is_match(&line.text);
        appendix.is_match(&line.text) || below_constraints && regex!(r"^```\w").is_match(&line.text)
    };
    last_example
        .and_then(|at| Some(at + lines[at..].iter().position(ends)?))
        .unwrap_or(lines.len())
}
