//! TopCoder's statements, whose signature gives each argument a name and a type.

use puzzle_notation::{Cursor, Literal, check_size, excerpt};
use regex::regex;

use crate::error::Error;
use crate::judging;
use crate::line::{self, Line};
use crate::meaning::{Kind, Meaning, read_literal};
use crate::task::{Example, Field, Task};
use crate::types::Type;
use crate::value::Value;

/// TopCoder's rule for every `double`.
const TOLERANCE: f64 = 1e-9;

/// Reads the statement, or gives `None` if it is not TopCoder's.
pub(crate) fn read(lines: &[Line]) -> Result<Option<Task>, Error> {
    let Some((at, signature)) = definition(lines, "Method signature") else {
        let method = definition(lines, "Method").filter(|_| definition(lines, "Class").is_some());
        return method.map_or(Ok(None), |(at, _)| {
            let reason = "no line starts with `Method signature:`".into();
            Err(Error::Signature {
                line: lines[at].number,
                reason,
            })
        });
    };
    // A long signature may have been wrapped.
    let mut signature = signature.to_owned();
    for line in lines[at + 1..].iter().take(4) {
        if !signature.contains(')') {
            signature.extend([" ", line.text.trim()]);
        }
    }
    let (fields, output) =
        read_signature(&signature, lines).map_err(|reason| Error::Signature {
            line: lines[at].number,
            reason,
        })?;
    let title = definition(lines, "Class").map(|(_, class)| class.to_owned());
    let mut task = Task {
        source: title
            .iter()
            .fold("TopCoder".into(), |site, class| format!("{site}, {class}")),
        title,
        text: line::tidy(lines),
        tolerance: output.contains(&Type::Float).then_some(TOLERANCE),
        fields,
        output,
        ..Task::default()
    };
    let is_heading = |line: &Line| regex!(r"(?i)^\W*examples?\W*$").is_match(&line.text);
    let start = at + lines[at..].iter().position(is_heading).unwrap_or(0);
    read_examples(&mut task, &lines[start..], start > at);
    judging::apply(&mut task, lines);
    Ok(Some(task))
}

/// Finds `Label: value`, where the value may stand on the next line, and gives the value's line.
fn definition<'a>(lines: &'a [Line], label: &str) -> Option<(usize, &'a str)> {
    let plain =
        |text: &'a str| text.trim_matches(|c: char| c.is_whitespace() || "*`|#-".contains(c));
    lines.iter().enumerate().find_map(|(at, line)| {
        let (start, rest) = plain(&line.text).split_at_checked(label.len())?;
        let value = if rest.is_empty() {
            rest
        } else {
            plain(plain(rest).strip_prefix(':')?)
        };
        if !start.eq_ignore_ascii_case(label) {
            return None;
        }
        let below = (at + 1..lines.len()).map(|at| (at, plain(&lines[at].text)));
        [(at, value)]
            .into_iter()
            .chain(below)
            .find(|(_, value)| !value.is_empty())
    })
}

fn read_signature(signature: &str, lines: &[Line]) -> Result<(Vec<Field>, Type), String> {
    let parts =
        regex!(r"^(?:public\s+|static\s+)*(.+?)\s*\b\w+\s*\(([^()]*)\)").captures(signature);
    let parts =
        parts.ok_or_else(|| format!("{} is not `type name(arguments)`", excerpt(signature)))?;
    let listed = |label| definition(lines, label).map_or("", |(_, types)| types);
    // Python's signature has no types, which leaves those under `Parameters:` and `Returns:`.
    let python = &parts[1] == "def";
    let mut types = listed("Parameters").split(',');
    let mut fields: Vec<Field> = Vec::new();
    for argument in parts[2]
        .split(',')
        .map(str::trim)
        .filter(|text| !["", "self"].contains(text))
    {
        let name = argument
            .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or("");
        let ty = if python {
            types.next().unwrap_or("")
        } else {
            &argument[..argument.len() - name.len()]
        };
        if name.is_empty() || fields.len() == 64 || fields.iter().any(|field| field.name == name) {
            return Err(format!("{} has no name of its own", excerpt(argument)));
        }
        fields.push(Field {
            name: name.into(),
            ty: read_type(ty)?,
        });
    }
    Ok((
        fields,
        read_type(if python { listed("Returns") } else { &parts[1] })?,
    ))
}

/// Reads a type in the spelling of Java, C#, C++ or Python.
fn read_type(written: &str) -> Result<Type, String> {
    let lower = written.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let depth = lower.matches('[').count()
        + words
            .iter()
            .filter(|word| ["vector", "tuple"].contains(word))
            .count();
    let scalar = words.iter().find_map(|&word| match word {
        "int" | "integer" | "long" | "short" => Some(Type::Int),
        "double" | "float" => Some(Type::Float),
        "bool" | "boolean" => Some(Type::Bool),
        "char" => Some(Type::Char),
        "string" => Some(Type::Text),
        _ => None,
    });
    let scalar = scalar
        .filter(|_| depth <= 8)
        .ok_or_else(|| format!("unknown type {}", excerpt(written)))?;
    Ok((0..depth).fold(scalar, |item, _| Type::List(Box::new(item))))
}

