//! Draws one input afresh.
//!
//! Most inputs have short lists, a few small numbers and two or three letters. That makes ties,
//! repeats and overlaps common, and most bugs live there.

use std::cmp::Reverse;

use puzzle_fixture::json::Value;

use super::growth::Growth;
use super::random::Random;
use crate::model::{Interval, Kind, Piece, Place, Scope, UNBOUNDED};
use crate::values::{child_mut, count, edit_items, resize};

/// Characters for a text that no rule limits. Most mean something to a regex or a parser.
const STRANGERS: &[char] = &[
    ' ', '$', '(', '*', '+', '.', '0', '?', 'A', '[', '\\', 'a', 'é',
];

/// Its choices of style hold throughout the input, so that the parts have to do with each other.
pub struct Drawer<'a> {
    pub random: &'a mut Random,
    root: &'a Place,
    growth: Growth,
    /// How many different letters there are, and how many different small numbers.
    letters: usize,
    numbers: usize,
    /// How many extra chances the first letter or number gets, which makes for long runs.
    bias: usize,
    /// Where in their class the letters start, and how far apart they are.
    first_letter: usize,
    stride: usize,
    /// If numbers grow, one in this many is large.
    large_odds: usize,
    last_large: i128,
    /// The texts and flat lists drawn so far, if later ones are to be made of them.
    phrases: Option<Vec<(&'a Place, Value)>>,
}

impl<'a> Drawer<'a> {
    pub fn new(root: &'a Place, growth: Growth, random: &'a mut Random) -> Self {
        let few = *random.pick(&[2, 3, 3, 4, 4, 6, 12, 120]);
        let length = growth.length.unwrap_or(few);
        Self {
            letters: *random.pick(&[1, 2, 2, 2, 2, 3, 3, 6, 25, 1000]),
            numbers: *random.pick(&[few, few, length, few.max(4 * growth.length.unwrap_or(0))]),
            bias: *random.pick(&[0, 0, 0, 4]),
            first_letter: random.below(10_000),
            stride: *random.pick(&[1, 1, 7, 101, 1009]),
            large_odds: *random.pick(&[1, 1, 3]),
            phrases: random.one_in(2).then(Vec::new),
            last_large: 0,
            random,
            root,
            growth,
        }
    }

    /// An input that keeps every rule, unless this draw cannot be made to.
    pub fn input(mut self) -> Option<Value> {
        self.root.conform(self.value(self.root))
    }

    /// A value for `place`, which may still break a rule.
    pub fn value(&mut self, place: &'a Place) -> Value {
        let mut choices: Vec<&Value> = place.choices().unwrap_or(&[]).iter().collect();
        choices.retain(|&own| place.kind.admits(own) || place.may_be_null && *own == Value::Null);
        if !choices.is_empty() {
            return choices[self.small(choices.len())].clone();
        }
        match place.kind {
            _ if place.may_be_null && self.random.one_in(4) => Value::Null,
            Kind::Bool => Value::Bool(self.random.one_in(2)),
            Kind::Integer | Kind::Fraction => self.number(&place.numbers(Scope::EMPTY)),
            Kind::Text | Kind::List => {
                let length = self.length(place);
                (self.of_phrases(place, length)).unwrap_or_else(|| self.sequence(place, length))
            }
            Kind::Record => {
                let names = place.inner.iter().filter_map(Place::field_name);
                self.fill(place, Value::object(names.map(|name| (name, Value::Null))))
            }
            Kind::Map => {
                let map = self.example(place);
                self.fill(place, map)
            }
            Kind::Mixed => self.example(place),
        }
    }

    fn example(&mut self, place: &Place) -> Value {
        if place.seen.is_empty() {
            return place.kind.blank();
        }
        self.random.pick(&place.seen).clone()
    }

    /// A number below `bound`, which is most often 0 if the input has a bias.
    fn small(&mut self, bound: usize) -> usize {
        (self.random.below(bound.max(1) + self.bias)).saturating_sub(self.bias)
    }

    /// Draws each field of `object`. The deepest come first, as others may be made of their items.
    fn fill(&mut self, place: &'a Place, mut object: Value) -> Value {
        let field = |at| Some((at, place.of_child(&object, at)?));
        let mut fields: Vec<_> = (0..object.children().count()).filter_map(field).collect();
        self.random.shuffle(&mut fields);
        fields.sort_by_key(|(_, field)| Reverse(field.depth()));
        for (at, field) in fields {
            *child_mut(&mut object, at) = self.value(field);
        }
        object
    }

    fn length(&mut self, place: &Place) -> usize {
        let allowed = place.lengths(Scope::EMPTY);
        let mut length = match (self.growth.length, self.growth.long_depth) {
            (Some(all), None) => (all as f64).powf(1.0 / self.root.depth() as f64).round() as usize,
            (Some(all), _) if place.rule("square").is_some() => all.isqrt(),
            (Some(all), Some(long)) if long == place.nesting() => all,
            _ if self.random.one_in(5) => 0,
            _ => 1 + self.random.below(if place.nesting() == 0 { 7 } else { 4 }),
        } as i128;
        if length < allowed.least {
            length = allowed.least + self.random.between(0, 2);
        }
        length.min(allowed.most) as usize
    }

