//! One solver's go at one input, whether it is the puzzle's own or another program.

use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::judge::{Judgement, Response};
use puzzle_io::input::MB;
use supervise::Stop;

/// The size of the longest answer.
pub const MAX_ANSWER_BYTES: usize = 64 * MB as usize;

/// A process's reply and what it printed besides, or how it died.
pub type Exchange<R> = Result<(R, String), Attempt>;

/// What came of one input.
#[derive(Clone)]
pub struct Attempt {
    /// The answer, or what came instead.
    pub response: Response,
    /// The time that the solver took.
    pub seconds: f64,
    /// The end of what the solver printed, apart from its answer.
    pub printed: String,
}

impl Attempt {
    /// The solver was not run, for this reason.
    pub fn declined(reason: &str) -> Self {
        Self::untimed(Response::Declined(reason.to_owned()))
    }

    pub(crate) fn untimed(response: Response) -> Self {
        Self {
            response,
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
        let response = match stop {
            Stop::Interrupted => return Err(io::ErrorKind::Interrupted.into()),
            Stop::Timeout => Response::TimedOut(timeout.as_secs_f64()),
            Stop::Memory => Response::OutOfMemory(megabytes),
            Stop::Flood => Response::Crashed(format!(
                "gave no answer of at most {} MB",
                MAX_ANSWER_BYTES as u64 / MB
            )),
            Stop::Exited(_) if OUT_OF_MEMORY.into_iter().any(said) => {
                Response::OutOfMemory(megabytes)
            }
            Stop::Exited(_) if said("has overflowed its stack") => {
                Response::Crashed("stack overflow".to_owned())
            }
            Stop::Exited(_) | Stop::Disk => Response::Crashed(stop.to_string()),
        };
        Ok(Self {
            response,
            seconds: start.elapsed().as_secs_f64(),
            printed,
        })
    }

    /// Whether the solver ran out of time or memory.
    pub fn is_exhausted(&self) -> bool {
        matches!(
            self.response,
            Response::TimedOut(_) | Response::OutOfMemory(_)
        )
    }

    /// Whether the solver ran out of stack, as a right one that recurses does on a large input.
    pub fn is_too_deep(&self) -> bool {
        const SIGNS: [&str; 4] = [
            "RecursionError",
            "stack overflow",
            "StackOverflowError",
            "call stack size",
        ];

        let Response::Crashed(how) = &self.response else {
            return false;
        };
        SIGNS
            .iter()
            .any(|sign| how.contains(sign) || self.printed.contains(sign))
    }

    /// The summary of a helper program's failure, with the last line that it printed.
    pub fn last_words(&self) -> String {
        match self.printed.lines().last() {
            Some(line) => format!("{}, after printing: {line}", self.summary()),
            None => self.summary(),
        }
    }

    /// The answer, or what came instead of one.
    pub fn summary(&self) -> String {
        if let Some(answer) = self.response.answer() {
            return answer.to_string();
        }
        let Judgement { verdict, message } = self.response.judgement();
        format!("{}: {}", verdict.name(), message.unwrap_or_default())
    }
}
