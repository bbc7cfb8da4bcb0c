//! From a suspicion to a finding: shrunk, put to every voter, and confirmed in a fresh process.

use std::io;
use std::time::Duration;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Verdict;
use puzzle_inputs::{Effort, Shrunk, shrink};

use super::panel::Panel;
use super::trial::Trial;
use super::vote::{Question, Reply, Role, Ruling, Source};
use crate::status::Status;
use crate::worker::Attempt;

/// A solver that answers within this many seconds can be asked freely.
const QUICK_SECONDS: f64 = 0.02;
/// How many different questions are put about one of the user's solvers. A member's gets one.
const MAX_QUESTIONS: usize = 2;

/// A trial that tells against some entrants. The ruling is that on the first of them.
pub struct Evidence {
    pub trial: Trial,
    pub ruling: Ruling,
    pub entrants: Vec<usize>,
    /// Whether shrinking ran out of time, or met Ctrl-C.
    pub is_cut_short: bool,
}

/// How an input came about.
#[derive(Clone, Copy)]
pub enum InputSource {
    /// From the model, in a search with this seed.
    Drawn(u64),
    /// From `--gen`.
    Generated,
    /// From `--input`, so it is not shrunk.
    Typed,
}

pub struct Triage<'p, 'a> {
    pub panel: &'p mut Panel<'a>,
    pub evidence: &'p mut Vec<Evidence>,
    pub input_source: InputSource,
}

impl Triage<'_, '_> {
    /// Looks into each ruling of `trial` that tells something new against an entrant.
    pub fn follow(&mut self, mut trial: Trial) -> io::Result<()> {
        let entrants = 0..trial.attempts.len();
        if !entrants.clone().any(|at| self.is_new(&trial, at)) {
            return Ok(());
        }
        self.panel
            .ask(&mut trial, |entrant| entrant.quickest < QUICK_SECONDS)?;
        for suspect in entrants {
            if self.is_new(&trial, suspect) && !supervise::interrupted() {
                self.follow_suspect(trial.clone(), suspect)?;
            }
        }
        self.retire_outvoted(&trial);
        Ok(())
    }

    fn follow_suspect(&mut self, mut trial: Trial, suspect: usize) -> io::Result<()> {
        let Some(shrunk) = self.shrink(&trial, suspect)? else {
            return Ok(());
        };
        let (input, is_cut_short) = (shrunk.input, shrunk.is_cut_short);
        if supervise::interrupted() {
            // Nothing more can be run, so the ruling counts only if it stands as it is.
            self.panel.rule(&mut trial, self.panel.members)?;
            if self.is_new(&trial, suspect) && trial.fault(suspect) != Verdict::Timeout {
                self.add(&trial, suspect, trial.ruling(suspect), true);
            }
            return Ok(());
        }
        if input == trial.input {
            let ruling = self.confirm(&mut trial, suspect)?;
            return self.record(trial, suspect, ruling, is_cut_short);
        }
        let mut smaller = self.panel.trial(input);
        let ruling = self.confirm(&mut smaller, suspect)?;
        // Only a few solvers took part in the shrinking, so it may have lost the fault.
        let is_flaky = ruling == Ruling::Question(Question::NotRepeated);
        let is_milder = ruling.status() < trial.ruling(suspect).status();
        if is_flaky || is_milder && ruling != Ruling::Question(Question::LargeHang) {
            let original = self.confirm(&mut trial, suspect)?;
            if is_flaky || original.status() > ruling.status() {
                return self.record(trial, suspect, original, is_cut_short);
            }
        }
        self.record(smaller, suspect, ruling, is_cut_short)
    }

    /// Records the ruling on the suspect, and on everyone else that `trial` tells against.
    fn record(
        &mut self,
        mut trial: Trial,
        suspect: usize,
        ruling: Ruling,
        is_cut_short: bool,
    ) -> io::Result<()> {
        if ruling.status() == Status::Right {
            self.retire_outvoted(&trial);
            return Ok(());
        }
        let mut rulings = vec![(suspect, ruling)];
        for at in (0..trial.attempts.len()).filter(|&at| at != suspect) {
            // Whether another is slow or stuck takes a triage of its own.
            if self.is_new(&trial, at) && !trial.is_stuck(at) {
                rulings.push((at, self.confirm(&mut trial, at)?));
            }
        }
        rulings.retain(|&(at, ruling)| self.is_new_ruling(&trial, at, ruling));
        for (at, ruling) in rulings {
            self.add(&trial, at, ruling, is_cut_short);
        }
        self.retire_outvoted(&trial);
        Ok(())
    }

