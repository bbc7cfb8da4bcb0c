//! Reads the stated rules from a JSON Schema of the input, and adds a rule to such a schema.

use puzzle_fixture::json::{Fault, Node, Value, quote};
use puzzle_io::text::suggest;

use super::comparison::{Comparison, Measure, Operand, Scope};
use super::place::{Kind, Place, Step};
use super::precedence::replaced_by;
use super::rule::{KEYWORDS, Keyword, Limit, Rule, Source, Subject};
use crate::values::{child_mut, integer, items};

/// JSON Schema's keywords that allow any value.
const ANNOTATIONS: &str =
    "$schema $id $comment title description default examples deprecated readOnly writeOnly";

const UNSUPPORTED: &str = "$ref $defs $anchor $dynamicRef $dynamicAnchor $vocabulary allOf anyOf oneOf \
    not if then else contains minContains maxContains minProperties maxProperties patternProperties \
    propertyNames dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties \
    contentEncoding contentMediaType contentSchema";

/// The keywords that hold the schemas of inner places. Each is read before the next.
const APPLICATORS: [(&str, Subject); 4] = [
    ("properties", Subject::Object),
    ("additionalProperties", Subject::Object),
    ("prefixItems", Subject::List),
    ("items", Subject::List),
];

/// Adds the rules of `schema` to the places of an input, and returns its unread lines.
pub fn read(root: &mut Place, schema: Node) -> Result<Vec<String>, Fault> {
    let fields = root.inner.clone();
    root.read(schema, &fields)?;
    add_mirrors(root);
    root.visit_mut(&mut Place::apply_precedence);
    match schema
        .fields()
        .into_iter()
        .find(|(key, ..)| key == "unread")
    {
        Some((.., lines)) => lines
            .read()
            .ok_or_else(|| lines.fault("\"unread\" must be a list of texts")),
        None => Ok(Vec::new()),
    }
}

impl Place {
    /// `fields` are the places that a comparison may name.
    fn read(&mut self, schema: Node, fields: &[Place]) -> Result<(), Fault> {
        match schema.written() {
            "true" => return Ok(()),
            "false" => {
                self.rules
                    .push(Rule::new("enum", Value::List(Vec::new()), Source::Stated));
                return Ok(());
            }
            _ if schema.is_object() => {}
            _ => {
                return Err(
                    schema.fault(format!("the schema of {} must be an object", self.name()))
                );
            }
        }
        let entries = schema.fields();
        for (name, key, argument) in &entries {
            let is_among = |names: &str| names.split(' ').any(|known| known == name);
            if is_among(ANNOTATIONS) || name == "unread" && self.path.is_empty() {
                continue;
            }
            if is_among(UNSUPPORTED) {
                return Err(key.fault(format!("JSON Schema's {} is not supported", quote(name))));
            }
            let known = self.keywords();
            if !known.contains(&name.as_str()) {
                let (place, choices) = (self.name(), suggest(name, known));
                return Err(key.fault(format!(
                    "{} is no keyword for {place}; {choices}",
                    quote(name)
                )));
            }
            if let Some(keyword) = Keyword::called(name) {
                let must_be = |what| argument.fault(format!("{} must be {what}", quote(name)));
                self.state(keyword, (*argument).into(), fields)
                    .map_err(must_be)?;
            }
        }
        let entry = |wanted: &str| {
            entries
                .iter()
                .find(|(name, ..)| name == wanted)
                .map(|(.., node)| *node)
        };
        let named = self.read_properties(entry("properties"), fields)?;
        self.read_rest(
            entry("additionalProperties"),
            Step::OtherFields,
            &named,
            fields,
        )?;
        let prefix = self.read_prefix(entry("prefixItems"), fields)?;
        self.read_rest(entry("items"), Step::Items, &prefix, fields)?;
        if entry("items").is_some_and(|items| items.written() == "false") {
            self.rules.push(Rule::new(
                "maxItems",
                integer(prefix.len() as i128),
                Source::Implied,
            ));
        }
        if self.kind == Kind::Mixed && self.seen.is_empty() {
            self.take_stated_type();
        }
        Ok(())
    }

