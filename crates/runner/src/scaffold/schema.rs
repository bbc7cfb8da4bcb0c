//! The limits that a statement gives, as the text of `input.schema.json`.

use puzzle_fixture::json::{Value, quote};
use puzzle_fixture::shape::Shape;
use puzzle_inputs::Model;
use puzzle_statement::Task;

/// A task's limits, and the inputs that they allow.
pub struct Schema {
    pub text: String,
    pub model: Model,
}

impl Schema {
    /// A limit that an example breaks was misread or miswritten, so it stays text.
    pub fn of(task: &Task) -> Self {
        let inputs: Vec<Value> = (task.examples.iter())
            .map(|example| task.input_of(example))
            .collect();
        let inferred = Model::infer(&Shape::of_inputs(&inputs, Shape::of_values), &inputs);
        let model_of = |schema: &Value| {
            let mut model = inferred.clone();
            model.read_schema(&schema.to_string()).ok()?;
            let allows_examples = inputs.iter().all(|input| model.breach(input).is_none());
            allows_examples.then_some(model)
        };
        let schema = task.schema(|schema| model_of(schema).is_some());
        Self {
            text: format!("{}\n", laid_out(&schema, 0)),
            model: model_of(&schema).unwrap_or(inferred),
        }
    }
}

/// JSON with a line for each field's schema, and for each limit that was not read.
fn laid_out(value: &Value, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let (lines, [open, close]): (Vec<String>, _) = match value {
        Value::Object(fields) if depth < 2 && !fields.is_empty() => {
            let line = |(key, field): &(String, _)| {
                format!("{}: {}", quote(key), laid_out(field, depth + 1))
            };
            (fields.iter().map(line).collect(), ['{', '}'])
        }
        Value::List(items) => (items.iter().map(Value::to_string).collect(), ['[', ']']),
        _ => return value.to_string(),
    };
    let lines = lines.join(&format!(",\n{indent}  "));
    format!("{open}\n{indent}  {lines}\n{indent}{close}")
}
