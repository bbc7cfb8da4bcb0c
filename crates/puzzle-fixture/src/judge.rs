//! From what a solver did and what a case expects to a verdict.

use serde::{Deserialize, Serialize};

use crate::case::{Case, Expectation};
use crate::compare::CompareOptions;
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
    /// It ran, but what it answered cannot be told, for this reason.
    Unclear(String),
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

    /// The verdict on it when nothing is expected, in which case any answer passes.
    pub fn judgement(&self) -> Judgement {
        use Verdict::*;
        match self {
            Self::Answered(_) => Judgement::PASS,
            Self::Rejected(error) => Judgement::new(
                Wrong,
                format!("the puzzle's check rejects the input: {error}"),
            ),
            Self::Declined(reason) => Judgement::new(Skipped, reason),
            Self::Unclear(reason) => Judgement::new(Unclear, reason),
            Self::Unsolved => Judgement::new(Unsolved, "the solver is still `todo!()`"),
            Self::Crashed(how) => Judgement::new(Crash, how),
            Self::TimedOut(seconds) => {
                Judgement::new(Timeout, format!("no answer within {seconds} s"))
            }
            Self::OutOfMemory(megabytes) => {
                Judgement::new(Memory, format!("needs more than {megabytes} MB"))
            }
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
    /// It may be right or wrong: we cannot tell.
    Unclear,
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
            Self::Unclear => "unclear",
            Self::Skipped => "skipped",
        }
    }

    /// Whether it keeps the run from passing.
    pub fn fails(self) -> bool {
        !matches!(self, Self::Pass | Self::Skipped)
    }

    /// Whether it shows the solver to be wrong.
    pub fn is_wrong(self) -> bool {
        self.fails() && self != Self::Unclear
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

/// Judges a response. `own_judge(expected, actual)` is the task's judge, wherever it runs; it is
/// asked only about an answer that equals none of the right ones.
pub fn judge(
    case: &Case,
    response: &Response,
    own_judge: impl FnMut(&Value, &Value) -> Ruling,
) -> Judgement {
    match (response, &case.expectation) {
        (Response::Rejected(error), Expectation::Rejected(text)) if error.contains(text) => {
            Judgement::PASS
        }
        (Response::Rejected(error), Expectation::Rejected(text)) => Judgement::new(
            Verdict::Wrong,
            format!(
                "the check's error {} does not contain {}",
                quote(error),
                quote(text)
            ),
        ),
        (Response::Answered(_) | Response::Declined(_), Expectation::Rejected(_)) => {
            Judgement::new(Verdict::Wrong, "the puzzle's check accepts the input")
        }
        (Response::Answered(actual), _) => judge_answer(case, actual, own_judge),
        _ => response.judgement(),
    }
}

fn judge_answer(
    case: &Case,
    actual: &Value,
    mut own_judge: impl FnMut(&Value, &Value) -> Ruling,
) -> Judgement {
    /// Values that print shorter than this are compared by eye.
    const LONG: usize = 40;
    const NEEDS_JUDGE: &str = "the task allows several answers, and only a judge can tell whether this is one: add --judge COMMAND";
    const OTHER_ORDER: &str = "only the order differs; if every order is right, set \"any_order\": true in the fixture, and if only some are, add --judge COMMAND";

    let (right, options) = (case.expectation.answers(), case.options);
    let accepted = |options: CompareOptions| {
        right
            .iter()
            .any(|expected| options.accepts(expected, actual))
    };
    if accepted(options) {
        return Judgement::PASS;
    }
    let mut refusal = None;
    for expected in right {
        match own_judge(expected, actual) {
            Some(Ok(())) => return Judgement::PASS,
            Some(Err(reason)) => refusal = refusal.or(Some(reason)),
            None => {}
        }
    }
    if refusal.is_none() && case.several_answers {
        return Judgement::new(Verdict::Unclear, NEEDS_JUDGE);
    }
    let in_any_order = CompareOptions {
        any_order: true,
        ..options
    };
    let message = refusal.or_else(|| match right {
        _ if accepted(in_any_order) => Some(OTHER_ORDER.to_owned()),
        [expected] if expected.to_string().len().max(actual.to_string().len()) > LONG => {
            let difference = options.first_difference(expected, actual);
            Some(format!("first difference: {difference}"))
        }
        _ => None,
    });
    Judgement {
        verdict: Verdict::Wrong,
        message,
    }
}
