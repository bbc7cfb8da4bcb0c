//! Times a puzzle's solvers side by side, once their answers are checked.
//!
//! A ratio is fair only over the same inputs, so inputs that some solvers decline are timed as a
//! group of their own, among the solvers that take them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use puzzle_fixture::case::{self, Case};
use puzzle_fixture::judge::Verdict;
use serde::Serialize;

use super::examiner::{Examiner, Limits, Solver};
use super::jobs::{Checked, by_case};
use crate::suite::Puzzle;

/// Some solvers' times for one pass over the same cases.
#[derive(Serialize)]
pub struct Group<'a> {
    pub puzzle: &'a str,
    pub cases: usize,
    /// That of the puzzle's own solvers, if there are any.
    pub parsing: Option<Timing>,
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
pub fn fair_groups<'a>(results: &[Checked<'a>]) -> Vec<(Vec<Solver<'a>>, Vec<&'a Case>)> {
    let failures = results
        .iter()
        .filter(|result| result.judgement.verdict.fails());
    let failing = BTreeSet::from_iter(failures.map(|result| result.job.solver_name()));
    let passes = |result: &Checked| {
        result.judgement.verdict == Verdict::Pass && !failing.contains(result.job.solver_name())
    };
    let mut groups = BTreeMap::<Vec<usize>, (Vec<Solver>, Vec<&Case>)>::new();
    for results in by_case(results) {
        let passing = Vec::from_iter((0..results.len()).filter(|&at| passes(&results[at])));
        let solvers = passing.iter().map(|&at| results[at].job.solver).collect();
        groups
            .entry(passing)
            .or_insert((solvers, Vec::new()))
            .1
            .push(results[0].job.case);
    }
    let mut groups = Vec::from_iter(
        groups
            .into_values()
            .filter(|(solvers, _)| !solvers.is_empty()),
    );
    groups.sort_by_key(|(solvers, _)| std::cmp::Reverse(solvers.len()));
    groups
}

/// The times, or how the worker died. The puzzle's own solvers come first.
pub fn time<'a>(
    puzzle: &'a Puzzle,
    solvers: &[Solver<'a>],
    cases: &[&Case],
    limits: Limits,
) -> io::Result<Result<Group<'a>, String>> {
    let own = Vec::from_iter(solvers.iter().filter_map(|solver| solver.index()));
    let mut samples = Vec::new();
    if !own.is_empty() {
        // Room for the warm-up and the fewest rounds of the slowest passes allowed, and to spare.
        let pass: f64 = cases
            .iter()
            .map(|case| limits.timeout_of(case).as_secs_f64())
            .sum();
        let timeout = case::timeout(60.0 + 10.0 * pass * own.len() as f64).unwrap_or_default();
        let inputs = Vec::from_iter(cases.iter().map(|case| case.input.as_str()));
        match puzzle
            .worker(limits.megabytes())
            .time(&own, &inputs, timeout)?
        {
            Ok((rounds, _)) => samples = rounds,
            Err(death) => return Ok(Err(death.summary())),
        }
    }
    let parsing = (!own.is_empty()).then(|| Timing::of(samples.remove(0)));
    samples.extend(time_outsiders(
        &mut Examiner::new(puzzle, limits),
        &solvers[own.len()..],
        cases,
    )?);
    let timings = Vec::from_iter(samples.into_iter().map(Timing::of));
    let fastest = timings
        .iter()
        .map(|timing| timing.median_seconds)
        .fold(f64::INFINITY, f64::min);
    let entry = |(solver, timing): (&Solver<'a>, Timing)| Entry {
        solver: solver.name(puzzle),
        ratio: timing.median_seconds / fastest,
        timing,
    };
    let mut entries = Vec::from_iter(solvers.iter().zip(timings).map(entry));
    entries[own.len()..].sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    Ok(Ok(Group {
        puzzle: &puzzle.name,
        cases: cases.len(),
        parsing,
        solvers: entries,
    }))
}

/// The seconds of each one's passes. They take turns, until each has had its rounds or its time.
fn time_outsiders(
    examiner: &mut Examiner,
    solvers: &[Solver],
    cases: &[&Case],
) -> io::Result<Vec<Vec<f64>>> {
    const ROUNDS: usize = 15;
    const SECONDS: f64 = 0.5;

    let mut samples = vec![Vec::new(); solvers.len()];
    for _ in 0..ROUNDS {
        for (&solver, samples) in solvers.iter().zip(&mut samples) {
            if samples.iter().sum::<f64>() < SECONDS {
                let seconds = cases
                    .iter()
                    .map(|case| Ok(examiner.attempt(solver, case)?.0.seconds));
                samples.push(seconds.sum::<io::Result<f64>>()?);
            }
        }
    }
    Ok(samples)
}
