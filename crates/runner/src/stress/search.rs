//! Tries input after input, until a solver is shown to be wrong or the runs are used up.

use std::io;
use std::time::Duration;

use puzzle_fixture::json::Value;
use puzzle_inputs::{Generator, Reach, Size};
use puzzle_io::cli;

use super::entrant::Entrant;
use super::given;
use super::outcome::{Outcome, Tally};
use super::panel::Panel;
use super::triage::{Evidence, InputSource, Triage};
use super::trial::Trial;
use super::vote::{Reply, Role, Ruling};
use crate::notice::{Notice, Notify};
use crate::parallel::{self, CORES};
use crate::solvers::{Limits, Lineup, Participant, Sources};
use crate::status::Status;
use crate::suite::{Filter, Suite};
use crate::worker::Attempt;

/// A puzzle may accept few inputs, so the search gives up after this many draws for each run.
const DRAWS_PER_RUN: usize = 10;
/// `--gen` gives up after this many useless inputs in a row, since each takes a process.
const MAX_WASTED: usize = 200;
/// The search gives up after this many inputs on which the user's solvers hang with the others,
/// since each takes the whole timeout.
const MAX_HANGS: usize = 10;
/// Each solver works through so many inputs at a time, while the others do the same.
const BATCH: usize = 25;
/// The part of the timeout that the club's scripts share for each input, if they only vote and if
/// they are judged.
const VOTING_SHARE: f64 = 0.004;
const JUDGING_SHARE: f64 = 0.04;
/// So many of the club's scripts, the quickest, take every input whatever that costs.
const ALWAYS_ASKED: usize = 4;

/// What a search is to do.
pub struct Plan {
    pub inputs: Inputs,
    pub seed: u64,
    pub runs: Option<usize>,
}

pub enum Inputs {
    Drawn,
    /// From this command.
    Generated(String),
    /// Just this one.
    Typed(String),
}

struct Search<'p, 'a> {
    panel: &'p mut Panel<'a>,
    runs: usize,
    tally: Tally,
    evidence: Vec<Evidence>,
    hangs: usize,
    /// Whether there were no more inputs to try.
    has_tried_all: bool,
    notify: Notify<'p>,
}

/// Fails unless there is something to draw inputs from. `command` is `stress` or `bench`.
pub fn require_examples(suite: &Suite, command: &str) -> cli::Result {
    suite.takes_part_in(command)?;
    suite.require_cases()?;
    if suite.examples().next().is_none() {
        return Err(format!("{command} needs a case with an answer to start from").into());
    }
    Ok(())
}

/// The chosen solvers, with the puzzle's reference first. That joins a solver that would be alone.
pub fn lineup(
    suite: &Suite,
    filter: &Filter,
    sources: &Sources,
    limits: Limits,
    notify: Notify,
) -> cli::Result<Lineup> {
    let puzzle = &suite.puzzle;
    let mut own: Vec<usize> = filter.solvers(puzzle).collect();
    if own.len() == 1 && sources.is_empty() && own[0] != puzzle.reference {
        own.push(puzzle.reference);
    }
    if own.is_empty() && sources.is_empty() {
        return Err(puzzle.lacks_solvers().into());
    }
    own.sort_by_key(|&index| index != puzzle.reference);
    let lineup = Lineup::new(suite, own, sources, limits, notify)?;
    let has_no_user = !lineup.participants.iter().any(Participant::is_users);
    if let Some(unusable) = lineup
        .unjudged()
        .next()
        .filter(|_| sources.has_users() && has_no_user)
    {
        return Err(unusable.cause.clone().into());
    }
    Ok(lineup)
}

/// After Ctrl-C, the outcome is what was found so far.
pub fn run(panel: &mut Panel, plan: &Plan, notify: Notify) -> cli::Result<Outcome> {
    let starts_processes = |one: &Participant| {
        let is_program = one.is_users() && one.solver.judged().is_none();
        is_program || one.is_of_club() || one.is_whole_script()
    };
    let runs = match (&plan.inputs, plan.runs) {
        (Inputs::Typed(_), _) => 1,
        (_, Some(runs)) => runs,
        (Inputs::Drawn, None) if !panel.lineup.participants.iter().any(starts_processes) => 5000,
        (_, None) => 1000,
    };
    notify(Notice::Stage(
        format!("stressing {}", panel.suite.puzzle.name),
        runs,
    ));
    let mut search = Search {
        panel,
        runs,
        tally: Tally::default(),
        evidence: Vec::new(),
        hangs: 0,
        has_tried_all: false,
        notify,
    };
    let result = match &plan.inputs {
        Inputs::Drawn => search.draw(plan.seed),
        Inputs::Generated(line) => search.generate(line, plan.seed),
        Inputs::Typed(text) => search.try_one(text),
    };
    let failure = match result {
        _ if supervise::interrupted() => Some("interrupted".to_owned()),
        Err(error) if search.evidence.is_empty() && search.panel.failed_fixtures.is_empty() => {
            return Err(error);
        }
        result => result.err().map(|error| error.to_string()),
    };
    let possible = if search.has_tried_all {
        search.tally.runs()
    } else {
        runs
    };
    let mut outcome = Outcome::new(search.panel, &search.evidence, search.tally, runs, possible);
    outcome.gaps.extend(failure);
    if search.hangs >= MAX_HANGS {
        outcome.gaps.push(format!(
            "stopped after {MAX_HANGS} inputs on which most solvers hang; state the task's limits in input.schema.json, or give inputs with --gen"
        ));
    }
    Ok(outcome)
}

