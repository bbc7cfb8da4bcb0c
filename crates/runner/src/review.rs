//! `runner review`: one task's verdicts and speeds, by member and language.
//!
//! It only arranges what `stress` and `bench` find. `stress` checks the fixtures first.

use puzzle_io::cli;
use puzzle_io::text::clip;
use serde::Serialize;

use crate::bench::{self, Curves, Effort};
use crate::notice::Notify;
use crate::parallel::CORES;
use crate::solvers::{Lineup, Submission};
use crate::status::Status;
use crate::stress::{self, Outcome, Panel, Plan};
use crate::suite::Suite;

/// The size of the largest inputs on which the scripts are timed.
const LARGEST: usize = 1000;

pub struct Task {
    pub solutions: Vec<Solution>,
    /// The times of each language's right scripts.
    pub speeds: Vec<Speeds>,
}

#[derive(Serialize)]
pub struct Solution {
    pub member: String,
    pub language: String,
    pub solver: String,
    /// None for a language that we do not run.
    #[serde(serialize_with = "verdict_or_not_run")]
    pub verdict: Option<Status>,
    /// Why we cannot tell, unless a question says so; or that it got only small inputs.
    pub why: Option<String>,
}

#[derive(Serialize)]
pub struct Speeds {
    pub language: String,
    pub sizes: Vec<usize>,
    /// The fastest first.
    pub solvers: Vec<bench::Curve>,
}

/// Gives the outcome of the search too. After Ctrl-C, both are what was found so far.
pub fn run(
    suite: &Suite,
    lineup: &Lineup,
    plan: &Plan,
    notify: Notify,
) -> cli::Result<(Outcome, Task)> {
    let mut panel = Panel::new(suite, lineup, None, notify)?;
    let mut outcome = stress::run(&mut panel, plan, notify)?;
    for entrant in &mut panel.entrants {
        let tested = outcome.tested(&entrant.participant().name);
        entrant.is_active = tested.is_some_and(|tested| tested.verdict == Status::Right);
    }
    let effort = Effort {
        largest: LARGEST,
        inputs: 2,
        threads: *CORES,
    };
    let curves = bench::curves(&mut panel, effort, notify)?;
    let faults = curves
        .faults()
        .map(|fault| format!("while timing, {fault}"));
    outcome.gaps.extend(faults);
    let solutions = solutions(lineup, &outcome, &curves);
    let speeds = speeds(&solutions, &curves);
    Ok((outcome, Task { solutions, speeds }))
}

fn solutions(lineup: &Lineup, outcome: &Outcome, curves: &Curves) -> Vec<Solution> {
    let mut solutions = Vec::new();
    let mut add = |submission: &Submission, solver: &str, verdict, why| {
        solutions.push(Solution {
            member: submission.member.clone(),
            language: submission.language.clone(),
            solver: solver.to_owned(),
            verdict,
            why,
        });
    };
    for participant in &lineup.participants {
        let name = &participant.name;
        let (Some(submission), Some(tested)) = (participant.submission(), outcome.tested(name))
        else {
            continue;
        };
        let curve = curves.solvers.iter().find(|curve| curve.solver == *name);
        // Timing neither shrinks nor confirms what it meets, so that is only a doubt.
        let mut why = curve.and_then(|curve| curve.fault.clone());
        let verdict = why.as_ref().map_or(tested.verdict, |_| Status::CannotTell);
        if !outcome.has_finding_on(name) && (tested.verdict != Status::Right || tested.is_slow) {
            why = why.or(Some(format!("compared on {}", tested.extent())));
        }
        add(submission, name, Some(verdict), why);
    }
    for unusable in &lineup.unusable {
        if let Some(submission) = &unusable.submission {
            let why = Some(clip(&unusable.cause, 2000));
            add(submission, &unusable.name, Some(Status::CannotTell), why);
        }
    }
    for submission in &lineup.not_run {
        add(submission, &submission.short_name(), None, None);
    }
    solutions.sort_by(|a, b| a.solver.cmp(&b.solver));
    solutions
}

fn speeds(solutions: &[Solution], curves: &Curves) -> Vec<Speeds> {
    let mut speeds: Vec<Speeds> = Vec::new();
    let mut ranked = curves.solvers.clone();
    ranked.sort_by_key(bench::Curve::rank);
    for curve in ranked.iter().filter(|curve| !curve.seconds.is_empty()) {
        let is_right = |one: &&Solution| one.verdict == Some(Status::Right);
        let mut right = solutions.iter().filter(is_right);
        let Some(Solution { language, .. }) = right.find(|one| one.solver == curve.solver) else {
            continue;
        };
        match speeds.iter_mut().find(|one| one.language == *language) {
            Some(speeds) => speeds.solvers.push(curve.clone()),
            None => speeds.push(Speeds {
                language: language.clone(),
                sizes: curves.sizes.clone(),
                solvers: vec![curve.clone()],
            }),
        }
    }
    speeds.sort_by(|a, b| a.language.cmp(&b.language));
    speeds
}

fn verdict_or_not_run<S: serde::Serializer>(
    verdict: &Option<Status>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.map_or("not run", Status::name))
}
