//! Takes a statement out of a program's comments, or a mail's quotation.
//!
//! The comment is whatever wraps the first input. Lines are emptied and never removed, so each keeps
//! its number.

use regex::regex;

use super::strings::is_left_open;
use crate::label::{self, Role};
use crate::line::Line;

/// What opens a comment of several lines, at the start of one, and what closes it.
const BLOCKS: &[(&str, &[&str])] = &[
    ("/*", &["*/"]),
    ("\"\"\"", &["\"\"\""]),
    ("'''", &["'''"]),
    ("{-", &["-}"]),
    ("=begin", &["=end", "=cut"]),
    ("=comment", &["=end", "=cut"]),
    ("=head", &["=cut"]),
    ("=pod", &["=cut"]),
];

/// The statement, or `None` if it is in no comment.
pub(super) fn unwrap<'a>(text: &'a str) -> Option<String> {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let first = lines.iter().position(|line| has_input(line))?;
    let in_blocks = BLOCKS
        .iter()
        .map(|block| inside_blocks(&lines, block))
        .find(|inside| inside[first].is_some());
    if let Some(inside) = &in_blocks {
        lines = without_code(inside);
    }
    let Some(mark) = margin(&lines[first..]) else {
        return in_blocks.map(|_| lines.join("\n"));
    };
    // In Markdown, a `>`, a `*` or a heading's `#` marks just a few lines of the statement.
    let mut top = lines.iter().filter(|line| !line.trim().is_empty()).take(3);
    let is_commented = top.all(|line| line.trim_start().starts_with(&mark[..1]));
    let is_script = text.starts_with("#!") || is_commented && !mark.starts_with(['>', '*']);
    let uncommented = |line: &'a str| {
        if !is_script {
            return after_mark(line, mark);
        }
        let rest = line.trim_start().strip_prefix(&mark[..1])?;
        Some(rest.trim_start_matches(|c| mark.contains(c)))
    };
    if is_script {
        let is_comment = |line: &&'a str| {
            line.trim().is_empty() || uncommented(line).is_some() && !line.starts_with("#!")
        };
        let comments = lines.iter().map(|&line| Some(line).filter(is_comment));
        lines = without_code(&comments.collect::<Vec<_>>());
    }
    let blank_out = |line: &'a str| match uncommented(line) {
        Some(rest) => " ".repeat(line.len() - rest.len()) + rest,
        None => line.into(),
    };
    let lines: Vec<String> = lines.into_iter().map(blank_out).collect();
    Some(lines.join("\n"))
}

/// Joins the lines that an editor has wrapped inside a string. One that was broken on purpose goes
/// on further to the right.
pub(super) fn rejoin(lines: Vec<Line>) -> Vec<Line> {
    /// A string that is open for longer lacks its closing quote.
    const MAX_LINES: usize = 40;

    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let mut joined = Vec::new();
    let mut rest = &lines[..];
    while let [first, below @ ..] = rest {
        let goes_on = |next: &&Line| {
            !next.is_blank()
                && indent(next) <= indent(first)
                && label::opening(&next.text).is_none()
        };
        let mut whole = first.clone();
        let mut count = 0;
        for next in below.iter().take(MAX_LINES).take_while(goes_on) {
            if !is_left_open(&whole.text) {
                break;
            }
            whole.text = format!("{} {}", whole.text.trim_end(), next.text.trim_start());
            count += 1;
        }
        if is_left_open(&whole.text) {
            (whole, count) = (first.clone(), 0);
        }
        joined.push(whole);
        rest = &below[count..];
    }
    joined
}

fn has_input(line: &str) -> bool {
    let marks = regex!(r"\A(?:[\W_]*<[a-z]+>)*[\W_]*").find(line);
    let label = label::at_start(&line[marks.map_or(0, |marks| marks.end())..]);
    label.is_some_and(|(role, rest)| {
        let is_sentence = rest.trim_start().starts_with(char::is_alphabetic);
        matches!(role, Role::Input | Role::Signature) && !is_sentence
    })
}

/// For each line, its part that is in such a comment.
fn inside_blocks<'a>(
    lines: &[&'a str],
    &(opener, closers): &(&str, &[&str]),
) -> Vec<Option<&'a str>> {
    let mut is_open = false;
    let inside = |&(mut line): &&'a str| {
        let whole = line;
        if !is_open {
            line = line.trim_start().strip_prefix(opener)?;
        }
        let before = |closer: &&str| {
            if closer.starts_with('=') && whole.starts_with(closer) {
                return Some("");
            }
            line.trim_end().strip_suffix(closer)
        };
        let last = closers.iter().find_map(before);
        is_open = last.is_none();
        Some(last.unwrap_or(line))
    };
    lines.iter().map(inside).collect()
}

/// The comments, up to the end of the last that has an input.
fn without_code<'a>(comments: &[Option<&'a str>]) -> Vec<&'a str> {
    let is_input = |line: &Option<&str>| line.is_some_and(has_input);
    let last = comments.iter().rposition(is_input).unwrap_or(0);
    let length = comments[last..].iter().map_while(|line| *line).count();
    let kept = comments[..last + length].iter();
    kept.map(|line| line.unwrap_or("")).collect()
}

/// The mark, such as `#`, `//` or `>`, that starts the first line and the next that has any text.
fn margin<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let marked = regex!(r"\A[ \t]*(#+|//[/!]?|\*|--|;+|%+|>(?: ?>)*)").captures(lines[0])?;
    let mark = marked.get(1)?.as_str();
    let next = lines[1..].iter().find(|line| !line.trim().is_empty())?;
    after_mark(next, mark).map(|_| mark)
}

fn after_mark<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let rest = line.trim_start_matches([' ', '\t']).strip_prefix(mark)?;
    // `##` is more than `#`, and `*Input*` and `**Input**` are emphasis.
    let is_longer = rest.starts_with(&mark[..1]);
    let is_emphasis = mark == "*" && rest.starts_with(|c: char| !c.is_whitespace());
    (!is_longer && !is_emphasis).then_some(rest)
}
