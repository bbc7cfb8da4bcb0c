//! The forms of a call that the script made.

use puzzle_fixture::json::Value;

use super::Spelling::{self, AsIs, Json, Quoted};
use super::{Fields, Form, Slot};

impl Form {
    /// The forms in which `arguments` hold all of `fields`, those with the fewest extras first.
    pub fn seen_in(arguments: &Value, fields: &Fields) -> Vec<Self> {
        let mut runs = Vec::new();
        for (index, &field) in fields.iter().enumerate() {
            for spelling in Spelling::ALL {
                let spelt = spelling.of(field.1);
                if spelling == AsIs
                    || spelt != *field.1 && (spelling != Json || spelt != Quoted.of(field.1))
                {
                    if let Value::List(items) = &spelt {
                        runs.push((index, Slot::field(field, spelling, true), items.clone()));
                    }
                    runs.push((index, Slot::field(field, spelling, false), vec![spelt]));
                }
            }
        }
        let parts = Vec::from_iter(arguments.children());
        let whole = readings(&parts, &runs, &[], (true, MAX_EXTRAS))
            .into_iter()
            .filter(|(slots, used)| {
                used.len() == fields.len()
                    && !slots.iter().any(|slot| matches!(slot, Slot::Field { .. }))
            });
        let mut forms = Vec::from_iter(whole.map(|(slots, _)| Self {
            slots,
            is_typed: false,
        }));
        // The script's own object may hold settings that a new one lacks.
        for mut form in forms
            .clone()
            .into_iter()
            .filter(|form| matches!(form.slots[0], Slot::Extra(Value::List(_))))
        {
            form.slots[0] = Slot::Extra(Value::Null);
            forms.push(form);
        }
        let fewest = forms.iter().map(|form| form.extras().len()).min();
        forms.retain(|form| Some(form.extras().len()) == fewest);
        forms
    }
}

/// In one list of arguments, beside the fields.
const MAX_EXTRAS: usize = 6;

/// The ways to read `values` as slots, each with the fields that are `used` by its end. A run is a
/// field's index, a slot for it, and the values in that slot.
fn readings(
    values: &[&Value],
    runs: &[(usize, Slot, Vec<Value>)],
    used: &[usize],
    (is_fixed, extras): (bool, usize),
) -> Vec<(Vec<Slot>, Vec<usize>)> {
    // Each is a first slot, how many values it takes, and the fields used with it.
    let mut starts = Vec::new();
    for (field, slot, run) in runs.iter().filter(|(field, ..)| !used.contains(field)) {
        let is_exact = !matches!(slot, Slot::Field { spelling: AsIs, .. });
        let is_here = run.len() <= values.len()
            && run
                .iter()
                .zip(values)
                .all(|(a, b)| a == *b || !is_exact && is_alike(a, b));
        if is_here && !(is_fixed && matches!(slot, Slot::Field { flat: true, .. })) {
            starts.push((slot.clone(), run.len(), [used, &[*field]].concat()));
        }
    }
    if let Some(&first) = values.first() {
        let inner = Vec::from_iter(first.children());
        let is_map = matches!(first, Value::Object(_));
        let nested =
            (!inner.is_empty()).then(|| readings(&inner, runs, used, (is_map, MAX_EXTRAS)));
        for (slots, now_used) in nested
            .into_iter()
            .flatten()
            .filter(|(_, now)| now.len() > used.len())
        {
            let slot = match first {
                Value::Object(pairs) => {
                    Slot::Map(pairs.iter().map(|(key, _)| key.clone()).collect(), slots)
                }
                _ => Slot::List(slots),
            };
            starts.push((slot, 1, now_used));
        }
        starts.extend((extras > 0).then(|| (Slot::Extra(first.clone()), 1, used.to_vec())));
    }
    let mut all = Vec::from_iter(values.is_empty().then(|| (Vec::new(), used.to_vec())));
    for (slot, taken, used) in starts {
        let extras = extras - usize::from(matches!(slot, Slot::Extra(_)));
        let rests = readings(&values[taken..], runs, &used, (is_fixed, extras));
        all.extend(
            rests
                .into_iter()
                .map(|(rest, used)| ([vec![slot.clone()], rest].concat(), used)),
        );
    }
    all
}

/// Whether a script's `seen` is the `field`, for all that Perl has one type for all scalars.
fn is_alike(field: &Value, seen: &Value) -> bool {
    match (field, seen) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_alike(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| seen.get(key).is_some_and(|b| is_alike(a, b)))
        }
        (Value::Number(a), Value::Number(b)) => a.to_f64() == b.to_f64(),
        (Value::Bool(truth), Value::Number(b)) => b.to_i128() == Some((*truth).into()),
        (Value::String(_), Value::Number(_)) | (Value::Number(_), Value::String(_)) => {
            field.to_word() == seen.to_word()
        }
        _ => field == seen,
    }
}
