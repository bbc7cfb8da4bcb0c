//! Times a puzzle's solvers side by side, once their answers are checked.
//!
//! A ratio is fair only over the same inputs, so inputs that some solvers decline are timed as a
//! group of their own, among the solvers that take them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use puzzle_fixture::case::{self, Case};
use puzzle_fixture::judge::Verdict;
use serde::Serialize;

use super::examiner::Limits;
use super::jobs::{Checked, by_case};
use crate::catalog::Puzzle;

/// Some solvers' times for one pass over the same cases.
#[derive(Serialize)]
pub struct Group<'a> {
    pub puzzle: &'a str,
    pub cases: usize,
    pub parsing: Timing,
    pub solvers: Vec<Entry<'a>>,
}

#[derive(Serialize)]
pub struct Entry<'a> {
    pub solver: &'a str,
    #[serde(flatten)]
    pub timing: Timing,
    /// Its median over the fastest solver's.
    pub ratio: f64,
}

#[derive(Serialize)]
pub struct Timing {
    pub median_seconds: f64,
    /// Half the distance between the quartiles.
    pub spread_seconds: f64,
    samples: usize,
}

impl Timing {
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let quartile = |quarters: usize| samples[(samples.len() - 1) * quarters / 4];
        Self {
            median_seconds: quartile(2),
            spread_seconds: (quartile(3) - quartile(1)) / 2.0,
            samples: samples.len(),
        }
    }
}

/// The cases, by the solvers that pass them, the most solvers first. One that fails any is left out.
pub fn fair_groups<'a>(results: &[Checked<'a>]) -> Vec<(Vec<usize>, Vec<&'a Case>)> {
    let failures = results
        .iter()
        .filter(|result| result.judgement.verdict.fails());
    let failing: BTreeSet<_> = failures
        .filter_map(|result| result.job.solver.index())
        .collect();
    let passing = |Checked { job, judgement, .. }: &Checked| {
        job.solver
            .index()
            .filter(|index| judgement.verdict == Verdict::Pass && !failing.contains(index))
    };
    let mut groups = BTreeMap::<Vec<usize>, Vec<&Case>>::new();
    for results in by_case(results) {
        groups
            .entry(results.iter().filter_map(passing).collect())
            .or_default()
            .push(results[0].job.case);
    }
    let mut groups: Vec<_> = groups
        .into_iter()
        .filter(|(solvers, _)| !solvers.is_empty())
        .collect();
    groups.sort_by_key(|(solvers, _)| std::cmp::Reverse(solvers.len()));
    groups
}

/// The times, or how the worker died.
pub fn time<'a>(
    puzzle: &'a Puzzle,
    solvers: &[usize],
    cases: &[&Case],
    limits: Limits,
) -> io::Result<Result<Group<'a>, String>> {
    // Room for the warm-up and the fewest rounds of the slowest passes allowed, and to spare.
    let pass: f64 = cases
        .iter()
        .map(|case| limits.timeout_of(case).as_secs_f64())
        .sum();
    let timeout = case::timeout(60.0 + 10.0 * pass * solvers.len() as f64).unwrap_or_default();
    let inputs: Vec<&str> = cases.iter().map(|case| case.input.as_str()).collect();
    let samples = match puzzle
        .worker(limits.megabytes())
        .time(solvers, &inputs, timeout)?
    {
        Ok((samples, _)) => samples,
        Err(death) => return Ok(Err(death.summary())),
    };
    let mut timings: Vec<Timing> = samples.into_iter().map(Timing::of).collect();
    let parsing = timings.remove(0);
    let fastest = timings
        .iter()
        .map(|timing| timing.median_seconds)
        .fold(f64::INFINITY, f64::min);
    let entry = |(&index, timing): (&usize, Timing)| Entry {
        solver: &puzzle.solvers[index],
        ratio: timing.median_seconds / fastest,
        timing,
    };
    let solvers = solvers.iter().zip(timings).map(entry).collect();
    Ok(Ok(Group {
        puzzle: &puzzle.name,
        cases: cases.len(),
        parsing,
        solvers,
    }))
}
