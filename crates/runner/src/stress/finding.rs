//! From an input that some solver fails to a finding: shrunk, confirmed and grouped with its like.

use std::time::Duration;

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Verdict;
use puzzle_io::cli;

use super::panel::Role;
use super::search::{MAX_FINDINGS, Search};
use super::trial::{Standard, Trial};
use puzzle_inputs::{Effort, Rules, Shrunk, shrink};

pub struct Finding {
    pub trial: Trial,
    /// The solvers that fail alike on this, their smallest input. A split has none.
    pub seats: Vec<usize>,
    /// The inferred rules that the input breaks.
    pub broken: Rules,
    /// Whether the solver is right in a fresh process.
    pub is_stale: bool,
    /// Whether shrinking ran out of time, or met Ctrl-C.
    pub is_cut_short: bool,
    /// The seed for which `--gen` gave the input that was shrunk to this.
    pub given_seed: Option<u32>,
}

impl Search<'_> {
    /// Makes a finding for each solver that fails `trial`, or a smaller input that it leads to.
    pub(super) fn pursue(&mut self, trial: Trial, waived: &Rules) -> cli::Result {
        let mut open = vec![trial];
        let mut done = Vec::new();
        while let Some(trial) = open
            .last()
            .filter(|_| done.is_empty() || !self.is_settled(waived))
        {
            let mut dissenters = trial.dissent.iter().map(|(at, _)| *at);
            let accused =
                dissenters.find(|at| self.is_sought(*at, waived) && !done.contains(&Some(*at)));
            if accused.is_none() && (done.contains(&None) || !self.is_new_split(trial, waived)) {
                open.pop();
                continue;
            }
            done.push(accused);
            let trial = trial.clone();
            let (shrunk, is_cut_short) = self.shrunk(&trial, accused)?;
            for tried in shrunk.iter().chain([&trial]) {
                if self.convict(tried, accused, tried.input == trial.input, is_cut_short)? {
                    break;
                }
            }
            open.extend(shrunk);
        }
        Ok(())
    }

    /// A split is reported once: not again while the same two solvers stand against each other.
    fn is_new_split(&self, trial: &Trial, waived: &Rules) -> bool {
        let splits = self
            .findings
            .iter()
            .filter(|finding| finding.seats.is_empty());
        let is_alike = |old: &Finding| {
            let leads = |rank: usize| {
                let camps = old.trial.camps[rank]
                    .seats
                    .iter()
                    .filter_map(|&at| trial.camp_of(at));
                camps
                    .clone()
                    .max_by_key(|camp| camps.clone().filter(|other| other == camp).count())
            };
            leads(0) != leads(1) && self.panel.is_large()
        };
        trial.is_split()
            && (waived.is_empty() || !self.panel.is_large())
            && splits.clone().count() < MAX_FINDINGS
            && !splits.into_iter().any(is_alike)
    }

    /// The whole panel's trial of the smallest input on which `accused` fails alike, or with none,
    /// on which the two largest camps still differ. A few solvers stand in for all on the way there.
    /// It also says whether the shrinking was cut short.
    fn shrunk(
        &mut self,
        trial: &Trial,
        accused: Option<usize>,
    ) -> cli::Result<(Option<Trial>, bool)> {
        if !self.shrinks {
            return Ok((None, false));
        }
        let quickest = |rank: usize, count| {
            let mut seats = trial.camps[rank].seats.clone();
            seats.sort_by(|&a, &b| {
                self.panel.seats[a]
                    .quickest
                    .total_cmp(&self.panel.seats[b].quickest)
            });
            seats.into_iter().take(count)
        };
        let mut seats = Vec::from_iter(accused);
        match (accused, trial.standard) {
            (None, _) => seats.extend(quickest(0, 1).chain(quickest(1, 1))),
            (_, Standard::Majority { .. }) => seats.extend(quickest(0, 3)),
            _ => seats.extend(trial.standard_seat()),
        }
        let rivals = seats.clone();
        seats.extend((self.panel.seats[0].role == Role::Own).then_some(0));
        seats.sort_unstable();
        seats.dedup();

        let verdict = |trial: &Trial| accused.and_then(|at| Some(trial.judgement(at)?.verdict));
        let (time, timeout) = match accused.filter(|&at| !self.panel.seats[at].solver.is_of_club())
        {
            None if self.panel.is_large() => {
                let one_try: f64 = rivals.iter().map(|&at| self.panel.seats[at].quickest).sum();
                let time = Duration::from_secs_f64(2.0 + (30.0 * one_try).min(8.0));
                (
                    time,
                    self.panel.timeout / 10 + Duration::from_secs_f64(2.0 * one_try),
                )
            }
            _ => (Duration::from_secs(60), self.panel.timeout),
        };
        let mut fails = |input: &Value| {
            if supervise::interrupted() {
                return Err(std::io::ErrorKind::Interrupted.into());
            }
            let is_alike = |new: Trial| match (accused, &rivals[..]) {
                (None, &[a, b]) => new
                    .camp_of(a)
                    .zip(new.camp_of(b))
                    .is_some_and(|(a, b)| a != b),
                _ => verdict(&new) == verdict(trial),
            };
            Ok(self
                .panel
                .try_input(input, &seats, timeout, false)?
                .is_some_and(is_alike))
        };
        let seed = self.given_seed.is_none().then_some(self.seed);
        let Shrunk {
            input,
            is_cut_short,
        } = shrink(
            &self.domain,
            trial.input.clone(),
            Effort { time, seed },
            &mut fails,
        )?;
        if supervise::interrupted() {
            return Ok((None, true));
        }
        seats.extend(self.seats_for(&input, true));
        seats.sort_unstable();
        seats.dedup();
        let shrunk = self
            .panel
            .try_input(&input, &seats, self.panel.timeout, false)?;
        Ok((shrunk, is_cut_short))
    }

    /// Records the finding, if `trial` shows it and the solver fails it in a fresh process too. One
    /// that does not is right by chance or by its state, which counts only `as_last_resort`.
    fn convict(
        &mut self,
        trial: &Trial,
        accused: Option<usize>,
        as_last_resort: bool,
        is_cut_short: bool,
    ) -> cli::Result<bool> {
        let mut is_stale = false;
        match accused {
            None if trial.is_split() => {}
            None => return Ok(trial.standard != Standard::None),
            Some(at) => {
                let Some(judgement) = trial.judgement(at) else {
                    return Ok(false);
                };
                let solver = self.panel.seats[at].solver;
                if solver.is_outside()
                    && judgement.verdict != Verdict::Timeout
                    && !supervise::interrupted()
                {
                    let case = self
                        .panel
                        .case(&trial.input, trial.expected(), self.panel.timeout);
                    let (attempt, afresh) = self.panel.examiner.examine_afresh(solver, &case)?;
                    let is_answered = attempt.response.answer().is_some();
                    is_stale = afresh.verdict == Verdict::Pass
                        || is_answered && trial.expected().is_none();
                    if afresh.verdict == Verdict::Skipped || is_stale && !as_last_resort {
                        return Ok(false);
                    }
                }
            }
        }
        let broken = self.domain.broken(&trial.input);
        if let Some(at) = accused {
            self.panel.seats[at].is_convicted |= broken.is_empty();
        }
        let fails_alike = |old: &&mut Finding| {
            let deed = |at: usize| {
                trial.attempts[at]
                    .as_ref()
                    .map(|attempt| attempt.response.answer())
            };
            let verdict = |at| trial.judgement(at).map(|judgement| judgement.verdict);
            let is_alike = |(&a, b)| deed(a) == deed(b) && verdict(a) == verdict(b);
            old.trial.input == trial.input
                && old.is_stale == is_stale
                && old.seats.first().zip(accused).is_some_and(is_alike)
        };
        match self.findings[self.shown..].iter_mut().find(fails_alike) {
            Some(finding) => finding.seats.extend(accused),
            None => self.findings.push(Finding {
                trial: trial.clone(),
                seats: Vec::from_iter(accused),
                broken,
                is_stale,
                is_cut_short,
                given_seed: self.given_seed,
            }),
        }
        Ok(true)
    }
}
