//! Changes a drawn or edited input as little as it takes to keep the rules.

use std::borrow::Cow;
use std::collections::HashSet;

use puzzle_fixture::json::Value;

use super::comparison::{Measure, Operand, Scope};
use super::place::{Kind, Place};
use super::rule::{Limit, Rule};
use crate::values::{
    Amount, canonical, child, child_mut, count, edit_items, integer, items, order, resize, whole,
};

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
        let mut value = Cow::Borrowed(value);
        for index in self.children_to_check(&value, scope) {
            let Some(inner) = self.of_child(&value, index) else {
                continue;
            };
            let input = if self.path.is_empty() {
                &*value
            } else {
                scope.input
            };
            let scope = Scope {
                input,
                parent: &value,
            };
            if let Cow::Owned(new) = inner.repaired(child(&value, index)?, scope)? {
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

    fn children_to_check(&self, value: &Value, scope: Scope) -> Vec<usize> {
        match (value, self.every_item()) {
            // Numbers come first, so that `n` follows the length of a list and not the other way.
            (Value::Object(fields), _) => {
                let is_number = |index: &usize| matches!(fields[*index].1, Value::Number(_));
                let (numbers, others): (Vec<_>, Vec<_>) = (0..fields.len()).partition(is_number);
                [numbers, others].concat()
            }
            // Most of the time goes to long lists of integers, so those are checked as one range.
            (Value::List(items), Some(item)) if item.is_plain_integer() => {
                let allowed = item.numbers(scope);
                let mut suspects = Vec::new();
                for (index, item) in items.iter().enumerate() {
                    if !matches!(item, Value::Number(n) if n.to_i128().is_some_and(|n| allowed.contains(n)))
                    {
                        suspects.push(index);
                    }
                }
                // Rules that contradict each other leave one number, which keeps only some of them.
                if allowed.least == allowed.most && !items.is_empty() {
                    suspects.push(0);
                }
                suspects
            }
            _ => (0..items(value).len()).collect(),
        }
    }

    /// Whether any integer among its [`Place::numbers`] will do.
    pub fn is_plain_integer(&self) -> bool {
        let is_plain = |limit: &Limit| match limit {
            Limit::Compare(comparison) => !matches!(comparison.operand, Operand::Item(_)),
            Limit::Types(types) => types
                .iter()
                .any(|name| name == "integer" || name == "number"),
            _ => false,
        };
        self.kind == Kind::Integer && !self.may_be_null && self.limits().all(is_plain)
    }

    /// Moves `value` towards keeping `rule`, if there is a way.
    fn repair(&self, rule: &Rule, value: &mut Value, scope: Scope) -> Option<()> {
        let length = count(value);
        match &rule.limit {
            Limit::Compare(comparison) if comparison.measure == Measure::Length => {
                let allowed = self.lengths(scope);
                let wanted = allowed.fit((length as i128).clamp(allowed.least, allowed.most));
                // A small input must not swell to match a large number.
                let most = self.lengths(Scope::EMPTY).least.max(2 * length as i128 + 8);
                if wanted > most {
                    return None;
                }
                resize(value, wanted as usize);
            }
            Limit::Compare(_) | Limit::MultipleOf(_) => {
                let allowed = self.numbers(scope);
                let (steps, _) = allowed.steps_around(Amount::of(value)?);
                *value = allowed.value(allowed.fit(steps));
            }
            Limit::EvenLength if self.lengths(scope).contains(length as i128 + 1) => {
                resize(value, length + 1)
            }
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
                edit_items(value, |rows| {
                    rows.iter_mut().for_each(|row| resize(row, width))
                });
            }
            Limit::Types(_)
            | Limit::OneOf(_)
            | Limit::Pattern(_)
            | Limit::Date(_)
            | Limit::Required(_) => return None,
        }
        Some(())
    }

    /// A repeated integer becomes the next one that is free. Any other repeated item is removed.
    fn replace_repeats(&self, items: &mut Vec<Value>, scope: Scope) {
        let integers = self.every_item().filter(|item| item.is_plain_integer());
        let most = integers.map_or(i128::MIN, |item| item.numbers(scope).most);
        let taken: HashSet<i128> = items.iter().map(whole).collect();
        let least = taken.iter().copied().min().unwrap_or(0);
        let mut free = (least..=most).filter(|n| !taken.contains(n));
        let mut seen = HashSet::new();
        items.retain_mut(|item| {
            seen.insert(canonical(item)) || free.next().map(|n| *item = integer(n)).is_some()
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
