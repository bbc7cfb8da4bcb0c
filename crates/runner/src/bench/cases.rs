//! Times a puzzle's solvers side by side, once their answers are checked.
//!
//! A ratio is fair only over the same inputs, so inputs that some solvers decline are timed as a
//! group of their own, among the solvers that take them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use puzzle_fixture::case::{self, Case};
use puzzle_fixture::judge::Verdict;
use serde::Serialize;

use crate::check::{Checked, by_case};
use crate::solvers::{Limits, Participant, Session};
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

/// Times the solvers that pass their `results`, which are those of one puzzle. It is an error if
/// one then dies.
pub fn time_cases<'a>(results: &[Checked<'a>], limits: Limits) -> io::Result<Vec<Group<'a>>> {
    let time =
        |(solvers, cases): (Vec<_>, Vec<_>)| time(results[0].puzzle, &solvers, &cases, limits);
    fair_groups(results).into_iter().map(time).collect()
}

/// The cases, by the solvers that pass them, the most solvers first. One that fails any is left out.
fn fair_groups<'a>(results: &[Checked<'a>]) -> Vec<(Vec<&'a Participant>, Vec<&'a Case>)> {
    let failures = results.iter().filter(|result| result.verdict().fails());
    let failing: BTreeSet<&String> = failures.map(|result| &result.participant.name).collect();
    let mut groups = BTreeMap::<Vec<&String>, (Vec<&Participant>, Vec<&Case>)>::new();
    for results in by_case(results) {
        let case = results[0].case;
        let solvers: Vec<&Participant> = results
            .iter()
            .filter(|result| result.verdict() == Verdict::Pass)
            .map(|result| result.participant)
            .filter(|solver| !failing.contains(&solver.name))
            .collect();
        if !solvers.is_empty() && !case.expectation.answers().is_empty() {
            let names = solvers.iter().map(|solver| &solver.name).collect();
            let (_, cases) = groups.entry(names).or_insert((solvers, Vec::new()));
            cases.push(case);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(solvers, _)| std::cmp::Reverse(solvers.len()));
    groups
}

/// The puzzle's own solvers come first among `solvers`, and are timed inside their worker.
fn time<'a>(
    puzzle: &'a Puzzle,
    solvers: &[&'a Participant],
    cases: &[&Case],
    limits: Limits,
) -> io::Result<Group<'a>> {
    let own: Vec<usize> = solvers
        .iter()
        .filter_map(|solver| solver.own_index())
        .collect();
    let mut samples = Vec::new();
    let mut parsing = None;
    if !own.is_empty() {
        // Room for the warm-up and the fewest rounds of the slowest passes allowed, and to spare.
        let pass: f64 = cases
            .iter()
            .map(|case| limits.timeout_of(case).as_secs_f64())
            .sum();
        let timeout = case::timeout(60.0 + 10.0 * pass * own.len() as f64).unwrap_or_default();
        let inputs: Vec<&str> = cases.iter().map(|case| case.input.as_str()).collect();
        let exchange = puzzle
            .worker(limits.megabytes())
            .time(&own, &inputs, timeout)?;
        (samples, _) = exchange.map_err(|death| {
            io::Error::other(format!("while timing {}: {}", puzzle.name, death.summary()))
        })?;
        parsing = Some(Timing::of(samples.remove(0)));
    }
    samples.extend(time_outsiders(&solvers[own.len()..], cases, limits)?);
    let timings: Vec<Timing> = samples.into_iter().map(Timing::of).collect();
    let medians = timings.iter().map(|timing| timing.median_seconds);
    let fastest = medians.fold(f64::INFINITY, f64::min);
    let entry = |(solver, timing): (&&'a Participant, Timing)| Entry {
        solver: &solver.name,
        ratio: timing.median_seconds / fastest,
        timing,
    };
    let mut entries: Vec<Entry> = solvers.iter().zip(timings).map(entry).collect();
    entries[own.len()..].sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    Ok(Group {
        puzzle: &puzzle.name,
        cases: cases.len(),
        parsing,
        solvers: entries,
    })
}

/// The seconds of each one's passes. They take turns, until each has had its rounds or its time.
fn time_outsiders(
    solvers: &[&Participant],
    cases: &[&Case],
    limits: Limits,
) -> io::Result<Vec<Vec<f64>>> {
    const ROUNDS: usize = 15;
    const SECONDS: f64 = 0.5;

    let mut sessions: Vec<Session> = solvers
        .iter()
        .map(|solver| Session::new(solver, limits))
        .collect();
    let mut samples = vec![Vec::new(); solvers.len()];
    for _ in 0..ROUNDS {
        for (session, samples) in sessions.iter_mut().zip(&mut samples) {
            if samples.iter().sum::<f64>() < SECONDS {
                let mut seconds = 0.0;
                for case in cases {
                    seconds += session.solve(&case.input, limits.timeout_of(case))?.seconds;
                }
                samples.push(seconds);
            }
        }
    }
    Ok(samples)
}
