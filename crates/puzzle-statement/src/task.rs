//! What reading a statement yields.

use puzzle_fixture::file;
use puzzle_fixture::json::Value;

use crate::schema::{self, Limit};
use puzzle_fixture::shape::Shape as Type;

/// The most arguments that a task can have.
pub(crate) const MAX_FIELDS: usize = 64;

/// One puzzle of a statement.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// Its week of The Weekly Challenge, if the page shows that.
    pub week: Option<u32>,
    /// Its number on the page, if it has a numbered heading.
    pub number: Option<u32>,
    /// The title in its heading, or TopCoder's class name.
    pub title: Option<String>,
    /// Where it was published, such as `The Weekly Challenge 296, task 1`. It is empty if the
    /// statement does not show that.
    pub source: String,
    /// Its part of the page, with no HTML.
    pub text: String,
    /// The arguments that every example gives.
    pub fields: Vec<Field>,
    /// The type of every answer.
    pub output: Type,
    /// The examples that could be read.
    pub examples: Vec<Example>,
    /// Whether the answer is a list that may come in any order.
    pub any_order: bool,
    /// Whether answers other than the examples' may be right too.
    pub several_answers: bool,
    pub(crate) limits: Vec<Limit>,
    /// How far a number in the answer may be off, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// Everything that was not read to the letter, by line.
    pub warnings: Vec<Warning>,
}

impl Task {
    /// An example's input, as an object with the task's fields.
    pub fn input_of(&self, example: &Example) -> Value {
        let names = self.fields.iter().map(|field| field.name.as_str());
        Value::object(names.zip(example.input.iter().cloned()))
    }

    /// The examples as the text of a fixture file.
    pub fn fixture(&self) -> String {
        let mut keys = Vec::new();
        if !self.source.is_empty() {
            keys.push(("source", self.source.as_str().into()));
        }
        if self.any_order {
            keys.push(("any_order", Value::Bool(true)));
        }
        if self.several_answers {
            keys.push(("several_answers", Value::Bool(true)));
        }
        if let Some(Ok(tolerance)) = self.tolerance.map(|number| format!("{number:?}").parse()) {
            keys.push(("tolerance", tolerance));
        }
        let case = |example: &Example| {
            let name = format!("example-{}", example.number);
            let answer = match &example.answers[..] {
                [only] => ("expected", only.clone()),
                several => ("any_of", Value::List(several.to_vec())),
            };
            let input = self.input_of(example);
            Value::object([("name", name.as_str().into()), ("input", input), answer])
        };
        file::render(&keys, &self.examples.iter().map(case).collect::<Vec<_>>())
    }

    /// The JSON Schema of the inputs that the statement allows.
    ///
    /// Limits are added one at a time, and `accept` is asked about the schema so far. A limit that
    /// it refuses, or that has no known form, is listed as text under the key `unread`.
    pub fn schema(&self, accept: impl Fn(&Value) -> bool) -> Value {
        schema::of_limits(&self.limits, accept)
    }

    /// Gives it fields with these names, and the types that hold the values of its examples.
    pub(crate) fn infer_types(&mut self, names: Vec<String>) {
        for (at, name) in names.into_iter().enumerate() {
            let column: Vec<_> = self.examples.iter().map(|one| &one.input[at]).collect();
            let ty = Type::narrowest(&column);
            self.fields.push(Field { name, ty });
        }
        let answers: Vec<_> = self.examples.iter().flat_map(|one| &one.answers).collect();
        self.output = Type::narrowest(&answers);
    }

    pub(crate) fn warn(&mut self, line: usize, kind: WarningKind, message: String) {
        self.warnings.push(Warning {
            line,
            kind,
            message,
        });
    }

    pub(crate) fn skip(&mut self, line: usize, example: usize, reason: &str) {
        let message = format!("example {example} is skipped: {reason}");
        self.warn(line, WarningKind::Skipped, message);
    }

    pub(crate) fn interpret(&mut self, line: usize, example: usize, notes: &[String]) {
        if !notes.is_empty() {
            let message = format!("example {example}: {}", notes.join("; "));
            self.warn(line, WarningKind::Interpreted, message);
        }
    }
}

/// As in `The Weekly Challenge 296, task 1`.
pub(crate) fn weekly_source(week: Option<u32>, task: Option<u32>) -> String {
    let week = week.map_or(String::new(), |week| format!(" {week}"));
    let task = task.map_or(String::new(), |task| format!(", task {task}"));
    format!("The Weekly Challenge{week}{task}")
}

/// A named argument.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its name in the statement, with no sigil.
    pub name: String,
    /// The type that holds its value in every example.
    pub ty: Type,
}

/// An input and its answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// Its place among the task's examples, from 1, skipped ones included.
    pub number: usize,
    /// The line of the statement on which it starts, from 1.
    pub line: usize,
    /// A value for each of the task's fields.
    pub input: Vec<Value>,
    /// The right answer, or several if the example lists alternatives.
    pub answers: Vec<Value>,
}

/// Something that whoever imports the task should know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line of the statement, from 1.
    pub line: usize,
    /// What became of the text there.
    pub kind: WarningKind,
    /// What was done, and why.
    pub message: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// An example was left out.
    Skipped,
    /// The text could be read in more ways than one, or only after a repair.
    Interpreted,
    /// An answer other than the example's may be right too.
    SeveralAnswers,
}
