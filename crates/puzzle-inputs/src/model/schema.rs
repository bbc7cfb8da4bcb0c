//! Reads the stated rules from a JSON Schema of the input, and adds a rule to such a schema.

use puzzle_fixture::json::{Fault, Node, Value, quote};
use puzzle_io::text::suggest;

use super::comparison::{Comparison, Measure, Operand, Scope};
use super::place::{Kind, Place, Step};
use super::precedence::replaces;
use super::rule::{KEYWORDS, Limit, Rule, Source, has_type};
use crate::values::{child_mut, items};

/// JSON Schema's keywords that allow any value.
const ANNOTATIONS: &str = "$schema $id $comment title description default examples deprecated \
    readOnly writeOnly contentEncoding contentMediaType contentSchema";

const UNSUPPORTED: &str = "$ref $defs $anchor $dynamicRef $dynamicAnchor $vocabulary allOf anyOf \
    oneOf not if then else contains minContains maxContains minProperties maxProperties \
    patternProperties propertyNames dependentRequired dependentSchemas unevaluatedItems \
    unevaluatedProperties";

/// The keywords that hold the schemas of inner places.
const APPLICATORS: [(&str, &[&str]); 4] = [
    ("properties", &["object"]),
    ("additionalProperties", &["object"]),
    ("prefixItems", &["array"]),
    ("items", &["array"]),
];

/// Adds the rules of `schema` to the places of an input, and returns its unread lines.
pub fn read(root: &mut Place, schema: Node) -> Result<Vec<String>, Fault> {
    root.read(schema, &root.inner.clone())?;
    let mut mirrors = Vec::new();
    for place in root.all() {
        mirrors.extend(place.rules.iter().filter_map(|rule| mirror(place, rule)));
    }
    root.visit_mut(&mut |place| {
        let own = mirrors.iter().filter(|(path, _)| *path == place.path);
        place.rules.extend(own.map(|(_, rule)| rule.clone()));
    });
    root.visit_mut(&mut Place::apply_precedence);
    let unread = (schema.fields().into_iter()).find(|(name, ..)| name == "unread");
    unread.map_or(Ok(Vec::new()), |(.., lines)| {
        (lines.read()).ok_or_else(|| lines.fault("\"unread\" must be a list of texts"))
    })
}

impl Place {
    /// `fields` are the places that a comparison may name.
    fn read(&mut self, schema: Node, fields: &[Place]) -> Result<(), Fault> {
        if schema.written() == "false" {
            self.imply("enum", Value::List(Vec::new()));
        } else if schema.written() != "true" && !schema.is_object() {
            return Err(schema.fault(format!("the schema of {} must be an object", self.name())));
        }
        let mut entries = schema.fields();
        // These two are about the inner places that the others have not covered.
        entries.sort_by_key(|(name, ..)| name == "items" || name == "additionalProperties");
        let mut covered = Vec::new();
        for (name, key, argument) in entries {
            let is_among = |names: &str| names.split(' ').any(|known| known == name);
            let refuse = |cause: String| Err(key.fault(format!("{} {cause}", quote(&name))));
            let must_be = |what: &str| argument.fault(format!("{} must be {what}", quote(&name)));
            let read = |inner: &mut Self| inner.read(argument, fields);
            match &*name {
                _ if is_among(ANNOTATIONS) || name == "unread" && self.path.is_empty() => {}
                _ if is_among(UNSUPPORTED) => refuse("is a keyword that is not supported".into())?,
                _ if !self.keywords().any(|known| known == name) => {
                    let choices = suggest(&name, self.keywords());
                    refuse(format!("is no keyword for {}; {choices}", self.name()))?;
                }
                "properties" if !argument.is_object() => Err(must_be("an object of fields"))?,
                "properties" => {
                    let fields = [&self.inner, fields].concat();
                    for (name, key, schema) in argument.fields() {
                        self.require_field(&name).map_err(|why| key.fault(why))?;
                        let step = Step::Field(name);
                        covered.push(step.clone());
                        self.add(step, &Step::OtherFields).read(schema, &fields)?;
                    }
                }
                "prefixItems" if !argument.is_list() => Err(must_be("a list"))?,
                "prefixItems" => {
                    let mut index = 0;
                    argument.try_for_each(|schema| {
                        let step = Step::Item(index);
                        index += 1;
                        covered.push(step.clone());
                        self.add(step, &Step::Items).read(schema, fields)
                    })?;
                }
                "items" => (self.rest(Step::Items, &covered)).try_for_each(read)?,
                "additionalProperties" => {
                    (self.rest(Step::OtherFields, &covered)).try_for_each(read)?
                }
                _ => (self.state(&name, argument.into(), fields)).map_err(|what| must_be(&what))?,
            }
        }
        Ok(())
    }