/// Cuts the text at each `0)` or `1.`. Explanations and constraints have such numbers too, so
/// it is `Returns:` that makes a piece an example.
fn read_examples(task: &mut Task, lines: &[Line], has_heading: bool) {
    let marker = regex!(
        r"^[\s#*]*(?:Example #?)?([0-9]{1,3})(?:\)|\.(?:\s|$)|\.\*\*)\**|^[\s#*]*Example #?([0-9]{1,3})(?:\**:\**|(?m:[ \t*]*$))"
    );
    let returns = regex!(r#"(?mi)(?:^[\s*`]*|[\d"'}][ \t]+)(Returns?\**[ \t]*:\**)"#);
    let label = |piece: &[Line]| {
        let (_, [number]) = marker.captures(&piece[0].text)?.extract();
        number.parse::<usize>().ok()
    };
    let pieces: Vec<_> = lines
        .chunk_by(|_, next| !marker.is_match(&next.text))
        .collect();
    let has_bracket = |piece: &[Line]| {
        marker
            .find(&piece[0].text)
            .map(|found| found.as_str().contains(')'))
    };
    let (mut count, mut last) = (0, None);
    for (index, piece) in pieces.iter().enumerate() {
        let text = line::join(piece).replace("```", "");
        let body = marker.replace(&text, "");
        let mut answers = piece.iter().filter(|line| returns.is_match(&line.text));
        if let Some(label_here) = label(piece) {
            let next_label = pieces.get(index + 1).and_then(|next| label(next));
            let in_turn = last.map_or(has_heading, |(last, bracket)| {
                last + 1 == label_here && bracket == has_bracket(piece)
            }) && next_label.is_none_or(|next| next == label_here + 1);
            let has_answer = answers.next().is_some();
            if has_answer || in_turn && !regex!(r"\A[ \t]*\p{L}").is_match(&body) {
                (count, last) = (count + 1, Some((label_here, has_bracket(piece))));
                let mut cursor = Cursor::new(&body);
                match example(&mut cursor, task, count) {
                    Ok(example) => {
                        task.examples.push(example);
                        task.interpret(piece[0].number, count, &cursor.notes.0);
                    }
                    Err(reason) => task.skip(piece[0].number, count, &reason),
                }
            }
        }
        for stray in answers.filter(|line| line.text.trim_start().starts_with("Returns:")) {
            count += 1;
            task.skip(
                stray.number,
                count,
                "this `Returns:` follows no number such as `0)`",
            );
        }
    }
}

fn example(cursor: &mut Cursor, task: &Task, number: usize) -> Result<Example, String> {
    check_size(cursor.rest)?;
    let input = arguments(cursor, &task.fields)?;
    let Some(label) = regex!(r"(?i)\A[\s*`]*Returns?\**[ \t]*:\**").find(cursor.rest) else {
        return Err(match cursor.rest.trim() {
            "" => "it has no `Returns:`".into(),
            rest => format!(
                "expected `Returns:` after the arguments, not {}",
                excerpt(rest)
            ),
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
        input,
        answers: vec![answer],
    })
}

fn arguments(cursor: &mut Cursor, fields: &[Field]) -> Result<Vec<Value>, String> {
    let argument = |field: &Field| {
        let value = typed(cursor, &format!("`{}`", field.name), &field.ty);
        cursor.eat(",");
        value
    };
    fields.iter().map(argument).collect()
}

fn typed(cursor: &mut Cursor, what: &str, ty: &Type) -> Result<Value, String> {
    cursor.skip_spaces_and_lines();
    // TopCoder does not escape an apostrophe that stands alone.
    if *ty == Type::Char && cursor.eat("'''") {
        return Ok(Value::Text("'".into()));
    }
    let start = cursor.rest;
    let literal = read_literal(cursor)?;
    if fits(&literal, ty) {
        Ok(literal.to_value())
    } else {
        Err(format!(
            "{} does not have the type of {what}",
            excerpt(start)
        ))
    }
}

fn fits(literal: &Literal, ty: &Type) -> bool {
    match (literal, ty) {
        (_, Type::Int) => matches!(literal.to_value(), Value::Int(n) if i64::try_from(n).is_ok()),
        (Literal::Quoted(text), Type::Char) => text.chars().count() == 1,
        (Literal::List(items), Type::List(ty)) => items.iter().all(|item| fits(item, ty)),
        (_, Type::Float) => literal.kind() == Kind::Number,
        (_, Type::Bool) => literal.kind() == Kind::Bool,
        (Literal::Quoted(_), Type::Text) => true,
        _ => false,
    }
}
