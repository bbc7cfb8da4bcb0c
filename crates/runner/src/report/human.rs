//! The report for people: a table of puzzle × solver, what was skipped, and then each failure.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::table::Table;
use puzzle_io::text::{clip, printable};

use super::results::{Report, Totals, Unchecked};
use super::style::{BAD, BOLD, CAUTION, DIM, GOOD, PLAIN, counted, detail, duration};
use crate::execute::Checked;
use crate::suite::Unbuilt;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (mut groups, totals) = (report.by_solver(), report.totals());
    groups.retain(|results| !is_unsolved(results));
    if !groups.is_empty() {
        write!(out, "{}", table(&groups))?;
    }
    if totals.skipped > 0 {
        writeln!(out)?;
        groups.iter().try_for_each(|results| skips(results, out))?;
    }
    failures(report, out)?;
    (report.unchecked.iter()).try_for_each(|puzzle| unchecked(puzzle, out))?;

    let (passed, failed, skipped) = (totals.passed, totals.failed, totals.skipped);
    let style = if failed == 0 && report.gaps.is_empty() {
        GOOD
    } else {
        BAD
    };
    let time = duration(report.seconds);
    writeln!(
        out,
        "\n{style}{passed} passed, {failed} failed, {skipped} skipped{style:#} in {time}"
    )
}

/// Whether a solver reached `todo!()` and answered nothing.
fn is_unsolved(results: &[&Checked]) -> bool {
    let verdicts = || results.iter().map(|result| result.judgement.verdict);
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
        let job = results[0].job;
        let totals = Totals::of(results.iter().copied());
        let name = &job.puzzle.name;
        let repeated = std::mem::replace(&mut previous, name) == name;
        let count = |count: usize, style| (if count == 0 { DIM } else { style }, count.to_string());
        table.styled_row([
            (if repeated { DIM } else { PLAIN }, name.clone()),
            (PLAIN, job.solver_name().to_owned()),
            count(totals.passed, GOOD),
            count(totals.failed, BAD),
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
        .filter(|result| result.judgement.verdict == Verdict::Skipped);
    let Some(Checked { job, judgement, .. }) = skipped.next() else {
        return Ok(());
    };
    let others = match skipped.count() {
        0 => String::new(),
        count => format!(" and {}", counted(count, "other")),
    };
    let (puzzle, solver) = (&job.puzzle.name, job.solver_name());
    let reason = clip(judgement.message.as_deref().unwrap_or_default(), 200);
    let line = printable(&format!(
        "{puzzle} {solver}, {}{others}: {reason}",
        job.case.name
    ));
    writeln!(out, "{CAUTION}skipped{CAUTION:#} {line}")
}

/// A line for each solver that is not written yet, and a block for each other case that failed.
pub fn failures(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (unsolved, written): (Vec<_>, Vec<_>) = report
        .by_solver()
        .into_iter()
        .partition(|results| is_unsolved(results));
    if !unsolved.is_empty() && !written.is_empty() {
        writeln!(out)?;
    }
    for results in unsolved {
        let job = results[0].job;
        let cases = counted(results.len(), "case");
        let title = printable(&format!("{} {}", job.puzzle.name, job.solver_name()));
        writeln!(
            out,
            "{CAUTION}unsolved{CAUTION:#} {title}, {cases}: it is still `todo!()`"
        )?;
    }
    for result in written
        .concat()
        .into_iter()
        .filter(|result| result.judgement.verdict.fails())
    {
        let job = result.job;
        let verdict = result.judgement.verdict.name();
        let title = format!(
            "{} {}, {}",
            job.puzzle.name,
            job.solver_name(),
            job.case.name
        );
        writeln!(
            out,
            "\n{BAD}{verdict}{BAD:#} {BOLD}{}{BOLD:#}",
            printable(&title)
        )?;
        detail(out, "fixture", &job.place())?;
        for (label, text) in report.details(result) {
            detail(out, label, &text)?;
        }
    }
    Ok(())
}

/// A block for each puzzle that does not compile.
pub fn unbuilt(puzzles: &[Unbuilt], out: &mut dyn Write) -> io::Result<()> {
    (puzzles.iter()).try_for_each(|puzzle| unchecked(&puzzle.into(), out))
}

fn unchecked(unchecked: &Unchecked, out: &mut dyn Write) -> io::Result<()> {
    let verdict = unchecked.verdict;
    let puzzle = printable(format!("{} {}", unchecked.puzzle, unchecked.solver).trim_end());
    writeln!(out, "\n{BAD}{verdict}{BAD:#} {BOLD}{puzzle}{BOLD:#}")?;
    for line in unchecked.cause.trim_end().lines() {
        writeln!(out, "{}", format!("  {}", printable(line)).trim_end())?;
    }
    Ok(())
}
