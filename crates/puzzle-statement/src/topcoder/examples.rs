//! Reads the examples, each of which must fit the signature.

use puzzle_fixture::json::Value;
use puzzle_notation::{Cursor, Literal, Result, check_size, excerpt};
use regex::regex;

use crate::line::{self, Line};
use crate::meaning::{Kind, Meaning, read_literal};
use crate::task::{Example, Field, Task};
use puzzle_fixture::shape::Shape as Type;

/// Cuts the text at each `0)` or `1.`, or at the `input` that an editor's plug-in writes instead.
/// Explanations and constraints have such numbers too, so it is `Returns:` that makes a piece an
/// example.
pub(super) fn read(task: &mut Task, lines: &[Line], has_heading: bool) {
    let marker = regex!(
        r"^[\s#*]*(?:Example #?)?([0-9]{1,3})(?:\)|\.(?:\s|$)|\.\*\*)\**|^[\s#*]*Example #?([0-9]{1,3})(?:\**:\**|(?m:[ \t*]*$))"
    );
    let returns = regex!(
        r#"(?mi)(?:^[\s*`]*|[\d"'}][ \t]+)(Returns?\**[ \t]*:\**)|^\s*Returns[ \t]*($|[-\d{"']|true|false)"#
    );
    let is_input = |line: &Line| regex!(r"^\s*([0-9]+\. )?[Ii]nput:?\s*$").is_match(&line.text);
    let label = |piece: &[Line]| {
        let (_, [number]) = marker.captures(&piece[0].text)?.extract();
        number.parse::<usize>().ok()
    };
    let has_inputs = lines.iter().any(is_input);
    let starts_piece = |line: &Line| {
        if has_inputs {
            is_input(line)
        } else {
            marker.is_match(&line.text)
        }
    };
    let pieces: Vec<_> = lines.chunk_by(|_, next| !starts_piece(next)).collect();
    let has_bracket = |piece: &[Line]| Some(marker.find(&piece[0].text)?.as_str().contains(')'));
    let mut count = 0;
    let mut last = None;
    for (index, piece) in pieces.iter().enumerate() {
        let text = line::join(piece).replace("```", "");
        let body = marker.replace(&text, "");
        let mut answers = piece.iter().filter(|line| returns.is_match(&line.text));
        if let Some(label_here) = label(piece).or(is_input(&piece[0]).then_some(count)) {
            let next_label = pieces.get(index + 1).and_then(|next| label(next));
            let in_turn = last.map_or(has_heading, |(last, bracket)| {
                last + 1 == label_here && bracket == has_bracket(piece)
            }) && next_label.is_none_or(|next| next == label_here + 1);
            let has_answer = answers.next().is_some();
            if has_answer || has_inputs || in_turn && !regex!(r"\A[ \t]*\p{L}").is_match(&body) {
                (count, last) = (count + 1, Some((label_here, has_bracket(piece))));
                let mut cursor = Cursor::new(&body);
                match example(&mut cursor, task, count, piece[0].number) {
                    Ok(example) => {
                        task.examples.push(example);
                        task.interpret(piece[0].number, count, &cursor.notes.0);
                    }
                    Err(reason) => task.skip(piece[0].number, count, &reason),
                }
            }
        }
        for stray in answers.filter(|line| regex!(r"^\s*Returns(:|\s*$)").is_match(&line.text)) {
            count += 1;
            let reason = "this `Returns:` follows no number such as `0)`";
            task.skip(stray.number, count, reason);
        }
    }
}

fn example(cursor: &mut Cursor, task: &Task, number: usize, line: usize) -> Result<Example> {
    check_size(cursor.rest)?;
    let input = arguments(cursor, &task.fields)?;
    let label = regex!(r"(?i)\A[\s*`]*(output:?\s*)?(Returns?\**[ \t]*:\**|Returns)");
    let Some(label) = label.find(cursor.rest) else {
        let found = excerpt(cursor.rest);
        return Err(match cursor.rest.trim() {
            "" => "it has no `Returns:`".into(),
            _ => format!("expected `Returns:` after the arguments, not {found}"),
        });
    };
    cursor.take(label.len());
    let answer = typed(cursor, "the answer", &task.output)?;
    cursor.skip_spaces();
    match cursor.line().trim_end().trim_end_matches('.') {
        "" => {}
        rest if rest.starts_with(char::is_alphabetic) && !rest.contains('"') => {
            cursor
                .notes
                .add(format!("left out {} after the answer", excerpt(rest)));
        }
        rest => return Err(format!("the answer is followed by {}", excerpt(rest))),
    }
    Ok(Example {
        number,
        line,
        input,
        answers: vec![answer],
    })
}

fn arguments(cursor: &mut Cursor, fields: &[Field]) -> Result<Vec<Value>> {
    let heading = regex!(r"\A\s*[Ii]nput:?[ \t]*\n").find(cursor.rest);
    cursor.take(heading.map_or(0, |heading| heading.len()));
    let argument = |field: &Field| {
        // An editor's plug-in names each argument.
        cursor.skip_spaces_and_lines();
        if !regex!(r"\A(true|false|True|False)\b").is_match(cursor.rest) && cursor.eat(&field.name)
        {
            cursor.skip_spaces();
            _ = cursor.eat("=") || cursor.eat(":");
        }
        let value = typed(cursor, &format!("`{}`", field.name), &field.ty);
        cursor.eat(",");
        value
    };
    fields.iter().map(argument).collect()
}

fn typed(cursor: &mut Cursor, what: &str, ty: &Type) -> Result<Value> {
    cursor.skip_spaces_and_lines();
    // TopCoder does not escape an apostrophe that stands alone.
    if *ty == Type::Char && cursor.eat("'''") {
        return Ok(Value::String("'".into()));
    }
    let start = cursor.rest;
    let literal = read_literal(cursor)?;
    if !fits(&literal, ty) {
        let value = excerpt(start);
        return Err(format!("{value} does not have the type of {what}"));
    }
    Ok(literal.to_value())
}

fn fits(literal: &Literal, ty: &Type) -> bool {
    match (literal, ty) {
        (_, Type::Int) => literal.to_value().to_string().parse::<i64>().is_ok(),
        (Literal::Quoted(text), Type::Char) => text.chars().count() == 1,
        (Literal::List(items), Type::List(ty)) => items.iter().all(|item| fits(item, ty)),
        (_, Type::Float) => literal.kind() == Kind::Number,
        (_, Type::Bool) => literal.kind() == Kind::Bool,
        (Literal::Quoted(_), Type::Text) => true,
        _ => false,
    }
}
