//! Places and rules in plain words.

use puzzle_fixture::json::{Value, quote};
use puzzle_io::text::clip;

use super::comparison::{Comparison, Measure, Operand, Operator, Scope};
use super::form::TIME_OF_DAY;
use super::interval::UNBOUNDED;
use super::place::{Kind, Place, Step};
use super::rule::{Limit, Rule, Source};
use crate::values::Amount;

/// A noun with the words around it, as in `a | non-empty | list | of integers`.
#[derive(Default)]
struct Phrase {
    adjectives: Vec<&'static str>,
    one: &'static str,
    many: &'static str,
    complement: String,
    /// The rules that the other words leave out.
    remarks: Vec<String>,
}

impl Phrase {
    fn new(one: &'static str, many: &'static str) -> Self {
        Self {
            one,
            many,
            ..Self::default()
        }
    }

    fn singular(&self) -> String {
        let words = self.around(self.one, "");
        let article = if words.starts_with(['a', 'e', 'i', 'o']) {
            "an"
        } else {
            "a"
        };
        format!("{article} {words}")
    }

    fn plural(&self) -> String {
        self.around(self.many, "each ")
    }

    fn around(&self, noun: &str, each: &str) -> String {
        let head = [&self.adjectives[..], &[noun]].concat().join(" ");
        let (complement, remarks) = (&self.complement, listed(&self.remarks, "and"));
        if remarks.is_empty() {
            format!("{head}{complement}")
        } else if ["list", "matrix"].contains(&self.one) {
            // At the end, they would seem to be about the items.
            format!("{head} ({each}{remarks}){complement}")
        } else {
            format!("{head}{complement}, {each}{remarks}")
        }
    }
}

impl Place {
    /// Such as `a list of 1 to 50 integers from 1 to 6`.
    pub fn in_words(&self) -> String {
        match self.choices() {
            Some(choices) => one_of(choices),
            None => self.phrase().singular(),
        }
    }

    fn phrase(&self) -> Phrase {
        // Each part of the phrase takes the rules that it tells of out of this list.
        let mut rules: Vec<&Rule> = self.rules.iter().collect();
        rules.retain(|rule| {
            rule.source != Source::Implied
                && !matches!(rule.limit, Limit::Types(_) | Limit::Required(_))
        });
        let mut phrase = match self.kind {
            _ if self.choices().is_some() => Phrase::new("value", "values"),
            Kind::Bool => Phrase::new("boolean", "booleans"),
            Kind::Integer => number(Phrase::new("integer", "integers"), &mut rules),
            Kind::Fraction => number(Phrase::new("number", "numbers"), &mut rules),
            Kind::Text => self.text(&mut rules),
            Kind::List => self.list(&mut rules),
            Kind::Map => Phrase {
                complement: format!(" of {}", self.inner[self.inner.len() - 1].phrase().plural()),
                ..Phrase::new("map", "maps")
            },
            Kind::Tuple => Phrase {
                complement: self.parts(),
                ..Phrase::new("tuple", "tuples")
            },
            Kind::Record => Phrase {
                complement: self.parts(),
                ..Phrase::new("record", "records")
            },
            Kind::Mixed => Phrase::new("value from the fixtures", "values from the fixtures"),
        };
        phrase
            .remarks
            .extend(rules.iter().map(|rule| self.rule_in_words(rule)));
        if self.may_be_null {
            phrase.complement += " or null";
        }
        phrase
    }

    /// The fields or items that have places of their own.
    fn parts(&self) -> String {
        let part = |inner: &Self| match inner.path.last()? {
            Step::Field(name) => Some(format!("{name}: {}", inner.in_words())),
            Step::Item(_) => Some(inner.in_words()),
            _ => None,
        };
        let parts: Vec<String> = self.inner.iter().filter_map(part).collect();
        format!(" of ({})", parts.join("; "))
    }

    /// How many items or characters there are, as in `1 to 50 `. It may add an adjective instead.
    fn count(&self, phrase: &mut Phrase, rules: &mut Vec<&Rule>) -> String {
        rules.retain(|rule| rule.comparison().and_then(Comparison::constant).is_none());
        let lengths = self.lengths(Scope::EMPTY);
        let [least, most] = [lengths.least, lengths.most].map(|length| amount(length.into()));
        match (lengths.least, lengths.most) {
            (0, UNBOUNDED) => String::new(),
            (1, UNBOUNDED) => {
                phrase.adjectives.insert(0, "non-empty");
                String::new()
            }
            (_, UNBOUNDED) => format!("{least} or more "),
            _ if least == most => format!("{least} "),
            _ => format!("{least} to {most} "),
        }
    }

