//! The keywords of a schema, and what each asks of a value.
//!
//! A new keyword is a row of [`KEYWORDS`] and an arm of [`Limit::read`]. If no [`Limit`] says what it
//! means, add one; the compiler then asks how to check it, repair a value that breaks it, and put
//! it in words.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use puzzle_fixture::json::Value;

use super::comparison::Operator::{Above, AtLeast, AtMost, Below, Equal, Unequal};
use super::comparison::{Comparison, Measure, Operand, Scope};
use super::pattern::Pattern;
use crate::values::{Amount, canonical, count, items, number, order, whole};

/// The ids of some of a model's rules.
pub type Rules = BTreeSet<usize>;

#[derive(Clone)]
pub struct Rule {
    pub id: usize,
    pub keyword: &'static str,
    /// Its row in [`KEYWORDS`].
    pub rank: usize,
    /// What follows the keyword in a schema.
    pub argument: Value,
    pub limit: Limit,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Stated,
    /// It follows from the puzzle's type or from a stated rule, as `nums.length == n` does from
    /// `n == nums.length`.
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
    Pattern(Arc<Pattern>),
    EvenLength,
    Unique,
    Ascending,
    Descending,
    PermutationFrom(i128),
    Rectangular,
    Square,
    Required(Vec<String>),
}

/// Each keyword, with the types that it is about. It allows any value of another type.
///
/// Those that a few examples are likeliest to keep by chance come first.
pub const KEYWORDS: &[(&str, &[&str])] = &[
    ("sorted", &["array"]),
    ("evenLength", &["array", "string"]),
    ("uniqueItems", &["array"]),
    ("uniqueCharacters", &["string"]),
    ("atMost", &["number", "string"]),
    ("belowLengthOf", &["number"]),
    ("atMostLengthOf", &["number"]),
    ("nonZero", &["number"]),
    ("square", &["array"]),
    ("permutationFrom", &["array"]),
    ("minimum", &["number"]),
    ("maximum", &["number"]),
    ("exclusiveMinimum", &["number"]),
    ("exclusiveMaximum", &["number"]),
    ("multipleOf", &["number"]),
    ("pattern", &["string"]),
    ("format", &["string"]),
    ("sameLengthAs", &["array", "string"]),
    ("rectangular", &["array"]),
    ("maxItems", &["array"]),
    ("maxLength", &["string"]),
    ("minItems", &["array"]),
    ("minLength", &["string"]),
    ("valueIs", &["number"]),
    ("lengthIs", &["array", "string"]),
    ("const", &TYPES),
    ("enum", &TYPES),
    ("type", &TYPES),
    ("required", &["object"]),
];

const TYPES: [&str; 7] = [
    "null", "boolean", "integer", "number", "string", "array", "object",
];

