//! A program that runs once, for one answer.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_io::input::MB;
use puzzle_io::text::printable;
use supervise::{Child, Stop};

use crate::attempt::{Attempt, Exchange, MAX_ANSWER_BYTES};

/// Starts `command`, with an error that names the program.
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
