//! From what a solver did and what a case expects to a verdict.

use serde::{Deserialize, Serialize};

use crate::case::Expectation;
use crate::compare::Leeway;
use crate::json::{Value, quote};

/// What came of giving an input to a solver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Response {
    /// It answered.
    Answered(Value),
    /// The puzzle's check refused the input, with this error.
    Rejected(String),
    /// The input is beyond its range, for this reason.
    Declined(String),
    /// It reached `todo!()`.
    Unsolved,
    /// It panicked or died, in this way.
    Crashed(String),
    /// It ran past the limit of this many seconds.
    TimedOut(f64),
    /// It grew past the limit of this many megabytes.
    OutOfMemory(u64),
}

impl Response {
    /// The answer, if there was one.
    pub fn answer(&self) -> Option<&Value> {
        if let Self::Answered(answer) = self {
            Some(answer)
        } else {
            None
        }
    }
}

/// What a puzzle's own judge says of an answer, if it has one that reads the expected value.
pub type Ruling = Option<Result<(), String>>;

/// How one solver fared on one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Verdict {
    Pass,
    Wrong,
    Crash,
    Timeout,
    Memory,
    Unsolved,
    Skipped,
}

impl Verdict {
    /// The verdict's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Unsolved => "unsolved",
            Self::Skipped => "skipped",
        }
    }

    /// Whether it fails the run.
    pub fn fails(self) -> bool {
        !matches!(self, Self::Pass | Self::Skipped)
    }
}

/// A verdict, and what there is to say about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// Its cause, where the expected and actual values do not tell it.
    pub message: Option<String>,
}

impl Judgement {
    const PASS: Self = Self {
        verdict: Verdict::Pass,
        message: None,
    };

    /// A verdict with its cause.
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: Some(message.into()),
        }
    }
}

/// Judges a response. `own_judge(expected, actual)` is the puzzle's judge, wherever it runs; it is
/// asked only about an answer that equals none of the right ones.
pub fn judge(
    expectation: &Expectation,
    leeway: Leeway,
    response: &Response,
    own_judge: impl FnMut(&Value, &Value) -> Ruling,
) -> Judgement {
    use Verdict::*;
    match (response, expectation) {
        (Response::Rejected(error), Expectation::Rejected(text)) if error.contains(text) => {
            Judgement::PASS
        }
        (Response::Rejected(error), Expectation::Rejected(text)) => Judgement::new(
            Wrong,
            format!(
                "the check's error {} does not contain {}",
                quote(error),
                quote(text)
            ),
        ),
        (Response::Rejected(error), _) => Judgement::new(
            Wrong,
            format!("the puzzle's check rejects the input: {error}"),
        ),
        (Response::Answered(_) | Response::Declined(_), Expectation::Rejected(_)) => {
            Judgement::new(Wrong, "the puzzle's check accepts the input")
        }
        (Response::Answered(actual), _) => {
            judge_answer(expectation.answers(), leeway, actual, own_judge)
        }
        (Response::Declined(reason), _) => Judgement::new(Skipped, reason),
        (Response::Unsolved, _) => Judgement::new(Unsolved, "the solver is still `todo!()`"),
        (Response::Crashed(how), _) => Judgement::new(Crash, how),
        (Response::TimedOut(seconds), _) => {
            Judgement::new(Timeout, format!("no answer within {seconds} s"))
        }
        (Response::OutOfMemory(megabytes), _) => {
            Judgement::new(Memory, format!("needs more than {megabytes} MB"))
        }
    }
}

fn judge_answer(
    right: &[Value],
    leeway: Leeway,
    actual: &Value,
    mut own_judge: impl FnMut(&Value, &Value) -> Ruling,
) -> Judgement {
    /// Values that print shorter than this are compared by eye.
    const LONG: usize = 40;

    let accepted = |leeway: Leeway| {
        right
            .iter()
            .any(|expected| leeway.accepts(expected, actual))
    };
    // Only `stress` names no right answer, while no solver has given one.
    if right.is_empty() || accepted(leeway) {
        return Judgement::PASS;
    }
    let mut message = None;
    for expected in right {
        match own_judge(expected, actual) {
            Some(Ok(())) => return Judgement::PASS,
            Some(Err(complaint)) => message = message.or(Some(complaint)),
            None => {}
        }
    }
    let message = message.or_else(|| match right {
        _ if accepted(Leeway { any_order: true, ..leeway }) => Some(
            "only the order differs; if any order is right, set \"any_order\": true in the fixture".to_owned(),
        ),
        [expected] if expected.to_string().len().max(actual.to_string().len()) > LONG => {
            Some(format!("first difference: {}", leeway.first_difference(expected, actual)))
        }
        _ => None,
    });
    Judgement {
        verdict: Verdict::Wrong,
        message,
    }
}
