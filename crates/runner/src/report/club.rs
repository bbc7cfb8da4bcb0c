//! The report for people on a whole club: who passes, and a line on each of the others.

use std::io::{self, Write};

use puzzle_fixture::judge::Verdict;
use puzzle_io::text::{clip, printable};

use super::results::{Report, Totals};
use super::style::{BAD, BOLD, CAUTION, GOOD, counted, wrapped};
use crate::execute::Checked;

/// How many characters of a line are shown.
const WIDTH: usize = 160;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let groups = report.by_solver();
    let of_results = groups.iter().map(|results| &*results[0].job.puzzle.name);
    let mut puzzles =
        Vec::from_iter(of_results.chain(report.unchecked.iter().map(|unchecked| unchecked.puzzle)));
    puzzles.sort_unstable();
    puzzles.dedup();
    let mut rerun = None;
    for puzzle in puzzles {
        let groups = groups
            .iter()
            .filter(|results| results[0].job.puzzle.name == puzzle);
        let (right, others): (Vec<_>, Vec<_>) = groups.partition(|results| miss(results).is_none());
        let unchecked = Vec::from_iter(
            report
                .unchecked
                .iter()
                .filter(|unchecked| unchecked.puzzle == puzzle),
        );
        let all = counted(right.len() + others.len() + unchecked.len(), "solver");
        writeln!(
            out,
            "{BOLD}{puzzle}{BOLD:#}: {GOOD}{} of {all} pass{GOOD:#}",
            right.len()
        )?;
        write!(
            out,
            "{}",
            wrapped(right.iter().map(|results| results[0].job.solver_name()))
        )?;
        for (results, first) in others
            .iter()
            .filter_map(|results| Some((results, miss(results)?)))
        {
            let job = first.job;
            let passed = Totals::of(results.iter().copied()).passed;
            let actual = clip(
                first.attempt.summary().lines().next().unwrap_or_default(),
                WIDTH / 2,
            );
            let miss = format!(
                "{} expects {}, and gets {actual}",
                job.case.name,
                clip(&job.case.expectation.to_string(), 40)
            );
            let line = format!(
                "{}, {passed} of {} right: {miss}",
                job.solver_name(),
                results.len()
            );
            writeln!(
                out,
                "{BAD}{}{BAD:#} {}",
                first.judgement.verdict.name(),
                printable(&line)
            )?;
            rerun.get_or_insert_with(|| report.rerun.case(job));
        }
        for unchecked in unchecked {
            let lines = Vec::from_iter(unchecked.cause.lines().take(2).map(str::trim));
            let line = clip(
                &format!("{}: {}", unchecked.solver, lines.join(": ")),
                WIDTH,
            );
            writeln!(
                out,
                "{CAUTION}{}{CAUTION:#} {}",
                unchecked.verdict,
                printable(&line)
            )?;
        }
        writeln!(out)?;
    }
    rerun.map_or(Ok(()), |command| {
        writeln!(out, "For one failure in full: {command}")
    })
}

/// A solver's first failure, or what it skipped if it passed nothing.
fn miss<'r, 'a>(results: &[&'r Checked<'a>]) -> Option<&'r Checked<'a>> {
    let has_passed = results
        .iter()
        .any(|result| result.judgement.verdict == Verdict::Pass);
    let failure = results
        .iter()
        .find(|result| result.judgement.verdict.fails());
    failure.or(results.first().filter(|_| !has_passed)).copied()
}
