//! Changes a drawn or edited input as little as it takes to keep the rules.

use std::borrow::Cow;
use std::collections::HashSet;

use puzzle_fixture::json::Value;

use super::comparison::{Measure, Scope};
use super::place::{Kind, Place};
use super::rule::{Limit, Rule};
use crate::values::{Amount, child_mut, count, edit_items, integer, order, resize, whole};

/// One repair can undo another, so an input gets this many rounds to come right.
const ROUNDS: usize = 5;

impl Place {
    /// The whole of an input, changed until it keeps every rule, if that can be done.
    pub fn conform(&self, mut input: Value) -> Option<Value> {
        for _ in 0..ROUNDS {
            match self.repaired(&input, Scope::EMPTY)? {
                Cow::Borrowed(_) => return Some(input),
                Cow::Owned(changed) => input = changed,
            }
        }
        None
    }

    /// `value` itself if it keeps the rules, else a copy that is nearer to that, if there is one.
    fn repaired<'a>(&self, value: &'a Value, scope: Scope) -> Option<Cow<'a, Value>> {
        if !self.kind.admits(value) && *value != Value::Null {
            return None;
        }
        let mut children: Vec<(usize, &Value)> = value.children().enumerate().collect();
        // Numbers come first, so that `n` follows the length of a list and not the other way.
        if self.kind == Kind::Record {
            children.sort_by_key(|(_, child)| !matches!(child, Value::Number(_)));
        }
        let mut value = Cow::Borrowed(value);
        for (index, child) in children {
            if let Some(inner) = self.of_child(&value, index)
                && let Cow::Owned(new) = inner.repaired(child, scope.inside(&value))?
            {
                *child_mut(value.to_mut(), index) = new;
            }
        }
        for rule in &self.rules {
            if !rule.holds(&value, scope) {
                self.repair(rule, value.to_mut(), scope)?;
            }
        }
        Some(value)
    }

    /// Moves `value` towards keeping `rule`, if there is a way.
    fn repair(&self, rule: &Rule, value: &mut Value, scope: Scope) -> Option<()> {
        let length = count(value);
        match &rule.limit {
            Limit::Compare(comparison) if comparison.measure == Measure::Length => {
                let allowed = self.lengths(scope);
                let wanted = allowed.fit((length as i128).clamp(allowed.least, allowed.most));
                // A small input must not swell to match a large number.
                if wanted > self.lengths(Scope::EMPTY).least.max(2 * length as i128 + 8) {
                    return None;
                }
                resize(value, wanted as usize);
            }
            Limit::Compare(_) | Limit::MultipleOf(_) => {
                let allowed = self.numbers(scope);
                *value = allowed.value(allowed.steps_around(Amount::of(value)?).0);
            }
            Limit::EvenLength if length == 1 => resize(value, 2),
            Limit::EvenLength => resize(value, length - 1),
            Limit::Unique => edit_items(value, |items| self.replace_repeats(items, scope)),
            Limit::Ascending => edit_items(value, |items| items.sort_by(order)),
            Limit::Descending => edit_items(value, |items| items.sort_by(|a, b| order(b, a))),
            Limit::PermutationFrom(first) => edit_items(value, |items| rank(items, *first)),
            Limit::Rectangular | Limit::Square => {
                let mut width = value.children().map(count).min()?;
                if matches!(rule.limit, Limit::Square) {
                    width = width.min(length);
                    resize(value, width);
                }
                (0..count(value)).for_each(|row| resize(child_mut(value, row), width));
            }
            Limit::Types(_) | Limit::OneOf(_) | Limit::Pattern(_) | Limit::Required(_) => {
                return None;
            }
        }
        Some(())
    }

    /// A repeated integer becomes the next one that is free. Any other repeated item is removed.
    fn replace_repeats(&self, items: &mut Vec<Value>, scope: Scope) {
        let integers = self.every_item().filter(|item| item.kind == Kind::Integer);
        let most = integers.map_or(i128::MIN, |item| item.numbers(scope).most);
        let taken: HashSet<i128> = items.iter().map(whole).collect();
        let least = taken.iter().copied().min().unwrap_or(0);
        let mut free = (least..=most).filter(|n| !taken.contains(n));
        let mut seen = HashSet::new();
        items.retain_mut(|item| {
            seen.insert(item.clone()) || free.next().map(|n| *item = integer(n)).is_some()
        });
    }
}

/// Replaces each item by its place in their sorted order, counted from `first`.
fn rank(items: &mut [Value], first: i128) {
    let mut by_size: Vec<usize> = (0..items.len()).collect();
    by_size.sort_by_cached_key(|&index| whole(&items[index]));
    for (rank, index) in (0..).zip(by_size) {
        items[index] = integer(first.saturating_add(rank));
    }
}
