//! Draws inputs from a domain.
//!
//! Most have short lists, small numbers and two or three letters. That makes ties, repeats and
//! overlaps common, and most bugs live there. Others *grow*, in their lengths or in their numbers.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use puzzle_fixture::json::{Number, Value};

use super::pattern::Piece;
use super::values::{edit_items, integer, length, parts, whole};
use super::{Kind, Model, Random, Rules};

/// The longest list or text that `stress` draws, unless the rules ask for more.
pub const LONGEST: usize = 400;

const STRANGERS: &[char] = &[
    '.', '.', '*', '+', '?', '|', '(', '[', '\\', '^', '$', ' ', ' ', '-', '0', 'A', 'é',
];

#[derive(Clone, Copy)]
pub enum Growth {
    None,
    /// About this many items and characters in all.
    Length(usize),
    /// Numbers of up to this many bits.
    Bits(u32),
}

/// What the rules in force say about the numbers at one place.
struct Bounds {
    least: i128,
    most: i128,
    is_nonzero: bool,
}

/// Draws one input. Its choices hold throughout that, so that the parts have to do with each other.
pub struct Sampler<'a> {
    random: &'a mut Random,
    waived: &'a Rules,
    growth: Growth,
    /// What lies in this many lists is long. With none, the growth is spread over every depth.
    long_depth: Option<usize>,
    depths: usize,
    /// The length at each depth, if all that lies there is to be equally long.
    lengths: Option<Vec<usize>>,
    /// In order of preference. Each class of characters uses the first few that it has.
    letters: Vec<char>,
    alphabets: Vec<(*const [char], Vec<char>)>,
    alphabet_size: usize,
    /// How many extra chances the first letter or number gets, which makes for long runs.
    bias: usize,
    /// How many different small numbers there are, or 0 to use the fixtures' own.
    numbers: usize,
    /// One number in this many is large, and has this sign unless it is 0.
    large: (usize, i128),
    last_large: i128,
    /// The texts and flat lists drawn so far, if later ones are to be made of them.
    phrases: Option<Vec<Value>>,
}

impl Model {
    pub(super) fn lengths(&self, waived: &Rules) -> RangeInclusive<usize> {
        let count = |keywords: [&str; 2]| {
            let limit = keywords
                .into_iter()
                .find_map(|keyword| self.limit(keyword, waived))?;
            usize::try_from(whole(&limit.value)).ok()
        };
        count(["minItems", "minLength"]).unwrap_or(0)
            ..=count(["maxItems", "maxLength"]).unwrap_or(usize::MAX)
    }

    fn bounds(&self, waived: &Rules) -> Bounds {
        let bound = |keywords: [&str; 2]| {
            let limit = keywords
                .into_iter()
                .find_map(|keyword| self.limit(keyword, waived))?;
            Some(whole(&limit.value).clamp(i128::MIN / 4, i128::MAX / 4))
        };
        let least = bound(["minimum", "exclusiveMinimum"]).unwrap_or(i128::MIN);
        let most = bound(["maximum", "exclusiveMaximum"]).unwrap_or(i128::MAX);
        Bounds {
            least,
            most: most.max(least),
            is_nonzero: self.limit("nonZero", waived).is_some(),
        }
    }

    /// Whether any integer within its [`Bounds`] will do.
    fn is_plain_integer(&self, waived: &Rules) -> bool {
        self.kind == Kind::Integer && !self.may_be_null && self.limit("enum", waived).is_none()
    }

    /// Whether a [`Growth::Length`] can change anything.
    pub(crate) fn has_lengths(&self) -> bool {
        self.depth() > 0
    }

    pub(crate) fn has_numbers(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Fraction)
            || self.inner.iter().any(|(_, inner)| inner.has_numbers())
    }

    /// Those of the fixtures' inputs that are not large.
    pub fn examples(&self) -> &[Value] {
        &self.seen
    }
}

