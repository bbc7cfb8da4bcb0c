//! One solver's go at one input, whether it is the puzzle's own or another program.

use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::case::Expectation;
use puzzle_fixture::compare::Leeway;
use puzzle_fixture::judge::{Judgement, Response, judge};
use puzzle_io::input::MB;
use supervise::Stop;

/// The size of the longest answer.
pub const MAX_ANSWER_BYTES: usize = 64 * MB as usize;

#[derive(Clone)]
pub struct Attempt {
    pub response: Response,
    pub seconds: f64,
    /// The end of what the solver printed, apart from its answer.
    pub printed: String,
}

impl Attempt {
    pub fn declined(reason: &str) -> Self {
        Self {
            response: Response::Declined(reason.to_owned()),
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

    /// The answer, or what came instead of one.
    pub fn summary(&self) -> String {
        if let Some(answer) = self.response.answer() {
            return answer.to_string();
        }
        let nothing = Expectation::AnyOf(Vec::new());
        let Judgement { verdict, message } =
            judge(&nothing, Leeway::EXACT, &self.response, |_, _| None);
        format!("{}: {}", verdict.name(), message.unwrap_or_default())
    }
}
