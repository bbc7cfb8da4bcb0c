//! Runs a puzzle's code in another process, where it can fail in any way without harm.
//!
//! A worker is this same program, started as `runner worker`. It answers one request at a time,
//! so whatever it printed before a reply belongs to that request. A request is one line: a
//! [`Request`] in JSON, then the inputs, all separated by tabs. A reply is one line of JSON.

mod serve;
mod timing;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, io};

use puzzle_kit::Puzzle;
use puzzle_kit::input::MB;
use puzzle_kit::json::Value;
use puzzle_kit::judge::Outcome;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use supervise::{Child, Stop};

pub use serve::serve;
pub use timing::Samples;

use crate::attempt::{Attempt, MAX_ANSWER_BYTES};

#[derive(Serialize, Deserialize)]
struct Request {
    puzzle: String,
    task: Task,
}

#[derive(Serialize, Deserialize)]
enum Task {
    /// The reply is an [`Outcome`] and the seconds that it took.
    Solve { solver: usize },
    /// The reply is what the puzzle's own judge says.
    Judge { expected: String, actual: String },
    /// The reply is [`Samples`].
    Time { solvers: Vec<usize> },
}

/// A worker process, started when first needed and again after it dies.
pub struct Worker {
    megabytes: u64,
    child: Option<Child>,
}

impl Worker {
    pub fn new(megabytes: u64) -> Self {
        Self {
            megabytes,
            child: None,
        }
    }

    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        solver: usize,
        input: &str,
        timeout: Duration,
    ) -> io::Result<Attempt> {
        let used = self.child.is_some();
        Ok(
            match self.ask(puzzle, Task::Solve { solver }, &[input], timeout)? {
                Ok(((outcome, seconds), printed)) => Attempt {
                    outcome,
                    seconds,
                    printed,
                },
                // What earlier cases leaked is not this one's fault.
                Err(Attempt {
                    outcome: Outcome::OutOfMemory(_),
                    ..
                }) if used => self.solve(puzzle, solver, input, timeout)?,
                Err(death) => death,
            },
        )
    }

    /// What the puzzle's own judge says, if it has one. One that dies fails the answer.
    pub fn judge(
        &mut self,
        puzzle: &Puzzle,
        input: &str,
        expected: &Value,
        actual: &Value,
        timeout: Duration,
    ) -> Option<Result<(), String>> {
        if !puzzle.code().has_judge() {
            return None;
        }
        let task = Task::Judge {
            expected: expected.to_string(),
            actual: actual.to_string(),
        };
        let cause = match self.ask(puzzle, task, &[input], timeout) {
            Ok(Ok((ruling, _))) => return ruling,
            Ok(Err(death)) => death.summary(),
            Err(error) => error.to_string(),
        };
        Some(Err(format!("the puzzle's judge failed: {cause}")))
    }

    pub fn time(
        &mut self,
        puzzle: &Puzzle,
        solvers: &[usize],
        inputs: &[&str],
        timeout: Duration,
    ) -> io::Result<Result<Samples, Attempt>> {
        let reply = self.ask(
            puzzle,
            Task::Time {
                solvers: solvers.to_vec(),
            },
            inputs,
            timeout,
        )?;
        Ok(reply.map(|(samples, _)| samples))
    }

    /// The reply and what was printed meanwhile, or how the worker died.
    fn ask<R: DeserializeOwned>(
        &mut self,
        puzzle: &Puzzle,
        task: Task,
        inputs: &[&str],
        timeout: Duration,
    ) -> io::Result<Result<(R, String), Attempt>> {
        let mut child = self.child.take().map_or_else(|| self.start(), Ok)?;
        let request = serde_json::to_string(&Request {
            puzzle: puzzle.name().to_owned(),
            task,
        })?;
        child.send(format!("{request}\t{}\n", inputs.join("\t")).as_bytes());
        let start = Instant::now();
        let line = child.read_line(MAX_ANSWER_BYTES, start + timeout);
        let printed = child.take_errors();
        // Only a solver that writes to descriptors which are not its own can garble the line.
        match line.and_then(|line| serde_json::from_slice(&line).map_err(|_| Stop::Flood)) {
            Ok(reply) => {
                self.child = Some(child);
                Ok(Ok((reply, printed)))
            }
            Err(stop) => Attempt::stopped(stop, start, printed, timeout, self.megabytes).map(Err),
        }
    }

    /// Starts a worker and waits until it is ready, so that no case pays for that time.
    fn start(&self) -> io::Result<Child> {
        /// Asked once: Linux gives another answer after cargo has replaced the file.
        static PROGRAM: LazyLock<PathBuf> =
            LazyLock::new(|| env::current_exe().unwrap_or("runner".into()));

        let failed = |cause: String| io::Error::other(format!("cannot start a worker: {cause}"));
        let mut command = Command::new(&*PROGRAM);
        command.args(["worker", &self.megabytes.to_string()]);
        let mut child = Child::spawn(&mut command).map_err(|error| failed(error.to_string()))?;
        let ready = child.read_line(MAX_ANSWER_BYTES, Instant::now() + Duration::from_secs(60));
        ready.map_err(|stop| failed(format!("it {stop} {}", child.take_errors())))?;
        child.limit_memory(self.megabytes * MB);
        Ok(child)
    }
}