impl<'a> Sampler<'a> {
    pub fn new(domain: &Model, waived: &'a Rules, growth: Growth, random: &'a mut Random) -> Self {
        let is_long = matches!(growth, Growth::Length(_));
        let mut letters = Vec::new();
        let mut alphabet_size = *random.pick(&[1, 2, 2, 2, 2, 3, 3, 6]);
        if domain.seen.is_empty() || random.one_in(if is_long { 2 } else { 3 }) {
            alphabet_size = *random.pick(&[alphabet_size, usize::MAX - 1, usize::MAX]);
        } else {
            let example = parts(random.pick(&domain.seen));
            letters.extend(
                example
                    .into_iter()
                    .filter_map(Value::as_str)
                    .flat_map(str::chars),
            );
            random.shuffle(&mut letters);
        }
        let mut numbers = *random.pick(&[0, 2, 3, 3, 4, 4, 6, 12, 120]);
        if let Growth::Length(length) = growth {
            numbers = *random.pick(&[numbers, numbers, length, 4 * length]);
        }
        let depths = domain.depth().max(1);
        Self {
            long_depth: (!random.one_in(3)).then(|| random.below(depths)),
            lengths: random.one_in(2).then(Vec::new),
            bias: *random.pick(&[0, 0, 0, 4]),
            large: (*random.pick(&[1, 1, 3]), *random.pick(&[1, -1, 0])),
            phrases: random.one_in(2).then(Vec::new),
            alphabets: Vec::new(),
            last_large: 0,
            random,
            waived,
            growth,
            depths,
            letters,
            alphabet_size,
            numbers,
        }
    }

    /// An input that keeps all the rules but the waived ones, unless this draw cannot be made to.
    pub fn sample(mut self, domain: &Model) -> Option<Value> {
        domain.conform(self.draw(domain, 0), self.waived)
    }

    /// `input` with a few edits. It keeps most of a structure that no rule describes.
    pub fn vary(mut self, domain: &Model, mut input: Value) -> Option<Value> {
        for _ in 0..=self.random.below(3) {
            self.edit(domain, &mut input, 0);
        }
        domain.conform(input, self.waived)
    }

    fn draw(&mut self, domain: &Model, depth: usize) -> Value {
        if let Some(choices) = domain.limit("enum", self.waived) {
            return (*self.random.pick(&Vec::from_iter(choices.value.children()))).clone();
        }
        if domain.may_be_null && self.random.one_in(4) {
            return Value::Null;
        }
        match domain.kind {
            Kind::Bool => Value::Bool(self.random.one_in(2)),
            Kind::Integer => integer(self.integer(domain, &domain.bounds(self.waived))),
            Kind::Fraction => {
                let whole = self.integer(domain, &domain.bounds(self.waived));
                let halves = format!("{whole}{}", self.random.pick(&["", ".5"]));
                Number::parse(&halves).map_or(Value::Null, Value::Number)
            }
            Kind::Text | Kind::List => self.sequence(domain, depth),
            Kind::Tuple => Value::List(
                domain
                    .inner
                    .iter()
                    .map(|(_, part)| self.draw(part, depth))
                    .collect(),
            ),
            Kind::Record => {
                // The deepest come first, since the others may be made of their items.
                let mut order = Vec::from_iter(0..domain.inner.len());
                self.random.shuffle(&mut order);
                order.sort_by_key(|&at| Reverse(domain.inner[at].1.depth()));
                let mut fields = Vec::from_iter(
                    domain
                        .inner
                        .iter()
                        .map(|(name, _)| (name.clone(), Value::Null)),
                );
                for at in order {
                    fields[at].1 = self.draw(&domain.inner[at].1, depth);
                }
                Value::Object(fields)
            }
            Kind::Map | Kind::Mixed => {
                let mut value = self.borrow(domain).unwrap_or(Value::Null);
                if let (Value::Object(fields), [(_, item)]) = (&mut value, &domain.inner[..]) {
                    fields
                        .iter_mut()
                        .for_each(|(_, field)| *field = self.draw(item, depth + 1));
                }
                value
            }
        }
    }

    fn borrow(&mut self, domain: &Model) -> Option<Value> {
        (!domain.seen.is_empty()).then(|| self.random.pick(&domain.seen).clone())
    }