    fn text(&self, rules: &mut Vec<&Rule>) -> Phrase {
        let pattern = take(rules, |rule| matches!(rule.limit, Limit::Pattern(_)));
        if let Some(date) = take(rules, |rule| matches!(rule.limit, Limit::Date(_))) {
            let slashes = matches!(date.limit, Limit::Date('/'));
            let layout = if slashes { "YYYY/MM/DD" } else { "YYYY-MM-DD" };
            return Phrase {
                complement: format!(" as {layout}"),
                ..Phrase::new("date", "dates")
            };
        }
        if pattern.is_some_and(|rule| rule.argument.as_str() == Some(TIME_OF_DAY)) {
            return Phrase::new("time of day", "times of day");
        }
        let mut phrase = Phrase::new("text", "texts");
        let count = self.count(&mut phrase, rules);
        phrase.complement = match (
            self.pattern().and_then(|pattern| pattern.alphabet()),
            pattern,
        ) {
            (Some(class), _) if count == "1 " => {
                phrase = Phrase::new("character", "characters");
                format!(
                    " from {}",
                    characters(class).replace("characters from ", "")
                )
            }
            (Some(class), _) => format!(" of {count}{}", characters(class)),
            (None, form) => {
                let length = if count.is_empty() {
                    count
                } else {
                    format!(" of {count}characters")
                };
                length
                    + &form.map_or(String::new(), |form| {
                        format!(" {}", self.rule_in_words(form))
                    })
            }
        };
        phrase
    }

    fn list(&self, rules: &mut Vec<&Rule>) -> Phrase {
        let mut phrase = Phrase::new("list", "lists");
        let mut count = self.count(&mut phrase, rules);
        let Some(item) = self.every_item() else {
            phrase.complement = format!(" of {count}items, made{}", self.parts());
            return phrase;
        };
        let mut items = item.phrase();
        let mut has = |keyword: &str| take(rules, |rule| rule.keyword.name == keyword);
        if let Some(sorted) = has("sorted") {
            let is_ascending = matches!(sorted.limit, Limit::Ascending);
            phrase.adjectives.push(if is_ascending {
                "ascending"
            } else {
                "descending"
            });
        }
        if has("uniqueItems").is_some() {
            items.adjectives.insert(0, "distinct");
        }
        let is_square = has("square").is_some();
        let widths = item.lengths(Scope::EMPTY);
        if has("rectangular").is_some() && widths.least < widths.most || is_square {
            phrase
                .adjectives
                .push(if is_square { "square" } else { "rectangular" });
            (phrase.one, phrase.many) = ("matrix", "matrices");
            if item.kind == Kind::List {
                items.many = "rows";
                items
                    .adjectives
                    .retain(|adjective| *adjective != "non-empty");
            }
        } else if count == "2 " {
            (phrase.one, phrase.many) = ("pair", "pairs");
            count.clear();
        }
        phrase.complement = format!(" of {count}{}", items.plural());
        phrase
    }

    /// What follows "must be".
    pub fn rule_in_words(&self, rule: &Rule) -> String {
        match &rule.limit {
            Limit::Types(types) => format!("of type {}", listed(types, "or")),
            Limit::OneOf(choices) => one_of(choices),
            Limit::Compare(comparison) => compared(comparison),
            Limit::MultipleOf(step) => format!("a multiple of {}", amount(*step)),
            Limit::Pattern(pattern) => {
                let regex = rule.argument.to_word();
                match (pattern.alphabet(), &self.seen[..]) {
                    _ if regex == TIME_OF_DAY => "a time of day".into(),
                    (Some(class), _) => format!("made of {}", characters(class)),
                    _ if rule.is_inferred() && regex.contains("( ") => {
                        "made of words with single spaces".into()
                    }
                    (_, [first, .., last]) if rule.is_inferred() => {
                        format!("like {}", one_of(&[first.clone(), last.clone()]))
                    }
                    _ => format!("matching {}", quote(&regex)),
                }
            }
            Limit::Date('-') => "a valid date, as YYYY-MM-DD".into(),
            Limit::Date(_) => "a valid date, as YYYY/MM/DD".into(),
            Limit::EvenLength => "of an even length".into(),
            Limit::Unique => "without repeats".into(),
            Limit::Ascending => "in ascending order".into(),
            Limit::Descending => "in descending order".into(),
            Limit::PermutationFrom(first) => {
                format!("a permutation of the numbers from {first} up")
            }
            Limit::Rectangular => "rectangular".into(),
            Limit::Square => "square".into(),
            Limit::Required(names) => format!("an object with {}", listed(names, "and")),
        }
    }
}

