//! The keywords of a schema, and what each asks of a value.
//!
//! A new keyword is a row of [`KEYWORDS`]. If no [`Limit`] says what it means, add one; the compiler
//! then asks how to check it, repair a value that breaks it, and put it in words.

use std::collections::{BTreeSet, HashSet};

use puzzle_fixture::json::Value;

use super::comparison::Operator::{Above, AtLeast, AtMost, Below, Equal, Unequal};
use super::comparison::{Comparison, Measure, Operand, Operator, Scope};
use super::pattern::Pattern;
use crate::values::{Amount, canonical, count, items, number, order, whole};

/// The ids of some of a model's rules.
pub type Rules = BTreeSet<usize>;

#[derive(Clone)]
pub struct Rule {
    pub id: usize,
    pub keyword: &'static Keyword,
    /// What follows the keyword in a schema.
    pub argument: Value,
    pub limit: Limit,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Stated,
    /// It follows from a stated rule, as `nums.length == n` does from `n == nums.length`.
    Implied,
    Inferred,
}

#[derive(Clone)]
pub enum Limit {
    Types(Vec<String>),
    /// In their [`canonical`] spelling.
    OneOf(Vec<Value>),
    Compare(Comparison),
    MultipleOf(Amount),
    Pattern(Pattern),
    /// A date with this character between its year, month and day.
    Date(char),
    EvenLength,
    Unique,
    Ascending,
    Descending,
    PermutationFrom(i128),
    Rectangular,
    Square,
    Required(Vec<String>),
}

pub struct Keyword {
    pub name: &'static str,
    pub subject: Subject,
    /// The limit for an argument, or else what the argument must be.
    read: fn(&Value) -> Result<Limit, String>,
}

/// The values that a keyword is about. It allows all others.
#[derive(Clone, Copy)]
pub enum Subject {
    Any,
    Number,
    Text,
    List,
    Object,
    NumberOrText,
    ListOrText,
}

const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];

