//! Draws one input afresh.
//!
//! Most inputs have short lists, a few small numbers and two or three letters. That makes ties,
//! repeats and overlaps common, and most bugs live there.

use std::cmp::Reverse;
use std::mem::discriminant;

use puzzle_fixture::json::Value;

use super::growth::Growth;
use super::random::Random;
use crate::model::{Interval, Kind, Limit, Piece, Place, Scope, UNBOUNDED, days_in_month};
use crate::values::{Amount, count, edit_items, parts, resize};

/// Characters for a text that no rule limits. They often mean something to a regex or a parser.
const STRANGERS: &[char] = &[
    '.', '.', '*', '+', '?', '|', '(', '[', '\\', '^', '$', ' ', ' ', '-', '0', 'A', 'é',
];

/// Its choices of style hold throughout the input, so that the parts have to do with each other.
pub struct Drawer<'a> {
    pub random: &'a mut Random,
    root: &'a Place,
    growth: Growth,
    /// The length at each depth, if all that lies there is to be equally long.
    lengths: Option<Vec<usize>>,
    /// The characters of one example, which are preferred to others.
    letters: Vec<char>,
    /// The few characters in use, for each class that has been met.
    alphabets: Vec<(&'a [char], Vec<char>)>,
    alphabet_size: AlphabetSize,
    /// How many extra chances the first letter or number gets, which makes for long runs.
    bias: usize,
    /// How many different small numbers there are, or 0 to use the examples' own values.
    numbers: usize,
    /// If numbers grow, one in this many is large.
    large_odds: usize,
    /// The sign of the large numbers, or 0 for either.
    large_sign: i128,
    last_large: i128,
    /// The texts and flat lists drawn so far, if later ones are to be made of them.
    phrases: Option<Vec<Value>>,
}

#[derive(Clone, Copy)]
enum AlphabetSize {
    Few(usize),
    AllButOne,
    All,
}

impl<'a> Drawer<'a> {
    pub fn new(root: &'a Place, growth: Growth, random: &'a mut Random) -> Self {
        let mut letters = Vec::new();
        let mut alphabet_size = AlphabetSize::Few(*random.pick(&[1, 2, 2, 2, 2, 3, 3, 6]));
        if root.seen.is_empty() || random.one_in(if growth.length.is_some() { 2 } else { 3 }) {
            alphabet_size =
                *random.pick(&[alphabet_size, AlphabetSize::AllButOne, AlphabetSize::All]);
        } else {
            let texts = parts(random.pick(&root.seen))
                .into_iter()
                .filter_map(Value::as_str);
            letters.extend(texts.flat_map(str::chars));
            random.shuffle(&mut letters);
        }
        let mut numbers = *random.pick(&[0, 2, 3, 3, 4, 4, 6, 12, 120]);
        if let Some(length) = growth.length {
            numbers = *random.pick(&[numbers, numbers, length, 4 * length]);
        }
        Self {
            lengths: random.one_in(2).then(Vec::new),
            bias: *random.pick(&[0, 0, 0, 4]),
            large_odds: *random.pick(&[1, 1, 3]),
            large_sign: *random.pick(&[1, -1, 0]),
            phrases: random.one_in(2).then(Vec::new),
            alphabets: Vec::new(),
            last_large: 0,
            random,
            root,
            growth,
            letters,
            alphabet_size,
            numbers,
        }
    }

    /// An input that keeps every rule, unless this draw cannot be made to.
    pub fn input(mut self) -> Option<Value> {
        self.root.conform(self.value(self.root, 0))
    }

