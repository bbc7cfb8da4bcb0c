//! Reads an example's arguments: `$x = 1, @list = (2, 3)` and its looser kin.

use puzzle_notation::{Cursor, Literal, Notes, Result, excerpt};
use regex::regex;

use super::rows::{self, ParsedValue};
use crate::meaning::{Kind, Meaning};
use crate::task::MAX_FIELDS;

#[derive(Clone, Debug)]
pub(super) struct Argument {
    pub name: Option<String>,
    pub value: ParsedValue,
}

pub(super) fn read(text: &str, notes: &mut Notes) -> Result<Vec<Argument>> {
    let mut cursor = Cursor::new(text);
    cursor.notes = std::mem::take(notes);
    let mut arguments = Vec::new();
    loop {
        let before = cursor.rest.len();
        if !arguments.is_empty() {
            rows::skip_separator(&mut cursor);
        }
        cursor.skip_spaces_and_lines();
        if cursor.rest.is_empty() {
            break;
        }
        if cursor.rest.len() < before && !arguments.is_empty() && cursor.eat("and ") {
            continue;
        }
        argument(&mut cursor, &mut arguments)?;
        if arguments.len() > MAX_FIELDS {
            return Err(format!("there are more than {MAX_FIELDS} arguments"));
        }
    }
    *notes = cursor.notes;
    drop_pictures(&mut arguments, notes);
    if arguments.is_empty() {
        return Err("there is no value".into());
    }
    Ok(arguments)
}

fn argument(cursor: &mut Cursor, arguments: &mut Vec<Argument>) -> Result<()> {
    let (mut name, sigil) = read_name(cursor)?;
    if name.is_some() && arguments.iter().any(|argument| argument.name == name) {
        let twice = name.take().unwrap_or_default();
        cursor.notes.add(format!("`{twice}` is given twice"));
    }
    let start = cursor.clone();
    let mut value = match rows::read(cursor, |_| true) {
        Ok(value) if rows::at_end(cursor) => value,
        Ok(value)
            if rows::at_remark(cursor) && name.is_some() && value.literal.kind() != Kind::Bare =>
        {
            let remark = text_before_argument(cursor);
            cursor.notes.add(format!("left out {}", excerpt(remark)));
            value
        }
        Ok(_) if start.at_delimited() => {
            return Err(format!("{} follows a value", excerpt(cursor.rest)));
        }
        Err(reason) if start.at_delimited() => return Err(reason),
        _ => {
            *cursor = start.clone();
            ParsedValue::free_text(text_before_argument(cursor))
        }
    };
    if let (Literal::Bare(text), Kind::Bare) = (&value.literal, value.literal.kind()) {
        // Among other arguments, text with no name is a drawing or a comment on them.
        let is_drawn =
            !text.contains(char::is_alphanumeric) || regex!(r"[$@]\w|\.\.").is_match(text);
        if name.is_none() && !arguments.is_empty()
            || text.is_empty()
            || is_drawn && text.contains(' ')
        {
            let text = excerpt(start.rest);
            return Err(format!("{text} is a drawing or prose, not a value"));
        }
    }
    match (sigil, &value.literal) {
        ("$", Literal::List(_)) if value.as_number.is_some() => {
            cursor.notes.add("read commas as separating thousands");
            value = value.as_number.take().map_or(value, ParsedValue::from);
        }
        ("%", Literal::List(items)) if items.is_empty() => value = Literal::Map(Vec::new()).into(),
        ("@", lone) if !matches!(lone.kind(), Kind::List | Kind::Map) => {
            cursor
                .notes
                .add("read a lone value after `@` as a list of one");
            value = Literal::List(vec![value.literal]).into();
        }
        _ => {}
    }
    for value in split_unlike(value) {
        let name = name.take();
        arguments.push(Argument { name, value });
    }
    Ok(())
}

/// Reads a name and its sigil, if one comes next.
fn read_name<'a>(cursor: &mut Cursor<'a>) -> Result<(Option<String>, &'a str)> {
    let Some(found) = rows::name(cursor.rest) else {
        return Ok((None, ""));
    };
    let written = cursor.take(found[0].len());
    cursor.skip_spaces_and_lines();
    if cursor.rest.is_empty()
        || rows::name(cursor.rest).is_some_and(|next| next.name("sigil").is_some())
    {
        return Err(format!("{} has no value", excerpt(written)));
    }
    let Some(sigil) = found.name("sigil") else {
        return Ok((Some(found["words"].replace(' ', "_")), ""));
    };
    if found.name("equals").is_none() {
        cursor
            .notes
            .add(format!("supplied the `=` after {}", excerpt(written)));
    }
    Ok((Some(found["name"].into()), sigil.as_str()))
}

/// Takes the rest of the line, or as much of it as comes before another argument.
fn text_before_argument<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let end = regex!(r"(?:[,;]|\band)?[ \t]*[$@%]\w+[ \t]*=|;?[ \t`]*(?:\n|\z)").find(cursor.rest);
    cursor.take(end.map_or(0, |end| end.start())).trim()
}

/// `1, 2, 3` is one list, but `(1, 2), 3` and `"abc", 3` are two arguments.
fn split_unlike(value: ParsedValue) -> Vec<ParsedValue> {
    let class =
        |item: &Literal| Some(item.kind()).filter(|kind| matches!(kind, Kind::List | Kind::Quoted));
    match &value.literal {
        Literal::List(items)
            if value.unbracketed && items.iter().any(|item| class(item) != class(&items[0])) =>
        {
            items.iter().cloned().map(ParsedValue::from).collect()
        }
        _ => vec![value],
    }
}

/// Leaves out a grid that only shows a named argument once more.
fn drop_pictures(arguments: &mut Vec<Argument>, notes: &mut Notes) {
    let contents = |argument: &Argument| -> Vec<_> {
        let mut literal = argument.value.literal.clone();
        literal.scalars().iter().map(|one| one.to_value()).collect()
    };
    let is_grid =
        |argument: &&Argument| argument.name.is_some() && argument.value.literal.shape().0 > 1;
    let grids: Vec<_> = arguments.iter().filter(is_grid).map(contents).collect();
    let count = arguments.len();
    arguments.retain(|argument| argument.name.is_some() || !grids.contains(&contents(argument)));
    if arguments.len() < count {
        notes.add("left out a picture of an argument");
    }
}
