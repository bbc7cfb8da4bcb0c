//! What is stated about a value ends what was inferred about it.
//!
//! A stated upper limit, such as `k <= 1000` or `nums.length <= 50`, shows that the statement has
//! dealt with that value, so all the guesses about it go. Three kinds stay until they are stated
//! too, since without them inputs would be drawn that no statement means to allow: a lower limit,
//! what a value is made of (a text's characters, a fraction's decimals), and the lengths of rows.

use puzzle_fixture::json::Value;

use super::comparison::Operator::{Above, AtLeast, AtMost, Below, Equal};
use super::comparison::{Operator, Scope};
use super::form::shared_alphabet;
use super::place::{Place, Step};
use super::rule::{Rule, Source};

/// Whether to give `keyword`, as `false` or otherwise, ends an inferred rule of the keyword `guess`.
pub fn replaces(keyword: &str, guess: &str) -> bool {
    match keyword {
        _ if keyword == guess => true,
        "minimum" => guess == "nonZero",
        "belowLengthOf" | "atMostLengthOf" => guess.ends_with("LengthOf"),
        "uniqueItems" => guess == "permutationFrom",
        "rectangular" => guess == "square",
        "pattern" => guess == "format",
        _ => false,
    }
}

impl Place {
    /// Removes the inferred rules that this place's stated ones end.
    pub fn apply_precedence(&mut self) {
        // To state that a matrix is square is to state the length of its rows.
        if self.rule("square").is_some_and(|rule| !rule.is_inferred())
            && let ([Step::Field(name)], [row]) = (&*self.path, &mut *self.inner)
        {
            row.imply("lengthIs", Value::String(format!("== {name}.length")));
        }
        let stated = self.rules.iter().filter(|rule| !rule.is_inferred());
        let mut patterns = stated.filter_map(Rule::pattern);
        let is_settled = self.choices().is_some() || patterns.any(|own| own.alphabet().is_none());
        let has_lower = self.states(&[AtLeast, Above, Equal]);
        let has_upper = self.has_upper_limit();
        let has_row_lengths = self.every_item().is_some_and(Self::has_upper_limit);
        self.rules.retain(|rule| match rule.keyword {
            _ if !rule.is_inferred() => true,
            _ if is_settled => false,
            "pattern" | "format" | "multipleOf" => true,
            "rectangular" | "square" => !has_row_lengths,
            "minimum" | "nonZero" | "minItems" | "minLength" => !has_lower,
            _ => !has_upper,
        });

        // A form of one length cannot stand beside a stated range of lengths, but its alphabet can.
        let lengths = self.lengths(Scope::EMPTY);
        let is_rigid = self.pattern().is_some_and(|form| form.piece.loops() == 0);
        if has_upper && is_rigid && !is_settled && lengths.least < lengths.most {
            let texts: Vec<&str> = self.seen.iter().filter_map(Value::as_str).collect();
            let rule = |text| Rule::new("pattern", Value::String(text), Source::Inferred).ok();
            self.rules.retain(|rule| !rule.is_inferred());
            self.rules.extend(shared_alphabet(&texts).and_then(rule));
        }
    }

    fn has_upper_limit(&self) -> bool {
        self.states(&[AtMost, Below, Equal])
    }

    /// Whether a stated rule compares this value, or its length, by one of `operators`.
    fn states(&self, operators: &[Operator]) -> bool {
        // A finding may offer to state one of these guesses, which says nothing of the others.
        const GUESSED: [&str; 4] = ["atMost", "belowLengthOf", "atMostLengthOf", "sameLengthAs"];
        let counts = |rule: &&Rule| !rule.is_inferred() && !GUESSED.contains(&rule.keyword);
        let mut comparisons = self.rules.iter().filter(counts).flat_map(Rule::comparison);
        comparisons.any(|comparison| operators.contains(&comparison.operator))
    }
}
