//! What is stated about a value ends what was inferred about it.
//!
//! A stated upper limit, such as `k <= 1000` or `nums.length <= 50`, shows that the statement has
//! dealt with that value, so all the guesses about it go. Three kinds stay until they are stated
//! too, since without them inputs would be drawn that no statement means to allow: a lower limit,
//! what a value is made of (a text's characters, a fraction's decimals), and the lengths of rows.

use puzzle_fixture::json::Value;

use super::comparison::Scope;
use super::form::shared_alphabet;
use super::place::Place;
use super::rule::{Limit, Rule, Source};

/// The keywords whose inferred rules go when `keyword` is given, as `false` or otherwise.
pub fn replaced_by(keyword: &str) -> Vec<&str> {
    let others: &[&str] = match keyword {
        "minimum" | "exclusiveMinimum" => &["minimum", "nonZero"],
        "exclusiveMaximum" => &["maximum"],
        "belowLengthOf" | "atMostLengthOf" => &["belowLengthOf", "atMostLengthOf"],
        "uniqueItems" => &["permutationFrom"],
        "rectangular" => &["square"],
        "pattern" => &["format"],
        "format" => &["pattern"],
        _ => &[],
    };
    [&[keyword], others].concat()
}

impl Place {
    /// Removes the inferred rules that this place's stated ones end.
    pub fn apply_precedence(&mut self) {
        let stated: Vec<Rule> = self
            .rules
            .iter()
            .filter(|rule| !rule.is_inferred())
            .cloned()
            .collect();
        let has_choices = self.choices().is_some();
        let has_form = stated.iter().any(|rule| match &rule.limit {
            Limit::Pattern(pattern) => pattern.alphabet().is_none(),
            other => matches!(other, Limit::Date(_)),
        });
        let is_lower = |rule: &Rule| rule.comparison().is_some_and(|own| own.is_lower_limit());
        let has_lower = stated.iter().any(is_lower);
        let has_upper = self.has_stated_upper_limit();
        let has_row_lengths = self.every_item().is_some_and(Self::has_stated_upper_limit);
        self.rules.retain(|rule| match rule.limit {
            _ if !rule.is_inferred() => true,
            _ if has_choices || has_form => false,
            Limit::Pattern(_) | Limit::Date(_) | Limit::MultipleOf(_) => true,
            Limit::Rectangular | Limit::Square => !has_row_lengths,
            _ if is_lower(rule) || rule.keyword.name == "nonZero" => !has_lower,
            _ => !has_upper,
        });

        // A form of one length cannot stand beside a stated range of lengths, but its alphabet can.
        let lengths = self.lengths(Scope::EMPTY);
        let is_rigid = self.pattern().is_some_and(|form| form.piece.loops() == 0);
        if has_upper && !has_form && is_rigid && lengths.least < lengths.most {
            let texts: Vec<&str> = self.seen.iter().filter_map(Value::as_str).collect();
            let alphabet = shared_alphabet(&texts);
            self.rules = stated;
            self.rules.extend(
                alphabet.map(|text| Rule::new("pattern", Value::String(text), Source::Inferred)),
            );
        }
    }

    fn has_stated_upper_limit(&self) -> bool {
        // The offered line may state one of these guesses, which says nothing of the others.
        const GUESSED: [&str; 4] = ["atMost", "belowLengthOf", "atMostLengthOf", "sameLengthAs"];
        self.rules.iter().any(|rule| {
            let is_upper = rule.comparison().is_some_and(|own| own.is_upper_limit());
            is_upper && !rule.is_inferred() && !GUESSED.contains(&rule.keyword.name)
        })
    }
}
