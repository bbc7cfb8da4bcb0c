//! The ways in which people's functions take an input and give an answer, the likeliest first.

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use super::reply::{Language, Reply};
use crate::execute::reading::Reading;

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
    /// Every way to pass inputs like `sample` to a function with these `parameters`.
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
        let position = |name: &String| parameters.iter().position(|p| p.eq_ignore_ascii_case(name));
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

        let mut all = Vec::new();
        for (lists, wrapper, any_order) in [
            (Lists::Whole, Wrapper::None, true),
            (Lists::Flattened, Wrapper::None, true),
            (Lists::Whole, Wrapper::List, true),
            (Lists::Flattened, Wrapper::List, names.len() > 1),
            (Lists::Whole, Wrapper::Hash, false),
            (Lists::Whole, Wrapper::Pairs, false),
            (Lists::Joined(" "), Wrapper::None, false),
            (Lists::Joined(","), Wrapper::None, false),
        ] {
            if lists != Lists::Whole && !names.iter().any(is_list) {
                continue;
            }
            for (index, fields) in orders.iter().enumerate() {
                if !orders[..index].contains(fields) && (any_order || *fields == names) {
                    all.push(Self {
                        fields: fields.clone(),
                        lists,
                        wrapper,
                    });
                }
            }
        }
        all
    }

    pub fn of(&self, input: &Value, shape: &Shape) -> Vec<Value> {
        let (given, mut values) = (shape.fields_of(input), Vec::new());
        for field in &self.fields {
            let value = given.iter().find(|(name, _)| name == field);
            match (value.map_or(&Value::Null, |(_, value)| value), self.lists) {
                (Value::List(items), Lists::Flattened) => values.extend(items.iter().cloned()),
                (Value::List(items), Lists::Joined(glue)) => {
                    let words = Vec::from_iter(items.iter().map(Value::to_word));
                    values.push(Value::String(words.join(glue)));
                }
                (value, _) => values.push(value.clone()),
            }
        }
        let named = |values| self.fields.iter().cloned().zip(values);
        match self.wrapper {
            Wrapper::None => values,
            Wrapper::List => vec![Value::List(values)],
            Wrapper::Hash => vec![Value::Object(named(values).collect())],
            Wrapper::Pairs => named(values)
                .flat_map(|(name, v)| [Value::String(name), v])
                .collect(),
        }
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

/// Where the answer is found after a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Returned,
    /// All that a Perl function returns in list context.
    ReturnedList,
    /// The first of several values, as when an explanation comes second.
    FirstReturned,
    /// What is printed after the last `Output:`, or else everything.
    Printed,
    /// The first line after the last `Output:`, or else the last line.
    PrintedLine,
    /// What follows the last `=>`, `->`, `=` or `:` on that line.
    PrintedEnd,
}

impl Answer {
    /// Every place to look, in groups that one call serves.
    pub fn all(language: Language) -> &'static [&'static [Self]] {
        use Answer::*;
        match language {
            Language::Perl => &[
                &[Returned, Printed, PrintedLine, PrintedEnd],
                &[ReturnedList, FirstReturned],
            ],
            Language::Python => &[&[Returned, Printed, PrintedLine, PrintedEnd, FirstReturned]],
        }
    }

    pub fn is_in_list(self) -> bool {
        matches!(self, Self::ReturnedList | Self::FirstReturned)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Returned => "what it returns",
            Self::ReturnedList => "the list that it returns",
            Self::FirstReturned => "the first value that it returns",
            Self::Printed => "what it prints",
            Self::PrintedLine => "a line that it prints",
            Self::PrintedEnd => "the end of a line that it prints",
        }
    }

    pub fn find(self, reply: &Reply, language: Language, reading: &Reading) -> Value {
        let returned = |value| match language {
            Language::Perl => reading.convert_from_perl(value),
            Language::Python => reading.convert(value),
        };
        let labelled = || after_label(&reply.printed);
        let line = || {
            let filled = |line: &&str| !line.trim().is_empty();
            let line = match labelled() {
                Some(rest) => rest.lines().next().filter(filled).or(rest.lines().nth(1)),
                None => reply.printed.lines().rfind(filled),
            };
            line.unwrap_or_default()
        };
        match (self, &reply.returned) {
            (Self::Returned, value) => returned(value),
            (Self::ReturnedList, list) => reading.convert_list(list),
            (Self::FirstReturned, list) => returned(list.children().next().unwrap_or(&Value::Null)),
            (Self::Printed, _) => reading.read(labelled().unwrap_or(&reply.printed)),
            (Self::PrintedLine, _) => reading.read(line()),
            (Self::PrintedEnd, _) => {
                let ends = ["=> ", "-> ", "= ", ": "].map(|arrow| line().rsplit(arrow).next());
                reading.read(
                    ends.into_iter()
                        .flatten()
                        .min_by_key(|end| end.len())
                        .unwrap_or_default(),
                )
            }
        }
    }
}

/// What follows the last line's `Output:` or `output =`, however it is indented.
fn after_label(printed: &str) -> Option<&str> {
    let lower = printed.to_ascii_lowercase();
    lower.rmatch_indices("output").find_map(|(at, label)| {
        let opens_line = printed[..at]
            .trim_end_matches([' ', '\t'])
            .chars()
            .last()
            .is_none_or(|c| c == '\n');
        let rest = printed[at + label.len()..]
            .trim_start_matches(' ')
            .strip_prefix([':', '='])?;
        opens_line.then(|| rest.strip_prefix(' ').unwrap_or(rest))
    })
}