    fn sequence(&mut self, domain: &Model, depth: usize) -> Value {
        let length = self.length(domain, depth);
        let is_flat = domain.depth() == 1;
        let pattern = domain
            .limit("pattern", self.waived)
            .and_then(|limit| limit.pattern.as_ref());
        let made = (is_flat && depth == 0)
            .then(|| self.of_phrases(domain, length))
            .flatten();
        if let Some(made) =
            made.filter(|made| pattern.is_none_or(|pattern| pattern.matches(&made.to_word())))
        {
            return made;
        }
        let value = match (&domain.inner[..], pattern) {
            ([(_, item)], _) if item.is_plain_integer(self.waived) => {
                let bounds = item.bounds(self.waived);
                Value::List(
                    (0..length)
                        .map(|_| integer(self.integer(item, &bounds)))
                        .collect(),
                )
            }
            ([(_, item)], _) => {
                Value::List((0..length).map(|_| self.draw(item, depth + 1)).collect())
            }
            // Words from the fixtures, such as names and operators, may mean more than their letters.
            _ if depth > 0 && self.numbers == 0 && !domain.seen.is_empty() => {
                self.random.pick(&domain.seen).clone()
            }
            (_, Some(pattern)) => {
                let mut text = String::new();
                self.spell(&pattern.piece, length, pattern.piece.loops() > 1, &mut text);
                Value::String(text)
            }
            (_, None) => {
                let mut letters = Vec::from_iter(self.letters.iter().copied().take(2));
                letters.extend(['a', *self.random.pick(STRANGERS)]);
                Value::String((0..length).map(|_| *self.random.pick(&letters)).collect())
            }
        };
        if let Some(phrases) = self.phrases.as_mut().filter(|_| is_flat) {
            phrases.push(value.clone());
        }
        value
    }

    /// A few earlier sequences run together, or about as many as make this length, or one reordered.
    fn of_phrases(&mut self, domain: &Model, wanted: usize) -> Option<Value> {
        let is_text = domain.kind == Kind::Text;
        let is_alike =
            |phrase: &&Value| phrase.as_str().is_some() == is_text && length(phrase) > Some(0);
        let phrases = Vec::from_iter(self.phrases.iter().flatten().filter(is_alike));
        let mut made = (*phrases.first()?).clone();
        let random = &mut *self.random;
        edit_items(&mut made, |items| {
            let mut count = 1 + random.below(3);
            items.clear();
            while count > 0 || items.len() < wanted && wanted > 8 {
                edit_items(&mut (*random.pick(&phrases)).clone(), |more| {
                    items.append(more)
                });
                count = count.saturating_sub(1);
            }
            items.truncate(wanted.max(LONGEST));
            match random.below(8) {
                0 => random.shuffle(items),
                1 => items.truncate(wanted),
                _ => {}
            }
        });
        Some(made)
    }

    fn length(&mut self, domain: &Model, depth: usize) -> usize {
        let allowed = domain.lengths(self.waived);
        let long = match (self.growth, self.long_depth) {
            (Growth::Length(all), None) => {
                Some((all as f64).powf(1.0 / self.depths as f64) as usize)
            }
            (Growth::Length(all), Some(long)) => (long == depth).then_some(all),
            _ => None,
        };
        let short = match self.random.one_in(5) {
            true => 0,
            false => 1 + self.random.below(if depth == 0 { 7 } else { 4 }),
        };
        let mut length = long.unwrap_or(short);
        if length < *allowed.start() {
            length = allowed.start() + self.random.below(3);
        }
        if let Some(lengths) = &mut self.lengths {
            lengths.resize(lengths.len().max(depth + 1), length);
            length = lengths[depth];
        }
        length.min(*allowed.end()).max(*allowed.start())
    }

    /// With `has_words`, an endless run of characters is one short word among many.
    fn spell(&mut self, piece: &Piece, length: usize, has_words: bool, text: &mut String) {
        match piece {
            Piece::Literal(literal) => *text += literal,
            Piece::Class(class) if class.is_empty() => {}
            Piece::Class(class) => text.push(self.letter(class)),
            Piece::Sequence(all) => all
                .iter()
                .for_each(|piece| self.spell(piece, length, has_words, text)),
            Piece::Choice(all) => {
                let piece = self.random.pick(all);
                self.spell(piece, length, has_words, text);
            }
            Piece::Repeat(inner, least, most) => {
                let count = match (most, inner.loops()) {
                    (Some(most), _) if most - least < 4 => {
                        least + self.random.below(most - least + 1)
                    }
                    (_, 0) if has_words => 1 + self.random.below(4),
                    (_, 0) => length,
                    _ => length / 2,
                };
                let count = count.min(most.unwrap_or(count)).max(*least);
                (0..count).for_each(|_| self.spell(inner, length.min(4), has_words, text));
            }
        }
    }

