//! The report as JUnit XML, with a test suite for each solver of each puzzle.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::results::{Called, Report, Totals, UNCHECKED};
use crate::execute::Checked;

type Xml<'a> = Writer<&'a mut dyn Write>;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let mut totals = report.totals();
    totals.failed += usize::from(!report.gaps.is_empty());
    group(&mut xml, "testsuites", "runner", totals, |xml| {
        for results in report.by_solver() {
            let job = results[0].job;
            let totals = Totals::of(results.iter().copied());
            let suite = format!("{}.{}", job.puzzle.name, job.solver_name());
            group(xml, "testsuite", &suite, totals, |xml| {
                (job.solver.call()).map_or(Ok(()), |call| properties(xml, &call.into()))?;
                (results.iter()).try_for_each(|result| test_case(xml, report, &suite, result))
            })?;
        }
        for unchecked in report.unchecked {
            let suite = format!("{}.{}", unchecked.puzzle, unchecked.solver);
            lone_failure(
                xml,
                suite.trim_end_matches('.'),
                unchecked.verdict,
                unchecked.cause,
            )?;
        }
        match report.gaps {
            [] => Ok(()),
            gaps => lone_failure(xml, "runner", UNCHECKED, &gaps.join("\n")),
        }
    })?;
    writeln!(xml.get_mut())
}

fn properties(xml: &mut Xml, called: &Called) -> io::Result<()> {
    let all = [
        ("script", called.script),
        ("function", called.function.unwrap_or_default()),
        ("call", &called.call),
        ("answer", called.answer),
    ];
    element(xml, "properties", &[], |xml| {
        all.iter().try_for_each(|&(name, value)| {
            element(xml, "property", &[("name", name), ("value", value)], |_| {
                Ok(())
            })
        })
    })
}

fn test_case(xml: &mut Xml, report: &Report, suite: &str, result: &Checked) -> io::Result<()> {
    let job = result.job;
    let attempt = &result.attempt;
    let attributes = [
        ("classname", suite),
        ("name", &format!("{}:{}", job.file.name(), job.case.name)),
        ("file", &job.file.path.to_string_lossy()),
        ("line", &job.case.line.to_string()),
        ("time", &format!("{:.6}", attempt.seconds)),
    ];
    let mismatch = || {
        format!(
            "expected {}, got {}",
            job.case.expectation,
            attempt.summary()
        )
    };
    let message = || {
        clip(
            &result.judgement.message.clone().unwrap_or_else(mismatch),
            300,
        )
    };
    element(xml, "testcase", &attributes, |xml| {
        match result.judgement.verdict {
            Verdict::Pass => Ok(()),
            Verdict::Skipped => element(xml, "skipped", &[("message", &message())], |_| Ok(())),
            verdict => {
                let details = report.details(result).into_iter();
                let text = details.map(|(label, text)| format!("{label}: {text}\n"));
                failure(xml, verdict.name(), &message(), &String::from_iter(text))
            }
        }
    })
}

/// A failure that belongs to no case, as a suite of its own.
fn lone_failure(xml: &mut Xml, suite: &str, kind: &str, text: &str) -> io::Result<()> {
    let totals = Totals {
        failed: 1,
        ..Totals::default()
    };
    let attributes = [("classname", suite), ("name", kind), ("time", "0")];
    group(xml, "testsuite", suite, totals, |xml| {
        element(xml, "testcase", &attributes, |xml| {
            failure(xml, kind, text.lines().next().unwrap_or_default(), text)
        })
    })
}

fn failure(xml: &mut Xml, kind: &str, message: &str, text: &str) -> io::Result<()> {
    let text = String::from_iter(text.lines().map(|line| legal(line) + "\n"));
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
    let tests = totals.passed + totals.failed + totals.skipped;
    let attributes = [
        ("name", name),
        ("tests", &tests.to_string()),
        ("failures", &totals.failed.to_string()),
        ("errors", "0"),
        ("skipped", &totals.skipped.to_string()),
        ("time", &format!("{:.6}", totals.seconds)),
    ];
    element(xml, tag, &attributes, content)
}

fn element(
    xml: &mut Xml,
    tag: &str,
    attributes: &[(&str, &str)],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let mut element = xml.create_element(tag);
    for (name, value) in attributes {
        element = element.with_attribute((*name, legal(value).as_str()));
    }
    element.write_inner_content(content).map(drop)
}

/// `text` with what XML has no way to hold spelt out.
fn legal(text: &str) -> String {
    (printable(text).replace('\u{fffe}', r"\u{fffe}")).replace('\u{ffff}', r"\u{ffff}")
}
