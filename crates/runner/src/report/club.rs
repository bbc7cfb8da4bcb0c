//! The report for people on a whole club: who passes, and a line on each of the others.

use std::collections::BTreeMap;
use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};

use super::human;
use super::results::Report;
use super::style::{BOLD, CAUTION, GOOD, counted, style_of, wrapped};
use crate::check::{Checked, Totals};

/// How many characters of a line are shown.
const WIDTH: usize = 160;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = report.outcome;
    let groups = outcome.by_solver();
    let mut rerun = None;
    for &(puzzle, not_run) in &outcome.clubs {
        let (mut right, mut others) = (Vec::new(), Vec::new());
        for results in groups
            .iter()
            .filter(|results| results[0].puzzle.name == puzzle)
        {
            match first_failure(results) {
                Some(failure) => others.push((results, failure)),
                None => right.push(results[0].participant.name.as_str()),
            }
        }
        let unchecked = outcome.unchecked.iter().filter(|one| one.puzzle == puzzle);
        let all = counted(
            right.len() + others.len() + unchecked.clone().count(),
            "solver",
        );
        writeln!(
            out,
            "{BOLD}{puzzle}{BOLD:#}: {GOOD}{} of {all} pass{GOOD:#}",
            right.len()
        )?;
        write!(out, "{}", wrapped(right.into_iter()))?;
        for (results, failure) in others {
            let (style, verdict) = (style_of(failure.verdict().into()), failure.verdict().name());
            writeln!(
                out,
                "{style}{verdict}{style:#} {}",
                printable(&failure_line(results, failure))
            )?;
            rerun.get_or_insert_with(|| report.rerun.case(failure));
        }
        for one in unchecked {
            let line = format!("{}: {}", one.solver, first_lines(&one.cause));
            writeln!(
                out,
                "{CAUTION}{}{CAUTION:#} {}",
                one.verdict(),
                printable(&line)
            )?;
        }
        if !not_run.is_empty() {
            let languages = not_run.iter().map(|entry| printable(&entry.language));
            writeln!(out, "{}", not_run_line(languages))?;
        }
        writeln!(out)?;
    }
    for one in &outcome.unchecked {
        if outcome
            .clubs
            .iter()
            .all(|&(puzzle, _)| puzzle != one.puzzle)
        {
            human::unchecked(one, out)?;
        }
    }
    match rerun {
        Some(command) => writeln!(out, "For one failure in full: {command}"),
        None => Ok(()),
    }
}

/// Counts and names the languages that we do not run, the commonest first.
pub fn not_run_line(languages: impl Iterator<Item = String>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for language in languages {
        *counts.entry(language).or_default() += 1;
    }
    let all = counted(counts.values().sum(), "solution");
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let each: Vec<String> = counts
        .iter()
        .map(|(language, count)| format!("{language} {count}"))
        .collect();
    format!("not run: {all} in other languages ({})", each.join(", "))
}

/// The start of a cause, on one line.
pub fn first_lines(cause: &str) -> String {
    let lines: Vec<&str> = cause.lines().take(2).map(str::trim).collect();
    clip(&lines.join(": "), WIDTH)
}

/// A solver's first failure, or what it skipped if it passed nothing.
fn first_failure<'r, 'a>(results: &[&'r Checked<'a>]) -> Option<&'r Checked<'a>> {
    let find = |is_such: fn(Verdict) -> bool| {
        results
            .iter()
            .copied()
            .find(|result| is_such(result.verdict()))
    };
    let has_passed = find(|verdict| verdict == Verdict::Pass).is_some();
    find(Verdict::is_wrong)
        .or(find(Verdict::fails))
        .or(results.first().copied().filter(|_| !has_passed))
}

fn failure_line(results: &[&Checked], failure: &Checked) -> String {
    let summary = failure.attempt.summary();
    format!(
        "{}, {} of {} right: {} expects {}, and gets {}",
        failure.participant.name,
        Totals::of(results.iter().copied()).passed,
        results.len(),
        failure.case.name,
        clip(&failure.case.expectation.to_string(), 40),
        clip(summary.lines().next().unwrap_or_default(), WIDTH / 2)
    )
}
