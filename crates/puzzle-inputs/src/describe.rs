//! A domain in plain words.

use super::sample::LONGEST;
use super::{Kind, Model, Rule, Rules};

impl Model {
    /// A line for each field, such as `ints: 1 to 400 integers, not negative`.
    pub fn describe(&self) -> Vec<String> {
        let line = |name: &str, domain: &Self| {
            let words = domain
                .in_words(false)
                .replace("other than 0, at least 0", "positive");
            format!(
                "{name}: {}",
                words
                    .replace("at least 0", "not negative")
                    .replace("not negative.", "at least 0.")
            )
        };
        match self.kind {
            Kind::Record => self
                .inner
                .iter()
                .map(|(name, field)| line(name, field))
                .collect(),
            _ => vec![line("input", self)],
        }
    }

    fn in_words(&self, is_plural: bool) -> String {
        let inner = |is_plural| {
            let named = |(name, inner): &(String, Self)| {
                format!("{name} {}", inner.in_words(is_plural))
                    .trim()
                    .to_owned()
            };
            Vec::from_iter(self.inner.iter().map(named)).join("; ")
        };
        let count = match self.lengths(&Rules::new()).into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {}", most.min(LONGEST).max(least)),
        };
        let (one, many) = match self.kind {
            Kind::Bool => ("a boolean".into(), "booleans".into()),
            Kind::Integer => ("an integer".into(), "integers".into()),
            Kind::Fraction => ("a number".into(), "numbers".into()),
            Kind::Text if count == "1" => ("a character".into(), "characters".into()),
            Kind::Text => (
                format!("{count} characters"),
                format!("texts of {count} characters"),
            ),
            Kind::List => (
                format!("{count} {}", inner(true)),
                format!("lists of {count} {}", inner(true)),
            ),
            Kind::Map => (
                format!("a map of {}", inner(true)),
                format!("maps of {}", inner(true)),
            ),
            Kind::Tuple | Kind::Record => (
                format!("({})", inner(false)),
                format!("of ({})", inner(false)),
            ),
            Kind::Mixed => (
                "a value from the fixtures".into(),
                "values from the fixtures".into(),
            ),
        };
        let is_told = |rule: &&Rule| {
            let keyword = rule.property.keyword;
            let is_length = ["minItems", "maxItems", "minLength", "maxLength"].contains(&keyword);
            !rule.is_denied() && !is_length
        };
        let rules = self.rules.iter().rev().filter(is_told);
        let traits = String::from_iter(rules.map(|rule| format!(", {}", rule.in_words())));
        let noun: String = if is_plural { many } else { one };
        match traits
            .strip_prefix(", ")
            .filter(|_| self.kind == Kind::List)
        {
            Some(traits) if is_plural => format!("{noun}; each list {traits}"),
            Some(traits) => format!("{noun}; {traits}"),
            None => noun + &traits.replacen(", of ", " of ", 1),
        }
    }

    /// Each of `rules` as a sentence, such as `ints must be non-empty`.
    pub fn sentences(&self, rules: &Rules) -> Vec<String> {
        let all = self
            .all_rules()
            .into_iter()
            .filter(|(_, rule)| rules.contains(&rule.id));
        all.map(|(domain, rule)| format!("{} must be {}", domain.place, rule.in_words()))
            .collect()
    }
}

impl Rule {
    fn in_words(&self) -> String {
        (self.property.words)(&self.limit.value)
    }
}