/// Those that a few examples are likeliest to keep by chance come first.
pub const KEYWORDS: &[Keyword] = &[
    keyword("sorted", Subject::List, |way| {
        match way.to_word().as_str() {
            "ascending" | "true" => Ok(Limit::Ascending),
            "descending" => Ok(Limit::Descending),
            _ => Err(r#""ascending" or "descending""#.into()),
        }
    }),
    keyword("evenLength", Subject::ListOrText, |on| {
        flag(on, Limit::EvenLength)
    }),
    keyword("uniqueItems", Subject::List, |on| flag(on, Limit::Unique)),
    keyword("uniqueCharacters", Subject::Text, |on| {
        flag(on, Limit::Unique)
    }),
    keyword("atMost", Subject::NumberOrText, |name| {
        field(Measure::Value, AtMost, name, Measure::Value)
    }),
    keyword("belowLengthOf", Subject::Number, |name| {
        field(Measure::Value, Below, name, Measure::NonZeroLength)
    }),
    keyword("atMostLengthOf", Subject::Number, |name| {
        field(Measure::Value, AtMost, name, Measure::NonZeroLength)
    }),
    keyword("nonZero", Subject::Number, |on| {
        flag(on, constant(Measure::Value, Unequal, 0.into()))
    }),
    keyword("square", Subject::List, |on| flag(on, Limit::Square)),
    keyword("permutationFrom", Subject::List, |first| {
        Ok(Limit::PermutationFrom(natural(first)?.whole))
    }),
    keyword("minimum", Subject::Number, |least| bound(AtLeast, least)),
    keyword("maximum", Subject::Number, |most| bound(AtMost, most)),
    keyword("exclusiveMinimum", Subject::Number, |n| bound(Above, n)),
    keyword("exclusiveMaximum", Subject::Number, |n| bound(Below, n)),
    keyword("multipleOf", Subject::Number, |step| {
        let step = Amount::of(step).filter(|step| step.float > 0.0);
        Ok(Limit::MultipleOf(step.ok_or("a number above 0")?))
    }),
    keyword("pattern", Subject::Text, |text| {
        let pattern = Pattern::new(text.as_str().ok_or("a regex, as text")?);
        pattern
            .map(Limit::Pattern)
            .map_err(|error| format!("a regex: {error}"))
    }),
    keyword("format", Subject::Text, |name| {
        match name.to_word().as_str() {
            "date" | "true" => Ok(Limit::Date('-')),
            "yyyy/mm/dd" => Ok(Limit::Date('/')),
            _ => Err(r#""date" or "yyyy/mm/dd"; no other is supported"#.into()),
        }
    }),
    keyword("sameLengthAs", Subject::ListOrText, |name| {
        field(Measure::Length, Equal, name, Measure::Length)
    }),
    keyword("rectangular", Subject::List, |on| {
        flag(on, Limit::Rectangular)
    }),
    keyword("maxItems", Subject::List, |most| length(AtMost, most)),
    keyword("maxLength", Subject::Text, |most| length(AtMost, most)),
    keyword("minItems", Subject::List, |least| length(AtLeast, least)),
    keyword("minLength", Subject::Text, |least| length(AtLeast, least)),
    keyword("valueIs", Subject::Number, |text| {
        relation(Measure::Value, text)
    }),
    keyword("lengthIs", Subject::ListOrText, |text| {
        relation(Measure::Length, text)
    }),
    keyword("const", Subject::Any, |only| {
        Ok(Limit::OneOf(vec![canonical(only)]))
    }),
    keyword("enum", Subject::Any, |choices| match choices {
        Value::List(choices) => Ok(Limit::OneOf(choices.iter().map(canonical).collect())),
        _ => Err("a list of values".into()),
    }),
    keyword("type", Subject::Any, |types| {
        let is_known = |name: &String| TYPES.contains(&name.as_str());
        let types = names(types).filter(|types| types.iter().all(is_known));
        let wanted = || format!("one of {}, or a list of them", TYPES.join(", "));
        types.map(Limit::Types).ok_or_else(wanted)
    }),
    keyword("required", Subject::Object, |fields| {
        Ok(Limit::Required(names(fields).ok_or("a list of names")?))
    }),
];

const fn keyword(
    name: &'static str,
    subject: Subject,
    read: fn(&Value) -> Result<Limit, String>,
) -> Keyword {
    Keyword {
        name,
        subject,
        read,
    }
}

fn flag(argument: &Value, limit: Limit) -> Result<Limit, String> {
    match argument {
        Value::Bool(true) => Ok(limit),
        _ => Err("true or false".into()),
    }
}

fn constant(measure: Measure, operator: Operator, amount: Amount) -> Limit {
    Limit::Compare(Comparison {
        measure,
        operator,
        operand: Operand::Constant(amount),
        offset: 0,
    })
}

fn bound(operator: Operator, argument: &Value) -> Result<Limit, String> {
    let amount = Amount::of(argument).ok_or("a number")?;
    Ok(constant(Measure::Value, operator, amount))
}

fn length(operator: Operator, argument: &Value) -> Result<Limit, String> {
    Ok(constant(Measure::Length, operator, natural(argument)?))
}

fn natural(argument: &Value) -> Result<Amount, String> {
    let amount = Amount::of(argument).filter(|n| n.float >= 0.0 && n.float.fract() == 0.0);
    Ok(amount.ok_or("a whole number, 0 or more")?)
}

fn field(
    measure: Measure,
    operator: Operator,
    name: &Value,
    of_field: Measure,
) -> Result<Limit, String> {
    let name = name.as_str().ok_or("the name of another field")?;
    Ok(Limit::Compare(Comparison {
        measure,
        operator,
        operand: Operand::Field(name.into(), of_field),
        offset: 0,
    }))
}

fn relation(measure: Measure, text: &Value) -> Result<Limit, String> {
    let comparison = text
        .as_str()
        .and_then(|text| Comparison::parse(measure, text));
    let wanted = r#"a comparison such as "< n" or "== nums.length - 1""#;
    Ok(Limit::Compare(comparison.ok_or(wanted)?))
}

/// One text, or a list of them.
fn names(argument: &Value) -> Option<Vec<String>> {
    let name = |name: &Value| name.as_str().map(String::from);
    match argument {
        Value::List(names) => names.iter().map(name).collect(),
        _ => Some(vec![name(argument)?]),
    }
}

impl Keyword {
    pub fn called(name: &str) -> Option<&'static Self> {
        KEYWORDS.iter().find(|keyword| keyword.name == name)
    }

    /// The rule that this keyword makes with `argument`, or else what the argument must be.
    pub fn rule(&'static self, argument: Value, source: Source) -> Result<Rule, String> {
        Ok(Rule {
            id: 0,
            keyword: self,
            limit: (self.read)(&argument)?,
            argument,
            source,
        })
    }
}

impl Subject {
    pub fn covers(self, value: &Value) -> bool {
        matches!(
            (self, value),
            (Self::Any, _)
                | (Self::Number | Self::NumberOrText, Value::Number(_))
                | (
                    Self::Text | Self::NumberOrText | Self::ListOrText,
                    Value::String(_)
                )
                | (Self::List | Self::ListOrText, Value::List(_))
                | (Self::Object, Value::Object(_))
        )
    }
}

impl Rule {
    /// A rule that this crate makes up, and so knows to be well formed.
    pub fn new(keyword: &str, argument: Value, source: Source) -> Self {
        let keyword = Keyword::called(keyword).expect("the keyword is in the table");
        keyword
            .rule(argument, source)
            .expect("the argument suits the keyword")
    }

    pub fn is_inferred(&self) -> bool {
        self.source == Source::Inferred
    }

    /// Its keyword's place in [`KEYWORDS`].
    pub fn rank(&self) -> usize {
        let is_own = |keyword: &Keyword| keyword.name == self.keyword.name;
        KEYWORDS.iter().position(is_own).unwrap_or(0)
    }

    /// Whether a few examples often keep it, though their task has no such rule.
    pub fn is_often_chance(&self) -> bool {
        use Limit::{Ascending, Descending, EvenLength, Unique};
        matches!(self.limit, Ascending | Descending | EvenLength | Unique)
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.limit {
            Limit::Compare(comparison) => Some(comparison),
            _ => None,
        }
    }

    pub fn holds(&self, value: &Value, scope: Scope) -> bool {
        if !self.keyword.subject.covers(value) {
            return true;
        }
        let items = items(value);
        match &self.limit {
            Limit::Types(types) => types.iter().any(|name| has_type(value, name)),
            Limit::OneOf(choices) => choices.contains(&canonical(value)),
            Limit::Compare(comparison) => comparison.holds(value, scope),
            Limit::MultipleOf(step) => Amount::of(value).is_some_and(|n| is_multiple(n, *step)),
            Limit::Pattern(pattern) => value.as_str().is_some_and(|text| pattern.matches(text)),
            Limit::Date(mark) => value.as_str().is_some_and(|text| is_date(text, *mark)),
            Limit::EvenLength => count(value).is_multiple_of(2),
            Limit::Unique => distinct(value) == count(value),
            Limit::Ascending => items.is_sorted_by(|a, b| order(a, b).is_le()),
            Limit::Descending => items.is_sorted_by(|a, b| order(a, b).is_ge()),
            Limit::PermutationFrom(first) => {
                let wanted = *first..first.saturating_add(items.len() as i128);
                let is_wanted = |item| has_type(item, "integer") && wanted.contains(&whole(item));
                items.iter().all(is_wanted) && distinct(value) == items.len()
            }
            Limit::Rectangular => items.iter().all(|row| count(row) == count(&items[0])),
            Limit::Square => items.iter().all(|row| count(row) == items.len()),
            Limit::Required(names) => names.iter().all(|name| value.get(name).is_some()),
        }
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(_) => name == "number" || name == "integer" && number(value).fract() == 0.0,
        Value::String(_) => name == "string",
        Value::List(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

/// How many different items or characters a list or a text has.
pub fn distinct(value: &Value) -> usize {
    match value {
        Value::String(text) => text.chars().collect::<HashSet<_>>().len(),
        _ => value
            .children()
            .map(canonical)
            .collect::<HashSet<_>>()
            .len(),
    }
}

pub fn is_multiple(amount: Amount, step: Amount) -> bool {
    if amount.float.fract() == 0.0 && step.float.recip().fract() == 0.0 {
        return true;
    }
    if amount.is_whole() && step.is_whole() {
        return amount.whole % step.whole == 0;
    }
    // Neither 0.07 nor 0.01 is exact as a float, so their quotient is only very near to 7.
    let quotient = amount.float / step.float;
    (quotient - quotient.round()).abs() <= 2.0 * f64::EPSILON * quotient.abs()
}

pub fn days_in_month(year: usize, month: usize) -> usize {
    let is_leap = year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
    match month {
        2 => 28 + usize::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}

fn is_date(text: &str, mark: char) -> bool {
    let read = |(part, width): (&str, usize)| {
        let is_digits = part.len() == width && part.bytes().all(|byte| byte.is_ascii_digit());
        part.parse().ok().filter(|_| is_digits)
    };
    let numbers: Vec<usize> = text
        .splitn(3, mark)
        .zip([4, 2, 2])
        .map_while(read)
        .collect();
    matches!(numbers[..], [year, month, day] if (1..=days_in_month(year, month)).contains(&day))
}