    fn add(&mut self, trial: &Trial, at: usize, ruling: Ruling, is_cut_short: bool) {
        let entrant = &mut self.panel.entrants[at];
        // More inputs would only repeat a hang or a fault of state, at great cost.
        let is_costly = match ruling {
            Ruling::Question(Question::NotRepeated) => trial.fault(at) != Verdict::Timeout,
            _ => trial.fault(at) == Verdict::Timeout && trial.broken.is_empty(),
        };
        if ruling.status() == Status::Wrong || is_costly {
            entrant.is_active = false;
        }
        if ruling == Ruling::Wrong && entrant.role == Role::Own {
            entrant.role = Role::User;
        }
        let is_question = |ruling: Ruling| ruling.status() == Status::CannotTell;
        let is_alike = |old: &&mut Evidence| {
            let are_questions = is_question(old.ruling) && is_question(ruling);
            old.trial.input == trial.input && (old.ruling == ruling || are_questions)
        };
        match self.evidence.iter_mut().find(is_alike) {
            Some(old) if old.entrants.contains(&at) => {}
            Some(old) => old.entrants.push(at),
            None => self.evidence.push(Evidence {
                trial: trial.clone(),
                ruling,
                entrants: vec![at],
                is_cut_short,
            }),
        }
    }

    /// A voter that a majority has outvoted would raise more false alarms, so it gets no new inputs.
    fn retire_outvoted(&mut self, trial: &Trial) {
        let Some((right, Source::Majority(_))) = trial.decision.reference else {
            return;
        };
        for (entrant, &reply) in self.panel.entrants.iter_mut().zip(&trial.replies) {
            let is_outvoted = matches!(reply, Reply::Answer(answer) if answer != right);
            if matches!(entrant.role, Role::Voter(_)) && is_outvoted && trial.broken.is_empty() {
                entrant.is_active = false;
            }
        }
    }

    fn is_new(&self, trial: &Trial, at: usize) -> bool {
        let entrant = &self.panel.entrants[at];
        entrant.is_active
            && entrant.limit.admits(trial.size)
            && self.is_new_ruling(trial, at, trial.ruling(at))
    }

    /// A question is new unless one like it has been put. A wrong verdict is new, except for another
    /// crash of a solver that has refused an input along with several members.
    fn is_new_ruling(&self, trial: &Trial, at: usize, ruling: Ruling) -> bool {
        let mut earlier = self
            .evidence
            .iter()
            .filter(|old| old.entrants.contains(&at));
        if ruling.status() != Status::CannotTell {
            let is_refusal = |old: &Evidence| {
                let faults = [old.trial.fault(at), trial.fault(at)];
                old.ruling == Ruling::Question(Question::Refused) && faults == [Verdict::Crash; 2]
            };
            return ruling.status() == Status::Wrong && !earlier.any(is_refusal);
        }
        let is_repeat = |old: &Evidence| {
            let (old_rules, rules) = (&old.trial.broken, &trial.broken);
            let is_other_limit = ruling == Ruling::Question(Question::Limit)
                && rules != old_rules
                && rules.is_disjoint(old_rules);
            old.ruling == ruling && !is_other_limit
        };
        let most = if self.panel.entrants[at].is_of_club() {
            1
        } else {
            MAX_QUESTIONS
        };
        earlier.clone().count() < most && !earlier.any(is_repeat)
    }

    /// The ruling on `suspect` once everyone has been asked. A failure must recur, with the suspect
    /// and the reference in fresh processes.
    fn confirm(&mut self, trial: &mut Trial, suspect: usize) -> io::Result<Ruling> {
        self.panel.ask_all(trial)?;
        let mut ruling = trial.ruling(suspect);
        let blames = matches!(
            ruling,
            Ruling::Wrong
                | Ruling::Conflict
                | Ruling::Question(Question::Limit | Question::Refused)
        );
        if !blames || trial.is_rejected() {
            return Ok(ruling);
        }
        let mut again = trial.clone();
        for (at, entrant) in self.panel.entrants.iter_mut().enumerate() {
            let is_party = at == suspect || !entrant.is_of_club() && trial.attempts[at].is_some();
            if is_party {
                entrant.session.stop();
                again.attempts[at] = Some(entrant.solve(&trial.text, self.panel.timeout)?);
            }
        }
        self.panel.rule(&mut again, self.panel.members)?;
        if trial.fault(suspect) == Verdict::Timeout && self.panel.entrants[suspect].is_of_club() {
            // This was its first try with all of its time.
            *trial = again.clone();
            ruling = trial.ruling(suspect);
        }
        if again.ruling(suspect) != ruling {
            return Ok(Ruling::Question(Question::NotRepeated));
        }
        let is_stuck = again.is_stuck(suspect);
        let is_large = !self.panel.entrants[suspect].limit.is_small(trial.size);
        if is_stuck && is_large && !matches!(self.input_source, InputSource::Typed) {
            return Ok(Ruling::Question(Question::LargeHang));
        }
        Ok(ruling)
    }

