//! An input as the arguments of a command.
//!
//! An input is *flat* if its fields are scalars, apart from at most one list of scalars. The fields
//! go in the order declared, and the list takes the arguments that are spare.

use puzzle_io::text::excerpt;

use crate::json::Value;
use crate::shape::Shape;

/// The arguments for `input`, if it is flat.
pub fn arguments(input: &Value, shape: &Shape) -> Option<Vec<String>> {
    let values = shape.fields_of(input).into_iter().map(|(_, value)| value);
    let is_scalar = |value: &Value| !matches!(value, Value::List(_) | Value::Object(_));
    let nested: Vec<&Value> = values.clone().filter(|value| !is_scalar(value)).collect();
    let is_flat = match nested[..] {
        [] => true,
        [Value::List(items)] => items.iter().all(is_scalar),
        _ => false,
    };
    is_flat.then(|| values.flat_map(words).collect())
}

/// A list as one argument for each item, or any other value as one. What is nested is JSON.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => items.iter().map(Value::to_word).collect(),
        _ => vec![value.to_word()],
    }
}

/// The list that takes the spare arguments, by its name and the shape of its items.
pub fn spread_field(fields: &[(String, Shape)]) -> Option<(&str, &Shape)> {
    let may_be_list = |shape: &Shape| matches!(shape.required(), Shape::List(_) | Shape::Any);
    let mut lists = fields.iter().filter(|(_, shape)| may_be_list(shape));
    let (name, list) = lists.next().filter(|_| lists.next().is_none())?;
    match list.required() {
        Shape::List(item) if item.is_scalar() => Some((name, item)),
        _ => None,
    }
}

/// The input that `words` stand for. A field that is not flat takes one argument, in JSON.
pub fn input(mut words: &[&str], fields: &[(String, Shape)]) -> Result<Value, String> {
    let spread = spread_field(fields);
    let single = fields.len() - usize::from(spread.is_some());
    let given = words.len();
    if given < single || given > single && spread.is_none() {
        return Err(format!("expected {single} argument(s), but got {given}"));
    }
    let mut object = Vec::new();
    for (name, shape) in fields {
        let item = spread
            .filter(|(list, _)| list == name)
            .map(|(_, item)| item);
        let (taken, rest) = words.split_at(item.map_or(1, |_| given - single));
        words = rest;
        let read = |word: &&str| {
            let unsuited = || format!("{} does not suit `{name}`", excerpt(word));
            value(word, item.unwrap_or(shape)).ok_or_else(unsuited)
        };
        let value = match item {
            Some(_) => Value::List(taken.iter().map(read).collect::<Result<_, _>>()?),
            None => read(&taken[0])?,
        };
        object.push((name.clone(), value));
    }
    Ok(Value::Object(object))
}

fn value(word: &str, shape: &Shape) -> Option<Value> {
    match (word.parse(), shape) {
        (Ok(Value::Null), Shape::Optional(_)) => Some(Value::Null),
        (_, Shape::Optional(inner)) => value(word, inner),
        (_, Shape::Text | Shape::Char) | (Err(_) | Ok(Value::String(_)), Shape::Any) => {
            Some(word.into())
        }
        (Ok(json @ Value::Bool(_)), Shape::Bool)
        | (Ok(json @ Value::Number(_)), Shape::Int | Shape::WideInt | Shape::Float) => Some(json),
        (json, _) => json.ok().filter(|_| !shape.is_scalar()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_read_back_as_the_input_wherever_the_list_stands() {
        let shape = Shape::Struct(vec![
            ("n".into(), Shape::Int),
            ("words".into(), Shape::List(Shape::Text.into())),
            ("last".into(), Shape::Optional(Shape::Bool.into())),
        ]);
        let fields = shape.fields().unwrap();
        let shuffled = r#"{"last": null, "words": ["1", "a b"], "n": -2}"#;
        let words = ["-2", "1", "a b", "null"];
        assert_eq!(
            arguments(&shuffled.parse().unwrap(), &shape).unwrap(),
            words
        );
        assert_eq!(
            input(&words, fields).unwrap().to_string(),
            r#"{"n": -2, "words": ["1", "a b"], "last": null}"#
        );
        assert!(input(&["x", "true"], fields).unwrap_err().contains("`n`"));
        assert!(input(&["1"], fields).unwrap_err().contains("expected 2"));
    }

    #[test]
    fn two_lists_or_a_nested_one_are_not_flat() {
        for input in [r#"{"a": [1], "b": []}"#, r#"{"a": [[1]]}"#, r#"{"a": {}}"#] {
            assert_eq!(arguments(&input.parse().unwrap(), &Shape::Any), None);
        }
    }
}
