//! The examples that The Weekly Challenge's repository keeps as JSON, in `examples/json/ch-1.json`.
//!
//! An example's `in` and `out` are Perl lists. So a lone `@ints` has its numbers as the items of
//! `in`, and a scalar answer is a list of one.

use puzzle_fixture::json::{Fault, Node, Value, quote};

use crate::judging;
use crate::task::{Example, MAX_FIELDS, Task, weekly_source};

/// Reads the club's JSON file of a task's examples.
pub fn read_club_examples(text: &str) -> Result<Task, Fault> {
    let root = Node::root(text)?;
    let challenge = field(root, "challenge")?;
    let week = read(challenge, "week", "a whole number")?;
    let number = read(challenge, "task", "a whole number")?;
    let title: String = read(challenge, "name", "text")?;
    let variables: Vec<String> = read(root, "input_vars", "a list of names such as \"$n\"")?;
    let mut names: Vec<String> = Vec::new();
    for variable in &variables {
        let name = variable.trim_start_matches(['$', '@', '%']).to_owned();
        let is_word = name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-".contains(c));
        if name.is_empty() || !is_word || names.contains(&name) || names.len() == MAX_FIELDS {
            let rule = format!("each of up to {MAX_FIELDS} needs a name of its own");
            let message = format!("{} cannot be a variable: {rule}", quote(variable));
            return Err(field(root, "input_vars")?.fault(message));
        }
        names.push(name);
    }

    let listed = field(root, "examples")?;
    let mut examples = Vec::new();
    let (mut line, mut counted) = (1, 0);
    listed.try_for_each(|node| {
        line += text[counted..node.offset()].matches('\n').count();
        counted = node.offset();
        let (given, input) = (field(node, "in")?, read(node, "in", "a list")?);
        let misfit = || given.fault(format!("these values do not fit {}", variables.join(", ")));
        examples.push(Example {
            number: examples.len() + 1,
            line,
            input: arguments(&variables, input).ok_or_else(misfit)?,
            answers: read(node, "out", "a list")?,
        });
        Ok(())
    })?;
    if examples.is_empty() || !listed.is_list() {
        return Err(listed.fault("\"examples\" must be a list of one or more"));
    }
    if examples.iter().any(|example| example.answers.len() != 1) {
        for example in &mut examples {
            example.answers = vec![Value::List(example.answers.split_off(0))];
        }
    }

    let source = weekly_source(Some(week), Some(number));
    let mut task = Task {
        week: Some(week),
        number: Some(number),
        text: format!("{title} ({source})\n"),
        title: Some(title),
        source,
        examples,
        ..Task::default()
    };
    task.infer_types(names);
    judging::apply(&mut task, &[]);
    Ok(task)
}

/// A value for each variable. An array is one item of `values`, or else has the items that the
/// other variables leave. A lone array always has them all.
fn arguments(variables: &[String], mut values: Vec<Value>) -> Option<Vec<Value>> {
    let arrays: Vec<usize> = (0..variables.len())
        .filter(|&at| variables[at].starts_with('@'))
        .collect();
    let is_one_each = values.len() == variables.len()
        && (arrays.iter()).all(|&at| matches!(values[at], Value::List(_)));
    match arrays[..] {
        [at] if !is_one_each || variables.len() == 1 => {
            let spare = (values.len() + 1).checked_sub(variables.len())?;
            let items = values.drain(at..at + spare).collect();
            values.insert(at, Value::List(items));
            Some(values)
        }
        _ => is_one_each.then_some(values),
    }
}

fn field<'a>(object: Node<'a>, key: &str) -> Result<Node<'a>, Fault> {
    let found = object.fields().into_iter().find(|(name, ..)| name == key);
    let missing = || {
        object.fault(format!(
            "the club's examples have an object with \"{key}\" here"
        ))
    };
    Ok(found.ok_or_else(missing)?.2)
}

fn read<'a, T: serde::Deserialize<'a>>(
    object: Node<'a>,
    key: &str,
    rule: &str,
) -> Result<T, Fault> {
    let node = field(object, key)?;
    (node.read()).ok_or_else(|| node.fault(format!("\"{key}\" must be {rule}")))
}
