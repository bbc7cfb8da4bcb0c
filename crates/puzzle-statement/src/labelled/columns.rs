//! Makes a task's examples agree: the same arguments in each, and one type for each argument
//! and for the answer. A *column* is one argument, or the answer, across all the examples.

use std::cmp::Reverse;

use puzzle_notation::{Literal, Notes, Result, excerpt};
use regex::regex;

use super::example::ParsedExample;
use super::input::Argument;
use super::rows::ParsedValue;
use crate::label;
use crate::meaning::{Kind, Meaning};
use crate::task::{Example, Task};

/// A value, and the index of its example.
type Entry<'a> = (usize, &'a mut ParsedValue);

/// Gives the task its fields, its output type and its examples.
pub(super) fn fill(task: &mut Task, mut examples: Vec<ParsedExample>) {
    let names = field_names(&examples, &task.text);
    examples.retain_mut(|example| {
        align(example, &names)
            .map_err(|reason| task.skip(example.line, example.number, &reason))
            .is_ok()
    });
    let mut notes: Vec<_> = examples
        .iter()
        .map(|example| example.notes.clone())
        .collect();
    for at in 0..names.len() {
        let column = examples
            .iter_mut()
            .map(|example| &mut example.arguments[at].value)
            .enumerate();
        unify(column.collect(), &mut notes, true);
    }
    let answers = examples.iter_mut().enumerate();
    let answers = answers
        .flat_map(|(at, example)| example.answers.iter_mut().map(move |answer| (at, answer)));
    unify(answers.collect(), &mut notes, false);

    for (example, notes) in examples.iter().zip(&notes) {
        task.interpret(example.line, example.number, &notes.0);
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
    let named = |example: &ParsedExample| {
        example
            .arguments
            .iter()
            .filter(|argument| argument.name.is_some())
            .count()
    };
    let Some(model) = examples
        .iter()
        .min_by_key(|example| Reverse(named(example)))
    else {
        return Vec::new();
    };
    let given: Vec<_> = model
        .arguments
        .iter()
        .filter_map(|argument| argument.name.clone())
        .collect();
    let mut mentioned: Vec<String> = Vec::new();
    // What opens a line, as `@author` does, is no part of a sentence.
    let variable = regex!(r"(?m)(?:(^[ \t]*)|[\s`(])[$@%]([A-Za-z]\w*)([.,])?");
    for found in variable
        .captures_iter(label::above_examples(text))
        .take(100)
    {
        let is_in_sentence = found.get(1).is_none() || found.get(3).is_some();
        let variable = &found[2];
        if is_in_sentence && !given.iter().chain(&mentioned).any(|name| name == variable) {
            mentioned.push(variable.into());
        }
    }
    if given.len() + mentioned.len() != model.arguments.len() {
        mentioned.clear();
    }
    let numbered = (1..).map(|n| {
        if n == 1 {
            "input".into()
        } else {
            format!("input{n}")
        }
    });
    let mut spare = mentioned
        .into_iter()
        .chain(numbered.filter(|name| !given.contains(name)));
    model
        .arguments
        .iter()
        .filter_map(|argument| argument.name.clone().or_else(|| spare.next()))
        .collect()
}

/// Puts an example's arguments in the order of `names`: by name, and the others by position.
fn align(example: &mut ParsedExample, names: &[String]) -> Result<()> {
    let mut arguments = std::mem::take(&mut example.arguments);
    if let [Argument { name: None, value }] = &arguments[..]
        && let Literal::List(items) = &value.literal
        && value.unbracketed
        && items.len() == names.len()
    {
        arguments = items
            .iter()
            .map(|item| Argument {
                name: None,
                value: item.clone().into(),
            })
            .collect();
    }
    let count = arguments.len();
    let is_known = |argument: &Argument| {
        argument
            .name
            .as_ref()
            .is_some_and(|name| names.contains(name))
    };
    let (known, others): (Vec<_>, Vec<_>) = arguments.into_iter().partition(is_known);
    if count != names.len() && !others.is_empty() {
        return Err(format!(
            "it has {count} argument(s), where the task has `{}`",
            names.join("`, `")
        ));
    }
    let mut others = others.into_iter();
    for name in names {
        let by_name = known
            .iter()
            .find(|argument| argument.name.as_ref() == Some(name))
            .cloned();
        example.arguments.push(by_name.unwrap_or_else(|| {
            let other = others.next();
            example.notes.add(match &other {
                Some(Argument {
                    name: Some(other), ..
                }) => format!("read `{other}` as `{name}`"),
                Some(_) => format!("named an unnamed argument `{name}`"),
                None => format!("`{name}` is missing, so it is null"),
            });
            other.unwrap_or(Argument {
                name: None,
                value: Literal::Bare("null".into()).into(),
            })
        }));
    }
    Ok(())
}

/// Settles, in the light of the whole column, what a value alone leaves open.
fn unify(mut column: Vec<Entry>, notes: &mut [Notes], is_input: bool) {
    if column
        .iter()
        .any(|(_, value)| value.literal.kind() == Kind::Number)
    {
        for (at, value) in &mut column {
            if let Some(number) = value.as_number.take() {
                notes[*at].add(format!(
                    "read {} as the number {}",
                    show(&value.literal),
                    number.to_value()
                ));
                **value = number.into();
            }
        }
    }
    bracket_lists(&mut column, notes);
    quote_words(&mut column, notes, is_input);
}

/// Beside `[1, 2], [3, 4]`, a lone `[5, 6]` is a list of one pair.
fn bracket_lists(column: &mut [Entry], notes: &mut [Notes]) {
    let unbracketed = column.iter().find(|(_, value)| value.unbracketed);
    let Some((depth, kind)) = unbracketed.map(|(_, value)| value.literal.shape()) else {
        return;
    };
    for (at, value) in column {
        let literal = &mut value.literal;
        if value.unbracketed {
            notes[*at].add("read values with no brackets around them as a list");
        } else if *literal == Literal::Quoted(String::new()) {
            notes[*at].add("read `\"\"` as an empty list, as other examples have lists");
            *literal = Literal::List(Vec::new());
        } else if literal.shape() == (depth - 1, kind) && literal.to_value().to_string() != "-1" {
            notes[*at].add(format!(
                "read {} as a list of one, as other examples have lists",
                show(literal)
            ));
            *literal = Literal::List(vec![literal.clone()]);
        }
    }
}

/// Bare words are text, and beside them so are numbers: `101` and `EE` are both numerals.
fn quote_words(column: &mut [Entry], notes: &mut [Notes], is_input: bool) {
    // Perl does not tell `$str = 12` from `$str = "12"`. An answer of `-1` is not a word, though.
    let lone_text = is_input
        && column
            .iter()
            .any(|(_, value)| value.literal.kind() == Kind::Quoted);
    let mut scalars = Vec::new();
    for (at, value) in column {
        let is_lone = value.literal.shape().0 == 0;
        scalars.extend(
            value
                .literal
                .scalars()
                .into_iter()
                .map(|scalar| (*at, is_lone, scalar)),
        );
    }
    let has_words = |lone| {
        scalars.iter().any(|(_, is_lone, scalar)| {
            *is_lone == lone
                && scalar.kind() == Kind::Bare
                && matches!(scalar, Literal::Bare(word) if !(lone && word.contains(' ')))
        })
    };
    let lone_words = lone_text || has_words(true);
    let listed_words = has_words(false);
    let mut quoted = vec![Vec::new(); notes.len()];
    for (at, is_lone, scalar) in scalars {
        let among_words = if is_lone { lone_words } else { listed_words };
        let kind = scalar.kind();
        if let Literal::Bare(word) = scalar
            && (kind == Kind::Bare || kind == Kind::Number && among_words)
        {
            quoted[at].push(excerpt(word));
            *scalar = Literal::Quoted(std::mem::take(word));
        }
    }
    for (words, notes) in quoted
        .iter()
        .zip(notes)
        .filter(|(words, _)| !words.is_empty())
    {
        let more = if words.len() > 3 { " and others" } else { "" };
        notes.add(format!(
            "read {}{more} as text",
            words[..words.len().min(3)].join(", ")
        ));
    }
}

fn show(literal: &Literal) -> String {
    excerpt(&literal.to_value().to_string())
}