    /// The smallest input on which `suspect` fails alike. Only a few solvers take part. There is
    /// none if the suspect's time grows with its input, so that it is slow and not stuck.
    fn shrink(&mut self, trial: &Trial, suspect: usize) -> io::Result<Option<Shrunk>> {
        let seed = match self.input_source {
            InputSource::Drawn(seed) => Some(seed),
            InputSource::Generated => None,
            InputSource::Typed => {
                return Ok(Some(Shrunk {
                    input: trial.input.clone(),
                    is_cut_short: false,
                }));
            }
        };
        let solvers = self.solvers_for_shrinking(trial, suspect);
        let is_stuck = trial.is_stuck(suspect);
        let entrant = &self.panel.entrants[suspect];
        let is_brief = entrant.is_of_club() || trial.ruling(suspect).status() != Status::Wrong;
        let seconds = if is_brief {
            (1.5 + 30.0 * entrant.quickest).min(8.0)
        } else {
            15.0
        };
        let time =
            Duration::from_secs_f64(seconds).max(self.panel.timeout * u32::from(is_stuck) * 3);

        let model = self.panel.model.clone();
        let mut smallest = trial.size;
        let mut is_slow = false;
        let mut fails = |input: &Value| {
            let mut candidate = self.panel.trial(input.clone());
            for (turn, &at) in solvers.iter().enumerate() {
                let entrant = &mut self.panel.entrants[at];
                let attempt =
                    entrant.solve(&candidate.text, entrant.short_timeout(self.panel.timeout))?;
                candidate.attempts[at] = Some(attempt);
                if turn == 0 && is_stuck && self.is_slow(&candidate, suspect)? {
                    is_slow = true;
                    return Err(io::ErrorKind::Interrupted.into());
                }
                let agrees = || turn == 1 && candidate.response(at) == candidate.response(suspect);
                if candidate.is_rejected()
                    || candidate.fault(suspect) != trial.fault(suspect)
                    || agrees()
                {
                    return Ok(false);
                }
            }
            self.panel.rule(&mut candidate, 0)?;
            let ruling = candidate.ruling(suspect);
            let fails =
                ruling == trial.ruling(suspect) || ruling.status() > trial.ruling(suspect).status();
            if fails {
                smallest = candidate.size;
            }
            Ok(fails)
        };
        let shrunk = shrink(
            &model,
            trial.input.clone(),
            Effort { time, seed },
            &mut fails,
        )?;
        if is_stuck && !is_slow && !supervise::interrupted() {
            // Shrinking gave it only a part of its time.
            let (mut last, timeout) = (self.panel.trial(shrunk.input.clone()), self.panel.timeout);
            last.attempts[suspect] = Some(self.panel.entrants[suspect].solve(&last.text, timeout)?);
            is_slow = self.is_slow(&last, suspect)?;
        }
        if is_slow {
            self.panel.entrants[suspect].limit.lower(smallest, 0.75);
            return Ok(None);
        }
        Ok(Some(shrunk))
    }

    /// Whether the suspect answers `candidate`, but takes its time over it on each of four tries. A
    /// solver that is stuck is either quick or gives no answer at all. A busy machine slows an
    /// example down too, so each try is held against one.
    fn is_slow(&mut self, candidate: &Trial, suspect: usize) -> io::Result<bool> {
        let (entrant, timeout) = (&mut self.panel.entrants[suspect], self.panel.timeout);
        let examples = self.panel.model.examples().iter().map(Value::to_string);
        let example = examples.min_by_key(String::len).unwrap_or_default();
        let takes_long = |attempt: &Attempt, baseline: f64| {
            attempt.seconds - 3.0 * baseline > timeout.as_secs_f64() / 200.0
        };
        let first = candidate.attempts[suspect].as_ref();
        let first = first.filter(|first| first.response.answer().is_some());
        let mut is_slow = first.is_some_and(|first| takes_long(first, entrant.quickest));
        for _ in 0..3 {
            if is_slow {
                let baseline = entrant.solve(&example, timeout)?.seconds;
                is_slow = takes_long(&entrant.solve(&candidate.text, timeout)?, baseline);
            }
        }
        Ok(is_slow)
    }

    /// The suspect, and then the quickest few of the largest groups that it is held against. The
    /// puzzle's own solvers and the reference always take part.
    fn solvers_for_shrinking(&self, trial: &Trial, suspect: usize) -> Vec<usize> {
        let entrants = &self.panel.entrants;
        let (mut groups, most) = match trial.decision.reference {
            Some((right, _)) => (vec![trial.with_reply(Reply::Answer(right)).collect()], 4),
            None => (trial.answer_groups(), 2),
        };
        groups.truncate(2);
        groups.sort_by_key(|group| group.contains(&suspect));
        let mut solvers = vec![suspect];
        for mut group in groups {
            group.retain(|&at| at != suspect);
            group.sort_by(|&a, &b| entrants[a].quickest.total_cmp(&entrants[b].quickest));
            group.sort_by_key(|&at| entrants[at].is_of_club());
            let quick = group
                .iter()
                .filter(|&&at| entrants[at].quickest < QUICK_SECONDS);
            solvers.extend(group.iter().take(quick.count().clamp(2, most)));
        }
        let is_trusted = |&at: &usize| matches!(entrants[at].role, Role::Reference | Role::Own);
        let trusted = (0..entrants.len()).find(is_trusted);
        solvers.extend(trusted.filter(|at| !solvers.contains(at)));
        solvers
    }
}
