//! Tries input after input: first inside the domain's rules, then outside each that was inferred.

use std::io;

use puzzle_fixture::json::Value;
use puzzle_io::cli;

use super::finding::Finding;
use super::given;
use super::panel::{Panel, Role, Seat};
use puzzle_inputs::{Generator, Model, Reach, Rules, Size};

/// A puzzle may accept few inputs, so the search gives up on finding new ones.
const DRAWS_PER_RUN: usize = 10;
/// `--gen` gives up after this many in a row, since each takes a process.
const FRUITLESS_GIVEN: usize = 200;
/// Outside the rules for each solver, and of splits.
pub(super) const MAX_FINDINGS: usize = 3;
/// The seconds that all of the club's scripts may take for each input, on average.
const CLUB_SECONDS: f64 = 0.05;

/// Where the inputs come from.
pub enum Plan<'a> {
    Drawn { runs: usize },
    Given { runs: usize, generator: &'a str },
    One(&'a str),
}

/// What became of the inputs tried.
#[derive(Default, serde::Serialize)]
pub struct Tally {
    /// The puzzle's type or its check refused them.
    pub rejected: usize,
    /// Every solver declined them, or they were too large for the reference.
    pub declined: usize,
    /// Just one solver took them.
    pub alone: usize,
    pub compared: usize,
}

impl Tally {
    fn runs(&self) -> usize {
        self.declined + self.alone + self.compared
    }
}

/// Who is told how a search goes.
pub struct Listener<'a> {
    pub run_done: &'a dyn Fn(),
    pub found: &'a dyn Fn(&Search, &Finding) -> io::Result<()>,
}

pub struct Search<'a> {
    pub panel: Panel<'a>,
    pub domain: Model,
    pub tally: Tally,
    /// Those inside the rules come first, and then the likeliest to be allowed.
    pub findings: Vec<Finding>,
    /// How many of them the listener has been told of.
    pub(super) shown: usize,
    runs: usize,
    pub(super) seed: u64,
    pub(super) given_seed: Option<u32>,
    pub(super) shrinks: bool,
    pub(super) listener: Listener<'a>,
}

impl<'a> Search<'a> {
    pub fn new(domain: Model, panel: Panel<'a>, seed: u64, listener: Listener<'a>) -> Self {
        Self {
            panel,
            domain,
            tally: Tally::default(),
            findings: Vec::new(),
            shown: 0,
            runs: 1,
            seed,
            given_seed: None,
            shrinks: true,
            listener,
        }
    }

    /// After Ctrl-C it keeps what it has.
    pub fn run(&mut self, plan: &Plan) -> cli::Result {
        let result = match *plan {
            Plan::Drawn { runs } => self.drawn(runs),
            Plan::Given { runs, generator } => self.given(generator, runs),
            Plan::One(text) => {
                let input = given::parse(text, self.panel.puzzle, &self.domain);
                self.shrinks = false;
                self.try_input(
                    &input.map_err(|cause| format!("--input {cause}"))?,
                    &Rules::new(),
                )
                .map(drop)
            }
        };
        result.or_else(|error| supervise::interrupted().then_some(()).ok_or(error))
    }

    /// Whether a finding fails the run. With the club as witnesses, only the user's scripts can.
    pub fn fails(&self, finding: &Finding) -> bool {
        let seats = &self.panel.seats;
        let is_suspect = |at: &usize| seats[*at].role == Role::Suspect;
        let camps = &finding.trial.camps;
        match &finding.seats[..] {
            _ if seats.iter().all(|seat| seat.role != Role::Witness) => true,
            [] => {
                camps[0].votes == camps[1].votes
                    || camps[1..]
                        .iter()
                        .any(|camp| camp.seats.iter().any(is_suspect))
            }
            accused => accused.iter().any(is_suspect),
        }
    }

    /// The solvers that should have been compared with another, and never were.
    pub fn untested(&self) -> Vec<&str> {
        let seats = &self.panel.seats;
        let is_review = seats
            .iter()
            .any(|seat| seat.is_tested && seat.solver.is_outside());
        let is_needed = |seat: &&Seat| {
            !seat.solver.is_of_club() && (seat.role != Role::Own || !is_review)
                || self.tally.compared == 0 && seat.role == Role::Suspect
        };
        let untested = seats
            .iter()
            .filter(|seat| !seat.is_tested)
            .filter(is_needed);
        untested.map(|seat| seat.name).collect()
    }

