//! `bench --size`: each solver's time on drawn inputs of growing size.

use std::cmp::Reverse;
use std::time::Duration;
use std::{io, iter};

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};
use puzzle_io::text::clip;
use serde::Serialize;

use crate::notice::{Notice, Notify};
use crate::parallel;
use crate::solvers::Participant;
use crate::status::Status;
use crate::stress::{Entrant, Panel, Ruling};
use crate::worker::Attempt;

/// How much work goes into the times.
#[derive(Clone, Copy)]
pub struct Effort {
    pub largest: usize,
    /// Inputs of one size differ, as in how much they repeat, so a time is that of the slowest of
    /// so many.
    pub inputs: usize,
    /// How many solvers run at once.
    pub threads: usize,
}

#[derive(Serialize)]
pub struct Curves {
    pub puzzle: String,
    pub sizes: Vec<usize>,
    pub solvers: Vec<Curve>,
    #[serde(skip)]
    pub status: Status,
}

#[derive(Clone, Default, Serialize)]
pub struct Curve {
    pub solver: String,
    /// Whether its times include loading a script, and not just a call.
    pub is_whole_script: bool,
    /// For each size, until it was dropped.
    pub seconds: Vec<f64>,
    /// The power of the size that its time grew by, between its last two sizes.
    pub exponent: Option<f64>,
    pub dropped: Option<&'static str>,
    /// Its wrong answer or crash, or what may be one.
    pub fault: Option<String>,
}

impl Curve {
    /// Least for the solver that reached the largest size, and was fastest there.
    pub fn rank(&self) -> (Reverse<usize>, Option<Duration>) {
        let last = self.seconds.last().copied().map(Duration::from_secs_f64);
        (Reverse(self.seconds.len()), last)
    }
}

/// Times the panel's solvers. After Ctrl-C the curves are as far as they got.
pub fn curves(panel: &mut Panel, effort: Effort, notify: Notify) -> io::Result<Curves> {
    let curve = |participant: &Participant| Curve {
        solver: participant.name.clone(),
        is_whole_script: participant.is_whole_script(),
        ..Curve::default()
    };
    let participants = panel.entrants.iter().map(|entrant| entrant.participant());
    let mut curves = Curves {
        puzzle: panel.suite.puzzle.name.clone(),
        sizes: Vec::new(),
        solvers: participants.map(curve).collect(),
        status: Status::Right,
    };
    let steps = sizes(effort.largest).count() * effort.inputs;
    notify(Notice::Stage(format!("timing {}", curves.puzzle), steps));
    let model = panel.model.clone();
    for size in sizes(effort.largest) {
        let mut slowest = vec![0.0; curves.solvers.len()];
        let mut accepted = 0;
        for input in model.samples_of_size(size, 0) {
            match curves.time(panel, input, effort.threads, &mut slowest) {
                Err(_) if supervise::interrupted() => return Ok(curves),
                Err(error) => return Err(error),
                Ok(false) => continue,
                Ok(true) => accepted += 1,
            }
            notify(Notice::Step);
            if accepted == effort.inputs {
                break;
            }
        }
        if accepted > 0 {
            curves.add(size, &slowest, panel.timeout.as_secs_f64() / 4.0);
        }
    }
    Ok(curves)
}

/// The powers of ten below `largest`, and then that.
fn sizes(largest: usize) -> impl Iterator<Item = usize> {
    let powers = iter::successors(Some(10), |size| Some(size * 10));
    powers
        .take_while(move |size| 2 * size <= largest)
        .chain([largest])
}

/// The quickest of up to five tries, or of as many as fit in 50 ms.
fn best_attempt(entrant: &mut Entrant, input: &str, timeout: Duration) -> io::Result<Attempt> {
    let mut best = entrant.solve(input, timeout)?;
    if best.response.answer().is_some() {
        for _ in 1..(0.05 / best.seconds).min(5.0) as usize {
            best.seconds = best.seconds.min(entrant.solve(input, timeout)?.seconds);
        }
    }
    Ok(best)
}

impl Curves {
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let fault = |curve: &Curve| Some(format!("{} {}", curve.solver, curve.fault.as_ref()?));
        self.solvers.iter().filter_map(fault)
    }

    pub fn has_times(&self) -> bool {
        self.solvers.iter().any(|curve| !curve.seconds.is_empty())
    }

    /// Says whether the input is one of the task's.
    fn time(
        &mut self,
        panel: &mut Panel,
        input: Value,
        threads: usize,
        slowest: &mut [f64],
    ) -> io::Result<bool> {
        let mut trial = panel.trial(input);
        let timeout = panel.timeout;
        let entrants = panel.entrants.iter_mut().zip(&self.solvers);
        let attempts = parallel::map(entrants, threads, |(entrant, curve)| {
            if curve.dropped.is_some() || !entrant.is_active {
                return Ok(None);
            }
            best_attempt(entrant, &trial.text, timeout).map(Some)
        });
        trial.attempts = attempts.into_iter().collect::<io::Result<_>>()?;
        if trial.is_rejected() {
            return Ok(false);
        }
        for (curve, attempt) in self.solvers.iter_mut().zip(&mut trial.attempts) {
            let dropped = match attempt {
                None => Some("not timed"),
                Some(attempt) if attempt.is_too_deep() => Some("too deep"),
                Some(attempt) => match attempt.response {
                    Response::TimedOut(_) => Some("too slow"),
                    Response::OutOfMemory(_) => Some("out of memory"),
                    Response::Declined(_) => Some("declined"),
                    Response::Unsolved => Some("unsolved"),
                    _ => continue,
                },
            };
            curve.dropped = curve.dropped.or(dropped);
            *attempt = None;
        }
        panel.rule(&mut trial, 0)?;
        if trial.decision.is_outside_task {
            return Ok(false);
        }

        let shown = clip(&trial.text, 200);
        let expected = trial
            .expected()
            .map(|right| format!(", not {}", clip(&right.to_string(), 60)));
        for (at, attempt) in trial.attempts.iter().enumerate() {
            let Some(attempt) = attempt else { continue };
            slowest[at] = attempt.seconds.max(slowest[at]);
            let (curve, ruling) = (&mut self.solvers[at], trial.ruling(at));
            if ruling.status() != Status::Right {
                self.status = self.status.max(ruling.status());
                let actual = clip(&attempt.summary(), 60);
                let expected = expected.as_deref().unwrap_or(", which others do not");
                curve.fault = Some(format!("gives {actual}{expected}, on {shown}"));
                let verdict = if ruling == Ruling::Wrong {
                    trial.fault(at)
                } else {
                    Verdict::Unclear
                };
                curve.dropped = Some(verdict.name());
            } else if attempt.response.answer().is_none() {
                curve.dropped = Some(trial.fault(at).name());
            }
        }
        Ok(true)
    }

    fn add(&mut self, size: usize, slowest: &[f64], too_slow: f64) {
        let curves = self.solvers.iter_mut().zip(slowest);
        for (curve, &seconds) in curves.filter(|(curve, _)| curve.dropped.is_none()) {
            let before = self.sizes.last().zip(curve.seconds.last());
            curve.exponent = before.map(|(&smaller, quicker)| {
                (seconds / quicker).ln() / (size as f64 / smaller as f64).ln()
            });
            curve.seconds.push(seconds);
            if seconds > too_slow {
                curve.dropped = Some("too slow");
            }
        }
        self.sizes.push(size);
    }
}
