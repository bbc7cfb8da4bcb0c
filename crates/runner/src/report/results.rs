//! What every form of a check's report is made from.

use puzzle_io::text::clip;

use super::rerun::Rerun;
use super::style::last_lines;
use crate::check::{Checked, Outcome};
use crate::solvers::Judged;

pub struct Report<'a> {
    pub outcome: &'a Outcome<'a>,
    pub rerun: &'a Rerun,
    /// How long the whole run took.
    pub seconds: f64,
}

impl Report<'_> {
    /// All there is to know about a failure, as labelled texts.
    pub(super) fn details(&self, result: &Checked) -> Vec<(&'static str, String)> {
        /// How many characters of a value are shown.
        const WIDTH: usize = 200;

        let (case, attempt) = (result.case, &result.attempt);
        let actual = attempt.response.answer().map(ToString::to_string);
        let why = result.judgement.message.as_deref();
        let mut details = vec![
            ("fixture", result.place()),
            ("note", case.note.clone().unwrap_or_default()),
            ("input", clip(&case.input, WIDTH)),
            ("expected", clip(&case.expectation.to_string(), WIDTH)),
            ("actual", clip(&actual.unwrap_or_default(), WIDTH)),
            ("why", clip(why.unwrap_or_default(), 10 * WIDTH)),
            ("printed", last_lines(&attempt.printed)),
            ("rerun", self.rerun.case(result)),
        ];
        details.retain(|(_, text)| !text.is_empty());
        details
    }
}

/// What was called in a script and how, as JSON keys or JUnit properties.
pub(super) fn properties(judged: &Judged) -> [(&'static str, Option<&str>); 5] {
    let function = judged.function.as_deref();
    [
        ("script", Some(&judged.script)),
        ("function", function),
        ("judged", Some(function.map_or("script", |_| "function"))),
        ("call", Some(&judged.call)),
        ("answer", Some(&judged.answer)),
    ]
}
