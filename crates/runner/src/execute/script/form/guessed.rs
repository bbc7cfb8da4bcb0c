//! The forms to try in turn where no call was seen.

use puzzle_fixture::json::Value;

use super::Spelling::{self, AsIs, Joined, Json, Quoted};
use super::{Fields, Form, Slot, is_nested};

impl Form {
    /// The forms to try on a function that was not seen with an example. A parameter that is named
    /// after a field gets that field, or a function that mixes two up would pass.
    pub fn for_parameters(fields: &Fields, parameters: &[String]) -> Vec<Self> {
        let (named, fields) = by_name(fields, parameters);
        let fields = &fields[..];
        let position = |field: &str| {
            let mut bare = (parameters.iter().filter(|name| !name.starts_with(':')))
                .map(|name| name.trim_start_matches(['$', '@', '%', '*']));
            bare.position(|name| name.eq_ignore_ascii_case(field))
        };
        let mut orders = orders(fields);
        orders.insert(0, fields.to_vec());
        orders[0].sort_by_key(|(name, _)| position(name));
        let respects_names = |order: &Vec<(&str, &Value)>| {
            (order.iter().enumerate()).all(|(at, (name, _))| position(name).is_none_or(|p| p == at))
        };
        if orders.iter().any(respects_names) {
            orders.retain(respects_names);
        }
        let spreads = parameters
            .iter()
            .any(|name| name.starts_with(['@', '*']) && name != "@_");
        let each = |style| orders.iter().map(move |order| slots(order, style));
        let loose = Vec::from_iter(each((AsIs, spreads)).chain(each((AsIs, !spreads))));
        let in_one_list = loose
            .iter()
            .map(|slots| vec![Slot::List(slots.clone())])
            .filter(|_| fields.len() > 1);
        let pair = |&field: &(&str, &Value)| {
            [Slot::Extra(field.0.into()), Slot::field(field, AsIs, false)]
        };
        let by_name = [
            vec![in_a_map(fields)],
            fields.iter().flat_map(pair).collect(),
        ];
        let as_text =
            [Joined(" "), Joined(",")].map(|spelling| slots(&orders[0], (spelling, false)));
        let all = loose
            .iter()
            .cloned()
            .chain(in_one_list)
            .chain(by_name)
            .chain(as_text);
        distinct(all.map(|slots| Self::of(slots, &named, false)))
    }

    /// The forms to try on a whole script, as lines or as a command line.
    pub fn for_program(fields: &Fields, is_typed: bool, parameters: &[String]) -> Vec<Self> {
        let (named, fields) = by_name(fields, parameters);
        let fields = &fields[..];
        let mut styles = vec![(Joined(" "), true), (Joined(","), true), (Json, false)];
        if !fields.iter().any(|(_, value)| is_nested(value)) {
            styles.insert(usize::from(is_typed), (Quoted, true));
        }
        let orders = orders(fields);
        let each_order = |style| orders.iter().map(move |order| slots(order, style));
        let mut all = Vec::from_iter(styles.into_iter().flat_map(each_order));
        let is_list = |(_, value): &(&str, &Value)| matches!(value, Value::List(_));
        let (lists, scalars): (Vec<_>, Vec<_>) = fields.iter().copied().partition(is_list);
        if is_typed && scalars.len() > 1 {
            let on_one_line = Slot::List(slots(&scalars, (AsIs, false)));
            let lines = [slots(&lists, (Joined(" "), true)), vec![on_one_line]];
            all.insert(1, lines.concat());
        }
        all.push(vec![in_a_map(fields)]);
        distinct(
            all.into_iter()
                .map(|slots| Self::of(slots, &named, is_typed)),
        )
    }

    fn of(positional: Vec<Slot>, named: &Slot, is_typed: bool) -> Self {
        let slots = vec![
            Slot::Extra(Value::Null),
            Slot::List(positional),
            named.clone(),
        ];
        Self { slots, is_typed }
    }
}

/// The fields that `parameters` take by name, and the others.
fn by_name<'a>(fields: &Fields<'a>, parameters: &[String]) -> (Slot, Vec<(&'a str, &'a Value)>) {
    let is_named = |(name, _): &(&str, &Value)| parameters.contains(&format!(":{name}"));
    let (named, others): (Vec<_>, Vec<_>) = fields.iter().copied().partition(is_named);
    (in_a_map(&named), others)
}

fn in_a_map(fields: &Fields) -> Slot {
    let keys = fields.iter().map(|(name, _)| name.to_string());
    Slot::Map(keys.collect(), slots(fields, (AsIs, false)))
}

/// The fields in one style, which leaves scalars as they are.
fn slots(fields: &Fields, (spelling, flat): (Spelling, bool)) -> Vec<Slot> {
    let slot = |&field: &(&str, &Value)| match field.1 {
        Value::List(_) => Slot::field(field, spelling, flat),
        _ => Slot::field(field, AsIs, false),
    };
    fields.iter().map(slot).collect()
}

/// As declared, scalars first, lists first and backwards; of up to three fields, every order.
fn orders<'a>(fields: &Fields<'a>) -> Vec<Vec<(&'a str, &'a Value)>> {
    let mut orders = vec![fields.to_vec(); 3];
    orders[1].sort_by_key(|(_, value)| matches!(value, Value::List(_)));
    orders[2].sort_by_key(|(_, value)| !matches!(value, Value::List(_)));
    for turn in (0..fields.len()).filter(|_| fields.len() <= 3) {
        let turned = [&fields[turn..], &fields[..turn]].concat();
        orders.extend([turned.iter().rev().copied().collect(), turned]);
    }
    distinct(orders)
}

fn distinct<T: PartialEq>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in all {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
