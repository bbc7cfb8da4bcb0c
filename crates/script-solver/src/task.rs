//! What may be known of a puzzle here: its inputs, and the type of its answers.

use std::io;
use std::time::Duration;

use puzzle_fixture::json::Value;

use crate::output::OutputParser;

/// A puzzle, without its answers.
pub struct Task {
    /// The names of an input's fields, in the order declared.
    pub field_names: Vec<String>,
    /// At least one.
    pub examples: Vec<Example>,
    /// It knows the type of the answers.
    pub parser: OutputParser,
    /// The time for a script to load, and for each example.
    pub timeout: Duration,
    /// The memory for each process.
    pub megabytes: u64,
}

/// An input that a script is tried on.
pub struct Example {
    /// The name of its case.
    pub name: String,
    /// The whole input.
    pub input: Value,
}

/// Marks an answer to the example of this index. If that is not shown to be right, it gives the
/// expected answer in words, for a message.
pub type Check<'a> = &'a dyn Fn(usize, &Value) -> io::Result<Result<(), String>>;

impl Task {
    /// The values of an input's fields. An input that is no object is its own one field.
    pub(crate) fn fields<'a>(&self, input: &'a Value) -> Vec<&'a Value> {
        if !matches!(input, Value::Object(_)) {
            return vec![input];
        }
        let field = |name: &String| input.get(name).unwrap_or(&Value::Null);
        self.field_names.iter().map(field).collect()
    }

    /// The fields of each example.
    pub(crate) fn example_fields(&self) -> Vec<Vec<&Value>> {
        let inputs = self.examples.iter().map(|example| &example.input);
        inputs.map(|input| self.fields(input)).collect()
    }

    /// Whether the field of this index is a list in some example.
    pub(crate) fn is_list(&self, field: usize) -> bool {
        let mut examples = self.examples.iter();
        examples.any(|example| matches!(self.fields(&example.input)[field], Value::List(_)))
    }
}
