//! `--cmd`: a program in any language as a solver.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_fixture::case::Case;
use puzzle_io::cli;
use puzzle_io::input::MB;
use puzzle_io::text::printable;
use supervise::{Child, Stop};

use super::placeholder::{self, Word};
use super::reading::Reading;
use crate::suite::Puzzle;
use crate::worker::{Attempt, Exchange, MAX_ANSWER_BYTES};

pub struct Program {
    name: String,
    words: Vec<Word>,
    /// Whether the input goes as JSON on standard input.
    stdin: bool,
    reading: Reading,
}

impl Program {
    pub fn new(line: &str, stdin: bool, puzzle: &Puzzle, reading: Reading) -> cli::Result<Self> {
        let mut words = placeholder::words(line, puzzle)?;
        let Word::Fixed(name) = words.remove(0) else {
            return Err("a command starts with a program, not with a field".into());
        };
        Ok(Self {
            name,
            words,
            stdin,
            reading,
        })
    }

    /// Runs the program on the case's input.
    pub fn run(
        &self,
        puzzle: &Puzzle,
        case: &Case,
        timeout: Duration,
        megabytes: u64,
    ) -> io::Result<Attempt> {
        let input = case.input.parse().map_err(io::Error::other)?;
        let arguments = placeholder::arguments(&self.words, &input, &puzzle.input, self.stdin);
        let arguments = arguments.ok_or_else(|| {
            io::Error::other(format!(
                "{}'s input is not flat: only scalars and at most one list of scalars can go as \
                 arguments; place each {{FIELD}} in the command, or add --stdin to send it as JSON",
                puzzle.name
            ))
        })?;
        let line = self.stdin.then(|| format!("{}\n", case.input));
        let start = Instant::now();
        let child = spawn(Command::new(&self.name).args(arguments));
        Ok(
            match finish(child, &line.unwrap_or_default(), timeout, megabytes)? {
                Ok((output, printed)) => Attempt {
                    seconds: start.elapsed().as_secs_f64(),
                    response: self.reading.respond(case, |reading| reading.read(&output)),
                    printed,
                },
                Err(death) => death,
            },
        )
    }
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    Child::spawn(command).map_err(|error| {
        let program = printable(&command.get_program().to_string_lossy());
        io::Error::new(error.kind(), format!("cannot start `{program}`: {error}"))
    })
}

/// Gives `input` to a program, and returns its standard output if it succeeds within the limits.
/// Arguments that the system cannot pass are declined.
pub fn finish(
    child: io::Result<Child>,
    input: &str,
    timeout: Duration,
    megabytes: u64,
) -> io::Result<Exchange<String>> {
    let declined = |reason| Ok(Err(Attempt::declined(reason)));
    let mut child = match child.as_ref().map_err(io::Error::kind) {
        Err(io::ErrorKind::ArgumentListTooLong) => {
            return declined("the input is too long for arguments; use --stdin");
        }
        Err(io::ErrorKind::InvalidInput) => {
            return declined("an argument cannot hold a NUL character; use --stdin");
        }
        _ => child?,
    };
    let start = Instant::now();
    child.limit_memory(megabytes * MB);
    child.send(input.as_bytes());
    let ending = child.finish(MAX_ANSWER_BYTES, start + timeout);
    let (output, printed) = (child.take_output(), child.take_errors());
    let stop = match ending {
        Ok(status) if status.success() => {
            return Ok(Ok((String::from_utf8_lossy(&output).into(), printed)));
        }
        Ok(status) => Stop::Exited(status),
        Err(stop) => stop,
    };
    let last_output = String::from_utf8_lossy(&output[output.len().saturating_sub(2000)..]);
    let printed: Vec<&str> = last_output.lines().chain(printed.lines()).collect();
    Attempt::stopped(stop, start, printed.join("\n"), timeout, megabytes).map(Err)
}
