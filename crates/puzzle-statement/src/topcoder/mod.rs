//! TopCoder's statements, whose signature gives each argument a name and a type.

mod examples;
mod signature;

use regex::regex;

use crate::error::Error;
use crate::line::{self, Line};
use crate::task::Task;
use crate::{judging, limits};
use puzzle_fixture::shape::Shape as Type;
use signature::definition;

/// TopCoder's rule for every `double`.
const TOLERANCE: f64 = 1e-9;

/// Reads the statement, or gives `None` if it is not TopCoder's.
pub(crate) fn read(lines: &[Line]) -> Result<Option<Task>, Error> {
    let unreadable = |at: usize, reason| Error::Signature {
        line: lines[at].number,
        reason,
    };
    let title = definition(lines, "Class").map(|(_, class)| class.to_owned());
    let Some((at, signature)) = definition(lines, "Method signature") else {
        let has_inputs = lines.iter().any(|line| line.text.contains("Input:"));
        return match definition(lines, "Method") {
            Some((at, _)) if title.is_some() && !has_inputs => Err(unreadable(
                at,
                "no line starts with `Method signature:`".into(),
            )),
            _ => Ok(None),
        };
    };
    // A long signature may have been wrapped.
    let mut signature = signature.to_owned();
    for line in lines[at + 1..].iter().take(4) {
        if !signature.contains(')') {
            signature.extend([" ", line.text.trim()]);
        }
    }
    let (fields, output) = signature::read(&signature, lines).map_err(|why| unreadable(at, why))?;
    let mut task = Task {
        source: (title.as_ref()).map_or("TopCoder".into(), |class| format!("TopCoder, {class}")),
        title,
        text: line::tidy(lines),
        tolerance: output.contains(&Type::Float).then_some(TOLERANCE),
        fields,
        output,
        ..Task::default()
    };
    let is_heading =
        |line: &Line| regex!(r"(?i)^\W*(examples?|test cases)\W*$").is_match(&line.text);
    let start = at + lines[at..].iter().position(is_heading).unwrap_or(0);
    examples::read(&mut task, &lines[start..], start > at);
    judging::apply(&mut task, lines);
    limits::apply(&mut task, lines);
    Ok(Some(task))
}
