//! `--cmd`: a program in any language as a solver.

use std::io;
use std::time::{Duration, Instant};

use puzzle_fixture::case::Case;
use puzzle_fixture::flat;
use puzzle_io::cli::printable;
use puzzle_io::input::MB;
use supervise::{Child, Stop};

use super::reading::Reading;
use crate::catalog::Puzzle;
use crate::load::Suite;
use crate::worker::{Attempt, MAX_ANSWER_BYTES};

pub struct Program {
    cmd: String,
    /// Whether the input goes as JSON on standard input.
    stdin: bool,
    reading: Reading,
}

impl Program {
    pub fn new(cmd: &str, stdin: bool, suite: &Suite) -> Self {
        let answers = Vec::from_iter(suite.cases().flat_map(|case| case.expectation.answers()));
        Self {
            cmd: cmd.to_owned(),
            stdin,
            reading: Reading::of(&answers),
        }
    }

    /// Runs the program on the case's input.
    pub fn run(
        &self,
        puzzle: &Puzzle,
        case: &Case,
        timeout: Duration,
        megabytes: u64,
    ) -> io::Result<Attempt> {
        let mut command = supervise::command(&self.cmd).map_err(io::Error::other)?;
        if !self.stdin {
            let input = case.input.parse().map_err(io::Error::other)?;
            let arguments = flat::arguments(&input, &puzzle.input).ok_or_else(|| {
                let rule = "only scalars and at most one list of scalars can go as arguments";
                io::Error::other(format!(
                    "{}'s input is not flat: {rule}; add --stdin to send it as JSON",
                    puzzle.name
                ))
            })?;
            if arguments.iter().any(|argument| argument.contains('\0')) {
                return Ok(Attempt::declined(
                    "an argument cannot hold a NUL character; use --stdin",
                ));
            }
            command.args(arguments);
        }
        let mut child = match Child::spawn(&mut command) {
            Ok(child) => child,
            Err(error) if error.kind() == io::ErrorKind::ArgumentListTooLong => {
                return Ok(Attempt::declined(
                    "the input is too long for arguments; use --stdin",
                ));
            }
            Err(error) => {
                let program = printable(&command.get_program().to_string_lossy());
                return Err(io::Error::other(format!(
                    "cannot start `{program}`: {error}"
                )));
            }
        };
        let start = Instant::now();
        child.limit_memory(megabytes * MB);
        if self.stdin {
            child.send(format!("{}\n", case.input).as_bytes());
        }
        let ending = child.finish(MAX_ANSWER_BYTES, start + timeout);
        let (output, printed) = (child.take_output(), child.take_errors());
        let stop = match ending {
            Ok(status) if status.success() => {
                let output = String::from_utf8_lossy(&output);
                return Ok(Attempt {
                    response: self.reading.respond(case, |reading| reading.read(&output)),
                    seconds: start.elapsed().as_secs_f64(),
                    printed,
                });
            }
            Ok(status) => Stop::Exited(status),
            Err(stop) => stop,
        };
        let last_output = String::from_utf8_lossy(&output[output.len().saturating_sub(2000)..]);
        let printed: Vec<&str> = last_output.lines().chain(printed.lines()).collect();
        Attempt::stopped(stop, start, printed.join("\n"), timeout, megabytes)
    }
}
