//! Doubtful examples: those on which nearly all of the club agree against the fixture, and those
//! whose order several members do not keep.

use std::collections::{BTreeMap, BTreeSet};
use std::ptr;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Verdict};
use puzzle_io::text::clip;

use super::examine::Checked;
use crate::suite::Suite;

/// With fewer members, their agreement says nothing against an example.
const QUORUM: usize = 5;

/// Marks the results on each doubtful example, and gives a sentence on each. To give the members'
/// answer to one becomes unclear instead of wrong.
pub fn doubts(suite: &Suite, results: &mut [Checked]) -> Vec<String> {
    // A script that passes nothing may just have been called in the wrong way.
    let passing = results.iter().filter(|one| one.verdict() == Verdict::Pass);
    let working: BTreeSet<&str> = passing
        .filter(|one| one.participant.is_of_club())
        .map(|one| &*one.participant.name)
        .collect();
    let mut sentences = Vec::new();
    for case in suite.cases().filter(|_| !working.is_empty()) {
        let of_case = results.iter_mut().filter(|one| ptr::eq(one.case, case));
        let mut results: Vec<&mut Checked> = of_case.collect();
        sentences.extend(doubt_order(&mut results));
        let Some((answer, sentence)) = doubt(&results, &working) else {
            continue;
        };
        for result in results {
            result.is_doubtful = true;
            if gives(result, &answer) {
                result.judgement = Judgement::new(Verdict::Unclear, &sentence);
            }
        }
        sentences.push(sentence);
    }
    sentences
}

/// A statement rarely says that the order is free, but members who reorder an example read it so.
fn doubt_order(results: &mut [&mut Checked]) -> Option<String> {
    let is_reordered = |one: &Checked| {
        let mut options = one.case.options;
        options.any_order = true;
        let mut right = one.case.expectation.answers().iter();
        let answer = one
            .attempt
            .response
            .answer()
            .filter(|_| one.verdict() == Verdict::Wrong);
        answer.is_some_and(|answer| right.any(|right| options.accepts(right, answer)))
    };
    let reordered: Vec<_> = results.iter_mut().filter(|one| is_reordered(one)).collect();
    let submissions = reordered
        .iter()
        .filter_map(|one| one.participant.submission());
    let members: BTreeSet<&String> = submissions.map(|submission| &submission.member).collect();
    if members.len() < 2 {
        return None;
    }
    let sentence = format!(
        "{} members answer {} in another order; if every order is right, set \"any_order\": true in your fixtures",
        members.len(),
        reordered[0].case.name
    );
    for result in reordered {
        result.judgement = Judgement::new(Verdict::Unclear, &sentence);
    }
    Some(sentence)
}

fn gives(result: &Checked, answer: &Value) -> bool {
    let own = result.attempt.response.answer();
    own.is_some_and(|own| result.case.options.accepts(answer, own))
}

/// The answer that nearly all members give instead of the fixture's, and a sentence that says so.
fn doubt(results: &[&mut Checked], working: &BTreeSet<&str>) -> Option<(Value, String)> {
    let mut members = BTreeMap::<&str, Vec<&Checked>>::new();
    for result in results {
        if let Some(submission) = result.participant.submission()
            && working.contains(&*result.participant.name)
        {
            members.entry(&submission.member).or_default().push(result);
        }
    }
    let wrong = members.values().map(|scripts| scripts[0]);
    let wrong = wrong.filter(|one| one.verdict() == Verdict::Wrong);
    let supporters = |answer: &Value| {
        let agree = |scripts: &&Vec<&Checked>| scripts.iter().all(|one| gives(one, answer));
        members.values().filter(agree).count()
    };
    let all = members.len();
    let (answer, count) = wrong
        .filter_map(|one| one.attempt.response.answer())
        .map(|answer| (answer, supporters(answer)))
        .find(|(_, count)| all >= QUORUM && 5 * count >= 4 * all)?;
    let sentence = format!(
        "{count} of {all} members answer {} with {}, so that example may be wrong; correct or \
         remove it at {}",
        results[0].case.name,
        clip(&answer.to_string(), 60),
        results[0].place()
    );
    Some((answer.clone(), sentence))
}
