//! Where a function's answer is: in what it returns, prints or leaves in its argument.

use std::time::Duration;

use puzzle_fixture::json::Value;
use serde::Deserialize;

use super::Language;
use crate::execute::reading::Reading;

/// What came of a call that ended.
pub struct Reply {
    pub returned: Value,
    pub printed: String,
    pub error: Option<String>,
    /// Whether the error is the function's refusal of the input.
    pub is_declined: bool,
    pub seconds: f64,
}

impl Reply {
    pub fn printing(printed: String, time: Duration) -> Self {
        Self {
            returned: Value::Null,
            printed,
            error: None,
            is_declined: false,
            seconds: time.as_secs_f64(),
        }
    }
}

/// What the script does with a function's value.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Context {
    /// It drops it.
    Void,
    Scalar,
    List,
    Unknown,
}

/// What a driver gives back as [`Reply::returned`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wanted {
    Value,
    /// All that a Perl function returns in list context, or a tuple.
    List,
    /// The first list or map among the arguments, after the call.
    Argument,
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
    /// The very last line, which is empty for an empty answer after a prompt.
    Last,
    /// The `Line`, up to an explanation.
    Start,
    /// What follows the last `=>`, `->`, `=` or `:` on the `Line`, other than in an explanation of
    /// an `Output:`.
    End,
}

impl Answer {
    /// The places where a function that gave these replies means its answer to be. That does not
    /// depend on which of them is right, so no other place can stand in for a wrong one.
    ///
    /// `values` are the replies for [`Wanted::Value`], and `lists` those for [`Wanted::List`].
    pub fn places(
        values: &[&Reply],
        lists: &[&Reply],
        context: Context,
        reading: &Reading,
    ) -> Vec<Self> {
        let reports = |reply: &&Reply| reply.returned.as_str().is_some_and(has_label);
        let prints = values.iter().any(|reply| !reply.printed.is_empty());
        // These are what `print`, or the last test of a loop, leaves as a function's value.
        let is_status =
            |value: &Value| !is_something(value) || ["1", "true"].contains(&&*value.to_word());
        let gives_status = values.iter().all(|reply| is_status(&reply.returned))
            && lists
                .iter()
                .all(|reply| reply.returned.children().all(is_status));
        let varies = values
            .iter()
            .any(|reply| reply.returned != values[0].returned);
        let is_used = matches!(context, Context::Scalar | Context::List) && varies;

        if values.iter().any(|reply| has_label(&reply.printed)) {
            Part::ALL.map(Self::Printed).into()
        } else if values.iter().any(reports) && !reading.keeps_label() {
            Part::ALL.map(Self::Reported).into()
        } else if prints && (context == Context::Void || gives_status && !is_used) {
            Part::ALL.map(Self::Printed).into()
        } else if context == Context::List {
            vec![Self::ReturnedList, Self::FirstReturned]
        } else {
            let may_change = context == Context::Void || gives_status && !is_used;
            let returns = [Self::Returned, Self::ReturnedList, Self::FirstReturned];
            returns
                .into_iter()
                .chain(may_change.then_some(Self::ChangedArgument))
                .collect()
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
            Self::Printed(Part::Line | Part::Last) => "a line that it prints",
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
            Self::Printed(_) if !has_label(&reply.printed) => {
                !reply.printed.is_empty() && !is_text(result) && !result.children().any(is_text)
            }
            Self::Printed(_) | Self::Reported(_) => true,
            Self::Returned => is_something(&reply.returned),
            Self::ReturnedList | Self::FirstReturned => reply.returned.children().any(is_something),
            Self::ChangedArgument => false,
        }
    }

    pub fn find(self, reply: &Reply, language: &Language, reading: &Reading) -> Value {
        let returned = |value| match language.has_contexts {
            true => reading.convert_from_perl(value),
            false => reading.convert(value),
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
    pub const ALL: [Self; 5] = [Self::All, Self::Line, Self::Start, Self::End, Self::Last];

    pub fn of(self, text: &str) -> &str {
        let labelled = after_label(text, &[':', '=']);
        let filled = |line: &&str| !line.trim().is_empty();
        let line = match labelled {
            Some(rest) => rest.lines().next().filter(filled).or(rest.lines().nth(1)),
            None => text.lines().rfind(filled),
        };
        let line = line.unwrap_or_default();
        match (self, labelled) {
            (Self::All, _) => labelled.unwrap_or(text),
            (Self::Line, _) | (Self::Last, Some(_)) => line,
            (Self::Last, None) => text.lines().next_back().unwrap_or_default(),
            (Self::Start, Some(_)) => before_explanation(line.split(": ").next().unwrap_or(line)),
            (Self::Start, None) => before_explanation(line),
            (Self::End, Some(_)) => after_arrow(before_explanation(line)),
            (Self::End, None) => after_arrow(line),
        }
    }
}

/// A Perl function that ends in a loop returns `""`.
fn is_something(returned: &Value) -> bool {
    *returned != Value::Null && returned.as_str() != Some("")
}

pub fn has_label(text: &str) -> bool {
    after_label(text, &[':']).is_some()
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
