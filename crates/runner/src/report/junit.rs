//! The report as JUnit XML, with a test suite for each solver of each puzzle.
//!
//! It has only what the strict schema of Jenkins's xUnit plug-in allows.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::{ElementWriter, Writer};

use super::results::{Report, properties};
use crate::check::{Checked, Totals, Unchecked};

type Xml<'a> = Writer<&'a mut dyn Write>;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = report.outcome;
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let mut totals = outcome.totals();
    totals.unclear += usize::from(!outcome.gaps.is_empty());
    group(&mut xml, "testsuites", "runner", totals, |xml| {
        for results in outcome.by_solver() {
            solver(xml, report, &results)?;
        }
        for one in &outcome.unchecked {
            unchecked(xml, one)?;
        }
        if outcome.gaps.is_empty() {
            return Ok(());
        }
        unchecked(xml, &Unchecked::new("runner", "", outcome.gaps.join("\n")))
    })?;
    writeln!(xml.get_mut())
}

fn solver(xml: &mut Xml, report: &Report, results: &[&Checked]) -> io::Result<()> {
    let participant = results[0].participant;
    let suite = format!("{}.{}", results[0].puzzle.name, participant.name);
    let totals = Totals::of(results.iter().copied());
    group(xml, "testsuite", &suite, totals, |xml| {
        if let Some(judged) = participant.solver.judged() {
            element(xml, "properties", &[], |xml| {
                for (name, value) in properties(judged) {
                    let attributes = [("name", name), ("value", value.unwrap_or_default())];
                    start(xml, "property", &attributes).write_empty()?;
                }
                Ok(())
            })?;
        }
        results
            .iter()
            .try_for_each(|result| test_case(xml, report, &suite, result))
    })
}

fn test_case(xml: &mut Xml, report: &Report, suite: &str, result: &Checked) -> io::Result<()> {
    let attributes = [
        ("classname", suite),
        ("name", &result.case_name()),
        ("time", &format!("{:.3}", result.attempt.seconds)),
    ];
    let message = || {
        let mismatch = || {
            format!(
                "expected {}, got {}",
                result.case.expectation,
                result.attempt.summary()
            )
        };
        clip(
            &result.judgement.message.clone().unwrap_or_else(mismatch),
            300,
        )
    };
    element(xml, "testcase", &attributes, |xml| match result.verdict() {
        Verdict::Pass => Ok(()),
        Verdict::Skipped => start(xml, "skipped", &[("message", &message())])
            .write_empty()
            .map(drop),
        verdict => {
            let details = report.details(result).into_iter();
            let text: String = details
                .map(|(label, text)| format!("{label}: {text}\n"))
                .collect();
            failure(xml, verdict.name(), &message(), &text)
        }
    })
}

/// A failure that belongs to no case, as a suite of its own.
fn unchecked(xml: &mut Xml, unchecked: &Unchecked) -> io::Result<()> {
    let suite = format!("{}.{}", unchecked.puzzle, unchecked.solver);
    let suite = suite.trim_end_matches('.');
    let (verdict, cause) = (unchecked.verdict(), &unchecked.cause);
    let totals = Totals {
        wrong: 1,
        ..Totals::default()
    };
    let attributes = [("classname", suite), ("name", verdict), ("time", "0")];
    group(xml, "testsuite", suite, totals, |xml| {
        element(xml, "testcase", &attributes, |xml| {
            failure(
                xml,
                verdict,
                cause.lines().next().unwrap_or_default(),
                cause,
            )
        })
    })
}

fn failure(xml: &mut Xml, kind: &str, message: &str, text: &str) -> io::Result<()> {
    let text: String = text.lines().map(|line| legal(line) + "\n").collect();
    let attributes = [("type", kind), ("message", message)];
    element(xml, "failure", &attributes, |xml| {
        xml.write_event(Event::Text(BytesText::new(&text)))
    })
}

fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    totals: Totals,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let tests = totals.passed + totals.failed() + totals.skipped;
    let attributes = [
        ("name", name),
        ("tests", &tests.to_string()),
        ("failures", &totals.failed().to_string()),
        ("errors", "0"),
        ("time", &format!("{:.3}", totals.seconds)),
        ("skipped", &totals.skipped.to_string()),
    ];
    let allowed = attributes.len() - usize::from(tag == "testsuites");
    element(xml, tag, &attributes[..allowed], content)
}

fn element(
    xml: &mut Xml,
    tag: &str,
    attributes: &[(&str, &str)],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    start(xml, tag, attributes)
        .write_inner_content(content)
        .map(drop)
}

fn start<'a, 'w>(
    xml: &'a mut Xml<'w>,
    tag: &'a str,
    attributes: &[(&str, &str)],
) -> ElementWriter<'a, &'w mut dyn Write> {
    let mut element = xml.create_element(tag);
    for (name, value) in attributes {
        element = element.with_attribute((*name, legal(value).as_str()));
    }
    element
}

/// `text` with what XML has no way to hold spelt out.
fn legal(text: &str) -> String {
    (printable(text).replace('\u{fffe}', r"\u{fffe}")).replace('\u{ffff}', r"\u{ffff}")
}