/// Removes the first of `rules` that is wanted.
fn take<'a>(rules: &mut Vec<&'a Rule>, is_wanted: impl Fn(&Rule) -> bool) -> Option<&'a Rule> {
    let at = rules.iter().position(|rule| is_wanted(rule))?;
    Some(rules.remove(at))
}

fn number(mut phrase: Phrase, rules: &mut Vec<&Rule>) -> Phrase {
    let mut bound = |keyword: &str| {
        take(rules, |rule| rule.keyword.name == keyword)?
            .comparison()?
            .constant()
    };
    match (bound("minimum"), bound("maximum")) {
        (Some(least), Some(most)) => {
            phrase.complement = format!(" from {} to {}", amount(least), amount(most))
        }
        (Some(least), None) if least.float == 0.0 => {
            let is_positive = bound("nonZero").is_some();
            phrase.adjectives.push(if is_positive {
                "positive"
            } else {
                "non-negative"
            });
        }
        (Some(least), None) if least.float == 1.0 && phrase.one == "integer" => {
            phrase.adjectives.push("positive")
        }
        (Some(least), None) => phrase.complement = format!(" from {} up", amount(least)),
        (None, Some(most)) => phrase.complement = format!(" up to {}", amount(most)),
        (None, None) => {}
    }
    // To be below a length is to be at most that length.
    if rules
        .iter()
        .any(|rule| rule.keyword.name == "belowLengthOf")
    {
        rules.retain(|rule| rule.keyword.name != "atMostLengthOf" || !rule.is_inferred());
    }
    phrase
}

fn compared(comparison: &Comparison) -> String {
    let target = match &comparison.operand {
        Operand::Constant(constant) => amount(*constant),
        Operand::Field(name, Measure::Value) => name.clone(),
        Operand::Field(name, Measure::RowLength) => format!("the length of a row of {name}"),
        Operand::Field(name, _) => format!("the length of {name}"),
        Operand::Item(index) => format!("part {}", index + 1),
    };
    let target = match comparison.offset {
        0 => target,
        offset @ ..0 => format!("{target} minus {}", -offset),
        offset => format!("{target} plus {offset}"),
    };
    let (of_value, of_length) = match comparison.operator {
        Operator::Below => ("below", "shorter than"),
        Operator::AtMost => ("at most", "no longer than"),
        Operator::Equal => ("equal to", "as long as"),
        Operator::Unequal => ("other than", "not as long as"),
        Operator::AtLeast => ("at least", "no shorter than"),
        Operator::Above => ("above", "longer than"),
    };
    match comparison.measure {
        Measure::Value => format!("{of_value} {target}"),
        _ if comparison.operator == Operator::AtLeast && target == "1" => "non-empty".into(),
        _ => format!(
            "{of_length} {}",
            target.trim_start_matches("the length of ")
        ),
    }
}

fn one_of(choices: &[Value]) -> String {
    let choices: Vec<String> = choices.iter().map(Value::to_string).collect();
    match choices.len() {
        0 => "left out".into(),
        _ => clip(&listed(&choices, "or"), 200).to_string(),
    }
}

/// Such as `lowercase letters and digits`, or `characters from "LR"`.
fn characters(class: &[char]) -> String {
    let mut rest = class.to_vec();
    let mut names = Vec::new();
    for (name, ranges) in [
        ("printable ASCII characters", &[' '..='~'][..]),
        ("letters", &['a'..='z', 'A'..='Z']),
        ("lowercase letters", &['a'..='z']),
        ("uppercase letters", &['A'..='Z']),
        ("digits", &['0'..='9']),
        ("spaces", &[' '..=' ']),
    ] {
        if ranges.iter().cloned().flatten().all(|c| rest.contains(&c)) {
            rest.retain(|c| !ranges.iter().any(|range| range.contains(c)));
            names.push(name.to_owned());
        }
    }
    if !rest.is_empty() {
        names.push(format!(
            "characters from {}",
            quote(&rest.iter().collect::<String>())
        ));
    }
    listed(&names, "and")
}

/// With commas between the thousands, from 10,000 up.
fn amount(amount: Amount) -> String {
    if !amount.is_whole() {
        return amount.float.to_string();
    }
    let mut digits = amount.whole.unsigned_abs().to_string();
    if digits.len() > 4 {
        for at in (1..=digits.len() - 3).rev().step_by(3) {
            digits.insert(at, ',');
        }
    }
    let sign = if amount.whole < 0 { "-" } else { "" };
    format!("{sign}{digits}")
}

/// As in `a, b and c`.
fn listed(words: &[String], last_link: &str) -> String {
    match words {
        [start @ .., last] if !start.is_empty() => {
            format!("{} {last_link} {last}", start.join(", "))
        }
        _ => words.concat(),
    }
}