impl Search<'_, '_> {
    fn draw(&mut self, seed: u64) -> cli::Result {
        // The club's scripts were written for the task's own limits, and would all fail past them.
        let reach = if self.panel.lineup.judges_club {
            Reach::ChanceRules
        } else {
            Reach::AllRules
        };
        let mut generator = Generator::new(&self.panel.model, seed, reach);
        while !self.is_over() && !self.has_tried_all {
            let done = self.tally.runs().max(self.tally.tried() / DRAWS_PER_RUN);
            // The first inputs often show a fault, so the batches start small.
            let count = BATCH.min(1 + done / 2).min(self.runs - self.tally.runs());
            let limit = self.size_limit();
            let inputs: Vec<Value> = (done..done + count)
                .map_while(|index| generator.next(index as f64 / self.runs as f64, limit))
                .collect();
            self.has_tried_all = inputs.len() < count;
            for trial in self.screen(inputs)? {
                let mut attempts = trial.attempts.iter().flatten();
                let first_answer = attempts.find_map(|one| one.response.answer());
                if let Some(answer) = trial.expected().or(first_answer)
                    && !trial.decision.is_outside_task
                {
                    generator.answered(&trial.input, answer);
                }
                let known = self.evidence.len();
                self.count(trial, InputSource::Drawn(seed))?;
                for evidence in &self.evidence[known..] {
                    generator.keep(&evidence.trial.broken);
                }
            }
        }
        Ok(())
    }

    fn generate(&mut self, line: &str, seed: u64) -> cli::Result {
        let mut random = oorandom::Rand64::new(seed.into());
        let mut seen = std::collections::HashSet::new();
        let mut wasted = 0;
        while !self.is_over() && wasted < MAX_WASTED {
            let seed = random.rand_range(0..1 << 31) as u32;
            let input = given::input(line, seed, &self.panel.suite.puzzle, &self.panel.model)?;
            // The generator knows the task, so whatever it gives is inside the rules.
            self.panel.model.admit(&input);
            let before = self.tally.runs();
            if seen.insert(std::hash::BuildHasher::hash_one(seen.hasher(), &input)) {
                for trial in self.screen(vec![input])? {
                    self.count(trial, InputSource::Generated)?;
                }
            }
            wasted = if self.tally.runs() > before {
                0
            } else {
                wasted + 1
            };
        }
        self.has_tried_all = wasted == MAX_WASTED;
        Ok(())
    }

    fn try_one(&mut self, text: &str) -> cli::Result {
        let input = given::parse(text, &self.panel.suite.puzzle, &self.panel.model);
        let mut trial = self
            .panel
            .trial(input.map_err(|cause| format!("--input {cause}"))?);
        let is_this = |text: &str| text.parse().is_ok_and(|input: Value| input == trial.input);
        let failures = &mut self.panel.failed_fixtures;
        failures.retain(|failure| is_this(&failure.case.input));
        for (entrant, attempt) in self.panel.entrants.iter_mut().zip(&mut trial.attempts) {
            *attempt = Some(entrant.solve(&trial.text, self.panel.timeout)?);
        }
        self.panel.ask_all(&mut trial)?;
        Ok(self.count(trial, InputSource::Typed)?)
    }

    fn is_over(&self) -> bool {
        let is_open = |entrant: &Entrant| entrant.is_active && entrant.is_judged();
        let is_wrong = |evidence: &Evidence| evidence.ruling.status() == Status::Wrong;
        // With a limit unread, nothing worse than a question can come.
        let is_final =
            |evidence: &Evidence| is_wrong(evidence) || !self.panel.model.unread().is_empty();
        let has_lost_reference =
            |entrant: &Entrant| entrant.role == Role::Reference && !entrant.is_active;
        self.tally.runs() >= self.runs
            || self.tally.tried() >= self.runs.saturating_mul(DRAWS_PER_RUN)
            || self.hangs >= MAX_HANGS
            || self.tally.outside_task > self.runs.saturating_mul(2)
            || !self.panel.entrants.iter().any(is_open)
            || self.panel.entrants.iter().any(has_lost_reference)
            || !self.panel.lineup.judges_club && self.evidence.iter().any(is_final)
            || supervise::interrupted()
    }

