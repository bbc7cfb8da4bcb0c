//! The solvers under stress, and how an input is put to them.

use std::collections::BTreeSet;
use std::time::Duration;
use std::{io, ptr};

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Response, Verdict};
use puzzle_inputs::Model;
use puzzle_io::cli;
use puzzle_io::text::{clip, unknown};

use super::entrant::Entrant;
use super::size_limit::SizeLimit;
use super::trial::Trial;
use super::vote::{Poll, Reply, Role, Validity};
use crate::check::{self, Checked, Examination};
use crate::notice::{Notice, Notify};
use crate::parallel::{self, CORES};
use crate::solvers::{Lineup, Origin, Participant};
use crate::suite::Suite;

/// Shorter than a fixture's, since the inputs are small.
const TIMEOUT: Duration = Duration::from_secs(2);

pub struct Panel<'a> {
    pub suite: &'a Suite,
    pub lineup: &'a Lineup,
    pub model: Model,
    /// In the lineup's order. The club's scripts are here only if they pass every fixture.
    pub entrants: Vec<Entrant<'a>>,
    /// How many members have such a script, or a copy of the user's.
    pub members: usize,
    /// The first fixture that each solver fails, if any.
    pub failed_fixtures: Vec<Checked<'a>>,
    /// A sentence on each doubtful example.
    pub doubts: Vec<String>,
    pub timeout: Duration,
    /// How answers are compared: as loosely as any fixture allows.
    comparison: Case,
    lacks_judge: bool,
}

impl<'a> Panel<'a> {
    /// Runs every solver on the fixtures, which decides who votes. `reference` is the name of the
    /// solver whose answers the user takes to be right.
    pub fn new(
        suite: &'a Suite,
        lineup: &'a Lineup,
        reference: Option<&str>,
        notify: Notify,
    ) -> cli::Result<Self> {
        let has_any_of = |case: &Case| matches!(case.expectation, Expectation::AnyOf(_));
        let has_several = suite.allows_several_answers() || suite.cases().any(has_any_of);
        let timeout = lineup.limits.timeout.unwrap_or(TIMEOUT);
        let mut panel = Self {
            suite,
            lineup,
            model: suite.model()?,
            entrants: Vec::new(),
            members: 0,
            failed_fixtures: Vec::new(),
            doubts: Vec::new(),
            timeout,
            comparison: Case {
                name: String::new(),
                line: 0,
                input: String::new(),
                expectation: Expectation::AnyOf(Vec::new()),
                options: suite.loosest_options(),
                several_answers: false,
                timeout,
                note: None,
            },
            lacks_judge: has_several && !lineup.judge.has_code(),
        };
        let is_reference = |one: &Participant| {
            matches!(one.origin, Origin::Reference) || reference == Some(&one.name)
        };
        if let Some(name) = reference.filter(|_| !lineup.participants.iter().any(is_reference)) {
            let unusable = lineup.unusable.iter().find(|one| one.name == name);
            let names = lineup.participants.iter().map(|one| &*one.name);
            let cause = unusable.map(|one| one.cause.clone());
            return Err(cause
                .unwrap_or_else(|| unknown("solver", name, names))
                .into());
        }
        panel.admit(is_reference, notify)?;
        Ok(panel)
    }

    fn admit(
        &mut self,
        is_reference: impl Fn(&Participant) -> bool,
        notify: Notify,
    ) -> cli::Result {
        let (suite, lineup) = (self.suite, self.lineup);
        notify(Notice::Stage(
            "checking the fixtures".into(),
            lineup.participants.len(),
        ));
        let examined = parallel::map(&lineup.participants, *CORES, |participant| {
            let examined = examine(suite, lineup, participant);
            notify(Notice::Step);
            examined
        });
        let (mut sessions, mut results) = (Vec::new(), Vec::new());
        for examined in examined {
            let (examination, checked) = examined?;
            sessions.push(examination.session);
            results.extend(checked);
        }
        self.doubts = check::doubts(suite, &mut results);

        let mut members = Vec::new();
        for session in sessions {
            let participant = session.participant;
            let mut own: Vec<Checked> = results
                .extract_if(.., |result| ptr::eq(result.participant, participant))
                .collect();
            let has = |verdict| own.iter().any(|result| result.verdict() == verdict);
            let (has_passed, is_solved) = (has(Verdict::Pass), !has(Verdict::Unsolved));
            own.retain(|result| result.verdict().fails() && result.verdict() != Verdict::Unsolved);
            let passes = has_passed && own.iter().all(|failure| failure.is_doubtful);
            let failure = own
                .into_iter()
                .min_by_key(|failure| !failure.verdict().is_wrong());
            let is_shown_wrong = failure
                .as_ref()
                .is_some_and(|failure| failure.verdict().is_wrong());

            let role = match (&participant.origin, &failure) {
                (_, Some(failure)) if is_reference(participant) && is_shown_wrong => {
                    let (name, place) = (&participant.name, failure.place());
                    return Err(format!(
                        "the reference, {name}, fails {} at {place}",
                        failure.case.name
                    )
                    .into());
                }
                _ if is_reference(participant) => Some(Role::Reference),
                (Origin::Puzzle(_), _) if !is_shown_wrong => Some(Role::Own),
                (Origin::Club(entry), _) if passes => {
                    if members.last() != Some(&&entry.member) {
                        members.push(&entry.member);
                    }
                    let role = if lineup.judges_club {
                        Role::Member
                    } else {
                        Role::Voter
                    };
                    Some(role(members.len()))
                }
                (Origin::Club(_), _) => None,
                _ => Some(Role::User),
            };
            self.failed_fixtures
                .extend(failure.filter(|_| role != Some(Role::Reference)));
            if let Some(role) = role {
                let limit = SizeLimit::new(self.model.examples());
                self.entrants
                    .push(Entrant::new(session, role, limit, is_solved));
            }
        }
        members.extend(lineup.copies.iter().map(|entry| &entry.member));
        self.members = members.into_iter().collect::<BTreeSet<_>>().len();
        Ok(())
    }