    /// A value for a place that lies inside `depth` lists. It may still break a rule.
    pub fn value(&mut self, place: &'a Place, depth: usize) -> Value {
        if let Some(choices) = place.choices() {
            return self.choice(place, choices);
        }
        if place.may_be_null && self.random.one_in(4) {
            return Value::Null;
        }
        match place.kind {
            Kind::Bool => Value::Bool(self.random.one_in(2)),
            Kind::Integer | Kind::Fraction => self.number(place, &place.numbers(Scope::EMPTY)),
            Kind::Text | Kind::List => {
                let length = self.length(place, depth);
                self.sequence(place, depth, length)
            }
            Kind::Tuple => {
                let length = place
                    .seen
                    .iter()
                    .map(count)
                    .max()
                    .unwrap_or(place.inner.len());
                Value::List(
                    place
                        .inner
                        .iter()
                        .take(length)
                        .map(|part| self.value(part, depth))
                        .collect(),
                )
            }
            Kind::Record => self.record(place, depth),
            Kind::Map | Kind::Mixed => {
                let mut value = self.seen(place).cloned().unwrap_or(place.kind.blank());
                if let (Value::Object(fields), [field]) = (&mut value, &place.inner[..])
                    && place.kind == Kind::Map
                {
                    for (_, value) in fields {
                        *value = self.value(field, depth + 1);
                    }
                }
                value
            }
        }
    }

