//! The characters that a puzzle's texts are made of.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

#[derive(Clone, PartialEq)]
pub struct Letters(Vec<RangeInclusive<char>>);

impl Letters {
    /// Those of `texts`. One of a class stands for all of it, unless a few come again and again, as
    /// `0` and `1` or `L`, `R`, `U` and `D` do.
    pub fn of(texts: &[&str]) -> Self {
        let all = || texts.iter().flat_map(|text| text.chars());
        let (mut singles, mut ranges) = (BTreeSet::from_iter(all()), Vec::new());
        for class in CLASSES {
            let seen = Vec::from_iter(singles.iter().copied().filter(|c| class.contains(c)));
            let uses = all().filter(|c| class.contains(c)).count();
            let repeats = if seen == ['0', '1'] { 2 } else { 6 };
            if seen.len() > 4 || uses < repeats * seen.len().max(2) && !seen.is_empty() {
                singles.retain(|c| !class.contains(c));
                ranges.push(class);
            }
        }
        ranges.extend(singles.into_iter().map(|c| c..=c));
        Self(ranges)
    }

    pub fn contains(&self, character: char) -> bool {
        self.0.iter().any(|range| range.contains(&character))
    }

    /// `character`, or one of these in its place.
    pub fn nearest(&self, character: char) -> Option<char> {
        let first = self.0.first()?;
        Some(if self.contains(character) {
            character
        } else {
            within(first, character)
        })
    }

    /// As a Rust pattern.
    pub fn pattern(&self) -> String {
        let range = |range: &RangeInclusive<char>| match range.start() == range.end() {
            true => format!("{:?}", range.start()),
            false => format!("{range:?}"),
        };
        Vec::from_iter(self.0.iter().map(range)).join(" | ")
    }
}

/// What `character` is in a format such as `9999-99-99`: `a`, `A`, `9`, or itself.
pub fn in_format(character: char) -> char {
    let class = CLASSES.iter().position(|class| class.contains(&character));
    class.map_or(character, |class| ['a', 'A', '9'][class])
}

/// `character`, or one in its place that is this `mark` of a format.
pub fn as_mark(mark: char, character: char) -> char {
    match CLASSES.iter().find(|class| class.contains(&mark)) {
        Some(class) if !class.contains(&character) => within(class, character),
        Some(_) => character,
        None => mark,
    }
}

fn within(range: &RangeInclusive<char>, character: char) -> char {
    let index = character as usize % range.clone().count();
    range.clone().nth(index).unwrap_or(character)
}