    /// The keywords that can say something about a value here.
    fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        let kind = self.kind;
        let applies = move |types| kind == Kind::Mixed || has_type(&kind.blank(), types);
        let all = KEYWORDS.iter().chain(&APPLICATORS);
        all.filter_map(move |&(name, types)| applies(types).then_some(name))
    }

    /// Fails with what the argument must be.
    fn state(&mut self, keyword: &str, argument: Value, fields: &[Place]) -> Result<(), String> {
        let stays = |rule: &Rule| !rule.is_inferred() || !replaces(keyword, rule.keyword);
        self.rules.retain(stays);
        let arguments = match (keyword, argument) {
            ("valueIs" | "lengthIs", Value::List(several)) => several,
            (_, Value::Bool(false)) if keyword != "const" => Vec::new(),
            (_, argument) => vec![argument],
        };
        for argument in arguments {
            let rule = Rule::new(keyword, argument, Source::Stated)?;
            match &rule.limit {
                Limit::Compare(comparison) => self.check_operand(&comparison.operand, fields)?,
                Limit::Required(names) => (names.iter())
                    .try_for_each(|name| self.require_field(name))
                    .map_err(|why| format!("a list of fields: {why}"))?,
                Limit::Types(names) => self.take_type(names),
                _ => {}
            }
            self.may_be_null &= rule.holds(&Value::Null, Scope::EMPTY);
            self.rules.push(rule);
        }
        Ok(())
    }

    /// Lets `type` say what to draw where the examples do not, as for the items of an empty list.
    fn take_type(&mut self, names: &[String]) {
        self.kind = match &*names.concat() {
            "number" if self.takes_fractions => Kind::Fraction,
            _ if self.kind != Kind::Mixed || !self.seen.is_empty() => self.kind,
            "boolean" => Kind::Bool,
            "integer" => Kind::Integer,
            "number" => Kind::Fraction,
            "string" => Kind::Text,
            "array" => Kind::List,
            _ => Kind::Mixed,
        };
    }

    fn require_field(&self, name: &str) -> Result<(), String> {
        if self.kind == Kind::Record {
            find_field(name, &self.inner)?;
        }
        Ok(())
    }

    fn check_operand(&self, operand: &Operand, fields: &[Place]) -> Result<(), String> {
        let is_item = self.path.last().is_some_and(Step::is_item);
        let (name, measure) = match operand {
            Operand::Field(name, measure) => (name, measure),
            Operand::Item(_) if !is_item => Err("about a field, as this value is not in a list")?,
            _ => return Ok(()),
        };
        let field = find_field(name, fields);
        let field = field.map_err(|why| format!("the name of another field: {why}"))?;
        let lack = match measure {
            _ if field.kind == Kind::Mixed => return Ok(()),
            Measure::Value if !field.kind.is_number() && field.kind != self.kind => "is no number",
            Measure::RowLength if field.depth() < 2 => "has no rows",
            Measure::Length | Measure::NonZeroLength if !field.kind.has_length() => "has no length",
            _ => return Ok(()),
        };
        Err(format!("a comparison that can be made, but {name} {lack}"))
    }

    /// The places of all the fields, or all the items, that are not `covered` yet.
    fn rest(&mut self, rest: Step, covered: &[Step]) -> impl Iterator<Item = &mut Self> {
        self.add(rest.clone(), &rest);
        let is_left =
            move |step: &Step| step.is_item() == rest.is_item() && !covered.contains(step);
        (self.inner.iter_mut()).filter(move |inner| inner.path.last().is_some_and(&is_left))
    }

    /// The inner place at `step`. A new one starts with what was inferred about all the `rest`.
    fn add(&mut self, step: Step, rest: &Step) -> &mut Self {
        let depth = self.path.len();
        if self.at(&step).is_none() {
            let mut new = self.at(rest).cloned().unwrap_or_else(|| Self {
                path: [&self.path[..], std::slice::from_ref(rest)].concat(),
                ..Self::default()
            });
            new.visit_mut(&mut |place| place.path[depth] = step.clone());
            self.inner.push(new);
        }
        let mut inner = self.inner.iter_mut();
        (inner.find(|inner| inner.path[depth] == step)).expect("it has been added")
    }
}

fn find_field<'a>(name: &str, fields: &'a [Place]) -> Result<&'a Place, String> {
    let field = fields.iter().find(|field| field.field_name() == Some(name));
    field.ok_or_else(|| {
        let choices = suggest(name, fields.iter().filter_map(Place::field_name));
        format!("unknown field {}; {choices}", quote(name))
    })
}

/// If `rule` compares `place` with another field: the path of that, and the same rule as seen from
/// there. With both, either field can be repaired to suit the other, and both count as stated.
fn mirror(place: &Place, rule: &Rule) -> Option<(Vec<Step>, Rule)> {
    let own = rule.comparison()?;
    let ("valueIs" | "lengthIs", Operand::Field(other, of_other)) = (rule.keyword, &own.operand)
    else {
        return None;
    };
    let operand = match (&place.path[..], own.measure) {
        ([Step::Field(name), ..], _) if name == other => return None,
        ([Step::Field(name)], measure) => Operand::Field(name.clone(), measure),
        ([Step::Field(name), Step::Items], Measure::Length) => {
            Operand::Field(name.clone(), Measure::RowLength)
        }
        _ => return None,
    };
    let field = Step::Field(other.clone());
    let (path, keyword, measure) = match of_other {
        Measure::Value => (vec![field], "valueIs", Measure::Value),
        Measure::RowLength => (vec![field, Step::Items], "lengthIs", Measure::Length),
        _ => (vec![field], "lengthIs", Measure::Length),
    };
    let mut mirrored = Rule::new(keyword, rule.argument.clone(), Source::Implied).ok()?;
    mirrored.limit = Limit::Compare(Comparison {
        offset: -own.offset,
        ..Comparison::new(measure, own.operator.mirrored(), operand)
    });
    Some((path, mirrored))
}

/// Adds `rule` to the part of `schema` that `path` leads to.
pub fn write(mut schema: &mut Value, path: &[Step], rule: &Rule) {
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
    *entry(schema, rule.keyword) = rule.argument.clone();
}

/// What stands under `key`, which is an empty object if it is new.
fn entry<'a>(schema: &'a mut Value, key: &str) -> &'a mut Value {
    let Value::Object(fields) = schema else {
        *schema = Value::object([]);
        return entry(schema, key);
    };
    let known = fields.iter().position(|(name, _)| name == key);
    let at = known.unwrap_or(fields.len());
    if known.is_none() {
        fields.push((key.into(), Value::object([])));
    }
    child_mut(schema, at)
}
