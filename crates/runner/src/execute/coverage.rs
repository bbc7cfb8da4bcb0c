//! A whole run of jobs: its results, and what it left unchecked.

use std::{io, ptr};

use puzzle_fixture::judge::Verdict;

use super::examiner::{Limits, Solver};
use super::jobs::{Checked, Job, by_case, run_jobs};
use crate::suite::Puzzle;

#[derive(Default)]
pub struct Coverage<'a> {
    pub results: Vec<Checked<'a>>,
    /// Each reason why the run cannot be a success, whatever its verdicts.
    pub gaps: Vec<String>,
    /// The puzzles on which an outside solver could not be run, and why.
    pub uncheckable: Vec<(&'a Puzzle, String)>,
}

/// As [`run_jobs`], but an outside solver that cannot be run on one puzzle is tried on the rest.
pub fn cover<'a>(
    jobs: &[Job<'a>],
    limits: Limits,
    threads: usize,
    job_done: &(dyn Fn() + Sync),
) -> io::Result<Coverage<'a>> {
    let mut coverage = Coverage::default();
    for batch in jobs.chunk_by(|a, b| !a.solver.is_outside() || ptr::eq(a.puzzle, b.puzzle)) {
        match run_jobs(batch, limits, threads, job_done) {
            Ok(done) => {
                coverage.gaps.extend(gaps(&done, batch.len()));
                // The first batch is often the only one, and too large to copy.
                match coverage.results.is_empty() {
                    true => coverage.results = done,
                    false => coverage.results.extend(done),
                }
            }
            Err(cause) if batch[0].solver.is_outside() => {
                coverage
                    .uncheckable
                    .push((batch[0].puzzle, cause.to_string()));
            }
            Err(cause) => return Err(cause),
        }
    }
    Ok(coverage)
}

/// What went unchecked, so that a run of `jobs` cannot be a success.
fn gaps(results: &[Checked], jobs: usize) -> Vec<String> {
    if results.len() < jobs {
        return vec![format!(
            "interrupted after {} of {jobs} checks",
            results.len()
        )];
    }
    let skipped = |results: &[Checked]| {
        (results.iter()).all(|result| result.judgement.verdict == Verdict::Skipped)
    };
    let mut gaps = Vec::new();
    for results in results.chunk_by(|a, b| ptr::eq(a.job.puzzle, b.job.puzzle)) {
        for case in by_case(results).filter(|case| skipped(case)) {
            let job = case[0].job;
            let everyone = match job.solver {
                Solver::Own(_) => case.len() == job.puzzle.solvers.len(),
                Solver::Outside(_) => !job.tests_only_the_check(),
            };
            let gap = || format!("{}: every solver skipped {}", job.place(), job.case.name);
            gaps.extend(everyone.then(gap));
        }
        let name = &results[0].job.puzzle.name;
        gaps.extend(skipped(results).then(|| format!("nothing was checked of {name}")));
    }
    gaps
}
