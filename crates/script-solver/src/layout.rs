//! How the fields of an input become a list of arguments.

use std::collections::HashSet;
use std::hash::Hash;

use puzzle_fixture::json::Value;

use crate::language::Language;
use crate::task::Task;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ArgumentLayout {
    /// The indices of the fields, in the order in which they are passed.
    pub order: Vec<usize>,
    /// The fields that give an argument for each of their items.
    pub spread: Vec<usize>,
    pub spelling: Spelling,
    pub packing: Packing,
    /// Constants that the script itself passes beside the input.
    pub before: Vec<Value>,
    pub after: Vec<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Spelling {
    #[default]
    AsIs,
    /// Each scalar as a string.
    Quoted,
    /// Each innermost list as one string, with this between the items.
    Joined(&'static str),
    /// Each argument as its JSON.
    Json,
    /// Each text as the list of its parts, which this stands between.
    Split(&'static str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Packing {
    #[default]
    Loose,
    /// All in one list.
    List,
    /// All in one map, under the fields' names.
    Map,
    /// Each after its name.
    Pairs,
}

impl ArgumentLayout {
    /// The layouts in which a function may take the task's input, the plainest first.
    pub fn for_functions(task: &Task) -> Vec<Self> {
        use Spelling::*;
        let spellings = [
            AsIs,
            Quoted,
            Joined(" "),
            Joined(","),
            Joined(", "),
            Joined(""),
        ];
        let spellings = spellings.into_iter().chain([Json, Split(""), Split(" ")]);
        let mut all = Vec::new();
        for spelling in spellings {
            for packing in [Packing::Loose, Packing::List, Packing::Map, Packing::Pairs] {
                for order in orders(task) {
                    let is_list =
                        |field: &usize| task.is_list(*field) || matches!(spelling, Split(_));
                    let last_list = order.iter().copied().rfind(is_list);
                    let can_spread = matches!(packing, Packing::Loose | Packing::List);
                    for spread in [None, last_list.filter(|_| can_spread)] {
                        all.push(Self {
                            order: order.clone(),
                            spread: spread.into_iter().collect(),
                            spelling,
                            packing,
                            ..Self::default()
                        });
                    }
                }
            }
        }
        distinct(all, task, |layout, fields| layout.arguments(task, fields))
    }

    /// The arguments for an input, unless they would not tell it from another input.
    pub fn arguments(&self, task: &Task, fields: &[&Value]) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for field in &self.order {
            match self.spelling.spell(fields[*field])? {
                Value::List(items) if self.spread.contains(field) => values.extend(items),
                value => values.push(value),
            }
        }
        let names = self.order.iter().map(|&at| task.field_names[at].as_str());
        let mut values = match self.packing {
            Packing::Loose => values,
            Packing::List => vec![Value::List(values)],
            Packing::Map => vec![Value::object(names.zip(values))],
            Packing::Pairs => names
                .zip(values)
                .flat_map(|(name, value)| [name.into(), value])
                .collect(),
        };
        if self.spelling == Spelling::Json {
            for value in &mut values {
                *value = Value::String(value.to_string());
            }
        }
        values.splice(..0, self.before.iter().cloned());
        values.extend(self.after.iter().cloned());
        Some(values)
    }

    /// Whether it passes only the input, and each list as a list or as its items.
    pub fn is_plain(&self) -> bool {
        matches!(self.spelling, Spelling::AsIs | Spelling::Quoted) && !self.has_constants()
    }

    pub fn has_constants(&self) -> bool {
        !self.before.is_empty() || !self.after.is_empty()
    }

    /// Whether a function with these [parameters](crate::driver::Function) can take it.
    pub fn suits(&self, task: &Task, parameters: &[String]) -> bool {
        let takes_rest = parameters.iter().any(|name| name.starts_with('*'));
        let single = parameters.iter().filter(|name| !name.starts_with('*'));
        let required = single.clone().filter(|name| !name.ends_with('?')).count();
        let count = match self.packing {
            Packing::Loose => self.order.len(),
            Packing::List | Packing::Map => 1,
            Packing::Pairs => 2 * self.order.len(),
        };
        let is_loose = self.packing == Packing::Loose;
        let has_room =
            takes_rest || count <= single.count() && (self.spread.is_empty() || !is_loose);
        let is_for_items = |name: &String| name.starts_with('*') && name != "*";
        let before_items = parameters.iter().position(is_for_items).unwrap_or(0);
        let mut early = self.order.iter().take(before_items);
        let spreads_early = is_loose && early.any(|field| self.spread.contains(field));
        required <= count && has_room && !spreads_early && self.follows_names(task, parameters)
    }

    /// Whether each parameter that is named after a field gets that field. Otherwise a script that
    /// mixes two fields up would pass in the layout that mixes them up too.
    pub fn follows_names(&self, task: &Task, parameters: &[String]) -> bool {
        let is_misplaced = |(position, parameter): (usize, &String)| {
            let bare = parameter.trim_matches(['*', '?']);
            let mut names = task.field_names.iter();
            let field = names.position(|name| name.eq_ignore_ascii_case(bare));
            field.is_some_and(|field| self.order.get(position) != Some(&field))
        };
        self.packing != Packing::Loose || !parameters.iter().enumerate().any(is_misplaced)
    }

    /// The arguments as the language would write them, such as `$str, \@words`.
    pub fn written(&self, task: &Task, language: &Language) -> String {
        let [scalar, list, items] = language.sigils;
        let field = |field: &usize| {
            let name = &task.field_names[*field];
            let value = match (self.spelling, task.is_list(*field)) {
                (Spelling::Json, _) if self.packing == Packing::Loose => format!("json({name})"),
                (Spelling::Joined(glue), true) => format!("join({glue:?}, {name})"),
                (Spelling::Split(glue), false) => format!("split({glue:?}, {name})"),
                (_, true) if self.spread.contains(field) => format!("{items}{name}"),
                (_, true) => format!("{list}{name}"),
                (_, false) => format!("{scalar}{name}"),
            };
            match self.packing {
                Packing::Map | Packing::Pairs => format!("{name} => {value}"),
                _ => value,
            }
        };
        let fields = self.order.iter().map(field).collect::<Vec<_>>().join(", ");
        let packed = match self.packing {
            Packing::List => format!("[{fields}]"),
            Packing::Map => format!("{{{fields}}}"),
            _ => fields,
        };
        let [before, after] =
            [&self.before, &self.after].map(|all| all.iter().map(Value::to_string));
        let all: Vec<_> = before.chain([packed]).chain(after).collect();
        all.join(", ")
    }
}

impl Spelling {
    /// `value` in this spelling, unless something of it would be lost.
    fn spell(self, value: &Value) -> Option<Value> {
        let is_flat = |items: &[Value]| !items.iter().any(|item| matches!(item, Value::List(_)));
        Some(match (self, value) {
            (Self::Joined(glue), Value::List(items)) if is_flat(items) => {
                let words: Vec<String> = items.iter().map(Value::to_word).collect();
                let is_lost = |word: &String| match glue {
                    "" => word.chars().count() != 1,
                    _ => word.is_empty() || word.contains(glue) || word.contains(['\t', '\n']),
                };
                if words.iter().any(is_lost) {
                    return None;
                }
                Value::String(words.join(glue))
            }
            (Self::Quoted | Self::Joined(_), Value::List(items)) => {
                let items = items.iter().map(|item| self.spell(item));
                Value::List(items.collect::<Option<_>>()?)
            }
            (Self::Quoted, _) => Value::String(value.to_word()),
            (Self::Split(glue), Value::String(text)) => {
                let parts: Vec<&str> = text.split(glue).filter(|part| !part.is_empty()).collect();
                if parts.join(glue) != *text {
                    return None;
                }
                Value::List(parts.into_iter().map(Value::from).collect())
            }
            _ => value.clone(),
        })
    }
}

/// As declared, scalars first and lists first; of up to four fields, every order.
pub(crate) fn orders(task: &Task) -> Vec<Vec<usize>> {
    let count = task.field_names.len();
    let mut orders = vec![(0..count).collect::<Vec<_>>(); 3];
    orders[1].sort_by_key(|&field| task.is_list(field));
    orders[2].sort_by_key(|&field| !task.is_list(field));
    let mut all = vec![Vec::new()];
    for field in (0..count).filter(|_| count <= 4) {
        let with_field = |order: &Vec<usize>| {
            let places = (0..=field).rev();
            let orders = places.map(|at| [&order[..at], &[field], &order[at..]].concat());
            orders.collect::<Vec<_>>()
        };
        all = all.iter().flat_map(with_field).collect();
    }
    orders.extend(all.into_iter().filter(|order| order.len() == count));
    let mut seen = HashSet::new();
    orders.retain(|order| seen.insert(order.clone()));
    orders
}

/// The `layouts` that can spell some example, less those that spell every example as an earlier one does.
pub(crate) fn distinct<L, A: Eq + Hash>(
    mut layouts: Vec<L>,
    task: &Task,
    spell: impl Fn(&L, &[&Value]) -> Option<A>,
) -> Vec<L> {
    let examples = task.example_fields();
    let mut seen = HashSet::new();
    layouts.retain(|layout| {
        let spelt: Vec<_> = examples.iter().map(|one| spell(layout, one)).collect();
        spelt.iter().any(Option::is_some) && seen.insert(spelt)
    });
    layouts
}
