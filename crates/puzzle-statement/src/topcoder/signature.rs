//! Reads the definition of the method: its arguments and their types.

use puzzle_notation::{Result, excerpt};
use regex::regex;

use crate::line::Line;
use crate::task::{Field, MAX_FIELDS};
use puzzle_fixture::shape::Shape as Type;

/// Finds `Label: value`, and gives the value's line. The value may stand on the next line, and the
/// colon may have been left to a style sheet.
pub(super) fn definition<'a>(lines: &'a [Line], label: &str) -> Option<(usize, &'a str)> {
    let plain =
        |text: &'a str| text.trim_matches(|c: char| c.is_whitespace() || "*`|#-".contains(c));
    lines.iter().enumerate().find_map(|(at, line)| {
        let (start, rest) = plain(&line.text).split_at_checked(label.len())?;
        if !start.eq_ignore_ascii_case(label) {
            return None;
        }
        // With no colon, only a name or a signature tells a definition from a sentence.
        let is_value = regex!(r"^([A-Z]\w*|[\w<>\[\] ]+ \w+\(.*)?$").is_match(plain(rest));
        let value = plain(rest).strip_prefix(':').or(is_value.then_some(rest));
        let value = plain(value?);
        let below = (at + 1..lines.len()).map(|at| (at, plain(&lines[at].text)));
        let mut places = [(at, value)].into_iter().chain(below);
        places.find(|(_, value)| !value.is_empty())
    })
}

pub(super) fn read(signature: &str, lines: &[Line]) -> Result<(Vec<Field>, Type)> {
    let parts =
        regex!(r"^(?:public\s+|static\s+)*(.+?)\s*\b\w+\s*\(([^()]*)\)").captures(signature);
    let parts =
        parts.ok_or_else(|| format!("{} is not `type name(arguments)`", excerpt(signature)))?;
    let listed = |label| definition(lines, label).map_or("", |(_, types)| types);
    // Python's signature has no types, which leaves those under `Parameters:` and `Returns:`.
    let python = &parts[1] == "def";
    let mut types = listed("Parameters").split(',');
    let mut fields: Vec<Field> = Vec::new();
    let arguments = parts[2].split(',').map(str::trim);
    for argument in arguments.filter(|text| !["", "self"].contains(text)) {
        let name = regex!(r"\w*$")
            .find(argument)
            .map_or("", |name| name.as_str());
        let ty = if python {
            types.next().unwrap_or("")
        } else {
            &argument[..argument.len() - name.len()]
        };
        if name.is_empty()
            || fields.len() == MAX_FIELDS
            || fields.iter().any(|field| field.name == name)
        {
            return Err(format!("{} has no name of its own", excerpt(argument)));
        }
        let (name, ty) = (name.into(), read_type(ty)?);
        fields.push(Field { name, ty });
    }
    let output = if python { listed("Returns") } else { &parts[1] };
    Ok((fields, read_type(output)?))
}

/// Reads a type in the spelling of Java, C#, C++ or Python.
fn read_type(written: &str) -> Result<Type> {
    let lower = written.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let depth = regex!(r"\[|\b(vector|tuple)\b").find_iter(&lower).count();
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
