//! Makes a new input out of earlier ones. That keeps most of a structure that no rule describes,
//! such as a Latin square or a balanced string.

use puzzle_fixture::json::Value;

use super::draw::Drawer;
use super::growth::Growth;
use super::random::Random;
use crate::model::{Kind, Place, Scope};
use crate::values::{
    Amount, child, child_mut, count, edit_items, integer, order, parts, visit_mut,
};

/// `input` after a few edits, some of which splice in parts of `donor`. There is none if the result
/// cannot be made to keep the rules.
pub fn mutate(root: &Place, mut input: Value, donor: &Value, random: &mut Random) -> Option<Value> {
    let edits = 1 + random.below(3);
    let mut drawer = Drawer::new(root, Growth::default(), random);
    for _ in 0..edits {
        edit(&mut drawer, root, &mut input, donor, 0);
    }
    root.conform(input)
}

fn edit<'a>(
    drawer: &mut Drawer<'a>,
    place: &'a Place,
    value: &mut Value,
    donor: &Value,
    depth: usize,
) {
    let children = value.children().count();
    let goes_inside = match place.kind {
        Kind::Record | Kind::Tuple | Kind::Map => true,
        Kind::List => drawer.random.one_in(4),
        _ => false,
    };
    if goes_inside && children > 0 {
        let at = drawer.random.below(children);
        if let Some(inner) = place.of_child(value, at) {
            let donor = child(donor, at).unwrap_or(&Value::Null);
            let depth = depth + usize::from(place.kind == Kind::List);
            edit(drawer, inner, child_mut(value, at), donor, depth);
        }
    } else if place.kind.has_length() && count(value) > 0 {
        match drawer.random.below(8) {
            0 if place.kind == Kind::List => merge_numbers(value, drawer.random),
            1 => {
                let fresh = drawer.value(place, depth);
                splice(value, fresh, drawer.random);
            }
            2 if value.as_str().is_some() == donor.as_str().is_some() => {
                splice(value, donor.clone(), drawer.random)
            }
            _ => edit_items(value, |items| rearrange(items, drawer.random)),
        }
    } else if let Some(amount) = Amount::of(value)
        && place.kind.is_number()
        && drawer.random.one_in(2)
    {
        let allowed = place.numbers(Scope::EMPTY);
        let (steps, _) = allowed.steps_around(amount);
        *value = allowed.value(allowed.fit(steps + drawer.random.pick(&[-1, 1, 2])));
    } else {
        *value = drawer.value(place, depth);
    }
}

/// Edits a list or a text that is not empty, using only its own items.
fn rearrange(items: &mut Vec<Value>, random: &mut Random) {
    let [at, other] = [(); 2].map(|()| random.below(items.len()));
    let stretch = at.min(other)..=at.max(other);
    match random.below(9) {
        0 => items.swap(at, other),
        1 => items[at] = items[other].clone(),
        2 => drop(items.drain(stretch)),
        3 => items[stretch].reverse(),
        4 => items[stretch].sort_by(order),
        5 => items.extend_from_within(stretch),
        6 => items.rotate_left(at),
        // A run that goes on from one item: level, or for integers also rising or falling.
        _ => {
            let slope = *random.pick(&[0, 1, 1, -1]);
            let next = |distance: i128| match Amount::of(&items[at]) {
                Some(start) if start.is_whole() => integer(start.plus(slope * distance).whole),
                _ => items[at].clone(),
            };
            let run: Vec<Value> = (1..=random.between(1, 4)).map(next).collect();
            items.splice(at + 1..at + 1, run);
        }
    }
}

/// Puts some of `donor` into a list or a text that is not empty.
fn splice(value: &mut Value, mut donor: Value, random: &mut Random) {
    let mut given = Vec::new();
    edit_items(&mut donor, |items| given.append(items));
    if given.is_empty() {
        return;
    }
    edit_items(value, |items| {
        let at = random.below(items.len() + 1);
        let from = random.below(given.len());
        let shared = random.below(items.len().min(given.len()));
        match random.below(4) {
            0 => drop(items.splice(at..at, given)),
            1 => drop(items.splice(at..at, given.drain(from..).take(1 + random.below(3)))),
            // These two keep each item in its column, and so keep a form such as `12:30`.
            2 => items[shared] = given.swap_remove(shared),
            _ => drop(items.splice(shared.., given.drain(shared..))),
        }
    });
}

/// Changes two of the integers in `value` wherever they occur: by a step towards each other, which
/// keeps many sums, or one into the other.
fn merge_numbers(value: &mut Value, random: &mut Random) {
    let amounts = parts(value).into_iter().filter_map(Amount::of);
    let numbers: Vec<i128> = amounts.filter(|n| n.is_whole()).map(|n| n.whole).collect();
    if numbers.is_empty() {
        return;
    }
    let (a, b) = (*random.pick(&numbers), *random.pick(&numbers));
    let step = b.cmp(&a) as i128;
    let (new_a, new_b) = if random.one_in(3) {
        (b, b)
    } else {
        (a + step, b - step)
    };
    visit_mut(value, &mut |part| {
        if *part == integer(a) {
            *part = integer(new_a);
        } else if *part == integer(b) {
            *part = integer(new_b);
        }
    });
}
