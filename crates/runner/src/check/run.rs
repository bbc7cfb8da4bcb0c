//! Shares the cases out among the threads, and notes what went unchecked.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use puzzle_fixture::case::Case;
use puzzle_fixture::file::File;
use puzzle_fixture::judge::Verdict;
use puzzle_io::cli;

use super::doubt::doubts;
use super::examine::{Checked, Examination, applies};
use super::outcome::{Outcome, Unchecked, by_case};
use crate::notice::{Notice, Notify};
use crate::parallel::{self, CORES};
use crate::solvers::{Limits, Lineup, Participant, Sources};
use crate::suite::{Filter, Suite};

/// The solvers to check: those from outside if there are any, or else the puzzle's own.
pub fn lineup(
    suite: &Suite,
    filter: &Filter,
    sources: &Sources,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Lineup> {
    suite.require_cases()?;
    if sources.is_empty() && suite.puzzle.solvers.is_empty() {
        return Err(suite.puzzle.lacks_solvers().into());
    }
    let own = filter.solvers(&suite.puzzle).filter(|_| sources.is_empty());
    let mut lineup = Lineup::new(suite, own, sources, limits, notify)?;
    // Reports that programs read know a lone script as `call`, and a lone program as `cmd`.
    if sources.scripts.len() + sources.programs.len() == 1 {
        let users = lineup.participants.iter_mut();
        let mut users: Vec<_> = users.filter(|one| one.is_users()).collect();
        let are_several = users.len() > 1;
        for user in &mut users {
            user.name = match user.solver.judged().map(|judged| &judged.function) {
                Some(Some(function)) if are_several => format!("call:{function}"),
                Some(_) => "call".to_owned(),
                None => "cmd".to_owned(),
            };
        }
    }
    Ok(lineup)
}

/// One solver's cases. Several threads may take from it, each with an instance of its own.
struct Queue<'a> {
    participant: &'a Participant,
    next_case: AtomicUsize,
}

/// Checks one puzzle, and adds what came of it to `outcome`. After Ctrl-C that is what was done.
///
/// Unless `jobs` says how many cases to run at once, a script gets one instance for all its cases,
/// so that any state that it keeps shows in the same way on every run.
pub fn run<'a>(
    suite: &'a Suite,
    lineup: &'a Lineup,
    jobs: Option<usize>,
    outcome: &mut Outcome<'a>,
    notify: Notify,
) -> io::Result<()> {
    let name = &*suite.puzzle.name;
    let cases: Vec<(&File, &Case)> = suite
        .files
        .iter()
        .flat_map(|file| file.cases.iter().map(move |case| (file, case)))
        .collect();
    let queue = |participant| Queue {
        participant,
        next_case: AtomicUsize::new(0),
    };
    let queues: Vec<Queue> = lineup.participants.iter().map(queue).collect();
    let threads = jobs.unwrap_or(*CORES);
    let can_share = |queue: &&Queue| jobs.is_some() || queue.participant.solver.judged().is_none();
    let helpers = (1..threads.min(cases.len())).flat_map(|_| queues.iter().filter(can_share));
    let lanes: Vec<&Queue> = queues.iter().chain(helpers).collect();

    let expected = cases.len() * queues.len();
    notify(Notice::Stage(format!("checking {name}"), expected));
    let worked = parallel::map(&lanes, threads, |queue| {
        let mut examination = Examination::new(&suite.puzzle, lineup, queue.participant);
        let mut done = Vec::new();
        loop {
            let index = queue.next_case.fetch_add(1, Ordering::Relaxed);
            let Some(&(file, case)) = cases.get(index) else {
                return (done, None);
            };
            match examination.check(file, case) {
                Ok(checked) => done.push((index, checked)),
                Err(error) => return (done, Some(error)),
            }
            notify(Notice::Step);
        }
    });

    let mut numbered = Vec::new();
    for (queue, (done, error)) in lanes.into_iter().zip(worked) {
        numbered.extend(done);
        let solver = &*queue.participant.name;
        let is_known = |one: &Unchecked| (one.puzzle, one.solver) == (name, solver);
        match error.filter(|_| !supervise::interrupted()) {
            Some(error) if queue.participant.is_own() => return Err(error),
            Some(error) if !outcome.unchecked.iter().any(is_known) => {
                outcome
                    .unchecked
                    .push(Unchecked::new(name, solver, error.to_string()));
            }
            _ => {}
        }
    }
    numbered.sort_by_key(|(index, result)| (*index, std::ptr::from_ref(result.participant)));
    let mut results: Vec<Checked> = numbered.into_iter().map(|(_, result)| result).collect();
    if supervise::interrupted() {
        let gap = format!(
            "interrupted after {} of {expected} checks of {name}",
            results.len()
        );
        outcome.gaps.push(gap);
    }

    outcome.doubts.extend(doubts(suite, &mut results));
    results.retain(|result| lineup.judges(result.participant));
    outcome.gaps.extend(gaps(&results));
    outcome.results.append(&mut results);
    for unusable in lineup.unjudged() {
        outcome
            .unchecked
            .push(Unchecked::new(name, &unusable.name, unusable.cause.clone()));
    }
    if lineup.judges_club {
        outcome.clubs.push((name, &lineup.not_run));
        if lineup.participants.is_empty() && lineup.unusable.is_empty() {
            outcome.gaps.push(format!("nothing was checked of {name}"));
        }
    }
    Ok(())
}

/// What one puzzle's `results` leave unchecked, because it was skipped.
fn gaps(results: &[Checked]) -> Vec<String> {
    let is_skipped = |result: &Checked| result.verdict() == Verdict::Skipped;
    let mut gaps = Vec::new();
    for of_case in by_case(results) {
        let first = &of_case[0];
        let is_everyone =
            !first.participant.is_own() || of_case.len() == first.puzzle.solvers.len();
        if is_everyone && applies(first.case, first.participant) && of_case.iter().all(is_skipped) {
            gaps.push(format!(
                "{}: every solver skipped {}",
                first.place(),
                first.case.name
            ));
        }
    }
    let Some(first) = results.first() else {
        return gaps;
    };
    if results.iter().all(is_skipped) {
        gaps.push(format!("nothing was checked of {}", first.puzzle.name));
        return gaps;
    }
    // A puzzle's own solver may be meant for some inputs only. A script is not.
    let mut scripts: Vec<&str> = results
        .iter()
        .filter(|one| {
            is_skipped(one) && !one.participant.is_own() && applies(one.case, one.participant)
        })
        .map(|one| &*one.participant.name)
        .collect();
    scripts.sort_unstable();
    scripts.dedup();
    if gaps.is_empty() && !scripts.is_empty() {
        gaps.push(format!(
            "not every case was checked of {}",
            scripts.join(", ")
        ));
    }
    gaps
}
