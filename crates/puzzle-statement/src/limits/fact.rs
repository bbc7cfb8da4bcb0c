//! The five kinds of fact that every form of limit is restated as.
//!
//! | fact | example |
//! |---|---|
//! | A chain of comparisons | `1 <= k <= nums.length` |
//! | The names of a list's items | `edges[i] is [a, b]` |
//! | The choices for a value | `grid[i][j] is one of 0, 1` |
//! | The characters of a string | `s consists of digits and '.'` |
//! | Keywords of the schema | `nums has {"sorted": "ascending"}` |

use puzzle_fixture::json::{Number, Value};
use regex::regex;

use super::place::{Names, Part, Place};
use super::{alphabet, comparison};
use crate::schema::{Rule, Step};
use puzzle_fixture::shape::Shape as Type;

/// The rules that say what a fact says, if there are such.
pub(super) fn read(fact: &str, names: &Names) -> Option<Vec<Rule>> {
    let verbs = regex!(r"^(\S+) (is one of|is|consists of|has) (.+)$");
    let Some((_, [subject, verb, rest])) = verbs.captures(fact).map(|found| found.extract()) else {
        return comparison::read(fact, names);
    };
    let place = names.place(subject).filter(|place| place.added == 0)?;
    match verb {
        "is" => {
            let count = item_names(fact, names)?.len();
            comparison::read(&format!("{subject}.length == {count}"), names)
        }
        "has" => keywords(&place, rest),
        "is one of" => Some(vec![choices(&place, rest)?]),
        _ if place.is_length() => None,
        _ => match place.clone().scalars() {
            // The cells of a board hold a character each.
            cell if cell.is_text() && cell.steps.len() > place.steps.len() + 1 => {
                Some(vec![characters(&cell, rest, "")?])
            }
            text if text.is_text() => Some(vec![characters(&text, rest, "*")?]),
            numbers => Some(vec![choices(&numbers, rest)?]),
        },
    }
}

/// The new names in a fact such as `n == nums.length` or `edges[i] is [a, b]`, and their meanings.
pub(super) fn definitions(fact: &str, names: &Names) -> Vec<(String, Place)> {
    if let Some(items) = item_names(fact, names) {
        return items;
    }
    let new_name = |side: &str| {
        let found = regex!("^([A-Za-z][A-Za-z0-9_]*)( ?[-+] ?[0-9])?$").captures(side)?;
        let added = found.get(2).map_or("0", |added| added.as_str());
        let added: i128 = added.replace(' ', "").parse().ok()?;
        (!names.is_field(&found[1])).then(|| (found[1].to_owned(), added))
    };
    let definition = |equation: &str| {
        let sides = || equation.split('=').map(str::trim);
        let (name, added) = sides().find_map(new_name)?;
        let mut place = sides().find_map(|side| names.place(side))?;
        if place.part == Part::Length && place.steps == [Step::Each] {
            place.part = Part::Width;
        }
        place.added = -added;
        Some((name, place))
    };
    let equations = regex!("[<>]=?|!=").split(fact);
    equations.filter_map(definition).collect()
}

fn item_names(fact: &str, names: &Names) -> Option<Vec<(String, Place)>> {
    let (list, items) = fact.strip_suffix(']')?.split_once(" is [")?;
    let list = names.place(list)?;
    let item = |(index, name): (usize, &str)| {
        let place = list.inner(Step::At(index))?;
        (!names.is_field(name)).then(|| (name.to_owned(), place))
    };
    let items = items.split(',').map(str::trim);
    items.enumerate().map(item).collect()
}

fn keywords(place: &Place, object: &str) -> Option<Vec<Rule>> {
    let Ok(Value::Object(keywords)) = object.parse() else {
        return None;
    };
    let item = place.inner(Step::Each);
    let holds_lists = item.is_some_and(|item| matches!(item.ty, Type::List(_)));
    let rule = |(keyword, value): (String, Value)| {
        let keyword = match &*keyword {
            "multipleOf" if place.is_length() && value.to_string() == "2" => {
                return Some(place.rule("evenLength", Value::Bool(true)));
            }
            _ if place.part != Part::Whole => return None,
            "uniqueItems" if place.is_text() => "uniqueCharacters",
            // Neither says what a statement would mean by it.
            "sorted" | "uniqueScalars" if holds_lists => return None,
            "uniqueScalars" => "uniqueItems",
            keyword => keyword,
        };
        Some(place.rule(keyword, value))
    };
    keywords.into_iter().map(rule).collect()
}

fn choices(place: &Place, list: &str) -> Option<Rule> {
    match place.part {
        Part::Characters => return characters(place, list, "*"),
        Part::Length | Part::Width => return None,
        Part::Whole => {}
    }
    let separator = regex!(",? (?:or|and) |, ?");
    let bare = list.trim_matches(['[', ']', '{', '}']);
    let choice = |text: &str| {
        let quoted = regex!(r#"^"([^"\\]*)"$|^'([^'\\]*)'$"#).captures(text);
        match quoted {
            _ if place.is_number() => Number::parse(text).map(Value::Number),
            Some(found) if place.is_text() => Some(found.extract::<1>().1[0].into()),
            _ => None,
        }
    };
    let values: Option<Vec<Value>> = separator.split(bare).map(choice).collect();
    match values {
        Some(values) => Some(place.rule("enum", Value::List(values))),
        None if place.is_text() => characters(place, list, ""),
        None => None,
    }
}

fn characters(place: &Place, list: &str, repetition: &str) -> Option<Rule> {
    let class = alphabet::to_class(&alphabet::read(list)?);
    Some(place.rule("pattern", Value::String(format!("^{class}{repetition}$"))))
}
