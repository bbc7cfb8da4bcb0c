//! The report as one JSON object, with a line for each result. Numbers keep every digit.

use std::io::{self, Write};

use puzzle_kit::fixture::Expectation;
use puzzle_kit::json::{Value, quote};

use super::{Report, Tally};
use crate::check::Checked;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let Tally {
        passed,
        failed,
        skipped,
        ..
    } = Tally::of(report.results);
    write!(
        out,
        r#"{{"passed": {passed}, "failed": {failed}, "skipped": {skipped}, "results": ["#
    )?;
    for (index, result) in report.results.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {}", object(result))?;
    }
    writeln!(out, "\n]}}")
}

fn object(result: &Checked) -> String {
    let Checked {
        job,
        attempt,
        judgement,
    } = result;
    let mut line = format!(
        r#"{{"puzzle": {}, "file": {}, "line": {}, "case": {}, "solver": {}, "verdict": "{}", "seconds": {:.9}"#,
        quote(job.puzzle.name()),
        quote(&job.file.name()),
        job.case.line,
        quote(&job.case.name),
        quote(job.solver.name(job.puzzle)),
        judgement.verdict.name(),
        attempt.seconds,
    );
    let expectation = match &job.case.expectation {
        Expectation::Answer(answer) => ("expected", Some(answer.to_string())),
        Expectation::AnyOf(answers) => ("any_of", Some(Value::List(answers.clone()).to_string())),
        Expectation::Rejected(text) if text.is_empty() => ("rejected", Some(true.to_string())),
        Expectation::Rejected(text) => ("rejected", Some(quote(text))),
    };
    let optional = [
        expectation,
        ("actual", attempt.outcome.answer().map(Value::to_string)),
        ("message", judgement.message.as_deref().map(quote)),
        (
            "printed",
            (!attempt.printed.is_empty()).then(|| quote(&attempt.printed)),
        ),
    ];
    for (key, json) in &optional {
        line.extend(json.iter().flat_map(|json| [", \"", key, "\": ", json]));
    }
    line + "}"
}