    fn sequence(&mut self, place: &'a Place, length: usize) -> Value {
        let is_square = place.rule("square").is_some();
        let is_matrix = is_square || place.rule("rectangular").is_some();
        let value = match (place.pattern(), place.every_item()) {
            (Some(pattern), _) => {
                let mut text = String::new();
                self.spell(&pattern.piece, length, pattern.piece.loops() > 1, &mut text);
                Value::String(text)
            }
            _ if place.kind == Kind::Text => {
                Value::String((0..length).map(|_| self.letter(STRANGERS)).collect())
            }
            (_, Some(row)) if is_matrix && row.kind.has_length() && row.choices().is_none() => {
                let width = if is_square { length } else { self.length(row) };
                Value::List((0..length).map(|_| self.sequence(row, width)).collect())
            }
            _ => {
                let items = (0..length).map_while(|index| place.item(index));
                Value::List(items.map(|item| self.value(item)).collect())
            }
        };
        if let Some(phrases) = &mut self.phrases
            && place.depth() == 1
            && count(&value) > 0
        {
            phrases.push((place, value.clone()));
        }
        value
    }

    /// For a field of the input: a few earlier texts or lists run together, or about as many as
    /// make the `wanted` length. So a sentence is made of a dictionary's words.
    fn of_phrases(&mut self, place: &Place, wanted: usize) -> Option<Value> {
        let kinds = |place: &Place| -> Vec<Kind> { place.all().iter().map(|p| p.kind).collect() };
        let phrases = self.phrases.as_ref().filter(|_| place.nesting() == 0)?;
        let alike = phrases.iter().filter(|own| kinds(own.0) == kinds(place));
        let phrases: Vec<&Value> = alike.map(|(_, phrase)| phrase).collect();
        let mut made = phrases.first().map(|_| place.kind.blank())?;
        edit_items(&mut made, |items| {
            let mut more = 1 + self.random.below(3);
            while more > 0 || items.len() < wanted && wanted > 8 {
                let mut phrase = (*self.random.pick(&phrases)).clone();
                edit_items(&mut phrase, |own| items.append(own));
                more = more.saturating_sub(1);
            }
            if self.random.one_in(8) {
                self.random.shuffle(items);
            }
        });
        if wanted > 100 || wanted < count(&made) && self.random.one_in(8) {
            resize(&mut made, wanted);
        }
        Some(made)
    }

    /// With `has_words`, an endless run of characters is one short word among many.
    fn spell(&mut self, piece: &Piece, length: usize, has_words: bool, text: &mut String) {
        match piece {
            Piece::Literal(literal) => *text += literal,
            Piece::Class(class) => text.push(self.letter(class)),
            Piece::Sequence(all) => {
                (all.iter()).for_each(|piece| self.spell(piece, length, has_words, text));
            }
            Piece::Choice(all) => {
                let piece = self.random.pick(all);
                self.spell(piece, length, has_words, text);
            }
            &Piece::Repeat(ref piece, least, most) => {
                let most = most.unwrap_or(usize::MAX);
                let times = match piece.loops() {
                    _ if most - least < 4 => least + self.random.below(most - least + 1),
                    0 if has_words => self.random.below(4) + least.min(1),
                    0 => length,
                    _ => length / 2,
                };
                for _ in 0..times.clamp(least, most) {
                    self.spell(piece, length.min(4), has_words, text);
                }
            }
        }
    }

    /// One of the few characters of `class` that this input uses.
    fn letter(&mut self, class: &[char]) -> char {
        class[(self.first_letter + self.small(self.letters) * self.stride) % class.len()]
    }

    fn number(&mut self, allowed: &Interval) -> Value {
        if let Some(bits) = self.growth.bits
            && self.random.one_in(self.large_odds)
        {
            return allowed.value(self.large(bits, allowed));
        }
        let one = allowed.steps_in_one();
        let mut start = i128::from(!allowed.contains(0) && one == 1);
        if allowed.least < 0 && self.random.one_in(3) {
            start = -3 * one;
        }
        // None of the steps that make 1, half of them, some tenths, or any number of them.
        let any = self.random.below(one as usize) as i128;
        let fraction = *(self.random).pick(&[0, one / 2, any - any % (one / 10).max(1), any, any]);
        let whole = self.small(self.numbers) as i128 * one;
        allowed.value(start.clamp(allowed.least, allowed.most) + whole + fraction)
    }

    /// A number of `bits` bits, in steps. Once that passes a stated bound, it is any number up to
    /// the bound, and often the bound itself.
    fn large(&mut self, bits: u32, allowed: &Interval) -> i128 {
        let is_negative = allowed.least < 0 && self.random.one_in(2);
        let sign = if is_negative { -1 } else { 1 };
        let edge = if is_negative {
            allowed.least
        } else {
            allowed.most
        };
        let half = (1_i128 << (bits.min(120) - 1)).saturating_mul(allowed.steps_in_one());
        let half = half.min(UNBOUNDED / 4);
        let is_past_edge = 2 * half > sign * edge;
        let [least, most] = [-2 * half, 2 * half].map(|n| n.clamp(allowed.least, allowed.most));
        let beside = *self.random.pick(&[0, 0, 1]);
        self.last_large = match self.random.below(10) {
            0 | 1 if self.last_large != 0 => self.last_large + beside,
            2..=4 if is_past_edge => edge - sign * beside,
            _ if is_past_edge => self.random.between(least, most),
            2 => sign * half,
            3 => sign * 10_i128.pow(half.ilog10()) - beside,
            _ => sign * self.random.between(half, 2 * half - 1),
        };
        self.last_large
    }
}
