//! The model and the search, through the crate's interface and with no process.

mod inferred;
mod search;
mod stated;

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;
use puzzle_inputs::Model;

fn json(text: &str) -> Value {
    text.parse().unwrap()
}

/// The model of a JSON list of examples. Objects are records, as a puzzle's inputs are.
fn inferred(examples: &str) -> Model {
    let examples: Vec<Value> = json(examples).children().cloned().collect();
    let shape = match &examples[0] {
        Value::Object(fields) => Shape::Struct(
            fields
                .iter()
                .map(|(name, _)| (name.clone(), Shape::Any))
                .collect(),
        ),
        _ => Shape::Any,
    };
    Model::infer(&shape, &examples)
}

#[track_caller]
fn stated(examples: &str, schema: &str) -> Model {
    let mut model = inferred(examples);
    model.read_schema(schema).unwrap();
    model
}

fn samples(model: &Model) -> Vec<Value> {
    model.samples(1).take(400).collect()
}

fn number(value: &Value) -> f64 {
    value.to_string().parse().unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.children().map(number).collect()
}
