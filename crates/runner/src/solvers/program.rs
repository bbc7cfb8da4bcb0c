//! `--cmd`: a program in any language as a solver.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_io::cli;
use script_solver::OutputParser;

use super::placeholder::{self, Word};
use super::script::output_parser;
use super::solver::{Instance, Limits, Solver};
use crate::suite::Suite;
use crate::worker::{Attempt, finish, spawn};

pub struct Program {
    name: String,
    words: Vec<Word>,
    /// Whether the input goes as JSON on standard input.
    uses_stdin: bool,
    input_shape: Shape,
    parser: OutputParser,
}

struct ProgramInstance<'a> {
    program: &'a Program,
    megabytes: u64,
}

impl Program {
    pub fn new(line: &str, uses_stdin: bool, suite: &Suite) -> cli::Result<Self> {
        let mut words = placeholder::words(line, &suite.puzzle)?;
        let Word::Fixed(name) = words.remove(0) else {
            return Err("a command starts with a program, not with a field".into());
        };
        Ok(Self {
            name,
            words,
            uses_stdin,
            input_shape: suite.puzzle.input.clone(),
            parser: output_parser(suite),
        })
    }

    fn command(&self, input: &Value) -> io::Result<Command> {
        const NOT_FLAT: &str = "the input is not flat: only scalars and at most one list of \
            scalars can go as arguments; place each {FIELD} in the command, or add --stdin to \
            send it as JSON";

        let arguments =
            placeholder::arguments(&self.words, input, &self.input_shape, self.uses_stdin);
        let mut command = Command::new(&self.name);
        command.args(arguments.ok_or_else(|| io::Error::other(NOT_FLAT))?);
        Ok(command)
    }
}

impl Solver for Program {
    fn start(&self, limits: Limits) -> io::Result<Box<dyn Instance + '_>> {
        Ok(Box::new(ProgramInstance {
            program: self,
            megabytes: limits.megabytes(),
        }))
    }
}

impl Instance for ProgramInstance<'_> {
    fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt> {
        let value: Value = input.parse().map_err(io::Error::other)?;
        let mut command = self.program.command(&value)?;
        let stdin = if self.program.uses_stdin {
            format!("{input}\n")
        } else {
            String::new()
        };
        let start = Instant::now();
        let exchange = finish(spawn(&mut command), &stdin, timeout, self.megabytes)?;
        Ok(match exchange {
            Ok((output, printed)) => Attempt {
                seconds: start.elapsed().as_secs_f64(),
                response: self.program.parser.respond(&output, &value),
                printed,
            },
            Err(death) => death,
        })
    }
}
