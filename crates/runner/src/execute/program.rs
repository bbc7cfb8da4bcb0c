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
use crate::catalog::Puzzle;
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
        if arguments.iter().any(|argument| argument.contains('\0')) {
            return Ok(Attempt::declined(
                "an argument cannot hold a NUL character; use --stdin",
            ));
        }
        let (start, line) = (
            Instant::now(),
            self.stdin.then(|| format!("{}\n", case.input)),
        );
        let mut command = Command::new(&self.name);
        match run_to_end(
            command.args(arguments),
            &line.unwrap_or_default(),
            timeout,
            megabytes,
        ) {
            Ok(Ok((output, printed))) => Ok(Attempt {
                seconds: start.elapsed().as_secs_f64(),
                response: self.reading.respond(case, |reading| reading.read(&output)),
                printed,
            }),
            Ok(Err(death)) => Ok(death),
            Err(error) if error.kind() == io::ErrorKind::ArgumentListTooLong => Ok(
                Attempt::declined("the input is too long for arguments; use --stdin"),
            ),
            Err(error) => Err(error),
        }
    }
}

/// Gives `input` to a command, and returns its standard output if it succeeds within the limits.
pub fn run_to_end(
    command: &mut Command,
    input: &str,
    timeout: Duration,
    megabytes: u64,
) -> io::Result<Exchange<String>> {
    let mut child = Child::spawn(command).map_err(|error| {
        let program = printable(&command.get_program().to_string_lossy());
        io::Error::new(error.kind(), format!("cannot start `{program}`: {error}"))
    })?;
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
