//! A case: an input, and what is expected of it.

use std::fmt;
use std::time::Duration;

use crate::compare::CompareOptions;
use crate::json::{Value, one_line, quote};

/// One case, with its file's settings folded in.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its name, unique in the file.
    pub name: String,
    /// The line on which it starts.
    pub line: usize,
    /// The input, as one line of JSON that fits the puzzle's type.
    pub input: String,
    /// What should come of it.
    pub expectation: Expectation,
    /// How loosely its answers are compared.
    pub options: CompareOptions,
    /// Whether the task allows answers besides those listed, so that only a judge can refuse one.
    pub several_answers: bool,
    /// The time that each solver gets.
    pub timeout: Duration,
    /// Its author's remark.
    pub note: Option<String>,
}

/// What a case asks for.
#[derive(Clone, Debug)]
pub enum Expectation {
    /// This answer.
    Answer(Value),
    /// One of these answers.
    AnyOf(Vec<Value>),
    /// An error from the puzzle's check that contains this text, which may be empty.
    Rejected(String),
}

impl Expectation {
    /// The right answers.
    pub fn answers(&self) -> &[Value] {
        match self {
            Self::Answer(answer) => std::slice::from_ref(answer),
            Self::AnyOf(answers) => answers,
            Self::Rejected(_) => &[],
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(answer) => write!(f, "{answer}"),
            Self::AnyOf(answers) => write!(f, "any of {}", one_line(answers)),
            Self::Rejected(text) if text.is_empty() => f.write_str("a rejection"),
            Self::Rejected(text) => write!(f, "a rejection that mentions {}", quote(text)),
        }
    }
}

/// A time limit of `seconds`, if that is above 0. Anything past a year means a year.
pub fn timeout(seconds: f64) -> Option<Duration> {
    (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(365.0 * 86_400.0)))
}
