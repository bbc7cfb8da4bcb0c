//! Makes a task's examples agree: the same arguments in each, and one type for each argument
//! and for the answer. A *column* is one argument, or the answer, across all the examples.

use std::cmp::Reverse;
use std::iter::once;
use std::slice;

use puzzle_notation::{Literal, Notes, Result, excerpt};
use regex::regex;

use super::example::ParsedExample;
use super::input::Argument;
use super::labels::Side;
use super::rows::ParsedValue;
use crate::label;
use crate::meaning::{Kind, Meaning};
use crate::task::{Example, Task};

/// One example's part of a column: an argument, or its right answers.
struct Cell<'a> {
    values: &'a mut [ParsedValue],
    notes: &'a mut Notes,
}

/// Gives the task its fields, its output type and its examples.
pub(super) fn fill(task: &mut Task, mut examples: Vec<ParsedExample>) {
    let names = field_names(&examples, &task.text);
    examples.retain_mut(|example| {
        align(example, &names)
            .map_err(|reason| task.skip(example.line, example.number, &reason))
            .is_ok()
    });
    for at in 0..names.len() {
        let column = examples.iter_mut().map(|example| Cell {
            values: slice::from_mut(&mut example.arguments[at].value),
            notes: &mut example.notes,
        });
        unify(column.collect(), Side::Input);
    }
    let column = examples.iter_mut().map(|example| Cell {
        values: &mut example.answers,
        notes: &mut example.notes,
    });
    unify(column.collect(), Side::Output);

    for example in &examples {
        task.interpret(example.line, example.number, &example.notes.0);
        let input = example.arguments.iter().map(|argument| &argument.value);
        let value = |parsed: &ParsedValue| parsed.literal.to_value();
        task.examples.push(Example {
            number: example.number,
            line: example.line,
            input: input.map(value).collect(),
            answers: example.answers.iter().map(value).collect(),
        });
    }
    task.infer_types(names);
}

/// The names of the first example that names the most arguments, else those in the prose.
fn field_names(examples: &[ParsedExample], text: &str) -> Vec<String> {
    let names = |example: &ParsedExample| -> Vec<Option<String>> {
        (example.arguments.iter().map(|one| one.name.clone())).collect()
    };
    let named = |names: &Vec<Option<String>>| Reverse(names.iter().flatten().count());
    let model = examples
        .iter()
        .map(names)
        .min_by_key(named)
        .unwrap_or_default();
    let given: Vec<String> = model.iter().flatten().cloned().collect();
    let mut mentioned: Vec<String> = Vec::new();
    // What opens a line, as `@author` does, is no part of a sentence.
    let variable = regex!(r"(?m)(?:(^[ \t]*)|[\s`(])[$@%]([A-Za-z]\w*)([.,])?");
    let prose = label::above_examples(text);
    for found in variable.captures_iter(prose).take(100) {
        let is_in_sentence = found.get(1).is_none() || found.get(3).is_some();
        let variable = &found[2];
        if is_in_sentence && !given.iter().chain(&mentioned).any(|name| name == variable) {
            mentioned.push(variable.into());
        }
    }
    if given.len() + mentioned.len() != model.len() {
        mentioned.clear();
    }
    let numbered = once("input".into()).chain((2..).map(|n| format!("input{n}")));
    let mut spare = (mentioned.into_iter()).chain(numbered.filter(|name| !given.contains(name)));
    let filled = model.into_iter().map(|name| name.or_else(|| spare.next()));
    filled.flatten().collect()
}

