//! The ways in which people's functions give an answer.

use puzzle_fixture::json::Value;

use super::reply::{Language, Reply};
use crate::execute::reading::Reading;

/// What a driver gives back as [`Reply::returned`].
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Value,
    /// All that a Perl function returns in list context, or a Python function's tuple.
    List,
    /// The first list or map among the arguments, after the call.
    Argument,
}

impl Wanted {
    pub fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::List => "list",
            Self::Argument => "argument",
        }
    }
}

/// Where the answer is found after a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Returned,
    ReturnedList,
    /// The first of several values, as when an explanation comes second.
    FirstReturned,
    ChangedArgument,
    Printed(Part),
    /// In a returned text that has an `Output:`.
    Reported(Part),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// What follows the last `Output:`, or else everything.
    All,
    /// The first line after the last `Output:`, or else the last line.
    Line,
    /// That line, up to an explanation.
    Start,
    /// What follows the last `=>`, `->`, `=` or `:` on that line, other than in an explanation of
    /// an `Output:`.
    End,
}

impl Answer {
    /// The places where a function that gave these replies means its answer to be. That does not
    /// depend on which of them is right, so no other place can stand in for a wrong one.
    ///
    /// `values` are the replies for [`Wanted::Value`], and `lists` those for [`Wanted::List`].
    pub fn places(values: &[&Reply], lists: &[&Reply], reading: &Reading) -> Vec<Self> {
        const PARTS: [Part; 4] = [Part::All, Part::Line, Part::Start, Part::End];
        const RETURNS: [Answer; 3] = [
            Answer::Returned,
            Answer::ReturnedList,
            Answer::FirstReturned,
        ];

        let is_labelled = |text: &str| after_label(text, &[':']).is_some();
        let reports = |reply: &&Reply| reply.returned.as_str().is_some_and(is_labelled);
        let varies = |replies: &[&Reply]| replies.iter().any(|r| r.returned != replies[0].returned);
        let fits = |reply: &&Reply| reading.is_answer(&reading.convert(&reply.returned));
        // One that is always the same, and no answer, is a status or the last test of a Perl loop.
        let returns = values.iter().any(|reply| is_something(&reply.returned))
            && (varies(values) || values.iter().all(fits))
            || varies(lists)
                && (lists.iter()).any(|list| list.returned.children().any(is_something));

        if values.iter().any(|reply| is_labelled(&reply.printed)) {
            PARTS.map(Self::Printed).into()
        } else if values.iter().any(reports) && !reading.keeps_label() {
            PARTS.map(Self::Reported).into()
        } else if returns {
            RETURNS.into()
        } else if values.iter().any(|reply| !reply.printed.is_empty()) {
            PARTS.map(Self::Printed).into()
        } else {
            [&RETURNS[..], &[Self::ChangedArgument]].concat()
        }
    }

    pub fn wanted(self) -> Wanted {
        match self {
            Self::ReturnedList | Self::FirstReturned => Wanted::List,
            Self::ChangedArgument => Wanted::Argument,
            Self::Returned | Self::Printed(_) | Self::Reported(_) => Wanted::Value,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Returned => "what it returns",
            Self::ReturnedList => "the list that it returns",
            Self::FirstReturned => "the first value that it returns",
            Self::ChangedArgument => "what it leaves in its argument",
            Self::Printed(Part::All) => "what it prints",
            Self::Printed(Part::Line) => "a line that it prints",
            Self::Printed(Part::Start) => "the start of a line that it prints",
            Self::Printed(Part::End) => "the end of a line that it prints",
            Self::Reported(_) => "the `Output:` in the text that it returns",
        }
    }

    /// Whether the `result` that was found here is plainly meant as an answer. Nothing at all could
    /// pass for `false`, any chatter for text, and an argument that was left alone for a list.
    pub fn is_meant(self, reply: &Reply, result: &Value) -> bool {
        let is_text = |value: &Value| value.as_str().is_some();
        match self {
            Self::Printed(_) if after_label(&reply.printed, &[':']).is_none() => {
                !reply.printed.is_empty() && !is_text(result) && !result.children().any(is_text)
            }
            Self::Printed(_) | Self::Reported(_) => true,
            Self::Returned => is_something(&reply.returned),
            Self::ReturnedList | Self::FirstReturned => reply.returned.children().any(is_something),
            Self::ChangedArgument => false,
        }
    }

    pub fn find(self, reply: &Reply, language: Language, reading: &Reading) -> Value {
        let returned = |value| match language {
            Language::Perl => reading.convert_from_perl(value),
            Language::Python => reading.convert(value),
        };
        match (self, &reply.returned) {
            (Self::Returned | Self::ChangedArgument, value) => returned(value),
            (Self::ReturnedList, list) => reading.convert_list(list),
            (Self::FirstReturned, list) => returned(list.children().next().unwrap_or(&Value::Null)),
            (Self::Printed(part), _) => reading.read(part.of(&reply.printed)),
            (Self::Reported(part), text) => reading.read(part.of(&text.to_word())),
        }
    }
}

impl Part {
    fn of(self, text: &str) -> &str {
        let labelled = after_label(text, &[':', '=']);
        let filled = |line: &&str| !line.trim().is_empty();
        let line = match labelled {
            Some(rest) => rest.lines().next().filter(filled).or(rest.lines().nth(1)),
            None => text.lines().rfind(filled),
        };
        let line = line.unwrap_or_default();
        match (self, labelled) {
            (Self::All, _) => labelled.unwrap_or(text),
            (Self::Line, _) => line,
            (Self::Start, _) => before_explanation(line),
            (Self::End, Some(_)) => after_arrow(before_explanation(line)),
            (Self::End, None) => after_arrow(line),
        }
    }
}

/// A Perl function that ends in a loop returns `""`.
fn is_something(returned: &Value) -> bool {
    *returned != Value::Null && returned.as_str() != Some("")
}

/// What follows the last `Output` and one of these marks. At the start of a line, any case will do.
fn after_label<'a>(text: &'a str, marks: &[char]) -> Option<&'a str> {
    let lower = text.to_ascii_lowercase();
    lower.rmatch_indices("output").find_map(|(at, label)| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let is_label = before.is_empty() || before.ends_with('\n') || text[at..].starts_with('O');
        let rest = text[at + label.len()..].trim_start_matches(' ');
        let rest = rest.strip_prefix(marks).filter(|_| is_label)?;
        Some(rest.strip_prefix(' ').unwrap_or(rest))
    })
}

fn before_explanation(line: &str) -> &str {
    let line = line.trim_start();
    let openers = [" (", " #", " - ", " -- ", " because", " since ", " as "];
    match openers.iter().filter_map(|opener| line.find(opener)).min() {
        Some(end) => line[..end].trim_end().trim_end_matches([',', ';', '.']),
        None => line,
    }
}

fn after_arrow(line: &str) -> &str {
    let ends = ["=> ", "-> ", "= ", ": "].map(|arrow| line.rsplit(arrow).next());
    let shortest = ends.into_iter().flatten().min_by_key(|end| end.len());
    shortest.unwrap_or_default()
}
