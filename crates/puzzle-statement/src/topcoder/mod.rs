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
    let Some((at, signature)) = definition(lines, "Method signature") else {
        let has_inputs = lines.iter().any(|line| line.text.contains("Input:"));
        let method = definition(lines, "Method")
            .filter(|_| definition(lines, "Class").is_some() && !has_inputs);
        return method.map_or(Ok(None), |(at, _)| {
            let reason = "no line starts with `Method signature:`".into();
            Err(Error::Signature {
                line: lines[at].number,
                reason,
            })
        });
    };
    // A long signature may have been wrapped.
    let mut signature = signature.to_owned();
    for line in lines[at + 1..].iter().take(4) {
        if !signature.contains(')') {
            signature.extend([" ", line.text.trim()]);
        }
    }
    let (fields, output) =
        signature::read(&signature, lines).map_err(|reason| Error::Signature {
            line: lines[at].number,
            reason,
        })?;
    let title = definition(lines, "Class").map(|(_, class)| class.to_owned());
    let mut task = Task {
        source: title
            .iter()
            .fold("TopCoder".into(), |site, class| format!("{site}, {class}")),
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