    pub fn trial(&self, input: Value) -> Trial {
        Trial::new(input, &self.model, self.entrants.len())
    }

    /// Has the `chosen` entrants attempt `trial`, unless they have, and rules on it as if nobody
    /// else had a vote.
    pub fn ask(&mut self, trial: &mut Trial, chosen: impl Fn(&Entrant) -> bool) -> io::Result<()> {
        let timeout = self.timeout;
        let unasked = self.entrants.iter_mut().zip(&mut trial.attempts);
        let unasked = unasked.filter(|(entrant, attempt)| attempt.is_none() && chosen(entrant));
        let asked = parallel::map(unasked, *CORES, |(entrant, attempt)| {
            *attempt = entrant.attempt(&trial.text, trial.size, timeout)?;
            Ok(())
        });
        asked.into_iter().collect::<io::Result<()>>()?;
        self.rule(trial, 0)
    }

    /// Asks everyone who sat `trial` out, and gives the ruling that can be reported.
    pub fn ask_all(&mut self, trial: &mut Trial) -> io::Result<()> {
        self.ask(trial, |_| true)?;
        self.rule(trial, self.members)
    }

    /// Groups the attempts by their answers, and decides who is right. A majority is counted among
    /// so many `members`, or among those that voted if they are more.
    pub fn rule(&self, trial: &mut Trial, members: usize) -> io::Result<()> {
        let mut firsts: Vec<usize> = Vec::new();
        let mut replies = vec![Reply::Absent; self.entrants.len()];
        let mut order: Vec<usize> = (0..replies.len()).collect();
        order.sort_by_key(|&at| self.entrants[at].role != Role::Reference);
        for at in order {
            replies[at] = match trial.response(at) {
                Some(Response::Answered(_)) => {
                    let mut group = 0;
                    while group < firsts.len() && !self.agree(trial, firsts[group], at)? {
                        group += 1;
                    }
                    if group == firsts.len() {
                        firsts.push(at);
                    }
                    Reply::Answer(group)
                }
                Some(Response::Crashed(_) | Response::TimedOut(_) | Response::OutOfMemory(_)) => {
                    Reply::Failure
                }
                Some(Response::Unclear(_)) => Reply::Unclear,
                _ => Reply::Absent,
            };
        }
        let validity = if !trial.broken.is_empty() {
            Validity::Outside
        } else if self.model.unread().is_empty() {
            Validity::Allowed
        } else {
            Validity::Unread
        };
        let roles = self.entrants.iter().map(|entrant| entrant.role);
        let poll = Poll {
            replies: roles.zip(replies.iter().copied()).collect(),
            members,
            validity,
            lacks_judge: self.lacks_judge,
        };
        trial.decision = poll.decide();
        trial.replies = replies;
        Ok(())
    }

    /// Whether two entrants' answers count as the same. A judge may pay no heed to the expected
    /// answer, so unless the `first` is trusted, its answer must be accepted too.
    fn agree(&self, trial: &Trial, first: usize, second: usize) -> io::Result<bool> {
        let answer = |at| trial.response(at).and_then(Response::answer);
        let (Some(a), Some(b)) = (answer(first), answer(second)) else {
            return Ok(false);
        };
        let accepts = |expected, actual| -> io::Result<bool> {
            Ok(self.compare(trial, expected, actual)?.verdict == Verdict::Pass)
        };
        let is_trusted = matches!(self.entrants[first].role, Role::Reference | Role::Own);
        Ok(a == b || accepts(a, b)? && (is_trusted || accepts(b, a)?))
    }

    /// Judges one answer to `trial` against another. It is an error if the judge fails.
    pub fn compare(
        &self,
        trial: &Trial,
        expected: &Value,
        actual: &Value,
    ) -> io::Result<Judgement> {
        let case = Case {
            input: trial.text.clone(),
            expectation: Expectation::Answer(expected.clone()),
            ..self.comparison.clone()
        };
        let judgement = self
            .lineup
            .judge
            .judge(&case, &Response::Answered(actual.clone()))?;
        if judgement.verdict != Verdict::Unclear {
            return Ok(judgement);
        }
        let [input, expected, actual] =
            [&trial.input, expected, actual].map(|value| clip(&value.to_string(), 200));
        Err(io::Error::other(format!(
            "{}\nit was given the input {input}, the expected answer {expected} and the actual one {actual}",
            judgement.message.unwrap_or_default()
        )))
    }
}

/// One solver's results on every fixture. Its instance is kept for the search.
fn examine<'a>(
    suite: &'a Suite,
    lineup: &'a Lineup,
    participant: &'a Participant,
) -> io::Result<(Examination<'a>, Vec<Checked<'a>>)> {
    let mut examination = Examination::new(&suite.puzzle, lineup, participant);
    let mut results = Vec::new();
    for file in &suite.files {
        for case in &file.cases {
            let result = match examination.check(file, case) {
                Err(_) if supervise::interrupted() => return Ok((examination, results)),
                result => result?,
            };
            // Each further case would take as long.
            let is_stuck = result.verdict() == Verdict::Timeout;
            results.push(result);
            if is_stuck {
                return Ok((examination, results));
            }
        }
    }
    Ok((examination, results))
}
