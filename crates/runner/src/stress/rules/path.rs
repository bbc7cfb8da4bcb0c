//! Where values stand in an input, and how Rust code gets at them.

use std::fmt;

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use crate::rust_names::variables;

#[derive(Clone, PartialEq)]
enum Step {
    /// A field, by its name in the fixtures and in Rust.
    Field(String, String),
    EachItem,
    /// A part of a tuple or an array, and what follows the whole in Rust to get it.
    Part(usize, String),
}

#[derive(Clone, PartialEq)]
pub struct Path {
    steps: Vec<Step>,
    pub shape: Shape,
}

impl Path {
    /// Every path in an input of this shape, each after those inside it.
    pub fn all(shape: &Shape) -> Vec<Self> {
        let inner: Vec<(Step, &Shape)> = match shape {
            Shape::Struct(fields) => (fields.iter())
                .zip(variables(fields.iter().map(|(name, _)| name.as_str())))
                .map(|((name, shape), variable)| (Step::Field(name.clone(), variable), shape))
                .collect(),
            Shape::List(item) => vec![(Step::EachItem, item)],
            Shape::Tuple(parts) => {
                let is_array = parts.windows(2).all(|pair| pair[0] == pair[1]);
                let code = |at| {
                    if is_array {
                        format!("[{at}]")
                    } else {
                        format!(".{at}")
                    }
                };
                Vec::from_iter(
                    parts
                        .iter()
                        .enumerate()
                        .map(|(at, part)| (Step::Part(at, code(at)), part)),
                )
            }
            _ => Vec::new(),
        };
        let mut all = Vec::new();
        for (step, shape) in inner {
            all.extend(Self::all(shape).into_iter().map(|mut path| {
                path.steps.insert(0, step.clone());
                path
            }));
        }
        all.push(Self {
            steps: Vec::new(),
            shape: shape.clone(),
        });
        all
    }

    /// Whether an input has just one value here.
    pub fn is_single(&self) -> bool {
        !self.steps.contains(&Step::EachItem)
    }

    /// Whether `holds` for each value that `input` has here.
    pub fn all_hold<'a>(&self, input: &'a Value, holds: &mut dyn FnMut(&'a Value) -> bool) -> bool {
        fn below<'a>(
            steps: &[Step],
            value: &'a Value,
            holds: &mut dyn FnMut(&'a Value) -> bool,
        ) -> bool {
            match (steps, value) {
                ([], _) => holds(value),
                ([Step::Field(name, _), rest @ ..], _) => {
                    value.get(name).is_none_or(|v| below(rest, v, holds))
                }
                ([Step::EachItem, rest @ ..], Value::List(items)) => {
                    items.iter().all(|v| below(rest, v, holds))
                }
                ([Step::Part(at, _), rest @ ..], Value::List(items)) => {
                    items.get(*at).is_none_or(|v| below(rest, v, holds))
                }
                _ => true,
            }
        }
        below(&self.steps, input, holds)
    }

    pub fn values<'a>(&self, inputs: &'a [Value]) -> Vec<&'a Value> {
        let mut values = Vec::new();
        for input in inputs {
            self.all_hold(input, &mut |value| {
                values.push(value);
                true
            });
        }
        values
    }

    pub fn edit(&self, input: &mut Value, edit: &dyn Fn(&mut Value)) {
        fn below(steps: &[Step], value: &mut Value, edit: &dyn Fn(&mut Value)) {
            let Some((step, rest)) = steps.split_first() else {
                return edit(value);
            };
            let next = |value| below(rest, value, edit);
            match (step, value) {
                (Step::Field(name, _), Value::Object(fields)) => fields
                    .iter_mut()
                    .filter(|(key, _)| key == name)
                    .map(|(_, value)| value)
                    .for_each(next),
                (Step::EachItem, Value::List(items)) => items.iter_mut().for_each(next),
                (Step::Part(at, _), Value::List(items)) => {
                    items.get_mut(*at).into_iter().for_each(next)
                }
                _ => {}
            }
        }
        below(&self.steps, input, edit);
    }

    /// Rust for whether `test` is true of any value here. It is given the code for one value.
    pub fn any_in_rust(&self, input: &str, test: impl Fn(&str) -> String) -> String {
        let (mut outer, mut place, mut closures) = (String::new(), input.to_owned(), 0);
        for step in &self.steps {
            match step {
                Step::Field(_, variable) => place += &format!(".{variable}"),
                Step::Part(_, code) => place += code,
                Step::EachItem => {
                    outer += &format!("{place}.iter().any(|item| ");
                    (place, closures) = ("item".into(), closures + 1);
                }
            }
        }
        let is_copied = matches!(self.shape, Shape::Integer | Shape::Float | Shape::Char);
        if is_copied && matches!(self.steps.last(), None | Some(Step::EachItem)) {
            place.insert(0, '*');
        }
        outer + &test(&place) + &")".repeat(closures)
    }
}

/// As in `each item of rows`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.steps.iter().rev().map(|step| match step {
            Step::Field(name, _) => name.clone(),
            Step::EachItem => "each item".into(),
            Step::Part(at, _) => format!("part {}", at + 1),
        });
        let is_named = matches!(self.steps.first(), Some(Step::Field(..)));
        f.write_str(
            &Vec::from_iter(words.chain((!is_named).then(|| "the input".into()))).join(" of "),
        )
    }
}
