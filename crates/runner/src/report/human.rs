//! The report for people: a table of puzzle × solver, what was skipped, and then each failure.

use std::io::{self, Write};

use puzzle_io::cli::printable;
use puzzle_io::text::clip;
use puzzle_kit::judge::Verdict;

use super::{Report, Tally};
use crate::check::Checked;
use crate::terminal::{self, BAD, BOLD, CAUTION, DIM, GOOD, PLAIN, counted, duration};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let groups = report.by_solver();
    let mut previous = "";
    let row = |results: &Vec<&Checked>| {
        let (job, tally) = (results[0].job, Tally::of(results.iter().copied()));
        let name = job.puzzle.name();
        let repeated = std::mem::replace(&mut previous, name) == name;
        let count = |count: usize, style| (if count == 0 { DIM } else { style }, count.to_string());
        vec![
            (if repeated { DIM } else { PLAIN }, name.to_owned()),
            (PLAIN, job.solver.name(job.puzzle).to_owned()),
            count(tally.passed, GOOD),
            count(tally.failed, BAD),
            count(tally.skipped, CAUTION),
            (PLAIN, duration(tally.seconds)),
        ]
    };
    let heading = ["puzzle", "solver", "passed", "failed", "skipped", "time"];
    terminal::table(out, &heading, 2, groups.iter().map(row).collect())?;

    let total = Tally::of(report.results);
    if total.skipped > 0 {
        writeln!(out)?;
        groups.iter().try_for_each(|results| skips(results, out))?;
    }
    report.write_failures(out)?;

    let Tally {
        passed,
        failed,
        skipped,
        ..
    } = total;
    let style = if failed == 0 && passed > 0 { GOOD } else { BAD };
    let time = duration(report.seconds);
    writeln!(
        out,
        "\n{style}{passed} passed, {failed} failed, {skipped} skipped{style:#} in {time}"
    )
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
    let (puzzle, solver) = (job.puzzle.name(), job.solver.name(job.puzzle));
    let reason = clip(judgement.message.as_deref().unwrap_or_default(), 200);
    let line = printable(&format!(
        "{puzzle} {solver}, {}{others}: {reason}",
        job.case.name
    ));
    writeln!(out, "{CAUTION}skipped{CAUTION:#} {line}")
}

pub fn failure(report: &Report, result: &Checked, out: &mut dyn Write) -> io::Result<()> {
    let Checked { job, judgement, .. } = result;
    let (verdict, puzzle, solver) = (
        judgement.verdict.name(),
        job.puzzle.name(),
        job.solver.name(job.puzzle),
    );
    writeln!(
        out,
        "\n{BAD}{verdict}{BAD:#} {BOLD}{puzzle} {solver}, {}{BOLD:#}",
        printable(&job.case.name)
    )?;
    terminal::detail(out, "fixture", &job.place())?;
    report
        .details(result)
        .iter()
        .try_for_each(|(label, text)| terminal::detail(out, label, text))
}
