//! Places and rules in plain words.

use puzzle_fixture::json::{Value, quote};
use puzzle_io::text::clip;

use super::comparison::{Comparison, Measure, Operand, Operator, Scope};
use super::form::TIME_OF_DAY;
use super::interval::UNBOUNDED;
use super::pattern::Pattern;
use super::place::{Kind, Place, Step};
use super::rule::{Limit, Rule, Source};
use crate::values::Amount;

/// The keywords that a phrase's own words tell of. Any other rule is added as a remark.
const TOLD: &str = "type required enum const minimum maximum minItems maxItems minLength maxLength \
    pattern format sorted uniqueItems square rectangular";

/// A noun with the words around it, as in `non-empty | list | of integers`.
struct Phrase {
    adjectives: String,
    noun: &'static str,
    complement: String,
    remarks: Vec<String>,
}

impl Phrase {
    fn singular(&self) -> String {
        let words = self.around(self.noun, "");
        let has_vowel = words.starts_with(['a', 'e', 'i', 'o']);
        format!("{} {words}", if has_vowel { "an" } else { "a" })
    }

    fn plural(&self) -> String {
        self.around(&format!("{}s", self.noun.replace("ix", "ice")), "each ")
    }

    fn around(&self, noun: &str, each: &str) -> String {
        let (adjectives, complement) = (&self.adjectives, &self.complement);
        match listed(&self.remarks, "and") {
            none if none.is_empty() => format!("{adjectives}{noun}{complement}"),
            // At the end, they would seem to be about the items.
            remarks if ["list", "matrix", "row"].contains(&self.noun) => {
                format!("{adjectives}{noun} ({each}{remarks}){complement}")
            }
            remarks => format!("{adjectives}{noun}{complement}, {each}{remarks}"),
        }
    }
}

impl Place {
    /// Such as `a list of 1 to 50 integers from 1 to 6`.
    pub fn in_words(&self) -> String {
        (self.choices()).map_or_else(|| self.phrase().singular(), one_of)
    }