    /// Why it did less than was asked, or kept inputs small.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if supervise::interrupted() {
            caveats.push("interrupted".into());
        } else if self.findings.is_empty() && self.tally.runs() < self.runs {
            let cause = "new draws were nearly all repeats or rejected";
            caveats.push(format!("stopped short of {} inputs: {cause}", self.runs));
        }
        let seats = self
            .panel
            .seats
            .iter()
            .filter(|seat| seat.role != Role::Witness);
        let slow = seats.filter_map(|seat| Some((seat.name, seat.ceiling.as_ref()?.in_words()?)));
        let slow = Vec::from_iter(slow);
        match &slow[..] {
            [] => {}
            [(name, size)] => caveats.push(format!(
                "{name} is too slow for large inputs, so they were kept to {size}"
            )),
            _ => {
                let each =
                    Vec::from_iter(slow.iter().map(|(name, size)| format!("{name} ({size})")));
                caveats.push(format!(
                    "too slow for large inputs, and so kept to a size: {}",
                    each.join(", ")
                ));
            }
        }
        caveats
    }

    fn drawn(&mut self, runs: usize) -> cli::Result {
        self.runs = runs;
        // The club's scripts were written for the task's own limits, and would all fail past them.
        let is_review = self
            .panel
            .seats
            .iter()
            .any(|seat| seat.role == Role::Suspect && seat.solver.is_of_club());
        let reach = if is_review {
            Reach::ChanceRules
        } else {
            Reach::AllRules
        };
        let mut inputs = Generator::new(&self.domain, self.seed, reach);
        for _ in 0..runs.saturating_mul(DRAWS_PER_RUN) {
            if self.tally.runs() >= runs || self.is_settled(&Rules::new()) {
                break;
            }
            let reference = self
                .panel
                .references()
                .first()
                .and_then(|&at| self.panel.seats[at].ceiling.as_ref());
            let ceiling = reference
                .filter(|_| !self.panel.is_large())
                .map_or(Size::ANY, |ceiling| ceiling.size);
            let Some(input) = inputs.next(self.tally.runs() as f64 / runs as f64, ceiling) else {
                break;
            };
            if let Some(answer) = self.try_input(&input, &self.domain.broken(&input))? {
                inputs.answered(&input, &answer);
            }
            for finding in &self.findings {
                inputs.keep(&finding.broken);
            }
        }
        Ok(())
    }

    fn given(&mut self, line: &str, runs: usize) -> cli::Result {
        self.runs = runs;
        let mut fruitless = 0;
        let mut random = oorandom::Rand64::new(self.seed.into());
        let mut seen = std::collections::HashSet::new();
        while self.tally.runs() < runs
            && fruitless < FRUITLESS_GIVEN
            && !self.is_settled(&Rules::new())
        {
            let seed = random.rand_range(0..1 << 31) as u32;
            let input = given::input(line, seed, self.panel.puzzle, &self.domain)?;
            // The generator knows the task, so whatever it gives is inside the rules.
            self.domain.admit(&input);
            self.given_seed = Some(seed);
            let before = self.tally.runs();
            if seen.insert(input.clone()) {
                self.try_input(&input, &Rules::new())?;
            }
            fruitless = if self.tally.runs() > before {
                0
            } else {
                fruitless + 1
            };
        }
        Ok(())
    }

    /// Whether a finding against this seat is still wanted, among inputs that break these rules.
    pub(super) fn is_sought(&self, at: usize, waived: &Rules) -> bool {
        let seat = &self.panel.seats[at];
        let own = self
            .findings
            .iter()
            .filter(|finding| finding.seats.contains(&at));
        seat.role != Role::Witness
            && !seat.is_convicted
            && own.clone().count() < MAX_FINDINGS
            && own
                .into_iter()
                .all(|finding| finding.broken.is_disjoint(waived))
    }

    /// Whether there is nothing left to find. A few solvers have one bug looked into at a time.
    pub(super) fn is_settled(&self, waived: &Rules) -> bool {
        let seats = || 0..self.panel.seats.len();
        let mut suspects = seats()
            .filter(|&at| self.panel.seats[at].role == Role::Suspect)
            .peekable();
        let is_done = match suspects.peek() {
            Some(_) if self.panel.is_large() => suspects.all(|at| !self.is_sought(at, waived)),
            _ => {
                let is_final = |finding: &Finding| {
                    finding.broken.is_empty() || !finding.broken.is_disjoint(waived)
                };
                self.findings.iter().any(is_final) || self.findings.len() >= MAX_FINDINGS
            }
        };
        is_done || supervise::interrupted()
    }

    /// The seats that take an input. The puzzle's check always does, and the club's scripts only
    /// while they keep to their share of the time.
    pub(super) fn seats_for(&self, input: &Value, with_convicted: bool) -> Vec<usize> {
        let seats = &self.panel.seats;
        let ration = CLUB_SECONDS * (self.tally.runs() + 100) as f64 / seats.len() as f64;
        let takes = |at: &usize| {
            let seat = &seats[*at];
            let ceiling = seat
                .ceiling
                .as_ref()
                .map_or(Size::ANY, |ceiling| ceiling.size);
            (with_convicted || !seat.is_convicted || *at == 0 && seat.role == Role::Own)
                && (ceiling == Size::ANY || Size::of(input).is_within(ceiling))
                && (seat.seconds <= ration
                    || !seat.solver.is_of_club()
                    || with_convicted && seat.quickest < CLUB_SECONDS)
        };
        (0..seats.len()).filter(takes).collect()
    }

    fn try_input(&mut self, input: &Value, waived: &Rules) -> cli::Result<Option<Value>> {
        let seats = self.seats_for(input, false);
        let Some(trial) = self
            .panel
            .try_input(input, &seats, self.panel.timeout, self.shrinks)?
        else {
            self.tally.rejected += 1;
            return Ok(None);
        };
        (self.listener.run_done)();
        let takers = trial.takers().count();
        match takers {
            0 => self.tally.declined += 1,
            1 => self.tally.alone += 1,
            _ => self.tally.compared += 1,
        }
        if takers > 1 || self.panel.seats.len() == 1 {
            trial
                .takers()
                .for_each(|at| self.panel.seats[at].is_tested = true);
        }
        let answer = trial
            .takers()
            .find_map(|at| trial.response(at)?.answer())
            .cloned();
        let result = self.pursue(trial, waived);
        for finding in &self.findings[self.shown..] {
            (self.listener.found)(self, finding)?;
        }
        self.shown = self.findings.len();
        result.map(|()| answer)
    }
}