    fn seen(&mut self, place: &'a Place) -> Option<&'a Value> {
        (!place.seen.is_empty()).then(|| self.random.pick(&place.seen))
    }

    /// One of `choices` that has the puzzle's own type.
    fn choice(&mut self, place: &Place, choices: &[Value]) -> Value {
        let fits = |choice: &&Value| match choice {
            _ if place.kind == Kind::Mixed => true,
            Value::Null => place.may_be_null,
            _ => discriminant(*choice) == discriminant(&place.kind.blank()),
        };
        let choices: Vec<&Value> = choices.iter().filter(fits).collect();
        if choices.is_empty() {
            return Value::Null;
        }
        let at = self.random.below(choices.len() + self.bias);
        choices[at.saturating_sub(self.bias)].clone()
    }

    fn record(&mut self, place: &'a Place, depth: usize) -> Value {
        let names = place.inner.iter().filter_map(Place::field_name);
        let mut fields: Vec<_> = names.map(|name| (name.to_owned(), Value::Null)).collect();
        // The deepest come first, since the others may be made of their items.
        let mut order: Vec<usize> = (0..fields.len()).collect();
        self.random.shuffle(&mut order);
        order.sort_by_key(|&at| Reverse(place.inner[at].depth()));
        for at in order {
            fields[at].1 = self.value(&place.inner[at], depth);
        }
        Value::Object(fields)
    }

    fn length(&mut self, place: &Place, depth: usize) -> usize {
        let allowed = place.lengths(Scope::EMPTY);
        let (least, most) = (
            allowed.least as usize,
            usize::try_from(allowed.most).unwrap_or(usize::MAX),
        );
        let is_square = place.limits().any(|limit| matches!(limit, Limit::Square));
        let mut length = match (self.growth.length, self.growth.long_depth) {
            (Some(all), None) => (all as f64).powf(1.0 / self.root.depth() as f64).round() as usize,
            (Some(all), _) if is_square => all.isqrt(),
            (Some(all), Some(long)) if long == depth => all,
            _ if self.random.one_in(5) => 0,
            _ => 1 + self.random.below(if depth == 0 { 7 } else { 4 }),
        };
        if length < least {
            length = least + self.random.below(3);
        }
        if let Some(lengths) = &mut self.lengths {
            lengths.resize(lengths.len().max(depth + 1), length);
            length = lengths[depth];
        }
        length.clamp(least, most)
    }

    fn sequence(&mut self, place: &'a Place, depth: usize, length: usize) -> Value {
        let is_flat = place.depth() == 1;
        if is_flat
            && depth == 0
            && let Some(made) = self.of_phrases(place, length)
            && place
                .pattern()
                .is_none_or(|pattern| pattern.matches(&made.to_word()))
        {
            return made;
        }
        let value = match place.kind {
            Kind::Text => self.text(place, depth, length),
            _ => Value::List(self.items(place, depth, length)),
        };
        if let Some(phrases) = &mut self.phrases
            && is_flat
            && count(&value) > 0
        {
            phrases.push(value.clone());
        }
        value
    }

    fn items(&mut self, place: &'a Place, depth: usize, length: usize) -> Vec<Value> {
        let has = |wanted: Limit| {
            place
                .limits()
                .any(|limit| discriminant(limit) == discriminant(&wanted))
        };
        match place.every_item() {
            Some(item) if item.is_plain_integer() => {
                let allowed = item.numbers(Scope::EMPTY);
                (0..length).map(|_| self.number(item, &allowed)).collect()
            }
            Some(row)
                if row.kind.has_length()
                    && row.choices().is_none()
                    && (has(Limit::Square) || has(Limit::Rectangular)) =>
            {
                let width = if has(Limit::Square) {
                    length
                } else {
                    self.length(row, depth + 1)
                };
                (0..length)
                    .map(|_| self.sequence(row, depth + 1, width))
                    .collect()
            }
            _ => (0..length)
                .map_while(|index| place.item(index))
                .map(|item| self.value(item, depth + 1))
                .collect(),
        }
    }

    /// A few earlier sequences run together, or about as many as make this length, or one reordered.
    fn of_phrases(&mut self, place: &Place, wanted: usize) -> Option<Value> {
        let is_alike = |phrase: &&Value| match (phrase, place.every_item()) {
            (Value::List(items), Some(item)) => {
                item.kind == Kind::Integer
                    && items
                        .iter()
                        .all(|item| Amount::of(item).is_some_and(Amount::is_whole))
            }
            _ => phrase.as_str().is_some() && place.kind == Kind::Text,
        };
        let phrases: Vec<&Value> = self.phrases.as_ref()?.iter().filter(is_alike).collect();
        if phrases.is_empty() {
            return None;
        }
        let mut made = place.kind.blank();
        let (least, mut joined, mut length) = (1 + self.random.below(3), 0, 0);
        while joined < least || length < wanted && wanted > 8 {
            let phrase = *self.random.pick(&phrases);
            match (&mut made, phrase) {
                (Value::String(text), Value::String(more)) => *text += more,
                (list, _) => edit_items(list, |items| items.extend(phrase.children().cloned())),
            }
            joined += 1;
            length += count(phrase);
        }
        match self.random.below(8) {
            _ if wanted > 100 => resize(&mut made, wanted),
            0 => edit_items(&mut made, |items| self.random.shuffle(items)),
            1 => resize(&mut made, wanted.min(length)),
            _ => {}
        }
        Some(made)
    }

    fn text(&mut self, place: &'a Place, depth: usize, length: usize) -> Value {
        // Words from the examples, such as names and operators, may mean more than their letters.
        if depth > 0
            && self.numbers == 0
            && let Some(seen) = self.seen(place)
        {
            return seen.clone();
        }
        let date = place.limits().find(|limit| matches!(limit, Limit::Date(_)));
        let mut text = String::new();
        match (date, place.pattern()) {
            (Some(Limit::Date(mark)), _) => text = self.date(*mark),
            (_, Some(pattern)) => {
                self.spell(&pattern.piece, length, pattern.piece.loops() > 1, &mut text)
            }
            (_, None) => {
                let mut letters: Vec<char> = self.letters.iter().copied().take(2).collect();
                letters.extend(['a', *self.random.pick(STRANGERS)]);
                text.extend((0..length).map(|_| self.random.pick(&letters)));
            }
        }
        Value::String(text)
    }

    /// Often at the turn of a month, a year or a century.
    fn date(&mut self, mark: char) -> String {
        let [year, month, day] = [201, 12, 31].map(|bound| self.random.below(bound));
        let year = *self.random.pick(&[
            1900 + year,
            1900 + year,
            2020 + year % 8,
            1900 + year % 3 * 100,
        ]);
        let month = *self.random.pick(&[month + 1, month + 1, 1, 2, 3, 12]);
        let last = days_in_month(year, month);
        let day = *self.random.pick(&[day % last + 1, day % last + 1, 1, last]);
        format!("{year}{mark}{month:02}{mark}{day:02}")
    }

    /// With `has_words`, an endless run of characters is one short word among many.
    fn spell(&mut self, piece: &'a Piece, length: usize, has_words: bool, text: &mut String) {
        match piece {
            Piece::Literal(literal) => *text += literal,
            Piece::Class(class) if class.is_empty() => {}
            Piece::Class(class) => text.push(self.letter(class)),
            Piece::Sequence(all) => {
                for piece in all {
                    self.spell(piece, length, has_words, text);
                }
            }
            Piece::Choice(all) => {
                let piece = self.random.pick(all);
                self.spell(piece, length, has_words, text);
            }
            Piece::Repeat { piece, least, most } => {
                let count = match (most, piece.loops()) {
                    (Some(most), _) if most - least < 4 => {
                        least + self.random.below(most - least + 1)
                    }
                    (_, 0) if has_words => self.random.below(4) + least.min(&1),
                    (_, 0) => length,
                    _ => length / 2,
                };
                for _ in 0..count.clamp(*least, most.unwrap_or(usize::MAX)) {
                    self.spell(piece, length.min(4), has_words, text);
                }
            }
        }
    }

    fn letter(&mut self, class: &'a [char]) -> char {
        let known = self
            .alphabets
            .iter()
            .position(|(other, _)| std::ptr::eq(*other, class));
        let at = known.unwrap_or_else(|| {
            let alphabet = self.alphabet(class);
            self.alphabets.push((class, alphabet));
            self.alphabets.len() - 1
        });
        *self.random.pick(&self.alphabets[at].1)
    }

    /// The characters of `class` that this input uses.
    fn alphabet(&mut self, class: &[char]) -> Vec<char> {
        let size = match self.alphabet_size {
            AlphabetSize::Few(size) => size.min(class.len()),
            AlphabetSize::AllButOne if class.len() > 2 => class.len() - 1,
            _ => class.len(),
        };
        let mut alphabet = class.to_vec();
        let mut preferred = self.letters.iter();
        for at in 0..size {
            let rest = &alphabet[at..];
            let next = preferred.find_map(|letter| rest.iter().position(|c| c == letter));
            let next = next.unwrap_or_else(|| self.random.below(rest.len()));
            alphabet.swap(at, at + next);
        }
        alphabet.truncate(size);
        alphabet.resize(size + self.bias, alphabet[0]);
        alphabet
    }

    fn number(&mut self, place: &'a Place, allowed: &Interval) -> Value {
        let one = allowed.steps_in_one();
        let steps = if let Some(bits) = self.growth.bits
            && self.random.one_in(self.large_odds)
        {
            self.large(bits, allowed)
        } else if self.numbers == 0
            && let Some(seen) = self.seen(place).and_then(Amount::of)
        {
            allowed.steps_around(seen).0
        } else {
            let start = if allowed.least < 0 && self.random.one_in(3) {
                -3 * one
            } else {
                i128::from(!allowed.contains(0) && one == 1)
            };
            let step = self
                .random
                .below(self.numbers.max(1) + self.bias)
                .saturating_sub(self.bias);
            start.clamp(allowed.least, allowed.most) + step as i128 * one + self.fraction(one)
        };
        allowed.value(allowed.fit(steps))
    }

    /// Some of the steps that make 1: none, a half, some tenths, or any number of them.
    fn fraction(&mut self, one: i128) -> i128 {
        if one == 1 {
            return 0;
        }
        let any = self.random.between(0, one - 1);
        let tenths = any - any % (one / 10).max(1);
        *self.random.pick(&[0, one / 2, tenths, any, any, any])
    }

    /// A number of `bits` bits, in steps. Once that passes a stated bound, it is any number up to
    /// the bound, and often the bound itself.
    fn large(&mut self, bits: u32, allowed: &Interval) -> i128 {
        let sign = match self.large_sign {
            _ if allowed.least >= 0 => 1,
            0 => *self.random.pick(&[1, -1]),
            sign => sign,
        };
        let one = allowed.steps_in_one();
        let edge = if sign > 0 {
            allowed.most
        } else {
            allowed.least
        };
        let half = (1_i128 << (bits.min(120) - 1))
            .saturating_mul(one)
            .min(UNBOUNDED / 4);
        let is_past_edge = 2 * half > sign * edge;
        self.last_large = match self.random.below(10) {
            0 | 1 if self.last_large != 0 => self.last_large + self.random.pick(&[0, 0, 1]),
            2..=4 if is_past_edge => edge - sign * self.random.pick(&[0, 0, 0, 1]),
            _ if is_past_edge => self.random.between(
                allowed.least.max(-2 * half).min(allowed.most),
                allowed.most.min(2 * half).max(allowed.least),
            ),
            2 => sign * half,
            3 => sign * 10_i128.pow(half.ilog10()) - self.random.pick(&[0, 0, 1]),
            _ => sign * self.random.between(half, 2 * half - 1),
        };
        self.last_large
    }
}