impl Limit {
    /// What `keyword` means with `argument`, or else what the argument must be.
    fn read(keyword: &str, argument: &Value) -> Result<Self, String> {
        let word = argument.to_word();
        let flag = |limit| (word == "true").then_some(limit).ok_or("true or false");
        let amount = Amount::of(argument).ok_or("a number");
        let natural = (amount.ok().filter(|n| n.float >= 0.0 && n.is_whole()))
            .ok_or("a whole number, 0 or more");
        let field = |measure| match argument {
            Value::String(name) => Ok(Operand::Field(name.clone(), measure)),
            _ => Err("the name of another field"),
        };
        let compare = |measure, sign, other| Self::Compare(Comparison::new(measure, sign, other));
        let value_is = |sign, other| compare(Measure::Value, sign, other);
        let length_is = |sign, other| compare(Measure::Length, sign, other);
        let relation = |measure| {
            let wanted = r#"a comparison such as "< n" or "== nums.length - 1""#;
            Comparison::parse(measure, &word).ok_or(wanted)
        };
        Ok(match keyword {
            "sorted" if word == "ascending" || word == "true" => Self::Ascending,
            "sorted" if word == "descending" => Self::Descending,
            "sorted" => Err(r#""ascending" or "descending""#)?,
            "evenLength" => flag(Self::EvenLength)?,
            "uniqueItems" | "uniqueCharacters" => flag(Self::Unique)?,
            "square" => flag(Self::Square)?,
            "rectangular" => flag(Self::Rectangular)?,
            "permutationFrom" => Self::PermutationFrom(natural?.whole),
            "nonZero" => flag(value_is(Unequal, Operand::Constant(0.into())))?,
            "minimum" => value_is(AtLeast, Operand::Constant(amount?)),
            "maximum" => value_is(AtMost, Operand::Constant(amount?)),
            "exclusiveMinimum" => value_is(Above, Operand::Constant(amount?)),
            "exclusiveMaximum" => value_is(Below, Operand::Constant(amount?)),
            "minItems" | "minLength" => length_is(AtLeast, Operand::Constant(natural?)),
            "maxItems" | "maxLength" => length_is(AtMost, Operand::Constant(natural?)),
            "atMost" => value_is(AtMost, field(Measure::Value)?),
            "belowLengthOf" => value_is(Below, field(Measure::NonZeroLength)?),
            "atMostLengthOf" => value_is(AtMost, field(Measure::NonZeroLength)?),
            "sameLengthAs" => length_is(Equal, field(Measure::Length)?),
            "valueIs" => Self::Compare(relation(Measure::Value)?),
            "lengthIs" => Self::Compare(relation(Measure::Length)?),
            "multipleOf" if number(argument) > 0.0 => Self::MultipleOf(amount?),
            "multipleOf" => Err("a number above 0")?,
            "pattern" => Self::Pattern(Pattern::new(argument.as_str().ok_or("a regex")?)?.into()),
            "format" if word == "date" || word == "true" => {
                Self::Pattern(Pattern::date("-").into())
            }
            "format" if word == "yyyy/mm/dd" => Self::Pattern(Pattern::date("/").into()),
            "format" => Err(r#""date" or "yyyy/mm/dd"; no other is supported"#)?,
            "const" => Self::OneOf(vec![canonical(argument)]),
            "enum" => match canonical(argument) {
                Value::List(choices) => Self::OneOf(choices),
                _ => Err("a list of values")?,
            },
            "type" if names(argument).iter().all(|name| TYPES.contains(&&**name)) => {
                Self::Types(names(argument))
            }
            "type" => Err(format!("one of {}, or a list of them", TYPES.join(", ")))?,
            "required" => Self::Required(names(argument)),
            _ => unreachable!("each keyword has an arm"),
        })
    }
}

/// One name, or a list of them.
fn names(argument: &Value) -> Vec<String> {
    match argument {
        Value::List(names) => names.iter().map(Value::to_word).collect(),
        _ => vec![argument.to_word()],
    }
}

impl Rule {
    /// The rule that one of the [`KEYWORDS`] makes with `argument`, or else what that must be.
    pub fn new(keyword: &str, argument: Value, source: Source) -> Result<Self, String> {
        let rank = KEYWORDS.iter().position(|(name, _)| *name == keyword);
        let rank = rank.expect("the keyword is in the table");
        Ok(Self {
            id: 0,
            keyword: KEYWORDS[rank].0,
            rank,
            limit: Limit::read(keyword, &argument)?,
            argument,
            source,
        })
    }

    pub fn is_inferred(&self) -> bool {
        self.source == Source::Inferred
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.limit {
            Limit::Compare(comparison) => Some(comparison),
            _ => None,
        }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.limit {
            Limit::Pattern(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn holds(&self, value: &Value, scope: Scope) -> bool {
        if !has_type(value, KEYWORDS[self.rank].1) {
            return true;
        }
        let items = items(value);
        match &self.limit {
            Limit::Types(types) => has_type(value, types),
            Limit::OneOf(choices) => choices.contains(&canonical(value)),
            Limit::Compare(comparison) => comparison.holds(value, scope),
            Limit::MultipleOf(step) => Amount::of(value).is_some_and(|n| is_multiple(n, *step)),
            Limit::Pattern(pattern) => value.as_str().is_some_and(|text| pattern.matches(text)),
            Limit::EvenLength => count(value).is_multiple_of(2),
            Limit::Unique => distinct(value) == count(value),
            Limit::Ascending => items.is_sorted_by(|a, b| order(a, b).is_le()),
            Limit::Descending => items.is_sorted_by(|a, b| order(a, b).is_ge()),
            Limit::PermutationFrom(first) => {
                let wanted = *first..first.saturating_add(items.len() as i128);
                let is_wanted =
                    |item| has_type(item, &["integer"]) && wanted.contains(&whole(item));
                items.iter().all(is_wanted) && distinct(value) == items.len()
            }
            Limit::Rectangular => items.iter().all(|row| count(row) == count(&items[0])),
            Limit::Square => items.iter().all(|row| count(row) == items.len()),
            Limit::Required(names) => names.iter().all(|name| value.get(name).is_some()),
        }
    }
}

pub fn has_type(value: &Value, types: &[impl AsRef<str>]) -> bool {
    types.iter().any(|name| match (name.as_ref(), value) {
        ("integer", Value::Number(_)) => number(value).fract() == 0.0,
        (name, Value::Null) => name == "null",
        (name, Value::Bool(_)) => name == "boolean",
        (name, Value::Number(_)) => name == "number",
        (name, Value::String(_)) => name == "string",
        (name, Value::List(_)) => name == "array",
        (name, Value::Object(_)) => name == "object",
    })
}

/// How many different items or characters a list or a text has.
pub fn distinct(value: &Value) -> usize {
    let characters: HashSet<char> = value.as_str().unwrap_or("").chars().collect();
    let items: HashSet<Value> = value.children().map(canonical).collect();
    characters.len() + items.len()
}

pub fn is_multiple(amount: Amount, step: Amount) -> bool {
    if amount.is_whole() && step.is_whole() {
        return amount.whole % step.whole == 0;
    }
    if amount.float.fract() == 0.0 && step.float.recip().fract() == 0.0 {
        return true;
    }
    // Neither 0.07 nor 0.01 is exact as a float, so their quotient is only very near to 7.
    let quotient = amount.float / step.float;
    (quotient - quotient.round()).abs() <= 2.0 * f64::EPSILON * quotient.abs()
}
