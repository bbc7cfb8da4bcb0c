//! The report as JUnit XML, with a test suite for each solver of each puzzle.
//!
//! It has only what the strict schema of Jenkins's xUnit plug-in allows.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};

use super::results::{Report, properties};
use crate::check::{Checked, Totals, Unchecked};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = report.outcome;
    let gaps = Unchecked::new("runner", "", outcome.gaps.join("\n"));
    let mut totals = outcome.totals();
    totals.unclear += usize::from(!outcome.gaps.is_empty());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="runner" {}>"#, counts(totals))?;
    for results in outcome.by_solver() {
        solver(report, &results, out)?;
    }
    for one in &outcome.unchecked {
        unchecked(one, out)?;
    }
    if !outcome.gaps.is_empty() {
        unchecked(&gaps, out)?;
    }
    writeln!(out, "</testsuites>")
}

fn solver(report: &Report, results: &[&Checked], out: &mut dyn Write) -> io::Result<()> {
    let participant = results[0].participant;
    let suite = format!("{}.{}", results[0].puzzle.name, participant.name);
    start_suite(&suite, Totals::of(results.iter().copied()), out)?;
    if let Some(judged) = participant.solver.judged() {
        writeln!(out, "    <properties>")?;
        for (name, value) in properties(judged) {
            let value = escape(value.unwrap_or_default());
            writeln!(out, r#"      <property name="{name}" value="{value}"/>"#)?;
        }
        writeln!(out, "    </properties>")?;
    }
    for result in results {
        let (name, seconds) = (result.case_name(), result.attempt.seconds);
        test_case(&suite, &name, seconds, &content(report, result), out)?;
    }
    writeln!(out, "  </testsuite>")
}

/// What is inside a case's element.
fn content(report: &Report, result: &Checked) -> String {
    if result.verdict() == Verdict::Pass {
        return String::new();
    }
    let (expected, actual) = (&result.case.expectation, result.attempt.summary());
    let message = result.judgement.message.clone();
    let message = message.unwrap_or_else(|| format!("expected {expected}, got {actual}"));
    if result.verdict() == Verdict::Skipped {
        return format!(r#"<skipped message="{}"/>"#, escape(&clip(&message, 300)));
    }
    let line = |(label, text)| format!("{label}: {text}\n");
    let text: String = report.details(result).into_iter().map(line).collect();
    failure(result.verdict().name(), &message, &text)
}

/// A failure that belongs to no case, as a suite of its own.
fn unchecked(unchecked: &Unchecked, out: &mut dyn Write) -> io::Result<()> {
    let suite = format!("{}.{}", unchecked.puzzle, unchecked.solver);
    let suite = suite.trim_end_matches('.');
    let (verdict, cause) = (unchecked.verdict(), &unchecked.cause);
    let totals = Totals {
        wrong: 1,
        ..Totals::default()
    };
    start_suite(suite, totals, out)?;
    let failure = failure(verdict, cause.lines().next().unwrap_or_default(), cause);
    test_case(suite, verdict, 0.0, &failure, out)?;
    writeln!(out, "  </testsuite>")
}

fn start_suite(name: &str, totals: Totals, out: &mut dyn Write) -> io::Result<()> {
    let (name, counts, skipped) = (escape(name), counts(totals), totals.skipped);
    writeln!(
        out,
        r#"  <testsuite name="{name}" {counts} skipped="{skipped}">"#
    )
}

fn test_case(
    suite: &str,
    name: &str,
    seconds: f64,
    content: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (suite, name) = (escape(suite), escape(name));
    let attributes = format!(r#"classname="{suite}" name="{name}" time="{seconds:.3}""#);
    writeln!(out, "    <testcase {attributes}>{content}</testcase>")
}

fn failure(kind: &str, message: &str, text: &str) -> String {
    let message = escape(&clip(message, 300));
    let text: String = text.lines().map(|line| escape(line) + "\n").collect();
    format!(r#"<failure type="{kind}" message="{message}">{text}</failure>"#)
}

fn counts(totals: Totals) -> String {
    let (failures, seconds) = (totals.failed(), totals.seconds);
    let tests = totals.passed + failures + totals.skipped;
    format!(r#"tests="{tests}" failures="{failures}" errors="0" time="{seconds:.3}""#)
}

/// `text` as XML holds it. What XML has no way to hold is spelt out.
fn escape(text: &str) -> String {
    let text = printable(text).replace('\u{fffe}', r"\u{fffe}");
    quick_xml::escape::escape(text.replace('\u{ffff}', r"\u{ffff}")).into_owned()
}
