//! Runs a puzzle's own code in another process, where it can fail in any way without harm.
//!
//! This is the runner's side of the [protocol](puzzle_fixture::protocol).

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_fixture::json::{Fault, Value};
use puzzle_fixture::judge::{Response, Ruling};
use puzzle_fixture::protocol::{Description, READY, Request, WORKER_FLAG};
use puzzle_io::input::MB;
pub use script_solver::{Attempt, finish, spawn};
use script_solver::{Exchange, MAX_ANSWER_BYTES};
use serde::de::DeserializeOwned;
use supervise::{Child, Stop};

/// The time that a worker has to become ready, which counts against no case.
const START_TIME: Duration = Duration::from_secs(60);

/// A puzzle's process. It is started when first needed, and again after it dies.
pub struct Worker {
    program: PathBuf,
    puzzle: String,
    megabytes: u64,
    child: Option<Child>,
}

impl Worker {
    pub fn new(program: &Path, puzzle: &str, megabytes: u64) -> Self {
        Self {
            program: program.into(),
            puzzle: puzzle.into(),
            megabytes,
            child: None,
        }
    }

    /// Starts the process, and returns what it says about its puzzle.
    pub fn describe(&mut self) -> io::Result<Description> {
        let arguments = [WORKER_FLAG, &self.megabytes.to_string(), &self.puzzle];
        let mut child = spawn(Command::new(&self.program).args(arguments))?;
        let program = self.program.display();
        let deadline = Instant::now() + START_TIME;
        loop {
            let line = child.read_line(MAX_ANSWER_BYTES, deadline);
            let printed = child.take_errors();
            let line = line.map_err(|stop| match stop {
                Stop::Interrupted => io::ErrorKind::Interrupted.into(),
                _ => io::Error::other(format!("`{program}` {stop}\n{}", printed.trim_end())),
            })?;
            if let Some(description) = line.strip_prefix(READY.as_bytes()) {
                child.limit_memory(self.megabytes * MB);
                self.child = Some(child);
                return Ok(serde_json::from_slice(description)?);
            }
        }
    }

    /// The first of these texts, as a file has them, that is not an input of the puzzle.
    pub fn first_misfit(&mut self, inputs: &[&str]) -> io::Result<Option<(usize, Fault)>> {
        /// Enough for the largest fixture in a debug build.
        const TIME: Duration = Duration::from_secs(600);

        match self.ask(&Request::Fit, inputs, TIME)? {
            Ok((misfit, _)) => Ok(misfit),
            Err(death) => Err(io::Error::other(format!(
                "the puzzle failed to read its inputs: {}",
                death.summary()
            ))),
        }
    }

    pub fn solve(&mut self, solver: usize, input: &str, timeout: Duration) -> io::Result<Attempt> {
        let used = self.child.is_some();
        match self.ask(&Request::Solve(solver), &[input], timeout)? {
            Ok(((response, seconds), printed)) => Ok(Attempt {
                response,
                seconds,
                printed,
            }),
            // Earlier cases may have leaked the memory, so this case gets a new process.
            Err(death) if used && matches!(death.response, Response::OutOfMemory(_)) => {
                self.solve(solver, input, timeout)
            }
            Err(death) => Ok(death),
        }
    }

    /// What the puzzle's own judge says.
    pub fn judge(
        &mut self,
        input: &str,
        expected: &Value,
        actual: &Value,
        timeout: Duration,
    ) -> io::Result<Exchange<Ruling>> {
        let request = Request::Judge(expected.clone(), actual.clone());
        self.ask(&request, &[input], timeout)
    }

    /// The seconds of each round, for parsing and then for each solver.
    pub fn time(
        &mut self,
        solvers: &[usize],
        inputs: &[&str],
        timeout: Duration,
    ) -> io::Result<Exchange<Vec<Vec<f64>>>> {
        self.ask(&Request::Time(solvers.to_vec()), inputs, timeout)
    }

    fn ask<R: DeserializeOwned>(
        &mut self,
        request: &Request,
        inputs: &[&str],
        timeout: Duration,
    ) -> io::Result<Exchange<R>> {
        let Some(child) = &mut self.child else {
            self.describe()?;
            return self.ask(request, inputs, timeout);
        };
        child.send((request.line(inputs)? + "\n").as_bytes());
        let start = Instant::now();
        let line = child.read_line(MAX_ANSWER_BYTES, start + timeout);
        // Only a solver that writes to descriptors which are not its own can garble the line.
        match line.and_then(|line| serde_json::from_slice(&line).map_err(|_| Stop::Flood)) {
            Ok(reply) => Ok(Ok((reply, child.take_errors_before_line()))),
            Err(stop) => {
                let printed = child.take_errors();
                self.child = None;
                Attempt::stopped(stop, start, printed, timeout, self.megabytes).map(Err)
            }
        }
    }
}
