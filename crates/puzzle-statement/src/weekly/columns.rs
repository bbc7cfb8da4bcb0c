//! Makes a task's examples agree: the same arguments in each, and one type for each argument
//! and for the answer. A *column* is one argument, or the answer, across all the examples.

use std::cmp::Reverse;

use super::Draft;
use super::input::Argument;
use super::rows::Reading;
use crate::notation::{Kind, Literal, Notes, Parsed};
use crate::page::excerpt;
use crate::{Example, Field, Task, Type, Value};

/// A value, and the index of its example.
type Cell<'a> = (usize, &'a mut Reading);

/// Gives the task its fields, its output type and its examples.
pub(super) fn fill(task: &mut Task, mut drafts: Vec<Draft>) {
    let names = field_names(&drafts, &task.text);
    drafts.retain_mut(|draft| {
        align(draft, &names)
            .map_err(|reason| task.skip(draft.line, draft.number, &reason))
            .is_ok()
    });
    let mut notes: Vec<_> = drafts.iter().map(|draft| draft.notes.clone()).collect();
    for at in 0..names.len() {
        let column = drafts
            .iter_mut()
            .map(|draft| &mut draft.arguments[at].value)
            .enumerate();
        harmonise(column.collect(), &mut notes, true);
    }
    let answers = drafts.iter_mut().enumerate();
    let answers =
        answers.flat_map(|(at, draft)| draft.answers.iter_mut().map(move |answer| (at, answer)));
    harmonise(answers.collect(), &mut notes, false);

    for (draft, notes) in drafts.iter().zip(&notes) {
        task.interpret(draft.line, draft.number, &notes.0);
        task.examples.push(Example {
            number: draft.number,
            input: draft
                .arguments
                .iter()
                .map(|argument| argument.value.literal.to_value())
                .collect(),
            answers: draft
                .answers
                .iter()
                .map(|answer| answer.literal.to_value())
                .collect(),
        });
    }
    for (at, name) in names.into_iter().enumerate() {
        let column: Vec<_> = task
            .examples
            .iter()
            .map(|example| &example.input[at])
            .collect();
        task.fields.push(Field {
            name,
            ty: Type::of(&column),
        });
    }
    let answers: Vec<_> = task
        .examples
        .iter()
        .flat_map(|example| &example.answers)
        .collect();
    task.output = Type::of_answers(&answers);
}

/// The names of the first example that names the most arguments, else those in the prose.
fn field_names(drafts: &[Draft], text: &str) -> Vec<String> {
    let named = |draft: &Draft| {
        draft
            .arguments
            .iter()
            .filter(|argument| argument.name.is_some())
            .count()
    };
    let Some(model) = drafts.iter().min_by_key(|draft| Reverse(named(draft))) else {
        return Vec::new();
    };
    let given: Vec<_> = model
        .arguments
        .iter()
        .filter_map(|argument| argument.name.clone())
        .collect();
    let prose = text.split("Input").next().unwrap_or_default();
    let mut mentioned: Vec<String> = Vec::new();
    for found in regex!(r"(?:^|[\s`(])[$@%]([A-Za-z]\w*)")
        .captures_iter(prose)
        .take(100)
    {
        if !given.iter().chain(&mentioned).any(|name| *name == found[1]) {
            mentioned.push(found[1].into());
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
fn align(draft: &mut Draft, names: &[String]) -> Parsed<()> {
    let mut arguments = std::mem::take(&mut draft.arguments);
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
        draft.arguments.push(by_name.unwrap_or_else(|| {
            let other = others.next();
            draft.notes.add(match &other {
                Some(Argument {
                    name: Some(other), ..
                }) => format!("read `{other}` as `{name}`"),
                Some(_) => format!("named an unnamed argument `{name}`"),
                None => format!("`{name}` is missing, so it is null"),
            });
            other.unwrap_or(Argument {
                name: None,
                value: Literal::Null.into(),
            })
        }));
    }
    Ok(())
}

/// Settles, in the light of the whole column, what a value alone leaves open.
fn harmonise(mut column: Vec<Cell>, notes: &mut [Notes], is_input: bool) {
    if column
        .iter()
        .any(|(_, reading)| reading.literal.kind() == Kind::Number)
    {
        for (at, reading) in &mut column {
            if let Some(number) = reading.as_number.take() {
                notes[*at].add(format!(
                    "read {} as the number {}",
                    show(&reading.literal),
                    number.to_value()
                ));
                **reading = number.into();
            }
        }
    }
    bracket_lists(&mut column, notes);
    quote_words(&mut column, notes, is_input);
}

/// Beside `[1, 2], [3, 4]`, a lone `[5, 6]` is a list of one pair.
fn bracket_lists(column: &mut [Cell], notes: &mut [Notes]) {
    let unbracketed = column.iter().find(|(_, reading)| reading.unbracketed);
    let Some((depth, kind)) = unbracketed.map(|(_, reading)| reading.literal.shape()) else {
        return;
    };
    for (at, reading) in column {
        let literal = &mut reading.literal;
        if reading.unbracketed {
            notes[*at].add("read values with no brackets around them as a list");
        } else if *literal == Literal::Quoted(String::new()) {
            notes[*at].add("read `\"\"` as an empty list, as other examples have lists");
            *literal = Literal::List(Vec::new());
        } else if literal.shape() == (depth - 1, kind) && literal.to_value() != Value::Int(-1) {
            notes[*at].add(format!(
                "read {} as a list of one, as other examples have lists",
                show(literal)
            ));
            *literal = Literal::List(vec![literal.clone()]);
        }
    }
}

/// Bare words are text, and beside them so are numbers: `101` and `EE` are both numerals.
fn quote_words(column: &mut [Cell], notes: &mut [Notes], is_input: bool) {
    // Perl does not tell `$str = 12` from `$str = "12"`. An answer of `-1` is not a word, though.
    let lone_text = is_input
        && column
            .iter()
            .any(|(_, reading)| reading.literal.kind() == Kind::Quoted);
    let mut scalars = Vec::new();
    for (at, reading) in column {
        let is_lone = reading.literal.shape().0 == 0;
        scalars.extend(
            reading
                .literal
                .scalars()
                .into_iter()
                .map(|scalar| (*at, is_lone, scalar)),
        );
    }
    let has_words = |lone| {
        scalars.iter().any(|(_, is_lone, scalar)| {
            *is_lone == lone
                && matches!(scalar, Literal::Bare(word) if !(lone && word.contains(' ')))
        })
    };
    let (lone_words, listed_words) = (lone_text || has_words(true), has_words(false));
    let mut quoted = vec![Vec::new(); notes.len()];
    for (at, is_lone, scalar) in scalars {
        let among_words = if is_lone { lone_words } else { listed_words };
        match scalar {
            Literal::Number(_, word) if among_words => {
                quoted[at].push(excerpt(word));
                *scalar = Literal::Bare(word.clone());
            }
            Literal::Bare(word) => quoted[at].push(excerpt(word)),
            _ => {}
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
