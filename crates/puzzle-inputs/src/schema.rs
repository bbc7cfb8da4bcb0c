//! The rules that a puzzle states, as a JSON Schema of its input.

use puzzle_fixture::json::{Fault, Node, Value, quote};
use puzzle_io::text::suggest;

use super::property::{Limit, PROPERTIES, Takes};
use super::{Kind, Model, Rules};

/// JSON Schema's keywords that say nothing, or only what the puzzle's type already does.
const REMARKS: [&str; 7] = [
    "$schema",
    "$id",
    "$comment",
    "title",
    "description",
    "type",
    "required",
];

impl Model {
    /// Takes in the rules of a schema.
    pub fn read_schema(&mut self, text: &str) -> Result<(), Fault> {
        self.read(Node::root(text)?, &[])?;
        self.number_rules(&mut 0);
        Ok(())
    }

    /// The keyword under which the schemas of its inner domains stand.
    fn opening(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Record => Some("properties"),
            Kind::List => Some("items"),
            Kind::Tuple => Some("prefixItems"),
            Kind::Map => Some("additionalProperties"),
            _ => None,
        }
    }

    fn read(&mut self, schema: Node, other_fields: &[&str]) -> Result<(), Fault> {
        if !schema.is_object() {
            return Err(schema.fault(format!("the schema of {} must be an object", self.place)));
        }
        let (kind, opening) = (self.kind, self.opening());
        let properties = PROPERTIES
            .iter()
            .filter(|property| property.kinds.contains(&kind));
        for (keyword, key, node) in schema.fields() {
            let must_be = |what| node.fault(format!("{} must be {what}", quote(&keyword)));
            if let Some(property) = properties.clone().find(|one| one.keyword == keyword) {
                let limit = Limit::of(node.written().parse()?, property.takes).map_err(must_be)?;
                let field = limit
                    .value
                    .as_str()
                    .filter(|_| property.takes == Takes::Field);
                if let Some(name) = field.filter(|name| !other_fields.contains(name)) {
                    let choices = suggest(name, other_fields.iter().copied());
                    return Err(must_be(format!("the name of another field; {choices}")));
                }
                self.state(property, limit);
            } else if keyword == "unread" {
                let lines = node.read();
                self.unread = lines.ok_or_else(|| must_be("a list of texts".into()))?;
            } else if opening == Some(&keyword) {
                self.read_inner(node)?;
            } else if !REMARKS.contains(&&*keyword) {
                let known = properties.map(|property| property.keyword).chain(opening);
                let place = &self.place;
                let choices = suggest(&keyword, known);
                return Err(key.fault(format!(
                    "{} is no keyword for {place}; {choices}",
                    quote(&keyword)
                )));
            }
        }
        Ok(())
    }

    fn read_inner(&mut self, node: Node) -> Result<(), Fault> {
        let names = Vec::from_iter(self.inner.iter().map(|(name, _)| name.clone()));
        let names = || names.iter().map(String::as_str);
        match self.kind {
            Kind::Record if node.is_object() => {
                node.fields()
                    .into_iter()
                    .try_for_each(|(name, key, schema)| {
                        let unknown = || {
                            key.fault(format!(
                                "unknown field {}; {}",
                                quote(&name),
                                suggest(&name, names())
                            ))
                        };
                        let at = names()
                            .position(|known| known == name)
                            .ok_or_else(unknown)?;
                        self.inner[at].1.read(
                            schema,
                            &Vec::from_iter(names().filter(|other| *other != name)),
                        )
                    })
            }
            Kind::Record => Err(node.fault("\"properties\" must be an object of fields")),
            Kind::Tuple if node.is_list() => {
                let mut parts = self.inner.iter_mut();
                node.try_for_each(|schema| match parts.next() {
                    Some((_, part)) => part.read(schema, &[]),
                    None => Err(schema.fault("the tuple has no such part")),
                })
            }
            Kind::Tuple => Err(node.fault("\"prefixItems\" must be a list")),
            _ => self.inner[0].1.read(node, &[]),
        }
    }

    /// The schema of the stated rules and these `others`.
    pub fn schema(&self, others: &Rules) -> Value {
        let rules = self
            .rules
            .iter()
            .filter(|rule| rule.is_stated || others.contains(&rule.id));
        let mut keys =
            Vec::from_iter(rules.map(|rule| (rule.property.keyword, rule.limit.value.clone())));
        let mut inner = Vec::from_iter(
            self.inner
                .iter()
                .map(|(name, inner)| (&**name, inner.schema(others))),
        );
        let says_something = |(_, schema): &(&str, Value)| schema.children().next().is_some();
        if let Some(opening) = self.opening().filter(|_| inner.iter().any(says_something)) {
            let schemas = match self.kind {
                Kind::Record => Value::object(inner.into_iter().filter(says_something)),
                Kind::Tuple => Value::List(inner.into_iter().map(|(_, schema)| schema).collect()),
                _ => inner.remove(0).1,
            };
            keys.push((opening, schemas));
        }
        Value::object(keys)
    }

    /// The schema of the stated rules, and of a denial of each of these `others`.
    pub fn schema_denying(&self, others: &Rules) -> Value {
        fn deny(model: &mut Model, others: &Rules) {
            for rule in &mut model.rules {
                if others.contains(&rule.id) {
                    rule.limit = Value::Bool(false).into();
                }
            }
            for (_, inner) in &mut model.inner {
                deny(inner, others);
            }
        }
        let mut model = self.clone();
        deny(&mut model, others);
        model.schema(others)
    }

    /// The statement's limits that the schema keeps only as text.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    /// The first stated rule that `input` breaks, as a sentence.
    pub fn breach(&self, input: &Value) -> Option<String> {
        let guesses = Rules::from_iter(self.guesses().iter().map(|rule| rule.id));
        self.sentences(&(&self.broken(input) - &guesses))
            .into_iter()
            .next()
    }
}
