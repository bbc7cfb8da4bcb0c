//! The report for people: a table of puzzle × solver, what was skipped, and then each failure.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::table::Table;
use puzzle_io::text::{clip, printable};

use super::results::Report;
use super::style::{BAD, BOLD, CAUTION, DIM, GOOD, PLAIN, counted, detail, duration, style_of};
use crate::check::{Checked, Totals, Unchecked};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = report.outcome;
    let (mut groups, totals) = (outcome.by_solver(), outcome.totals());
    groups.retain(|results| !is_unsolved(results));
    if !groups.is_empty() {
        write!(out, "{}", table(&groups))?;
    }
    if totals.skipped > 0 {
        writeln!(out)?;
        groups.iter().try_for_each(|results| skips(results, out))?;
    }
    failures(report, out)?;

    let Totals {
        passed,
        wrong,
        unclear,
        skipped,
        ..
    } = totals;
    let unclear = match unclear {
        0 => String::new(),
        count => format!(", {count} cannot tell"),
    };
    let (style, time) = (style_of(outcome.status()), duration(report.seconds));
    writeln!(
        out,
        "\n{style}{passed} passed, {wrong} failed, {skipped} skipped{unclear}{style:#} in {time}"
    )
}

/// Whether a solver reached `todo!()` and answered nothing.
fn is_unsolved(results: &[&Checked]) -> bool {
    let verdicts = || results.iter().map(|result| result.verdict());
    verdicts().any(|verdict| verdict == Verdict::Unsolved)
        && verdicts().all(|verdict| verdict == Verdict::Unsolved || !verdict.fails())
        && results
            .iter()
            .all(|result| result.attempt.response.answer().is_none())
}

fn table(groups: &[Vec<&Checked>]) -> Table {
    let headings = ["puzzle", "solver", "passed", "failed", "skipped", "time"];
    let mut table = Table::new(headings).right_from(2);
    let mut previous = "";
    for results in groups {
        let totals = Totals::of(results.iter().copied());
        let name = &results[0].puzzle.name;
        let repeated = std::mem::replace(&mut previous, name) == name;
        let count = |count: usize, style| (if count == 0 { DIM } else { style }, count.to_string());
        table.styled_row([
            (if repeated { DIM } else { PLAIN }, name.clone()),
            (PLAIN, results[0].participant.name.clone()),
            count(totals.passed, GOOD),
            count(totals.wrong, BAD),
            count(totals.skipped, CAUTION),
            (PLAIN, duration(totals.seconds)),
        ]);
    }
    table
}

/// One line on what a solver skipped, with its first reason.
fn skips(results: &[&Checked], out: &mut dyn Write) -> io::Result<()> {
    let mut skipped = results
        .iter()
        .filter(|result| result.verdict() == Verdict::Skipped);
    let Some(first) = skipped.next() else {
        return Ok(());
    };
    let others = match skipped.count() {
        0 => String::new(),
        count => format!(" and {}", counted(count, "other")),
    };
    let (puzzle, solver) = (&first.puzzle.name, &first.participant.name);
    let reason = clip(first.judgement.message.as_deref().unwrap_or_default(), 200);
    let line = printable(&format!(
        "{puzzle} {solver}, {}{others}: {reason}",
        first.case.name
    ));
    writeln!(out, "{CAUTION}skipped{CAUTION:#} {line}")
}

/// A line for each solver that is not written yet, and a block for each other case that failed, and
/// for whatever could not be checked.
pub fn failures(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let groups = report.outcome.by_solver().into_iter();
    let (unsolved, written): (Vec<_>, Vec<_>) = groups.partition(|results| is_unsolved(results));
    if !unsolved.is_empty() && !written.is_empty() {
        writeln!(out)?;
    }
    let title = |result: &Checked| {
        printable(&format!(
            "{} {}",
            result.puzzle.name, result.participant.name
        ))
    };
    for results in unsolved {
        let (title, cases) = (title(results[0]), counted(results.len(), "case"));
        writeln!(
            out,
            "{CAUTION}unsolved{CAUTION:#} {title}, {cases}: it is still `todo!()`"
        )?;
    }
    for result in written
        .concat()
        .into_iter()
        .filter(|result| result.verdict().fails())
    {
        let (style, verdict) = (style_of(result.verdict().into()), result.verdict().name());
        let (title, case) = (title(result), printable(&result.case.name));
        writeln!(
            out,
            "\n{style}{verdict}{style:#} {BOLD}{title}, {case}{BOLD:#}"
        )?;
        for (label, text) in report.details(result) {
            detail(out, label, &text)?;
        }
    }
    report
        .outcome
        .unchecked
        .iter()
        .try_for_each(|one| unchecked(one, out))
}

/// A block on a puzzle that does not compile, or a script that cannot be judged.
pub fn unchecked(unchecked: &Unchecked, out: &mut dyn Write) -> io::Result<()> {
    let (style, verdict) = (style_of(unchecked.status), unchecked.verdict());
    let title = printable(format!("{} {}", unchecked.puzzle, unchecked.solver).trim_end());
    writeln!(out, "\n{style}{verdict}{style:#} {BOLD}{title}{BOLD:#}")?;
    for line in unchecked.cause.trim_end().lines() {
        writeln!(out, "{}", format!("  {}", printable(line)).trim_end())?;
    }
    Ok(())
}
