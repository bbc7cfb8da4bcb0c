//! A statement's limits, and the JSON Schema that they make.

use puzzle_fixture::json::Value;

/// A line or a sentence of a statement that limits the input.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Limit {
    pub text: String,
    /// What it says, if it could be read.
    pub rules: Option<Vec<Rule>>,
}

/// One keyword of the schema, for some values of one field.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub field: String,
    pub steps: Vec<Step>,
    pub keyword: String,
    pub value: Value,
}

/// A step from a list to its items.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Step {
    Each,
    At(usize),
}

/// The schema of all the limits that can be read and that `accept` lets in. The others are listed
/// as text under `unread`.
pub(crate) fn of_limits(limits: &[Limit], accept: impl Fn(&Value) -> bool) -> Value {
    let mut rules: Vec<&Rule> = Vec::new();
    let mut properties = Value::object([]);
    let mut unread = Vec::new();
    for limit in limits {
        let more = limit.rules.iter().flatten();
        let more: Vec<&Rule> = rules.iter().copied().chain(more).collect();
        let is_accepted = |new: &Value| accept(&Value::object([("properties", new.clone())]));
        match (limit.rules.as_ref()).and_then(|_| fields(&more).filter(is_accepted)) {
            Some(new) => (rules, properties) = (more, new),
            None => unread.push(limit.text.as_str().into()),
        }
    }
    unread.dedup();
    let mut keys = vec![("properties", properties)];
    if !unread.is_empty() {
        keys.push(("unread", Value::List(unread)));
    }
    Value::object(keys)
}

/// The schema of each field, unless two rules need the same keyword, as two patterns do.
fn fields(rules: &[&Rule]) -> Option<Value> {
    let mut fields: Vec<(&str, Vec<&Rule>)> = Vec::new();
    for rule in rules {
        match fields.iter_mut().find(|(name, _)| *name == rule.field) {
            Some((_, rules)) => rules.push(rule),
            None => fields.push((&rule.field, vec![rule])),
        }
    }
    let schemas = (fields.iter()).map(|(name, rules)| Some((*name, schema(rules, 0)?)));
    Some(Value::object(schemas.collect::<Option<Vec<_>>>()?))
}

/// The schema of the values that `rules` reach after `depth` steps.
fn schema(rules: &[&Rule], depth: usize) -> Option<Value> {
    let mut keywords: Vec<(&str, Value)> = Vec::new();
    for rule in rules.iter().filter(|rule| rule.steps.len() == depth) {
        match keywords.iter_mut().find(|(name, _)| *name == rule.keyword) {
            Some((_, value)) => *value = both(&rule.keyword, value, &rule.value)?,
            None => keywords.push((&rule.keyword, rule.value.clone())),
        }
    }
    let steps = || rules.iter().filter_map(|rule| rule.steps.get(depth));
    let inner = |step: Step| {
        let reaches =
            |rule: &&Rule| [Some(&Step::Each), Some(&step)].contains(&rule.steps.get(depth));
        let rules: Vec<&Rule> = rules.iter().copied().filter(reaches).collect();
        schema(&rules, depth + 1)
    };
    let last = steps().filter_map(|step| match step {
        Step::At(index) => Some(*index),
        Step::Each => None,
    });
    if let Some(last) = last.max() {
        let items = (0..=last).map(|index| inner(Step::At(index)));
        keywords.push(("prefixItems", Value::List(items.collect::<Option<_>>()?)));
    }
    if steps().any(|step| *step == Step::Each) {
        keywords.push(("items", inner(Step::Each)?));
    }
    Some(Value::object(keywords))
}

/// The value of `keyword` that demands both `old` and `new`.
fn both(keyword: &str, old: &Value, new: &Value) -> Option<Value> {
    if ["valueIs", "lengthIs"].contains(&keyword) && old != new {
        let mut all: Vec<Value> = old.children().cloned().collect();
        all.extend(old.as_str().map(Value::from));
        all.retain(|one| one != new);
        return Some(Value::List([all, vec![new.clone()]].concat()));
    }
    let size = |bound: &Value| bound.as_number().map(|n| (n.to_f64(), n.to_i128()));
    let is_stricter = match keyword {
        "minimum" | "exclusiveMinimum" | "minItems" | "minLength" => size(new) > size(old),
        "maximum" | "exclusiveMaximum" | "maxItems" | "maxLength" => size(new) < size(old),
        _ => return (old == new).then(|| old.clone()),
    };
    Some(if is_stricter { new } else { old }.clone())
}
