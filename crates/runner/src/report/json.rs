//! The report as one JSON object, with a line for each result. Numbers keep every digit.

use std::collections::BTreeMap;
use std::io::{self, Write};

use puzzle_fixture::case::Expectation;
use puzzle_fixture::json::{Value, one_line};
use serde::Serialize;

use super::results::{Report, properties};
use crate::check::{Checked, Unchecked};

#[derive(Default, Serialize)]
struct Row<'a> {
    puzzle: &'a str,
    file: String,
    line: usize,
    case: &'a str,
    solver: &'a str,
    #[serde(flatten)]
    judged: BTreeMap<&'a str, Option<&'a str>>,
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
    let outcome = report.outcome;
    let totals = outcome.totals();
    let (passed, failed, skipped) = (totals.passed, totals.failed(), totals.skipped);
    write!(
        out,
        r#"{{"passed": {passed}, "failed": {failed}, "skipped": {skipped}, "#
    )?;
    if totals.unclear > 0 {
        write!(out, r#""unclear": {}, "#, totals.unclear)?;
    }
    write!(out, r#""results": ["#)?;
    let results = outcome.results.iter().map(of_result);
    let rows = results.chain(outcome.unchecked.iter().map(of_unchecked));
    for (index, row) in rows.enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {}", one_line(&row))?;
    }
    match &outcome.gaps[..] {
        [] => writeln!(out, "\n]}}"),
        gaps => writeln!(out, "\n], \"unchecked\": {}}}", one_line(gaps)),
    }
}

fn of_result<'a>(result: &'a Checked) -> Row<'a> {
    let judged = result.participant.solver.judged();
    let expectation = match &result.case.expectation {
        Expectation::Answer(answer) => Expected::Answer(answer),
        Expectation::AnyOf(answers) => Expected::AnyOf(answers),
        Expectation::Rejected(text) if text.is_empty() => Expected::Rejected(Value::Bool(true)),
        Expectation::Rejected(text) => Expected::Rejected(text.as_str().into()),
    };
    Row {
        puzzle: &result.puzzle.name,
        file: result.file.name().into(),
        line: result.case.line,
        case: &result.case.name,
        solver: &result.participant.name,
        judged: judged.into_iter().flat_map(properties).collect(),
        verdict: result.judgement.verdict.name(),
        seconds: result.attempt.seconds,
        expectation: Some(expectation),
        actual: result.attempt.response.answer(),
        message: result.judgement.message.as_deref(),
        printed: &result.attempt.printed,
    }
}

fn of_unchecked<'a>(unchecked: &'a Unchecked) -> Row<'a> {
    Row {
        puzzle: unchecked.puzzle,
        solver: unchecked.solver,
        verdict: unchecked.verdict(),
        message: Some(&unchecked.cause),
        ..Row::default()
    }
}
