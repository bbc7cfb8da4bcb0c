//! The ways in which people's functions take an input, the likeliest first.

use std::collections::BTreeMap;

use puzzle_fixture::json::{Value, quote};
use puzzle_fixture::shape::Shape;
use serde_json::value::RawValue;

use super::reply::{Language, SIGILS};

#[derive(Clone)]
pub struct Arguments {
    /// The input's fields, in the order passed.
    fields: Vec<String>,
    lists: Lists,
    wrapper: Wrapper,
}

#[derive(Clone, Copy, PartialEq)]
enum Lists {
    Whole,
    Flattened,
    /// As one string, with this between the items.
    Joined(&'static str),
}

#[derive(Clone, Copy)]
enum Wrapper {
    None,
    List,
    Hash,
    /// `name => value`, as Perl's named arguments are.
    Pairs,
}

impl Arguments {
    /// Every way to pass inputs like `sample` to a function with these `parameters`. One that is
    /// named after a field gets that field, or a function that mixes two up would pass.
    pub fn all(sample: &Value, shape: &Shape, parameters: &[String]) -> Vec<Self> {
        /// With more fields than this, not every order is tried.
        const FEW: usize = 3;

        let declared = shape.fields_of(sample);
        let names = Vec::from_iter(declared.iter().map(|(name, _)| name.to_string()));
        let is_list = |name: &String| {
            declared
                .iter()
                .any(|(n, value)| n == name && matches!(value, Value::List(_)))
        };
        let sorted = |key: &dyn Fn(&String) -> Option<usize>| {
            let mut order = names.clone();
            order.sort_by_key(key);
            order
        };
        let position = |name: &String| {
            let mut bare = parameters.iter().map(|p| p.trim_start_matches(SIGILS));
            bare.position(|parameter| parameter.eq_ignore_ascii_case(name))
        };
        let mut orders = Vec::from_iter(
            names
                .iter()
                .all(|n| position(n).is_some())
                .then(|| sorted(&position)),
        );
        orders.extend([
            names.clone(),
            sorted(&|name| is_list(name).then_some(0)),
            sorted(&|name| (!is_list(name)).then_some(0)),
        ]);
        for turn in (0..names.len()).filter(|_| names.len() <= FEW) {
            let rotated = [&names[turn..], &names[..turn]].concat();
            orders.extend([rotated.clone(), rotated.into_iter().rev().collect()]);
        }
        let respects_names = |order: &Vec<String>| {
            (order.iter().enumerate()).all(|(at, name)| position(name).is_none_or(|p| p == at))
        };
        if orders.iter().any(respects_names) {
            orders.retain(respects_names);
        }

        let mut all = Vec::new();
        for (lists, wrapper, any_order) in [
            (Lists::Whole, Wrapper::None, true),
            (Lists::Flattened, Wrapper::None, true),
            (Lists::Whole, Wrapper::List, true),
            (Lists::Flattened, Wrapper::List, true),
            (Lists::Whole, Wrapper::Hash, false),
            (Lists::Whole, Wrapper::Pairs, false),
            (Lists::Joined(" "), Wrapper::None, false),
            (Lists::Joined(","), Wrapper::None, false),
        ] {
            let is_lone_list = matches!(&names[..], [only] if is_list(only));
            if lists != Lists::Whole && !names.iter().any(is_list)
                || is_lone_list && matches!(wrapper, Wrapper::List)
            {
                continue;
            }
            for (index, fields) in orders.iter().enumerate() {
                if !orders[..index].contains(fields) && (any_order || index == 0) {
                    all.push(Self {
                        fields: fields.clone(),
                        lists,
                        wrapper,
                    });
                }
            }
        }
        if parameters
            .iter()
            .any(|p| p.starts_with(['@', '*']) && p != "@_")
        {
            all.sort_by_key(|way| way.lists != Lists::Flattened);
        }
        all
    }

    /// The arguments for `input`, as a JSON list. Parts of its text are copied, since `stress` would
    /// spend most of its time on reading and writing them again.
    pub fn of(&self, input: &str) -> serde_json::Result<String> {
        // An input that is no object is its own one field.
        let (given, otherwise): (BTreeMap<String, &RawValue>, _) = match input.starts_with('{') {
            true => (serde_json::from_str(input)?, "null"),
            false => (BTreeMap::new(), input),
        };
        let mut parts = Vec::new();
        for field in &self.fields {
            let value = given.get(field).map_or(otherwise, |value| value.get());
            let items = value
                .strip_prefix('[')
                .and_then(|rest| rest.strip_suffix(']'));
            let value = match (items, self.lists) {
                (Some(""), Lists::Flattened) => continue,
                (Some(items), Lists::Flattened) => items.to_owned(),
                (Some(_), Lists::Joined(glue)) => {
                    let items: Vec<Value> = serde_json::from_str(value)?;
                    quote(&Vec::from_iter(items.iter().map(Value::to_word)).join(glue))
                }
                _ => value.to_owned(),
            };
            parts.push(match self.wrapper {
                Wrapper::Hash => format!("{}: {value}", quote(field)),
                Wrapper::Pairs => format!("{}, {value}", quote(field)),
                Wrapper::None | Wrapper::List => value,
            });
        }
        let all = parts.join(", ");
        Ok(match self.wrapper {
            Wrapper::List => format!("[[{all}]]"),
            Wrapper::Hash => format!("[{{{all}}}]"),
            Wrapper::None | Wrapper::Pairs => format!("[{all}]"),
        })
    }

    /// How they look between a call's brackets, as in `$str, \@words` or `str, *words`.
    pub fn written(&self, sample: &Value, shape: &Shape, language: Language) -> String {
        let given = shape.fields_of(sample);
        let field = |name: &String| {
            let value = given
                .iter()
                .find(|(field, _)| field == name)
                .map(|(_, value)| value);
            let written = match (value, self.lists, language) {
                (Some(Value::List(_)), Lists::Joined(glue), _) => format!("join({glue:?}, {name})"),
                (Some(Value::List(_)), Lists::Whole, Language::Perl) => format!("\\@{name}"),
                (Some(Value::List(_)), Lists::Flattened, Language::Perl) => format!("@{name}"),
                (Some(Value::List(_)), Lists::Flattened, Language::Python) => format!("*{name}"),
                (.., Language::Perl) => format!("${name}"),
                (.., Language::Python) => name.clone(),
            };
            match self.wrapper {
                Wrapper::Hash | Wrapper::Pairs => format!("{name} => {written}"),
                _ => written,
            }
        };
        let all = Vec::from_iter(self.fields.iter().map(field)).join(", ");
        match self.wrapper {
            Wrapper::List => format!("[{all}]"),
            Wrapper::Hash => format!("{{{all}}}"),
            _ => all,
        }
    }
}