    /// The keywords that can say something about a value here.
    fn keywords(&self) -> Vec<&'static str> {
        let all = KEYWORDS
            .iter()
            .map(|keyword| (keyword.name, keyword.subject))
            .chain(APPLICATORS);
        all.filter(|(_, subject)| self.kind == Kind::Mixed || subject.covers(&self.kind.blank()))
            .map(|(name, _)| name)
            .collect()
    }

    /// Fails with what the argument must be.
    fn state(
        &mut self,
        keyword: &'static Keyword,
        argument: Value,
        fields: &[Place],
    ) -> Result<(), String> {
        let replaced = replaced_by(keyword.name);
        self.rules
            .retain(|rule| !rule.is_inferred() || !replaced.contains(&rule.keyword.name));
        let arguments = match (keyword.name, argument) {
            ("valueIs" | "lengthIs", Value::List(several)) => several,
            (name, Value::Bool(false)) if name != "const" => Vec::new(),
            (_, argument) => vec![argument],
        };
        for argument in arguments {
            let rule = keyword.rule(argument, Source::Stated)?;
            match &rule.limit {
                Limit::Compare(comparison) => self.check_operand(comparison, fields)?,
                Limit::Required(names) if self.kind == Kind::Record => {
                    if let Some(name) = names.iter().find(|name| self.field(name).is_none()) {
                        return Err(format!(
                            "a list of fields: {}",
                            unknown_field(name, &self.inner)
                        ));
                    }
                }
                _ => {}
            }
            self.may_be_null &= rule.holds(&Value::Null, Scope::EMPTY);
            self.rules.push(rule);
        }
        Ok(())
    }

    fn check_operand(&self, comparison: &Comparison, fields: &[Place]) -> Result<(), String> {
        match &comparison.operand {
            Operand::Constant(_) => Ok(()),
            Operand::Item(_) if matches!(self.path.last(), Some(Step::Item(_) | Step::Items)) => {
                Ok(())
            }
            Operand::Item(_) => Err("about a field, as this value is not in a list".into()),
            Operand::Field(name, measure) => {
                let field = fields.iter().find(|field| field.field_name() == Some(name));
                let Some(field) = field else {
                    return Err(format!(
                        "the name of another field: {}",
                        unknown_field(name, fields)
                    ));
                };
                let (has_it, what) = match measure {
                    Measure::Value => (
                        field.kind.is_number() || field.kind == self.kind,
                        "is no number",
                    ),
                    Measure::RowLength => (field.depth() > 1, "has no rows"),
                    _ => (
                        field.kind.has_length() || field.kind == Kind::Tuple,
                        "has no length",
                    ),
                };
                if has_it || field.kind == Kind::Mixed {
                    return Ok(());
                }
                Err(format!("a comparison that can be made, but {name} {what}"))
            }
        }
    }

    /// Returns the steps to the fields that `properties` names.
    fn read_properties(
        &mut self,
        properties: Option<Node>,
        fields: &[Place],
    ) -> Result<Vec<Step>, Fault> {
        let Some(properties) = properties else {
            return Ok(Vec::new());
        };
        if !properties.is_object() {
            return Err(properties.fault("\"properties\" must be an object of fields"));
        }
        let fields = [&self.inner, fields].concat();
        let mut named = Vec::new();
        for (name, key, schema) in properties.fields() {
            if self.kind == Kind::Record && self.field(&name).is_none() {
                return Err(key.fault(unknown_field(&name, &self.inner)));
            }
            let step = Step::Field(name);
            self.inner_at(&step, &Step::OtherFields)
                .read(schema, &fields)?;
            named.push(step);
        }
        Ok(named)
    }

    /// Returns the steps to the items that `prefixItems` covers.
    fn read_prefix(&mut self, prefix: Option<Node>, fields: &[Place]) -> Result<Vec<Step>, Fault> {
        let mut covered = Vec::new();
        if let Some(prefix) = prefix {
            if !prefix.is_list() {
                return Err(prefix.fault("\"prefixItems\" must be a list"));
            }
            prefix.try_for_each(|schema| {
                let step = Step::Item(covered.len());
                covered.push(step.clone());
                self.inner_at(&step, &Step::Items).read(schema, fields)
            })?;
        }
        Ok(covered)
    }

    /// Reads the schema of all the fields, or all the items, that are not `covered` yet.
    fn read_rest(
        &mut self,
        schema: Option<Node>,
        rest: Step,
        covered: &[Step],
        fields: &[Place],
    ) -> Result<(), Fault> {
        let Some(schema) = schema else {
            return Ok(());
        };
        self.inner_at(&rest, &rest);
        let is_item = |step: &Step| matches!(step, Step::Item(_) | Step::Items);
        for inner in &mut self.inner {
            let step = &inner.path[self.path.len()];
            if is_item(step) == is_item(&rest) && !covered.contains(step) {
                inner.read(schema, fields)?;
            }
        }
        Ok(())
    }

    /// The inner place at `step`. A new one starts with what was inferred about all the `rest`.
    fn inner_at(&mut self, step: &Step, rest: &Step) -> &mut Self {
        let find = |step| {
            self.inner
                .iter()
                .position(|inner| inner.path.last() == Some(step))
        };
        if let Some(at) = find(step) {
            return &mut self.inner[at];
        }
        let (at, mut new) = match find(rest) {
            Some(at) => (at, self.inner[at].clone()),
            None => (
                self.inner.len(),
                Self::new([&self.path[..], std::slice::from_ref(step)].concat()),
            ),
        };
        new.visit_mut(&mut |place| place.path[self.path.len()] = step.clone());
        self.inner.insert(at, new);
        &mut self.inner[at]
    }

    /// Lets `type` say what to draw where the examples do not, as for the items of an empty list.
    fn take_stated_type(&mut self) {
        let stated = self.rules.iter().find(|rule| rule.keyword.name == "type");
        self.kind = match stated.and_then(|rule| rule.argument.as_str()) {
            Some("boolean") => Kind::Bool,
            Some("integer") => Kind::Integer,
            Some("number") => Kind::Fraction,
            Some("string") => Kind::Text,
            Some("array") => Kind::List,
            _ => Kind::Mixed,
        };
    }
}

