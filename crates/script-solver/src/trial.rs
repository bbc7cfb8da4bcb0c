//! The facts that the decision is made from, as plain data.

use puzzle_fixture::json::Value;

use crate::agreement::Showing;
use crate::layout::ArgumentLayout;
use crate::program_layout::ProgramLayout;
use crate::running::Entry;
use crate::source::AnswerSource;

/// What is run for a case.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Script(ProgramLayout),
    Function(Entry, ArgumentLayout),
}

/// How one way of running a script fared on the examples.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub subject: Subject,
    pub source: AnswerSource,
    /// As in `f($str, @words)`.
    pub written: String,
    /// One for each example that it was tried on.
    pub marks: Vec<Mark>,
    pub layout: Evidence,
    /// How plainly the script shows these answers.
    pub showing: Showing,
    /// The examples on which the script called the function, and did not show its value.
    pub hidden: Vec<usize>,
    /// Whether the text that every example prints, prompts apart, has what could be an answer too.
    pub has_rival: bool,
}

/// Why the input is believed to be passed as the author meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Evidence {
    /// A call was seen, or the parameters leave no other way.
    Settled,
    /// The input is so simple that this is one of few ways.
    Likely,
    Guessed,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub example: usize,
    pub outcome: Outcome,
    /// What happened, in a sentence.
    pub account: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Right(Value),
    Wrong(Value),
    /// What it printed does not read as one value.
    Unreadable,
    /// It crashed, or ran out of time or memory.
    Failed,
}

/// All that was observed of a script. What an earlier field makes needless is left empty.
#[derive(Default)]
pub(crate) struct Facts {
    /// The function that the user named.
    pub named: Vec<Trial>,
    /// The whole script, in the layout that suits it best of those that it takes.
    pub script: Vec<Trial>,
    /// The outermost functions that it calls on an example when it is given nothing.
    pub called: Vec<Trial>,
    /// The functions that no other calls, if it does nothing but define them.
    pub uncalled: Vec<Vec<Trial>>,
    /// Whether it reads arguments or typed lines, in whatever layout.
    pub may_take_input: bool,
    /// How its own run failed, if it did.
    pub failure: Option<String>,
    /// Where what it prints is not the value of the function that it called.
    pub difference: Option<String>,
    /// Whether an answer is a number or a boolean, which no text around it can change.
    pub has_simple_answers: bool,
}

impl Trial {
    pub fn function(&self) -> Option<&str> {
        match &self.subject {
            Subject::Script(_) => None,
            Subject::Function(entry, _) => Some(&entry.function),
        }
    }

    pub fn right_answers(&self) -> Vec<&Value> {
        let outcomes = self.marks.iter().map(|mark| &mark.outcome);
        let answers = outcomes.filter_map(|outcome| match outcome {
            Outcome::Right(answer) => Some(answer),
            _ => None,
        });
        answers.collect()
    }

    pub fn answers(&self) -> impl Iterator<Item = &Value> {
        self.marks.iter().filter_map(|mark| match &mark.outcome {
            Outcome::Right(answer) | Outcome::Wrong(answer) => Some(answer),
            _ => None,
        })
    }

    pub fn misses(&self) -> impl Iterator<Item = &Mark> {
        let marks = self.marks.iter();
        marks.filter(|mark| !matches!(mark.outcome, Outcome::Right(_)))
    }

    pub fn is_right(&self) -> bool {
        !self.marks.is_empty() && self.misses().next().is_none()
    }

    /// Whether it is right on most examples, with more than one answer. Chance rarely does that.
    pub fn is_mostly_right(&self) -> bool {
        let right = self.right_answers();
        2 * right.len() > self.marks.len() && right.iter().any(|answer| *answer != right[0])
    }
}