/// Puts an example's arguments in the order of `names`: by name, and the others by position.
fn align(example: &mut ParsedExample, names: &[String]) -> Result<()> {
    let unnamed = |literal: Literal| Argument {
        name: None,
        value: literal.into(),
    };
    let mut arguments = std::mem::take(&mut example.arguments);
    if let [Argument { name: None, value }] = &arguments[..]
        && let Literal::List(items) = &value.literal
        && value.unbracketed
        && items.len() == names.len()
    {
        arguments = items.iter().cloned().map(unnamed).collect();
    }
    let count = arguments.len();
    let is_known = |one: &Argument| one.name.as_ref().is_some_and(|name| names.contains(name));
    let (known, others): (Vec<_>, Vec<_>) = arguments.into_iter().partition(is_known);
    if count != names.len() && !others.is_empty() {
        let names = names.join("`, `");
        return Err(format!(
            "it has {count} argument(s), where the task has `{names}`"
        ));
    }
    let mut others = others.into_iter();
    for name in names {
        if let Some(argument) = known.iter().find(|one| one.name.as_ref() == Some(name)) {
            example.arguments.push(argument.clone());
            continue;
        }
        let other = others.next();
        example
            .notes
            .add(match other.as_ref().map(|other| &other.name) {
                Some(Some(other)) => format!("read `{other}` as `{name}`"),
                Some(None) => format!("named an unnamed argument `{name}`"),
                None => format!("`{name}` is missing, so it is null"),
            });
        let null = unnamed(Literal::Bare("null".into()));
        example.arguments.push(other.unwrap_or(null));
    }
    Ok(())
}

fn values<'a>(column: &'a [Cell]) -> impl Iterator<Item = &'a ParsedValue> {
    column.iter().flat_map(|cell| cell.values.iter())
}

/// Settles, in the light of the whole column, what a value alone leaves open.
fn unify(mut column: Vec<Cell>, side: Side) {
    let has_numbers = values(&column).any(|value| value.literal.kind() == Kind::Number);
    for Cell { values, notes } in column.iter_mut().filter(|_| has_numbers) {
        for value in values.iter_mut() {
            if let Some(number) = value.as_number.take() {
                let written = show(&value.literal);
                notes.add(format!(
                    "read {written} as the number {}",
                    number.to_value()
                ));
                *value = number.into();
            }
        }
    }
    bracket_lists(&mut column);
    quote_words(&mut column, side);
}

/// Beside `[1, 2], [3, 4]`, a lone `[5, 6]` is a list of one pair.
fn bracket_lists(column: &mut [Cell]) {
    let unbracketed = values(column).find(|value| value.unbracketed);
    let Some((depth, kind)) = unbracketed.map(|value| value.literal.shape()) else {
        return;
    };
    for Cell { values, notes } in column {
        for value in values.iter_mut() {
            let literal = &mut value.literal;
            if value.unbracketed {
                notes.add("read values with no brackets around them as a list");
            } else if *literal == Literal::Quoted(String::new()) {
                notes.add("read `\"\"` as an empty list, as other examples have lists");
                *literal = Literal::List(Vec::new());
            } else if literal.shape() == (depth - 1, kind) && show(literal) != "`-1`" {
                let lone = show(literal);
                notes.add(format!(
                    "read {lone} as a list of one, as other examples have lists"
                ));
                *literal = Literal::List(vec![literal.clone()]);
            }
        }
    }
}

/// Bare words are text, and beside them so are numbers: `101` and `EE` are both numerals.
fn quote_words(column: &mut [Cell], side: Side) {
    let (mut has_lone_words, mut has_listed_words) = (false, false);
    for value in values(column) {
        let is_lone = value.literal.shape().0 == 0;
        // Perl does not tell `$str = 12` from `$str = "12"`. An answer of `-1` is not a word, though.
        has_lone_words |= side == Side::Input && value.literal.kind() == Kind::Quoted;
        for scalar in value.literal.clone().scalars() {
            let is_bare = scalar.kind() == Kind::Bare;
            has_lone_words |= is_bare && is_lone && !scalar.to_string().contains(' ');
            has_listed_words |= is_bare && !is_lone;
        }
    }
    for Cell { values, notes } in column {
        let mut words = Vec::new();
        for value in values.iter_mut() {
            let is_lone = value.literal.shape().0 == 0;
            let among_words = is_lone && has_lone_words || !is_lone && has_listed_words;
            for scalar in value.literal.scalars() {
                if scalar.kind() == Kind::Bare || scalar.kind() == Kind::Number && among_words {
                    words.push(excerpt(&scalar.to_string()));
                    *scalar = Literal::Quoted(scalar.to_string());
                }
            }
        }
        let more = if words.len() > 3 { " and others" } else { "" };
        words.truncate(3);
        if !words.is_empty() {
            notes.add(format!("read {}{more} as text", words.join(", ")));
        }
    }
}

fn show(literal: &Literal) -> String {
    excerpt(&literal.to_value().to_string())
}
