//! Makes a new input out of earlier ones. That keeps most of a structure that no rule describes,
//! such as a Latin square or a balanced string.

use puzzle_fixture::json::Value;

use super::draw::Drawer;
use super::growth::Growth;
use super::random::Random;
use crate::model::{Kind, Place};
use crate::values::{Amount, child_mut, count, edit_items, integer, order, parts, visit_mut};

/// `input` after a few edits, some of which splice in parts of `donor`. There is none if the result
/// cannot be made to keep the rules.
pub fn mutate(root: &Place, mut input: Value, donor: &Value, random: &mut Random) -> Option<Value> {
    let edits = *random.pick(&[1, 1, 2, 3]);
    let mut drawer = Drawer::new(root, Growth::default(), random);
    for _ in 0..edits {
        edit(&mut drawer, root, &mut input, donor);
    }
    root.conform(input)
}

fn edit<'a>(drawer: &mut Drawer<'a>, place: &'a Place, value: &mut Value, donor: &Value) {
    let children = value.children().count();
    let is_uniform = place.kind == Kind::List && place.every_item().is_some();
    if children > 0 && place.kind != Kind::Mixed && (!is_uniform || drawer.random.one_in(4)) {
        let at = drawer.random.below(children);
        if let Some(inner) = place.of_child(value, at) {
            let donor = donor.children().nth(at).unwrap_or(&Value::Null);
            edit(drawer, inner, child_mut(value, at), donor);
        }
    } else if count(value) == 0 || !place.kind.has_length() || place.rule("format").is_some() {
        *value = drawer.value(place);
    } else {
        match drawer.random.below(8) {
            0 | 1 if is_uniform => even_out(value, drawer.random),
            2 => splice(value, drawer.value(place), drawer.random),
            3 if place.kind.admits(donor) => splice(value, donor.clone(), drawer.random),
            _ => edit_items(value, |items| rearrange(items, drawer.random)),
        }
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
    edit_items(value, |items| {
        let at = random.below(items.len() + 1);
        match random.below(3) {
            // These two keep each item in its column, and so keep a form such as `12:30`.
            0 if at < items.len().min(given.len()) => items[at] = given.swap_remove(at),
            1 if at < given.len() => drop(items.splice(at.., given.drain(at..))),
            _ => drop(items.splice(at..at, given)),
        }
    });
}

/// Moves two of the integers in `value` a step towards each other, wherever they occur. That makes
/// ties, and keeps many sums.
fn even_out(value: &mut Value, random: &mut Random) {
    let amounts = parts(value).into_iter().filter_map(Amount::of);
    let mut numbers: Vec<i128> = amounts.filter(|n| n.is_whole()).map(|n| n.whole).collect();
    random.shuffle(&mut numbers);
    numbers.dedup();
    if let [a, b, ..] = numbers[..] {
        let step = b.cmp(&a) as i128;
        visit_mut(value, &mut |part| match Amount::of(part) {
            Some(amount) if amount == a.into() => *part = integer(a + step),
            Some(amount) if amount == b.into() => *part = integer(b - step),
            _ => {}
        });
    }
}
