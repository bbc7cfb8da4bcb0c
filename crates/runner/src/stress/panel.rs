//! The solvers under stress, and how one input is put to them.

use std::io;
use std::time::Duration;

use puzzle_fixture::case::{Case, Expectation};
use puzzle_fixture::compare::Leeway;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Response, Verdict};

use super::ceiling::Ceiling;
use super::trial::{Camp, Standard, Trial};
use crate::execute::{Examiner, Limits, Solver, in_parallel};
use crate::suite::{Puzzle, Suite};
use crate::worker::Attempt;
use puzzle_inputs::Model;

/// Shorter than a fixture's, since the inputs are small and shrinking a timeout meets many.
const TIMEOUT: Duration = Duration::from_secs(2);
/// With more solvers than this, they work at once and reports list them together.
const FEW: usize = 6;

/// Why a solver is on the panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The user has named it as the reference.
    Reference,
    Own,
    Suspect,
    /// It only votes: what it gets wrong is not reported.
    Witness,
}

pub struct Seat<'a> {
    pub solver: Solver<'a>,
    pub name: &'a str,
    pub role: Role,
    pub has_vote: bool,
    /// Whether it has a finding inside the rules, so that it neither votes nor is tried any more.
    pub is_convicted: bool,
    /// Whether it took an input along with another solver, or at all if it is alone.
    pub is_tested: bool,
    /// With none, to run out of time is a finding at any size.
    pub(super) ceiling: Option<Ceiling>,
    pub(super) seconds: f64,
    /// Its shortest attempt, which for a program is mostly its start.
    pub(super) quickest: f64,
}

pub struct Panel<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle's own come first, and of those its reference.
    pub seats: Vec<Seat<'a>>,
    /// The loosest that any fixture allows.
    pub leeway: Leeway,
    several_answers: bool,
    pub(super) timeout: Duration,
    pub(super) examiner: Examiner<'a>,
    limits: Limits,
}

