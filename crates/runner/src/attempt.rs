//! One solver's go at one input, whether it is the puzzle's own or another program.

use std::io;
use std::time::{Duration, Instant};

use puzzle_kit::Puzzle;
use puzzle_kit::compare::Leeway;
use puzzle_kit::fixture::{self, Case, Expectation};
use puzzle_kit::input::MB;
use puzzle_kit::json::Value;
use puzzle_kit::judge::{Judgement, Outcome, judge};
use supervise::Stop;

use crate::program::Program;
use crate::worker::Worker;

/// The size of the longest answer.
pub const MAX_ANSWER_BYTES: usize = 64 * MB as usize;

/// The memory that a solver gets unless `--memory` says otherwise.
const DEFAULT_MEGABYTES: u64 = 1024;

#[derive(clap::Args)]
pub struct Limits {
    /// The time for each case, whatever its fixture says [default: 10; for stress, 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// The memory for each case [default: 1024]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    pub memory: Option<u64>,
}

/// Reads the value of a `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(fixture::timeout)
        .ok_or("it must be a number of seconds above 0")
}

impl Limits {
    pub fn megabytes(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEGABYTES)
    }

    pub fn timeout_of(&self, case: &Case) -> Duration {
        self.timeout.unwrap_or(case.timeout)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Solver<'a> {
    /// The puzzle's solver of this index.
    Own(usize),
    Program(&'a Program),
}

impl Solver<'_> {
    /// Its index, if it is the puzzle's own.
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Own(index) => Some(index),
            Self::Program(_) => None,
        }
    }

    pub fn name(self, puzzle: &Puzzle) -> &'static str {
        match self {
            Self::Own(index) => puzzle.solvers()[index],
            Self::Program(_) => "cmd",
        }
    }
}

pub struct Attempt {
    pub outcome: Outcome,
    pub seconds: f64,
    /// The end of what the solver printed, apart from its answer.
    pub printed: String,
}

impl Attempt {
    pub fn declined(reason: &str) -> Self {
        Self {
            outcome: Outcome::Declined(reason.to_owned()),
            seconds: 0.0,
            printed: String::new(),
        }
    }

    /// The attempt of a process that gave no answer. Runtimes tell why in their last words.
    pub fn stopped(
        stop: Stop,
        start: Instant,
        printed: String,
        timeout: Duration,
        megabytes: u64,
    ) -> io::Result<Self> {
        const OUT_OF_MEMORY: [&str; 4] = [
            "memory allocation of ",
            "MemoryError",
            "Out of memory",
            "std::bad_alloc",
        ];
        let said = |words| printed.contains(words);
        let outcome = match stop {
            Stop::Interrupted => return Err(io::ErrorKind::Interrupted.into()),
            Stop::Timeout => Outcome::TimedOut(timeout.as_secs_f64()),
            Stop::Memory => Outcome::OutOfMemory(megabytes),
            Stop::Flood => Outcome::Crashed(format!(
                "gave no answer of at most {} MB",
                MAX_ANSWER_BYTES as u64 / MB
            )),
            Stop::Exited(_) if OUT_OF_MEMORY.into_iter().any(said) => {
                Outcome::OutOfMemory(megabytes)
            }
            Stop::Exited(_) if said("has overflowed its stack") => {
                Outcome::Crashed("stack overflow".to_owned())
            }
            Stop::Exited(_) => Outcome::Crashed(stop.to_string()),
        };
        Ok(Self {
            outcome,
            seconds: start.elapsed().as_secs_f64(),
            printed,
        })
    }

    /// The answer, or what came instead of one.
    pub fn summary(&self) -> String {
        if let Some(answer) = self.outcome.answer() {
            return answer.to_string();
        }
        let nothing = Expectation::AnyOf(Vec::new());
        let Judgement { verdict, message } =
            judge(&nothing, Leeway::default(), &self.outcome, |_, _| None);
        format!("{}: {}", verdict.name(), message.unwrap_or_default())
    }
}

/// Makes attempts and judges them, one at a time and within the limits.
pub struct Examiner<'a> {
    limits: &'a Limits,
    worker: Worker,
}

impl<'a> Examiner<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            worker: Worker::new(limits.megabytes()),
        }
    }

    pub fn attempt(&mut self, puzzle: &Puzzle, solver: Solver, case: &Case) -> io::Result<Attempt> {
        let timeout = self.limits.timeout_of(case);
        match solver {
            Solver::Own(index) => self.worker.solve(puzzle, index, &case.input, timeout),
            Solver::Program(program) => program.run(puzzle, case, timeout, self.limits.megabytes()),
        }
    }

    pub fn judge(&mut self, puzzle: &Puzzle, case: &Case, attempt: &Attempt) -> Judgement {
        let timeout = self.limits.timeout_of(case);
        let own_judge = |expected: &Value, actual: &Value| {
            self.worker
                .judge(puzzle, &case.input, expected, actual, timeout)
        };
        judge(&case.expectation, case.leeway, &attempt.outcome, own_judge)
    }
}