    fn letter(&mut self, class: &[char]) -> char {
        let known = self
            .alphabets
            .iter()
            .position(|(other, _)| std::ptr::eq(*other, class));
        let at = known.unwrap_or_else(|| {
            let mut alphabet = class.to_vec();
            self.random.shuffle(&mut alphabet);
            alphabet.sort_by_cached_key(|c| {
                self.letters
                    .iter()
                    .position(|letter| letter == c)
                    .unwrap_or(usize::MAX)
            });
            let is_one_short = self.alphabet_size == usize::MAX - 1 && class.len() > 2;
            alphabet.truncate(
                self.alphabet_size
                    .min(class.len() - usize::from(is_one_short)),
            );
            alphabet.extend(std::iter::repeat_n(alphabet[0], self.bias));
            self.alphabets.push((class, alphabet));
            self.alphabets.len() - 1
        });
        *self.random.pick(&self.alphabets[at].1)
    }

    fn integer(&mut self, domain: &Model, bounds: &Bounds) -> i128 {
        let Bounds { least, most, .. } = *bounds;
        let (odds, sign) = self.large;
        let drawn = match self.growth {
            Growth::Bits(bits) if self.random.one_in(odds) => {
                let sign = if sign == 0 {
                    *self.random.pick(&[1, -1])
                } else {
                    sign
                };
                let sign = if least >= 0 { 1 } else { sign };
                let half = 1 << (bits - 1);
                let edge = if sign > 0 { most } else { least };
                self.last_large = match self.random.below(10) {
                    0 | 1 if self.last_large != 0 => self.last_large + self.random.pick(&[0, 0, 1]),
                    2 => sign * half as i128,
                    3 => sign * 10_i128.pow(usize::ilog10(half)) - self.random.pick(&[0, 0, 1]),
                    4 if ![i128::MIN, i128::MAX].contains(&edge) => edge,
                    _ => sign * (half + self.random.below(half)) as i128,
                };
                self.last_large
            }
            _ if self.numbers == 0 => self.borrow(domain).map_or(1, |seen| whole(&seen)),
            _ => {
                let start = if least < 0 && self.random.one_in(3) {
                    -3
                } else {
                    bounds.is_nonzero.into()
                };
                let step = self
                    .random
                    .below(self.numbers + self.bias)
                    .saturating_sub(self.bias);
                start.clamp(least, most) + step as i128
            }
        };
        match most.checked_sub(least).and_then(|span| span.checked_add(1)) {
            Some(span) if !(least..=most).contains(&drawn) => least + drawn.rem_euclid(span),
            _ => drawn.clamp(least, most),
        }
    }

    fn edit(&mut self, domain: &Model, value: &mut Value, depth: usize) {
        let count = length(value).unwrap_or_else(|| value.children().count());
        let [at, other] = [(); 2].map(|()| self.random.below(count.max(1)));
        match (&mut *value, self.random.below(8)) {
            (Value::Object(fields), _) if count > 0 => {
                let (key, field) = &mut fields[at];
                domain
                    .of_child(at, key)
                    .into_iter()
                    .for_each(|inner| self.edit(inner, field, depth));
            }
            (Value::List(items), way) if count > 0 && (way < 3 || domain.kind == Kind::Tuple) => {
                domain
                    .of_child(at, "")
                    .into_iter()
                    .for_each(|inner| self.edit(inner, &mut items[at], depth + 1));
            }
            (Value::List(_) | Value::String(_), way) if count > 0 => edit_items(value, |items| {
                let stretch = at.min(other)..=at.max(other);
                match way {
                    0 | 3 => items.swap(at, other),
                    1 | 4 => items[at] = items[other].clone(),
                    2 | 5 => _ = items.drain(stretch),
                    6 => items[stretch].reverse(),
                    _ => items.extend_from_within(stretch),
                }
            }),
            (Value::Number(_), ..4) => {
                *value = integer(whole(value).saturating_add(*self.random.pick(&[-1, 1, 2])))
            }
            _ => *value = self.draw(domain, depth),
        }
    }
}
