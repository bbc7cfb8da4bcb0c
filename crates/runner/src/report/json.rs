//! The report as one JSON object, with a line for each result. Numbers keep every digit.

use std::io::{self, Write};

use puzzle_fixture::case::Expectation;
use puzzle_fixture::json::{Value, one_line};
use serde::Serialize;

use super::results::{Called, Report, Unchecked};
use crate::execute::Checked;

#[derive(Default, Serialize)]
struct Row<'a> {
    puzzle: &'a str,
    file: String,
    line: usize,
    case: &'a str,
    solver: &'a str,
    #[serde(flatten)]
    called: Option<Called<'a>>,
    verdict: &'a str,
    seconds: f64,
    #[serde(flatten)]
    expectation: Option<Expected<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    printed: &'a str,
}

/// An expectation as its fixture has it.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Expected<'a> {
    #[serde(rename = "expected")]
    Answer(&'a Value),
    AnyOf(&'a [Value]),
    Rejected(Value),
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let totals = report.totals();
    let (passed, failed, skipped) = (totals.passed, totals.failed, totals.skipped);
    write!(
        out,
        r#"{{"passed": {passed}, "failed": {failed}, "skipped": {skipped}, "results": ["#
    )?;
    let rows =
        (report.results.iter().map(of_result)).chain(report.unchecked.iter().map(of_unchecked));
    for (index, row) in rows.enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {}", one_line(&row))?;
    }
    match report.gaps {
        [] => writeln!(out, "\n]}}"),
        gaps => writeln!(out, "\n], \"unchecked\": {}}}", one_line(gaps)),
    }
}

fn of_result<'a>(result: &'a Checked) -> Row<'a> {
    let job = result.job;
    let expectation = match &job.case.expectation {
        Expectation::Answer(answer) => Expected::Answer(answer),
        Expectation::AnyOf(answers) => Expected::AnyOf(answers),
        Expectation::Rejected(text) if text.is_empty() => Expected::Rejected(Value::Bool(true)),
        Expectation::Rejected(text) => Expected::Rejected(text.as_str().into()),
    };
    Row {
        puzzle: &job.puzzle.name,
        file: job.file.name().into(),
        line: job.case.line,
        case: &job.case.name,
        solver: job.solver_name(),
        called: job.solver.call().map(Called::from),
        verdict: result.judgement.verdict.name(),
        seconds: result.attempt.seconds,
        expectation: Some(expectation),
        actual: result.attempt.response.answer(),
        message: result.judgement.message.as_deref(),
        printed: &result.attempt.printed,
    }
}

fn of_unchecked<'a>(unchecked: &Unchecked<'a>) -> Row<'a> {
    Row {
        puzzle: unchecked.puzzle,
        solver: unchecked.solver,
        verdict: unchecked.verdict,
        message: Some(unchecked.cause),
        ..Row::default()
    }
}