impl<'a> Panel<'a> {
    /// Each solver comes with its role, and whether it has a vote.
    pub fn new(
        suite: &'a Suite,
        domain: &Model,
        solvers: Vec<(Solver<'a>, Role, bool)>,
        limits: Limits,
    ) -> Self {
        let puzzle = &suite.puzzle;
        let outsiders = solvers
            .iter()
            .filter(|(solver, ..)| solver.is_outside())
            .count();
        let patience = if solvers.len() > FEW { 0.2 } else { 2.0 };
        let seat = |(index, (solver, role, has_vote)): (usize, (Solver<'a>, _, _))| {
            let is_spared = match role {
                Role::Own => index == 0,
                _ => role == Role::Reference || outsiders > 1,
            };
            Seat {
                solver,
                name: solver.name(puzzle),
                role,
                has_vote,
                is_convicted: false,
                is_tested: false,
                ceiling: is_spared.then(|| Ceiling::new(domain.examples(), patience)),
                seconds: 0.0,
                quickest: f64::INFINITY,
            }
        };
        Self {
            puzzle,
            seats: solvers.into_iter().enumerate().map(seat).collect(),
            leeway: suite.loosest_leeway(),
            several_answers: suite.allows_several_answers(),
            timeout: limits.timeout.unwrap_or(TIMEOUT),
            examiner: Examiner::new(
                puzzle,
                Limits {
                    timeout: None,
                    ..limits
                },
            ),
            limits: Limits {
                timeout: None,
                ..limits
            },
        }
    }

    /// How many of the solvers are not still `todo!()`.
    pub fn count_solved(&mut self, domain: &Model) -> io::Result<usize> {
        let mut solved = self.seats.len();
        let own = self.seats.iter().filter(|seat| !seat.solver.is_outside());
        for (seat, example) in own.zip(domain.examples().iter().take(1).cycle()) {
            let case = self.case(example, None, self.timeout);
            let (attempt, _) = self.examiner.attempt(seat.solver, &case)?;
            solved -= usize::from(attempt.response == Response::Unsolved);
        }
        Ok(solved)
    }

    pub fn is_large(&self) -> bool {
        self.seats.len() > FEW && self.seats.iter().any(|seat| seat.solver.is_outside())
    }

    /// The seats whose answers are right by definition, in the order in which they are asked.
    pub(super) fn references(&self) -> Vec<usize> {
        let with = |role| (0..self.seats.len()).filter(move |&at| self.seats[at].role == role);
        let seats = match with(Role::Reference).next() {
            Some(_) => with(Role::Reference),
            None => with(Role::Own),
        };
        seats.filter(|&at| !self.seats[at].is_convicted).collect()
    }

    pub(super) fn case(&self, input: &Value, expected: Option<&Value>, timeout: Duration) -> Case {
        Case {
            several_answers: self.several_answers,
            name: String::new(),
            line: 0,
            input: input.to_string(),
            expectation: Expectation::AnyOf(Vec::from_iter(expected.cloned())),
            leeway: self.leeway,
            timeout,
            note: None,
        }
    }

    /// Gives `input` to these `seats`, unless the puzzle rejects it. With `learns`, one that is too
    /// slow for its size has declined it, and is spared that size from then on.
    pub(super) fn try_input(
        &mut self,
        input: &Value,
        seats: &[usize],
        timeout: Duration,
        learns: bool,
    ) -> io::Result<Option<Trial>> {
        let mut case = self.case(input, None, timeout);
        let mut attempts = vec![None; self.seats.len()];
        let references = self.references();
        let (first, others): (Vec<_>, Vec<_>) = seats
            .iter()
            .copied()
            .partition(|at| references.contains(at) || !self.seats[*at].solver.is_outside());
        let mut trusted = None;
        for &at in &first {
            let (mut attempt, _) = self.examiner.attempt(self.seats[at].solver, &case)?;
            let is_excused = self.seats[at].note(input, &mut attempt, learns);
            match &attempt.response {
                Response::Rejected(_) => return Ok(None),
                Response::Answered(answer) if trusted.is_none() && references.contains(&at) => {
                    case.expectation = Expectation::Answer(answer.clone());
                    trusted = Some(at);
                }
                _ => {}
            }
            attempts[at] = Some(attempt);
            if is_excused && references.first() == Some(&at) && !self.is_large() {
                return self
                    .ruled(input, vec![None; self.seats.len()], None, case)
                    .map(Some);
            }
        }
        let solvers = Vec::from_iter(others.iter().map(|&at| self.seats[at].solver));
        let puzzle = self.puzzle;
        let limits = self.limits;
        let attempt = |&solver: &Solver| Examiner::new(puzzle, limits).attempt(solver, &case);
        let made = match solvers.len() > FEW {
            true => in_parallel(&solvers, attempt),
            false => solvers
                .iter()
                .map(|&solver| self.examiner.attempt(solver, &case))
                .collect(),
        };
        for (at, made) in others.into_iter().zip(made) {
            let (mut attempt, _) = made?;
            self.seats[at].note(input, &mut attempt, learns);
            attempts[at] = Some(attempt);
        }
        self.ruled(input, attempts, trusted, case).map(Some)
    }

    fn ruled(
        &mut self,
        input: &Value,
        attempts: Vec<Option<Attempt>>,
        trusted: Option<usize>,
        mut case: Case,
    ) -> io::Result<Trial> {
        let mut camps = Vec::<Camp>::new();
        let mut takers = Vec::from_iter(
            (attempts.iter().enumerate()).filter_map(|(at, attempt)| Some((at, attempt.as_ref()?))),
        );
        takers.retain(|(_, attempt)| {
            !matches!(attempt.response, Response::Declined(_) | Response::Unsolved)
        });
        takers.sort_by_key(|(at, _)| Some(*at) != trusted);
        let mut answers = Vec::new();
        for &(at, attempt) in &takers {
            let answer = attempt.response.answer();
            let mut rank = 0;
            while let Some(&other) = answers.get(rank) {
                if self.agree(&mut case, other, attempt)? {
                    break;
                }
                rank += 1;
            }
            if rank == answers.len() {
                answers.push(answer);
                camps.push(Camp {
                    seats: Vec::new(),
                    votes: 0,
                    has_failed: answer.is_none(),
                });
            }
            camps[rank].seats.push(at);
            camps[rank].votes += usize::from(self.seats[at].has_vote);
        }
        let count = takers.len();
        let mut trial = Trial {
            input: input.clone(),
            attempts,
            camps,
            standard: Standard::None,
            dissent: Vec::new(),
        };
        let outside_votes = trial
            .takers()
            .filter(|&at| self.seats[at].solver.is_outside())
            .count();
        let is_own = trusted.is_some_and(|at| self.seats[at].role == Role::Own);
        trial.settle(trusted, is_own && outside_votes >= 2);

        // With no standard only a crash can be blamed, and not one that the input causes in many.
        let right = trial.standard_seat().and_then(|seat| trial.camp_of(seat));
        let is_blamed = |(rank, camp): &(usize, &Camp)| match right {
            Some(right) => *rank != right,
            None => camp.has_failed && count <= FEW,
        };
        let blamed = trial.camps.iter().enumerate().filter(is_blamed);
        let mut blamed = Vec::from_iter(blamed.flat_map(|(_, camp)| camp.seats.clone()));
        blamed.sort_unstable();
        case.expectation = Expectation::AnyOf(Vec::from_iter(trial.expected().cloned()));
        for at in blamed {
            let attempt = trial.attempts[at].as_ref().expect("it is in a camp");
            trial
                .dissent
                .push((at, self.examiner.judge(&case, attempt)?));
        }
        Ok(trial)
    }

    /// Whether `attempt` gave that `answer`, or none as well.
    fn agree(
        &mut self,
        case: &mut Case,
        answer: Option<&Value>,
        attempt: &Attempt,
    ) -> io::Result<bool> {
        match (answer, attempt.response.answer()) {
            (Some(answer), Some(other)) if answer != other => {
                case.expectation = Expectation::Answer(answer.clone());
                Ok(self.examiner.judge(case, attempt)?.verdict == Verdict::Pass)
            }
            (answer, other) => Ok(answer == other),
        }
    }
}

impl Seat<'_> {
    /// Notes its time, and says whether it is excused for running out of that.
    fn note(&mut self, input: &Value, attempt: &mut Attempt, learns: bool) -> bool {
        self.seconds += attempt.seconds;
        self.quickest = self.quickest.min(attempt.seconds);
        let seconds = match attempt.response {
            Response::TimedOut(_) | Response::OutOfMemory(_) => f64::INFINITY,
            _ => attempt.seconds - 3.0 * self.quickest,
        };
        let ceiling = self.ceiling.as_mut().filter(|_| learns);
        let is_excused =
            ceiling.is_some_and(|ceiling| ceiling.excuses(input, seconds)) && seconds.is_infinite();
        if is_excused {
            *attempt = Attempt::declined("the input is too large for it");
        }
        is_excused
    }
}