    /// The largest inputs that the reference and at least one judged solver can bear.
    fn size_limit(&self) -> Size {
        let active = self.panel.entrants.iter();
        let active = active.filter(|one| one.is_active && one.is_solved);
        let with_role = |role| active.clone().find(|one| one.role == role);
        let reference = with_role(Role::Reference).or(with_role(Role::Own));
        let most = reference.map_or(Size::ANY, |one| one.limit.size);
        let judged = active.filter(|one| one.is_judged());
        let sizes = judged.map(|one| one.limit.size);
        let items = sizes.clone().map(|size| size.items).max().unwrap_or(0);
        let magnitude = sizes.map(|size| size.magnitude).fold(0.0, f64::max);
        Size {
            items: items.min(most.items),
            magnitude: magnitude.min(most.magnitude),
        }
    }

    /// Puts `inputs` to the active entrants, and rules on each for the time being. A solver that
    /// runs out of time sits the rest of them out, and so does one of the club's past its budget.
    fn screen(&mut self, inputs: Vec<Value>) -> io::Result<Vec<Trial>> {
        let mut trials: Vec<Trial> = inputs
            .into_iter()
            .map(|input| self.panel.trial(input))
            .collect();
        let budgets = self.time_budgets(trials.len());
        let timeout = self.panel.timeout;
        // The puzzle's check comes with its first solver, and the scripts with a budget come last.
        // Nobody gets an input that an earlier turn has shown to be outside the task.
        let turn_of = |at: usize, entrant: &Entrant| match at {
            0 if entrant.participant().is_own() => 0,
            _ if budgets[at].is_infinite() => 1,
            _ => 2,
        };
        for turn in 0..3 {
            let entrants = self.panel.entrants.iter_mut().enumerate();
            let entrants = entrants.filter(|(at, entrant)| {
                turn_of(*at, entrant) == turn && (entrant.is_active || turn == 0)
            });
            let made = parallel::map(entrants, *CORES, |(at, entrant)| {
                let mut attempts = Vec::new();
                for trial in &trials {
                    let is_outside = trial.is_rejected() || trial.decision.is_outside_task;
                    let attempt = if is_outside || entrant.spent > budgets[at] {
                        None
                    } else {
                        entrant.attempt(&trial.text, trial.size, timeout)?
                    };
                    let is_stuck = attempt.as_ref().is_some_and(Attempt::is_exhausted);
                    attempts.push(attempt);
                    if is_stuck {
                        break;
                    }
                }
                Ok::<_, io::Error>((at, attempts))
            });
            if made.is_empty() {
                continue;
            }
            for made in made {
                let (at, attempts) = made?;
                if !self.panel.entrants[at].is_of_club() {
                    trials.truncate(attempts.len());
                }
                for (trial, attempt) in trials.iter_mut().zip(attempts) {
                    trial.attempts[at] = attempt;
                }
            }
            for trial in &mut trials {
                self.panel.rule(trial, 0)?;
            }
        }
        Ok(trials)
    }

    /// For each entrant, the seconds that it may have spent by the end of so many more inputs.
    fn time_budgets(&self, more_inputs: usize) -> Vec<f64> {
        let entrants = &self.panel.entrants;
        let mut club: Vec<usize> = (0..entrants.len())
            .filter(|&at| entrants[at].is_of_club() && entrants[at].is_active)
            .collect();
        club.sort_by_key(|&at| Duration::from_secs_f64(entrants[at].mean_seconds()));
        let share = if self.panel.lineup.judges_club {
            JUDGING_SHARE
        } else {
            VOTING_SHARE
        };
        let per_input = share * self.panel.timeout.as_secs_f64();
        let shared = per_input * (self.tally.tried() + more_inputs + BATCH) as f64;
        let mut budgets = vec![f64::INFINITY; entrants.len()];
        for &at in club.iter().skip(ALWAYS_ASKED) {
            budgets[at] = shared / club.len() as f64;
        }
        budgets
    }

    /// Counts a screened trial, and triages whatever it tells against anyone.
    fn count(&mut self, trial: Trial, input_source: InputSource) -> io::Result<()> {
        if self.is_over() {
            return Ok(());
        }
        if trial.is_rejected() {
            self.tally.rejected += 1;
            return Ok(());
        }
        if trial.decision.is_outside_task {
            self.tally.outside_task += 1;
            let mut entrants = self.panel.entrants.iter().enumerate();
            let is_hang = entrants.any(|(at, one)| trial.is_stuck(at) && !one.is_of_club());
            self.hangs += usize::from(is_hang);
            return Ok(());
        }
        let absent = trial.with_reply(Reply::Absent).count();
        match trial.replies.len() - absent {
            0 => self.tally.declined += 1,
            1 => self.tally.alone += 1,
            _ => self.tally.compared += 1,
        }
        (self.notify)(Notice::Step);
        for (entrant, &ruling) in self.panel.entrants.iter_mut().zip(&trial.decision.rulings) {
            if ruling != Ruling::NotCompared {
                entrant.note_compared(trial.size);
            }
        }
        let mut triage = Triage {
            panel: self.panel,
            evidence: &mut self.evidence,
            input_source,
        };
        triage.follow(trial)
    }
}
