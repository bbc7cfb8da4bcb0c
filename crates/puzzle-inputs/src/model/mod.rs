//! The rules that a puzzle's inputs keep: inferred, read from a schema, checked and described.

mod comparison;
mod describe;
mod form;
mod infer;
mod interval;
mod pattern;
mod place;
mod precedence;
mod repair;
mod rule;
mod schema;

use std::cmp::Reverse;

use puzzle_fixture::json::{Fault, Node, Value};
use puzzle_fixture::shape::Shape;

use comparison::Comparison;
pub use comparison::{Measure, Operand, Operator, Scope};
pub use interval::{Interval, UNBOUNDED};
pub use pattern::Piece;
pub use place::{Kind, Place};
use precedence::replaces;
pub use rule::{Rule, Rules};

/// Which inputs a puzzle allows.
#[derive(Clone)]
pub struct Model {
    pub(crate) root: Place,
    /// As it was read.
    schema: Value,
    unread: Vec<String>,
}

impl Model {
    /// What `inputs` of this shape have in common.
    pub fn infer(shape: &Shape, inputs: &[Value]) -> Self {
        let mut model = Self {
            root: infer::infer(shape, inputs),
            schema: Value::object([]),
            unread: Vec::new(),
        };
        model.number_rules();
        model
    }

    /// Takes in the stated rules, from the text of a JSON Schema.
    pub fn read_schema(&mut self, text: &str) -> Result<(), Fault> {
        let schema = Node::root(text)?;
        self.unread = schema::read(&mut self.root, schema)?;
        self.schema = schema.into();
        self.number_rules();
        Ok(())
    }

    /// Puts the rules in the order in which they are repaired, and gives each its id.
    fn number_rules(&mut self) {
        let mut ids = 0..;
        self.root.visit_mut(&mut |place| {
            let is_relation = |own: &Comparison| own.target(Scope::EMPTY).is_none();
            place.rules.sort_by_key(|rule| Reverse(rule.rank));
            (place.rules).sort_by_key(|rule| rule.comparison().is_some_and(is_relation));
            for (rule, id) in place.rules.iter_mut().zip(&mut ids) {
                rule.id = id;
            }
        });
    }

    /// Forgets each inferred rule that `input` breaks, since that input is known to be allowed.
    pub fn admit(&mut self, input: &Value) {
        let broken = self.broken(input);
        let stays = |rule: &Rule| !rule.is_inferred() || !broken.contains(&rule.id);
        self.root.visit_mut(&mut |place| place.rules.retain(stays));
    }

    /// A line for each field, such as `ints: a non-empty list of positive integers`.
    pub fn describe(&self) -> Vec<String> {
        if self.root.kind != Kind::Record {
            return vec![format!("input: {}", self.root.in_words())];
        }
        let line = |field: &Place| Some(format!("{}: {}", field.field_name()?, field.in_words()));
        self.root.inner.iter().filter_map(line).collect()
    }

    /// The statement's limits that the schema keeps only as text.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    /// Those of the examples that are not large.
    pub fn examples(&self) -> &[Value] {
        &self.root.seen
    }

    /// The rules that `input` breaks, whether stated or inferred.
    pub fn broken(&self, input: &Value) -> Rules {
        self.root.broken(input)
    }

    /// The first stated rule that `input` breaks, as a sentence.
    pub fn breach(&self, input: &Value) -> Option<String> {
        let broken = self.broken(input);
        let stated = (self.rules_among(&broken)).filter(|(_, rule)| !rule.is_inferred());
        let first = stated.min_by_key(|(_, rule)| rule.source == rule::Source::Implied);
        first.map(sentence)
    }

    /// Each of `rules` as a sentence, such as `ints must be non-empty`.
    pub fn sentences(&self, rules: &Rules) -> Vec<String> {
        self.rules_among(rules).map(sentence).collect()
    }

    /// The puzzle's schema, changed so that it also states these inferred `rules`.
    pub fn schema(&self, rules: &Rules) -> Value {
        let mut schema = self.schema.clone();
        for (place, rule) in self.rules_among(rules) {
            if rule.is_inferred() {
                schema::write(&mut schema, &place.path, rule);
            }
        }
        schema
    }

    /// The sets of inferred rules to step outside, the likeliest to be mere chance first. A rule
    /// comes with those that imply it: a list can have repeats only if it need not be a permutation.
    pub(crate) fn waivers(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Rules> {
        let mut guesses: Vec<_> = self.rules().collect();
        guesses.retain(|(_, rule)| rule.is_inferred() && is_wanted(rule.keyword));
        guesses.sort_by_key(|(_, rule)| rule.rank);
        let waiver = |&(place, rule): &(&Place, &Rule)| {
            let near = guesses.iter().filter(|(other, _)| other.path == place.path);
            let stricter = near.filter(|(_, other)| replaces(rule.keyword, other.keyword));
            stricter.map(|(_, other)| other.id).collect()
        };
        let mut waivers: Vec<Rules> = guesses.iter().map(waiver).collect();
        if waivers.len() > 1 {
            waivers.push(waivers.iter().flatten().copied().collect());
        }
        waivers
    }

    fn rules(&self) -> impl Iterator<Item = (&Place, &Rule)> {
        let places = self.root.all().into_iter();
        places.flat_map(|place| place.rules.iter().map(move |rule| (place, rule)))
    }

    fn rules_among(&self, ids: &Rules) -> impl Iterator<Item = (&Place, &Rule)> {
        self.rules().filter(|(_, rule)| ids.contains(&rule.id))
    }
}

fn sentence((place, rule): (&Place, &Rule)) -> String {
    format!("{} must be {}", place.name(), place.rule_in_words(rule))
}