    fn phrase(&self) -> Phrase {
        let is_remark = |rule: &&Rule| match rule.keyword {
            _ if rule.source == Source::Implied => false,
            "nonZero" => self.numbers(Scope::EMPTY).least < 0,
            "atMostLengthOf" => self.rule("belowLengthOf").is_none(),
            keyword => !TOLD.split(' ').any(|told| told == keyword),
        };
        let remarks = self.rules.iter().filter(is_remark);
        let mut phrase = Phrase {
            adjectives: String::new(),
            noun: "value",
            complement: String::new(),
            remarks: remarks.map(|rule| self.rule_in_words(rule)).collect(),
        };
        let inner = || self.inner[0].phrase().plural();
        (phrase.noun, phrase.complement) = match (self.kind, self.choices()) {
            (_, Some(choices)) => ("value", format!(", each {}", one_of(choices))),
            (Kind::Bool, _) => ("boolean", String::new()),
            (Kind::Integer, _) => ("integer", self.range(&mut phrase.adjectives)),
            (Kind::Fraction, _) => ("number", self.range(&mut phrase.adjectives)),
            (Kind::Text, _) => self.text(&mut phrase.adjectives),
            (Kind::List, _) => self.list(&mut phrase.adjectives),
            (Kind::Map, _) => ("map", format!(" of {}", inner())),
            (Kind::Record, _) => ("record", self.parts()),
            (Kind::Mixed, _) => ("value", " from the fixtures".into()),
        };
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

    /// Such as ` from 1 to 6`. It may add an adjective instead.
    fn range(&self, adjectives: &mut String) -> String {
        let bound = |keyword| Amount::of(&self.rule(keyword)?.argument).map(amount);
        let mut least = bound("minimum");
        let numbers = self.numbers(Scope::EMPTY);
        if self.kind == Kind::Integer && numbers.least == 0 && !numbers.contains(0) {
            least = Some("1".into());
        }
        match (least, bound("maximum")) {
            (Some(least), Some(most)) => return format!(" from {least} to {most}"),
            (None, Some(most)) => return format!(" up to {most}"),
            (Some(_), None) if numbers.fit(0) == 1 => *adjectives += "positive ",
            (Some(_), None) if numbers.least == 0 => *adjectives += "non-negative ",
            (Some(least), None) => return format!(" from {least} up"),
            (None, None) => {}
        }
        String::new()
    }

    /// How many items or characters there are, as in `1 to 50 `. It may add an adjective instead.
    fn count(&self, adjectives: &mut String) -> String {
        let lengths = self.lengths(Scope::EMPTY);
        let [least, most] = [lengths.least, lengths.most].map(|length| amount(length.into()));
        match (lengths.least, lengths.most) {
            (0, UNBOUNDED) => {}
            (1, UNBOUNDED) => *adjectives += "non-empty ",
            (_, UNBOUNDED) => return format!("{least} or more "),
            _ if least == most => return format!("{least} "),
            _ => return format!("{least} to {most} "),
        }
        String::new()
    }

    fn text(&self, adjectives: &mut String) -> (&'static str, String) {
        let form = self.rules.iter().find(|rule| rule.pattern().is_some());
        let words = form.map_or(String::new(), |form| self.rule_in_words(form));
        if let Some(layout) = words.strip_prefix("a valid date,") {
            return ("date", layout.into());
        } else if let Some(of_day) = words.strip_prefix("a time") {
            return ("time", of_day.into());
        }
        let count = self.count(adjectives);
        match self.pattern().and_then(Pattern::alphabet).map(characters) {
            Some(kinds) if count == "1 " => ("character", format!(" ({kinds})")),
            Some(kinds) => ("text", format!(" of {count}{kinds}")),
            None if count.is_empty() => ("text", format!(" {words}").trim_end().into()),
            None => (
                "text",
                format!(" of {count}characters {words}").trim_end().into(),
            ),
        }
    }

    fn list(&self, adjectives: &mut String) -> (&'static str, String) {
        let mut count = self.count(adjectives);
        if let Some(sorted) = self.rule("sorted") {
            let is_up = matches!(sorted.limit, Limit::Ascending);
            *adjectives += if is_up { "ascending " } else { "descending " };
        }
        let mut noun = "list";
        if count == "2 " {
            (noun, count) = ("pair", String::new());
        }
        let is_alike = |item: &&Self| {
            self.inner
                .iter()
                .all(|own| own.in_words() == item.in_words())
        };
        let Some(item) = self.inner.first().filter(is_alike) else {
            return (noun, self.parts());
        };
        let mut items = item.phrase();
        if self.rule("uniqueItems").is_some() {
            items.adjectives.insert_str(0, "distinct ");
        }
        let widths = item.lengths(Scope::EMPTY);
        let is_square = self.rule("square").is_some();
        if is_square || self.rule("rectangular").is_some() && widths.least < widths.most {
            *adjectives += if is_square { "square " } else { "" };
            if items.noun == "list" && noun == "list" {
                (noun, items.noun) = ("matrix", "row");
            }
            items.adjectives = items.adjectives.replace("non-empty ", "");
            if noun != "matrix" {
                items.adjectives.insert_str(0, "equally long ");
            }
        }
        (noun, format!(" of {count}{}", items.plural()))
    }

    /// What follows "must be".
    pub fn rule_in_words(&self, rule: &Rule) -> String {
        let word = rule.argument.to_word();
        match &rule.limit {
            Limit::Types(types) => format!("of type {}", listed(types, "or")),
            Limit::OneOf(choices) => one_of(choices),
            Limit::Compare(comparison) => compared(comparison),
            Limit::MultipleOf(step) => format!("a multiple of {}", amount(*step)),
            Limit::Pattern(pattern) => match (pattern.alphabet(), &self.seen[..]) {
                _ if word == "yyyy/mm/dd" => "a valid date, as YYYY/MM/DD".into(),
                _ if rule.keyword == "format" => "a valid date, as YYYY-MM-DD".into(),
                _ if word == TIME_OF_DAY => "a time of day".into(),
                (Some(class), _) => format!("made of {}", characters(class)),
                _ if rule.is_inferred() && word.contains("( ") => {
                    "made of words with single spaces".into()
                }
                (_, [first, .., last]) if rule.is_inferred() => {
                    format!("like {}", one_of(&[first.clone(), last.clone()]))
                }
                _ => format!("matching {}", quote(&word)),
            },
            Limit::EvenLength => "of an even length".into(),
            Limit::Unique => "without repeats".into(),
            Limit::Ascending => "in ascending order".into(),
            Limit::Descending => "in descending order".into(),
            Limit::PermutationFrom(least) => {
                format!("a permutation of the numbers from {least} up")
            }
            Limit::Rectangular => "rectangular".into(),
            Limit::Square => "square".into(),
            Limit::Required(names) => format!("an object with {}", listed(names, "and")),
        }
    }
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
        _ => format!("{of_length} {}", target.replace("the length of ", "")),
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
    let mut rest: String = class.iter().collect();
    let mut names = Vec::new();
    for (name, ranges) in [
        ("printable ASCII characters", &[' '..='~'][..]),
        ("letters", &['a'..='z', 'A'..='Z']),
        ("lowercase letters", &['a'..='z']),
        ("uppercase letters", &['A'..='Z']),
        ("digits", &['0'..='9']),
        ("spaces", &[' '..=' ']),
    ] {
        if ranges.iter().cloned().flatten().all(|c| rest.contains(c)) {
            rest.retain(|c| !ranges.iter().any(|range| range.contains(&c)));
            names.push(name.to_owned());
        }
    }
    if !rest.is_empty() {
        names.push(format!("characters from {}", quote(&rest)));
    }
    listed(&names, "and")
}

/// With commas between the thousands, from 10,000 up.
fn amount(amount: Amount) -> String {
    if !amount.is_whole() || amount.float.abs() < 1e4 {
        return amount.float.to_string();
    }
    let mut digits = amount.whole.to_string();
    let first = usize::from(amount.whole < 0);
    for at in (first + 1..=digits.len() - 3).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// As in `a, b and c`.
fn listed(words: &[String], last_link: &str) -> String {
    match words {
        [] | [_] => words.concat(),
        [start @ .., last] => format!("{} {last_link} {last}", start.join(", ")),
    }
}