fn unknown_field(name: &str, fields: &[Place]) -> String {
    let choices = suggest(name, fields.iter().filter_map(Place::field_name));
    format!("unknown field {}; {choices}", quote(name))
}

/// Gives each comparison between two fields to the other field too. Either can then be repaired to
/// suit the other, and both count as stated.
fn add_mirrors(root: &mut Place) {
    let mut mirrors = Vec::new();
    for place in root.all() {
        for rule in &place.rules {
            if rule.source == Source::Stated && ["valueIs", "lengthIs"].contains(&rule.keyword.name)
            {
                mirrors.extend(mirror(place, rule));
            }
        }
    }
    root.visit_mut(&mut |place| {
        let own = mirrors.iter().filter(|(path, _)| *path == place.path);
        place.rules.extend(own.map(|(_, rule)| rule.clone()));
    });
}

/// The path of the place that `rule` compares `place` with, and the same rule as seen from there.
fn mirror(place: &Place, rule: &Rule) -> Option<(Vec<Step>, Rule)> {
    let own = rule.comparison()?;
    let operand = match (&place.path[..], own.measure) {
        ([Step::Field(name)], measure) => Operand::Field(name.clone(), measure),
        ([Step::Field(name), Step::Items], Measure::Length) => {
            Operand::Field(name.clone(), Measure::RowLength)
        }
        _ => return None,
    };
    let Operand::Field(other, of_other) = &own.operand else {
        return None;
    };
    let mut path = vec![Step::Field(other.clone())];
    if path[0] == place.path[0] {
        return None;
    }
    if *of_other == Measure::RowLength {
        path.push(Step::Items);
    }
    let (keyword, measure) = match of_other {
        Measure::Value => ("valueIs", Measure::Value),
        _ => ("lengthIs", Measure::Length),
    };
    let mirrored = Comparison {
        measure,
        operator: own.operator.mirrored(),
        operand,
        offset: -own.offset,
    };
    let rule = Rule {
        keyword: Keyword::called(keyword)?,
        limit: Limit::Compare(mirrored),
        source: Source::Implied,
        ..rule.clone()
    };
    Some((path, rule))
}

/// Sets `keyword` to `argument` in the part of `schema` that `path` leads to.
pub fn write(mut schema: &mut Value, path: &[Step], keyword: &str, argument: Value) {
    for step in path {
        schema = match step {
            Step::Field(name) => entry(entry(schema, "properties"), name),
            Step::OtherFields => entry(schema, "additionalProperties"),
            Step::Items => entry(schema, "items"),
            Step::Item(index) => {
                let prefix = entry(schema, "prefixItems");
                let mut schemas = items(prefix).to_vec();
                schemas.resize(schemas.len().max(index + 1), Value::object([]));
                *prefix = Value::List(schemas);
                child_mut(prefix, *index)
            }
        };
    }
    *entry(schema, keyword) = argument;
}

/// What stands under `key`, which is an empty object if it is new.
fn entry<'a>(object: &'a mut Value, key: &str) -> &'a mut Value {
    let mut fields = match std::mem::replace(object, Value::Null) {
        Value::Object(fields) => fields,
        _ => Vec::new(),
    };
    let known = fields.iter().position(|(name, _)| name == key);
    let at = known.unwrap_or(fields.len());
    if known.is_none() {
        fields.push((key.into(), Value::object([])));
    }
    *object = Value::Object(fields);
    child_mut(object, at)
}
