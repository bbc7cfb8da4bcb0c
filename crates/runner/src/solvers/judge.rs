//! Holds a response against a case, with the help of `--judge` or of the puzzle's own judge.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_fixture::judge::{Judgement, Response, Ruling, Verdict, judge};
use puzzle_io::text::excerpt;

use super::solver::Limits;
use crate::suite::Puzzle;
use crate::worker::{Worker, finish, spawn};

/// A judge gets at least this long, however short the solvers' time is.
const LEAST_TIME: Duration = Duration::from_secs(5);

pub struct Judge {
    code: Option<Code>,
    limits: Limits,
}

enum Code {
    Command(String),
    Own(Box<Mutex<Worker>>),
}

/// A judge's ruling, or how it failed to give one.
type Reply = Result<Ruling, String>;

impl Judge {
    /// A `command` takes the place of the puzzle's own judge.
    pub fn new(puzzle: &Puzzle, command: Option<&str>, limits: Limits) -> Self {
        let code = match command {
            Some(line) => Some(Code::Command(line.to_owned())),
            None if puzzle.has_judge => {
                let worker = puzzle.worker(limits.megabytes());
                Some(Code::Own(Box::new(Mutex::new(worker))))
            }
            None => None,
        };
        Self { code, limits }
    }

    /// Whether it can accept an answer that differs from the expected one.
    pub fn has_code(&self) -> bool {
        self.code.is_some()
    }

    /// If the judge's code fails, the verdict is unclear, since that says nothing of the solver.
    pub fn judge(&self, case: &Case, response: &Response) -> io::Result<Judgement> {
        let mut failure = Ok(None);
        let judgement = judge(case, response, |expected, actual| {
            match self.ask(case, expected, actual) {
                Ok(Ok(ruling)) => return ruling,
                Ok(Err(how)) => failure = Ok(Some(how)),
                Err(error) => failure = Err(error),
            }
            None
        });
        Ok(match failure? {
            Some(how) if judgement.verdict != Verdict::Pass => {
                Judgement::new(Verdict::Unclear, how)
            }
            _ => judgement,
        })
    }

    fn ask(&self, case: &Case, expected: &Value, actual: &Value) -> io::Result<Reply> {
        let timeout = self.limits.timeout_of(case).max(LEAST_TIME);
        match &self.code {
            None => Ok(Ok(None)),
            Some(Code::Own(worker)) => {
                let mut worker = worker.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(
                    match worker.judge(&case.input, expected, actual, timeout)? {
                        Ok((ruling, _)) => Ok(ruling),
                        Err(death) => {
                            Err(format!("the puzzle's judge failed: {}", death.summary()))
                        }
                    },
                )
            }
            Some(Code::Command(line)) => {
                let input = &case.input;
                let request = format!(
                    "{{\"input\": {input}, \"expected\": {expected}, \"actual\": {actual}}}\n"
                );
                let child = spawn(&mut supervise::command(line).map_err(io::Error::other)?);
                let reply = match finish(child, &request, timeout, self.limits.megabytes())? {
                    Ok((output, _)) => read_ruling(&output),
                    Err(death) => Err(format!("ended in {}", death.last_words())),
                };
                Ok(reply.map_err(|how| format!("the judge `{line}` {how}")))
            }
        }
    }
}

/// Reads `accept`, or `refuse` and a reason.
fn read_ruling(output: &str) -> Reply {
    let output = puzzle_io::input::trim(output);
    let (word, reason) = output
        .split_once(|c: char| c == ':' || c.is_whitespace())
        .unwrap_or((output, ""));
    match (word.to_lowercase().as_str(), reason.trim()) {
        ("accept", _) => Ok(Some(Ok(()))),
        ("refuse", "") => Ok(Some(Err("the judge refuses it".to_owned()))),
        ("refuse", reason) => Ok(Some(Err(format!("the judge refuses it: {reason}")))),
        _ => Err(format!(
            "printed {}, but must print `accept` or `refuse: REASON`",
            excerpt(output)
        )),
    }
}
