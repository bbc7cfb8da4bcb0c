//! `--cmd`: a program in any language as a solver.

mod answer;

use std::io;
use std::time::{Duration, Instant};

use puzzle_io::cli::printable;
use puzzle_kit::Puzzle;
use puzzle_kit::fixture::Case;
use puzzle_kit::input::MB;
use puzzle_kit::json::Value;
use puzzle_kit::judge::Outcome;
use supervise::{Child, CommandError, Stop};

use crate::attempt::{Attempt, MAX_ANSWER_BYTES};

#[derive(clap::Args, PartialEq)]
pub struct Program {
    /// Run this program as a solver: it gets the input as arguments and prints the answer
    #[arg(long, value_name = "COMMAND", value_parser = command_line, required = false)]
    pub cmd: String,
    /// Give the program its input as JSON on standard input instead
    #[arg(long, requires = "cmd")]
    pub stdin: bool,
}

fn command_line(line: &str) -> Result<String, CommandError> {
    supervise::command(line).map(|_| line.to_owned())
}

impl Program {
    /// Runs the program on the case's input. The expected answers guide the reading of its own.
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
            let arguments = arguments(&input, puzzle.code().fields()).ok_or_else(|| {
                let rule = "only scalars and then at most one list of scalars can go as arguments";
                io::Error::other(format!(
                    "{}'s input is not flat: {rule}; add --stdin to send it as JSON",
                    puzzle.name()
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
                let answer = answer::read(
                    &String::from_utf8_lossy(&output),
                    case.expectation.answers(),
                    case.leeway,
                );
                return Ok(Attempt {
                    outcome: Outcome::Answered(answer),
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

/// A flat input as arguments, in the order in which the puzzle declares its `fields`.
fn arguments(input: &Value, fields: Option<&[&str]>) -> Option<Vec<String>> {
    let mut values: Vec<&Value> = match (input, fields) {
        (Value::Object(_), Some(fields)) => {
            fields.iter().filter_map(|field| input.get(field)).collect()
        }
        (Value::Object(fields), None) => fields.iter().map(|(_, value)| value).collect(),
        _ => vec![input],
    };
    if let Some(Value::List(items)) = values.pop_if(|last| matches!(last, Value::List(_))) {
        values.extend(items);
    }
    let argument = |value: &Value| match value {
        Value::List(_) | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        scalar => Some(scalar.to_string()),
    };
    values.into_iter().map(argument).collect()
}
