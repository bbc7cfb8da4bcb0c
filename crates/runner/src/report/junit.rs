//! The report as JUnit XML, with a test suite for each solver of each puzzle.

use std::io::{self, Write};

use puzzle_io::text::clip;
use puzzle_kit::judge::Verdict;

use super::{Report, Tally};
use crate::check::Checked;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<testsuites name="runner" {}>"#,
        counts(Tally::of(report.results))
    )?;
    for results in report.by_solver() {
        let job = results[0].job;
        let suite = escape(&format!(
            "{}.{}",
            job.puzzle.name(),
            job.solver.name(job.puzzle)
        ));
        writeln!(
            out,
            r#"  <testsuite name="{suite}" {}>"#,
            counts(Tally::of(results.iter().copied()))
        )?;
        results
            .iter()
            .try_for_each(|result| test_case(report, &suite, result, out))?;
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn counts(
    Tally {
        passed,
        failed,
        skipped,
        seconds,
    }: Tally,
) -> String {
    let tests = passed + failed + skipped;
    format!(
        r#"tests="{tests}" failures="{failed}" errors="0" skipped="{skipped}" time="{seconds:.6}""#
    )
}

fn test_case(
    report: &Report,
    suite: &str,
    result: &Checked,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Checked {
        job,
        attempt,
        judgement,
    } = result;
    write!(
        out,
        r#"    <testcase classname="{suite}" name="{}" file="{}" line="{}" time="{:.6}""#,
        escape(&format!("{}:{}", job.file.name(), job.case.name)),
        escape(&job.file.path.to_string_lossy()),
        job.case.line,
        attempt.seconds,
    )?;
    let message = || {
        let mismatch = || {
            format!(
                "expected {}, got {}",
                job.case.expectation,
                attempt.summary()
            )
        };
        escape(&clip(
            &judgement.message.clone().unwrap_or_else(mismatch),
            300,
        ))
    };
    match judgement.verdict {
        Verdict::Pass => writeln!(out, "/>"),
        Verdict::Skipped => writeln!(out, r#"><skipped message="{}"/></testcase>"#, message()),
        verdict => {
            write!(
                out,
                r#"><failure type="{}" message="{}">"#,
                verdict.name(),
                message()
            )?;
            for (label, text) in report.details(result) {
                writeln!(out, "{label}: {}", escape(&text))?;
            }
            writeln!(out, "</failure></testcase>")
        }
    }
}

/// `text` for an attribute or an element. XML has no way to hold most control characters, so they
/// are spelt out.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' | '<' | '>' | '"' | '\n' | '\t' => escaped += &format!("&#{};", character as u32),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                escaped.extend(character.escape_unicode())
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
