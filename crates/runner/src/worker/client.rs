//! The runner's side of the [protocol](puzzle_fixture::protocol).

use std::io;
use std::path::Path;
use std::time::Duration;

use puzzle_fixture::json::{Fault, Value};
use puzzle_fixture::judge::{Response, Ruling};
use puzzle_fixture::protocol::{Description, Request, WORKER_FLAG};
use serde::de::DeserializeOwned;

use super::server::Server;
use super::{Attempt, Exchange};

/// A puzzle's process, started when first needed.
pub struct Worker(Server);

impl Worker {
    pub fn new(program: &Path, puzzle: &str, megabytes: u64) -> Self {
        let arguments = [WORKER_FLAG, &megabytes.to_string(), puzzle].map(Into::into);
        let words = [program.into()].into_iter().chain(arguments).collect();
        Self(Server::new(words, megabytes))
    }

    pub fn describe(&mut self) -> io::Result<Description> {
        self.0.start()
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
        let used = self.0.is_running();
        match self.ask(&Request::Solve(solver), &[input], timeout)? {
            Ok(((response, seconds), printed)) => Ok(Attempt {
                response,
                seconds,
                printed,
            }),
            // What earlier cases leaked is not this one's fault.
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
        self.0.ask(&request.line(inputs)?, timeout)
    }
}
