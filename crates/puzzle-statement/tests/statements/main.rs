//! Statements in, values out, through the public interface.

mod club;
mod comments;
mod formats;
mod labels;
mod leetcode;
mod limits;
mod pages;
mod properties;
mod topcoder;
mod weekly;

use puzzle_statement::{Task, WarningKind};

fn task(text: &str) -> Task {
    let mut tasks = puzzle_statement::read(text).unwrap();
    assert_eq!(tasks.len(), 1, "{text}");
    tasks.remove(0)
}

/// Each example as `name=value name=value -> answer | answer`, with ` ; ` between them.
fn examples(task: &Task) -> String {
    let example = |example: &puzzle_statement::Example| {
        let input = task.fields.iter().zip(&example.input);
        let input: Vec<_> = input
            .map(|(field, value)| format!("{}={value}", field.name))
            .collect();
        let answers: Vec<_> = example.answers.iter().map(ToString::to_string).collect();
        format!("{} -> {}", input.join(" "), answers.join(" | "))
    };
    task.examples
        .iter()
        .map(example)
        .collect::<Vec<_>>()
        .join(" ; ")
}

fn warnings(task: &Task) -> Vec<(usize, WarningKind)> {
    task.warnings
        .iter()
        .map(|warning| (warning.line, warning.kind))
        .collect()
}
