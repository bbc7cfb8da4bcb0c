//! `bench --size`: each solver's time on drawn inputs of growing size.

use std::{io, iter};

use puzzle_fixture::json::Value;
use puzzle_fixture::judge::Response;
use puzzle_io::text::clip;
use serde::Serialize;

use super::panel::{Panel, Role};
use puzzle_inputs::Model;

/// Inputs of one size differ, as in how much they repeat, so a time is that of the slowest of these.
const INPUTS: usize = 8;
/// An input's time is the least of so many tries, or of as many as this many seconds allow.
const TRIES: (usize, f64) = (5, 0.05);

#[derive(Serialize)]
pub struct Curves<'a> {
    pub puzzle: &'a str,
    pub sizes: Vec<usize>,
    pub solvers: Vec<Curve<'a>>,
    /// Each wrong answer or crash.
    pub faults: Vec<String>,
}

#[derive(Serialize)]
pub struct Curve<'a> {
    pub solver: &'a str,
    /// For each size, until it was dropped.
    pub seconds: Vec<f64>,
    /// The power of the size that its time grew by, between its last two sizes.
    pub exponent: Option<f64>,
    pub dropped: Option<&'static str>,
}

pub fn curves<'a>(
    panel: &mut Panel<'a>,
    domain: &Model,
    largest: usize,
    size_done: &dyn Fn(),
) -> io::Result<Curves<'a>> {
    let curve = |seat: &super::panel::Seat<'a>| Curve {
        solver: seat.name,
        seconds: Vec::new(),
        exponent: None,
        dropped: None,
    };
    let mut curves = Curves {
        puzzle: &panel.puzzle.name,
        sizes: Vec::new(),
        solvers: panel.seats.iter().map(curve).collect(),
        faults: Vec::new(),
    };
    for wanted in sizes(largest) {
        let mut slowest = vec![0.0_f64; panel.seats.len()];
        let mut accepted = 0;
        for input in domain.samples_of_size(wanted, 0) {
            accepted += usize::from(curves.time(panel, &input, &mut slowest)?);
            if accepted == INPUTS {
                break;
            }
        }
        if accepted > 0 {
            curves.add(wanted, &slowest, panel.timeout.as_secs_f64() / 4.0);
        }
        size_done();
    }
    Ok(curves)
}

/// The powers of ten below `largest`, and then that.
pub fn sizes(largest: usize) -> impl Iterator<Item = usize> {
    let powers = iter::successors(Some(10), |size| Some(size * 10));
    powers
        .take_while(move |size| 2 * size <= largest)
        .chain([largest])
}

impl Curves<'_> {
    /// Says whether the puzzle accepts the input.
    fn time(&mut self, panel: &mut Panel, input: &Value, slowest: &mut [f64]) -> io::Result<bool> {
        let seats =
            Vec::from_iter((0..slowest.len()).filter(|&at| self.solvers[at].dropped.is_none()));
        let Some(trial) = panel.try_input(input, &seats, panel.timeout, false)? else {
            return Ok(false);
        };
        let shown = clip(&input.to_string(), 200);
        if trial.is_split() && self.faults.is_empty() {
            self.faults.push(format!(
                "the solvers disagree, with no majority, on {shown}"
            ));
        }
        let case = panel.case(input, trial.expected(), panel.timeout);
        for at in seats {
            let attempt = trial.attempts[at].as_ref().expect("it was asked");
            let seat = &panel.seats[at];
            self.solvers[at].dropped = match attempt.response {
                Response::TimedOut(_) => Some("too slow"),
                Response::OutOfMemory(_) => Some("out of memory"),
                Response::Declined(_) => Some("declined"),
                Response::Unsolved => Some("unsolved"),
                _ => trial
                    .judgement(at)
                    .map(|judgement| judgement.verdict.name())
                    .inspect(|_| {
                        let expected = trial.expected().map_or(String::new(), |right| {
                            format!(", not {}", clip(&right.to_string(), 60))
                        });
                        let fault = format!(
                            "{} gives {}{expected}, on {shown}",
                            seat.name,
                            clip(&attempt.summary(), 60)
                        );
                        self.faults
                            .extend((seat.role != Role::Witness).then_some(fault));
                    }),
            };
            let mut least = attempt.seconds;
            let tries = (TRIES.1 / least).min(TRIES.0 as f64) as usize;
            for _ in (1..tries).filter(|_| self.solvers[at].dropped.is_none()) {
                least = least.min(panel.examiner.attempt(seat.solver, &case)?.0.seconds);
            }
            slowest[at] = slowest[at].max(least);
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
            curve.dropped = (seconds > too_slow).then_some("too slow");
        }
        self.sizes.push(size);
    }
}
