//! Doubtful examples: those on which nearly all of the club agree against the fixture.

use std::collections::{BTreeMap, BTreeSet};
use std::ptr;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Verdict};
use puzzle_io::text::clip;

use super::examine::Checked;
use super::outcome::by_case;

/// With fewer members, their agreement says nothing against an example.
const QUORUM: usize = 5;

pub struct Doubt<'a> {
    case: &'a Case,
    /// What the members answer.
    answer: Value,
    pub sentence: String,
}

impl Doubt<'_> {
    pub fn concerns(&self, result: &Checked) -> bool {
        ptr::eq(self.case, result.case)
    }

    /// Whether `result` is on the doubtful example, and gives the members' answer.
    fn excuses(&self, result: &Checked) -> bool {
        let answer = result.attempt.response.answer();
        self.concerns(result)
            && answer.is_some_and(|answer| self.case.leeway.accepts(&self.answer, answer))
    }
}

/// Finds the doubtful examples among one puzzle's `results`, which are in the order of their cases.
/// To give the members' answer to one becomes unclear instead of wrong.
pub fn doubts<'a>(results: &mut [Checked<'a>]) -> Vec<Doubt<'a>> {
    // A script that passes nothing may just have been called in the wrong way.
    let passing = results.iter().filter(|one| one.verdict() == Verdict::Pass);
    let working: BTreeSet<&str> = passing.map(|one| &*one.participant.name).collect();
    let doubts: Vec<Doubt> = by_case(results)
        .filter_map(|results| doubt(results, &working))
        .collect();
    for result in results {
        if let Some(doubt) = doubts.iter().find(|doubt| doubt.excuses(result)) {
            result.judgement = Judgement::new(Verdict::Unclear, &doubt.sentence);
        }
    }
    doubts
}

fn doubt<'a>(results: &[Checked<'a>], working: &BTreeSet<&str>) -> Option<Doubt<'a>> {
    let case = results[0].case;
    let mut members = BTreeMap::<&str, Vec<&Checked>>::new();
    for result in results {
        if let Some(entry) = result.participant.entry()
            && working.contains(&*result.participant.name)
        {
            members.entry(&entry.member).or_default().push(result);
        }
    }
    let wrong = members.values().map(|scripts| scripts[0]);
    let wrong = wrong.filter(|one| one.verdict() == Verdict::Wrong);
    let supporters = |answer: &Value| {
        let agrees = |script: &&Checked| {
            let other = script.attempt.response.answer();
            other.is_some_and(|other| case.leeway.accepts(answer, other))
        };
        members
            .values()
            .filter(|scripts| scripts.iter().all(agrees))
            .count()
    };
    let all = members.len();
    let (answer, count) = wrong
        .filter_map(|one| one.attempt.response.answer())
        .map(|answer| (answer, supporters(answer)))
        .find(|(_, count)| all >= QUORUM && 5 * count >= 4 * all)?;
    let sentence = format!(
        "{count} of {all} members answer {} with {}, so that example may be wrong; correct or \
         remove it at {}",
        case.name,
        clip(&answer.to_string(), 60),
        results[0].place()
    );
    Some(Doubt {
        case,
        answer: answer.clone(),
        sentence,
    })
}
