//! Which solvers from outside are right on the examples, and so get a vote.

use std::io;

use puzzle_fixture::case::Case;
use puzzle_fixture::judge::Verdict;

use super::examiner::{Examiner, Limits, Solver};
use super::jobs::in_parallel;
use super::outside::Outsider;
use crate::suite::Suite;

/// With fewer, to fail an example says nothing against the example.
const QUORUM: usize = 3;

pub struct Electorate {
    /// One for each solver.
    pub has_vote: Vec<bool>,
    /// A sentence on each example that most of them fail.
    pub doubts: Vec<String>,
}

impl Electorate {
    pub fn of(outsiders: &[Outsider], suite: &Suite, limits: Limits) -> io::Result<Self> {
        let examples = Vec::from_iter(suite.examples());
        let verdicts = |outsider| -> io::Result<Vec<Verdict>> {
            let mut examiner = Examiner::new(&suite.puzzle, limits);
            let verdict =
                |case: &&Case| Ok(examiner.examine(Solver::Outside(outsider), case)?.1.verdict);
            examples.iter().map(verdict).collect()
        };
        let outsiders = Vec::from_iter(outsiders);
        let verdicts: io::Result<Vec<_>> = in_parallel(&outsiders, |&one| verdicts(one))
            .into_iter()
            .collect();
        let mut verdicts = verdicts?;
        let mut doubts = Vec::new();
        for (at, case) in examples.iter().enumerate() {
            if let Some(doubt) = doubt(case, &Vec::from_iter(verdicts.iter().map(|all| all[at]))) {
                doubts.push(doubt);
                verdicts
                    .iter_mut()
                    .for_each(|all| all[at] = Verdict::Skipped);
            }
        }
        let passes = |all: &Vec<Verdict>| {
            all.contains(&Verdict::Pass) && !all.iter().any(|verdict| verdict.fails())
        };
        Ok(Self {
            has_vote: verdicts.iter().map(passes).collect(),
            doubts,
        })
    }
}

/// What to say of a case, if most of the `verdicts` on it are failures.
pub fn doubt(case: &Case, verdicts: &[Verdict]) -> Option<String> {
    let failed = verdicts.iter().filter(|verdict| verdict.fails()).count();
    let all = verdicts.len();
    let name = &case.name;
    (all >= QUORUM && 2 * failed > all)
        .then(|| format!("{failed} of {all} solvers fail {name}, so that example may be wrong"))
}
