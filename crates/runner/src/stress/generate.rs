//! Derives new inputs from the fixtures' own, knowing nothing of the puzzle.
//!
//! A *miniature* has an input's shape, but short lists, small numbers and two or three letters.
//! That makes ties, repeats and overlaps common, and most bugs live there. A *mutant* is an input
//! with a few edits, and keeps whatever structure the puzzle's check insists on.
//!
//! A *wild* input may hold what no fixture does, such as an empty list, a negative number or
//! punctuation. As a search goes on, some miniatures *grow*, in their lengths or in their numbers.

use std::collections::BTreeMap;

use puzzle_fixture::json::{Number, Value};

use super::corpus::{Corpus, Numbers, changed, edit_items, integer, length, parts, walk};
use super::letters::CLASSES;
use super::random::Random;
use super::size::Size;

const STRANGERS: [char; 16] = [
    '.', '.', '*', '+', '?', '|', '(', '[', '\\', '^', '$', ' ', '-', '0', 'A', 'é',
];

/// The longest list or string, and the bits of the largest number, that inputs grow to.
const LONGEST: f64 = 400.0;
const MOST_BITS: f64 = 37.0;

pub struct Generator {
    corpus: Corpus,
    characters: Vec<char>,
    random: Random,
    drawn: usize,
    /// One in this many inputs is wild.
    wild_odds: usize,
}

/// The choices that hold throughout one input, so that its parts have to do with each other.
struct Theme {
    wild: bool,
    /// Characters in order of preference. Each place uses the first few that it has seen.
    letters: Vec<char>,
    alphabet_size: usize,
    /// How many extra chances the first letter gets, which makes for long runs and open grids.
    bias: usize,
    /// How many different small numbers there are, or 0 to use the fixtures' own.
    numbers: usize,
    /// Old lengths to new ones, if what was equally long is to stay so. What grows is kept apart,
    /// or a square would grow to the square of the longest length.
    lengths: Option<BTreeMap<(usize, bool), usize>>,
    /// Failing that, the length of a grid's rows, once chosen.
    width: Option<usize>,
    growth: Growth,
    /// The letters of each place, once chosen.
    alphabets: BTreeMap<String, Vec<char>>,
    /// The last large number, which the next may tie with.
    last_large: i128,
}

#[derive(Clone, Copy)]
enum Growth {
    None,
    /// What lies in this many lists is about this long, or with no depth, all together is.
    Length {
        depth: Option<usize>,
        length: usize,
    },
    /// Numbers have up to this many bits and, unless it is 0, this sign. One in `odds` is large.
    Magnitude {
        bits: u32,
        sign: i128,
        odds: usize,
    },
}

impl Generator {
    pub fn new(examples: Vec<Value>, seed: u64) -> Self {
        let mut corpus = Corpus::default();
        examples.into_iter().for_each(|example| corpus.add(example));
        Self {
            characters: corpus.characters(),
            corpus,
            random: Random::new(seed),
            drawn: 0,
            wild_odds: 1,
        }
    }

    /// The next input of a search whose `progress` runs from 0 to 1. Miniatures come first, since
    /// their faults are quick to shrink, and each of the fixtures' inputs soon gets a turn as it is.
    pub fn next(&mut self, progress: f64, is_often_wild: bool, ceiling: Size) -> Value {
        const MINIATURES_FIRST: usize = 50;
        /// The progress at which inputs start to grow, and at which they are full grown.
        const GROWING: [f64; 2] = [0.15, 0.6];

        self.wild_odds = if is_often_wild {
            1 + self.random.below(2)
        } else {
            8
        };
        self.drawn += 1;
        let Some(turn) = self.drawn.checked_sub(MINIATURES_FIRST) else {
            return self.miniature();
        };
        let (inputs, age) = (
            self.corpus.at(""),
            (progress - GROWING[0]) / (GROWING[1] - GROWING[0]),
        );
        match turn % 4 {
            0 if turn / 4 < inputs.len() => inputs[turn / 4].clone(),
            1 => {
                let input = self.random.pick(inputs).clone();
                self.mutant(&input)
            }
            2 if age > 0.0 => {
                let growth = self.growth(age.min(1.0), ceiling);
                self.rebuilt(growth)
            }
            _ => self.miniature(),
        }
    }

    /// Lengths or numbers grow, and never both, so that a slow solver shows which it cannot take.
    fn growth(&mut self, age: f64, ceiling: Size) -> Growth {
        let depths = self.corpus.depths();
        if self.corpus.has_numbers() && (depths.is_empty() || self.random.below(2) == 0) {
            let most = (4.0 + age * (MOST_BITS - 4.0)).min(ceiling.magnitude.log2() + 1.0) as usize;
            Growth::Magnitude {
                bits: (most - self.random.below(most).min(self.random.below(most))) as u32,
                sign: *self.random.pick(&[1, -1, 0]),
                odds: *self.random.pick(&[1, 1, 3]),
            }
        } else if !depths.is_empty() {
            let most = ((8.0 + age * age * (LONGEST - 8.0)) as usize).min(ceiling.items);
            let is_spread = depths.iter().any(|&depth| depth > 0) && self.random.below(3) == 0;
            Growth::Length {
                depth: (!is_spread).then(|| *self.random.pick(&depths)),
                length: most - self.random.below(most),
            }
        } else {
            Growth::None
        }
    }

    pub fn miniature(&mut self) -> Value {
        self.rebuilt(Growth::None)
    }

    fn rebuilt(&mut self, growth: Growth) -> Value {
        let mut theme = self.theme(growth);
        let mut input = self.random.pick(self.corpus.at("")).clone();
        walk(&mut input, "", &mut |place, value| {
            self.rebuild(place, value, &mut theme)
        });
        if self.random.below(2) == 0 {
            self.spelt_from_its_words(input)
        } else {
            input
        }
    }

    /// `input` with each lone text made of the texts in its lists, so that they occur in it.
    fn spelt_from_its_words(&mut self, input: Value) -> Value {
        let lists = parts(&input).into_iter().filter_map(|part| match part {
            Value::List(items) => Some(items),
            _ => None,
        });
        let words: Vec<&str> = lists.flatten().filter_map(Value::as_str).collect();
        if words.is_empty() {
            return input;
        }
        changed(&input, |_, place, value| {
            if value.as_str().is_some() && !place.contains("[]") {
                *value = Value::String(self.random.sentence(&words, length(value).unwrap_or(0)));
            }
        })
    }

    pub fn mutant(&mut self, input: &Value) -> Value {
        let mut theme = self.theme(Growth::None);
        (0..=self.random.below(3)).fold(input.clone(), |input, _| {
            let target = self.random.below(parts(&input).len());
            changed(&input, |index, place, value| {
                if index == target {
                    self.mutate(place, value, &input, &mut theme);
                }
            })
        })
    }

    fn theme(&mut self, growth: Growth) -> Theme {
        let draws = if self.characters.is_empty() { 0 } else { 24 };
        let mut letters: Vec<char> = (0..draws)
            .map(|_| *self.random.pick(&self.characters))
            .collect();
        let mut alphabet_size = *self.random.pick(&[1, 2, 2, 2, 2, 3, 3, 6]);
        let mut numbers = *self.random.pick(&[0, 2, 3, 4, 4, 5, 10]);
        let is_long = matches!(growth, Growth::Length { .. });
        if draws > 0 && self.random.below(if is_long { 2 } else { 4 }) == 0 {
            // A few letters that no fixture need have, or the whole alphabet, or all but one of it.
            let classes = CLASSES
                .into_iter()
                .filter(|class| letters.iter().any(|c| class.contains(c)));
            let mut whole = Vec::from_iter(classes.flatten());
            whole.extend(letters.iter().filter(|c| !c.is_ascii_alphanumeric()));
            self.random.shuffle(&mut whole);
            alphabet_size =
                *self
                    .random
                    .pick(&[alphabet_size, whole.len(), whole.len().max(2) - 1]);
            letters = whole;
        }
        if let Growth::Length { length, .. } = growth {
            numbers = *self.random.pick(&[numbers, length, 4 * length]);
        }
        let wild = self.random.below(self.wild_odds) == 0;
        if wild {
            letters.insert(0, *self.random.pick(&STRANGERS));
        }
        Theme {
            wild,
            letters,
            alphabet_size,
            bias: *self.random.pick(&[0, 0, 4]),
            numbers,
            lengths: (self.random.below(3) == 0).then(BTreeMap::new),
            width: None,
            growth,
            alphabets: BTreeMap::new(),
            last_large: 0,
        }
    }

    /// Makes one value of a miniature anew. The caller goes on to what is inside it.
    fn rebuild(&mut self, place: &str, value: &mut Value, theme: &mut Theme) {
        let new_length = length(value)
            .map(|old| self.new_length(place, old, theme))
            .unwrap_or(0);
        match value {
            Value::List(items) if items.is_empty() => {
                items.extend((0..new_length).filter_map(|_| self.borrow(&format!("{place}[]"))));
            }
            Value::List(items) if items.len() != new_length => {
                *items = (0..new_length)
                    .map(|_| self.random.pick(items).clone())
                    .collect();
            }
            Value::String(text) => {
                let alphabet = self.alphabet(place, theme);
                *text = (0..new_length)
                    .map(|_| *self.random.pick(&alphabet))
                    .collect();
            }
            Value::Number(_) => *value = self.number(place, theme),
            Value::Bool(truth) => *truth = self.random.below(2) == 0,
            _ => {}
        }
    }

    fn new_length(&mut self, place: &str, old: usize, theme: &mut Theme) -> usize {
        let in_grid = self.corpus.is_grid_row(place) && !theme.wild;
        let longest = match place.ends_with("[]") {
            true if in_grid => 5,
            true => 3,
            false => 6,
        };
        let long = match theme.growth {
            Growth::Length {
                depth: None,
                length,
            } => Some(length.isqrt()),
            Growth::Length { depth, length } => {
                (depth == Some(place.matches("[]").count())).then_some(length)
            }
            _ => None,
        };
        let new = match self.random.below(8) {
            2.. if long.is_some() => long.unwrap_or(old),
            _ if self.corpus.is_fixed_length(place) && !theme.wild => old,
            0 if theme.wild => 0,
            _ => 1 + self.random.below(longest),
        };
        match &mut theme.lengths {
            Some(lengths) => *lengths.entry((old, long.is_some())).or_insert(new),
            None if in_grid => *theme.width.get_or_insert(new),
            None => new,
        }
    }

    fn alphabet(&self, place: &str, theme: &mut Theme) -> Vec<char> {
        if let Some(alphabet) = theme.alphabets.get(place) {
            return alphabet.clone();
        }
        let (mut alphabet, size) = (Vec::new(), theme.alphabet_size + usize::from(theme.wild));
        for &letter in &theme.letters {
            let welcome = || theme.wild || self.corpus.has_like(place, letter);
            if alphabet.len() < size && !alphabet.contains(&letter) && welcome() {
                alphabet.push(letter);
            }
        }
        if alphabet.is_empty() {
            alphabet.push(
                self.corpus
                    .texts(place)
                    .flat_map(str::chars)
                    .next()
                    .unwrap_or('a'),
            );
        }
        alphabet.extend(std::iter::repeat_n(alphabet[0], theme.bias));
        theme.alphabets.insert(place.to_owned(), alphabet.clone());
        alphabet
    }

    fn number(&mut self, place: &str, theme: &mut Theme) -> Value {
        if let Growth::Magnitude { bits, sign, odds } = theme.growth
            && self.random.below(odds) == 0
        {
            let (half, sign) = (
                1 << (bits - 1),
                if sign == 0 {
                    *self.random.pick(&[1, -1])
                } else {
                    sign
                },
            );
            theme.last_large = match self.random.below(8) {
                0 | 1 if theme.last_large != 0 => theme.last_large + self.random.pick(&[0, 0, 1]),
                2 => sign * half as i128,
                _ => sign * (half + self.random.below(half)) as i128,
            };
            return integer(theme.last_large);
        }
        let Numbers {
            least,
            most,
            fractions,
        } = self.corpus.numbers(place);
        let least = match self.random.below(3) {
            0 if theme.wild || least < 0.0 => -2,
            _ => i128::from(least > 0.0 && !theme.wild),
        };
        // A place that has held only 0 and 1 is likely to be binary.
        let most = if most > 1.0 || theme.wild {
            i128::MAX
        } else {
            1
        };
        let small = most.min(least + self.random.below(theme.numbers.max(1)) as i128);
        match fractions
            .then(|| Number::parse(&format!("{small}.5")))
            .flatten()
        {
            _ if theme.numbers == 0 => self.borrow(place).unwrap_or(integer(small)),
            Some(half) if self.random.below(2) == 0 => Value::Number(half),
            _ => integer(small),
        }
    }

    /// A value that some fixture has at `place`.
    fn borrow(&mut self, place: &str) -> Option<Value> {
        let pool = self.corpus.at(place);
        (!pool.is_empty()).then(|| self.random.pick(pool).clone())
    }

    /// Makes one edit to `value`, which is part of `input`.
    fn mutate(&mut self, place: &str, value: &mut Value, input: &Value, theme: &mut Theme) {
        let Some(mut other) = self.borrow(place) else {
            return;
        };
        match (&mut *value, self.random.below(6)) {
            (Value::Object(fields), _) if !fields.is_empty() => {
                let index = self.random.below(fields.len());
                let (key, value) = &mut fields[index];
                other
                    .get(key)
                    .into_iter()
                    .for_each(|field| *value = field.clone());
            }
            (Value::Number(number), 1..=3) => {
                let step = *self.random.pick(&[-1, 1, 1, 2]);
                let near = number.to_i128().map(|number| number.saturating_add(step));
                *value = near
                    .filter(|&near| near > 0 || theme.wild)
                    .map_or(other, integer);
            }
            (Value::Number(_), 4..) => *value = self.number(place, theme),
            (Value::Bool(truth), _) => *truth = !*truth,
            (Value::String(text), 1) => {
                let texts: Vec<&str> = parts(input).into_iter().filter_map(Value::as_str).collect();
                *text = self.random.sentence(&texts, 0);
            }
            (Value::String(_) | Value::List(_), 1..) => {
                let item = match value {
                    Value::String(_) => {
                        let alphabet = self.alphabet(place, theme);
                        Some(Value::String((*self.random.pick(&alphabet)).into()))
                    }
                    _ => self.borrow(&format!("{place}[]")),
                };
                let resize = theme.wild || !self.corpus.is_fixed_length(place);
                edit_items(&mut other, |donor| {
                    edit_items(value, |items| {
                        self.random.rearrange(items, item, donor, resize)
                    });
                });
            }
            _ => *value = other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::size::Ceiling;

    #[test]
    fn a_square_grows_along_one_side_at_a_time() {
        let squares = ["[[1, 0], [0, 1]]", "[[1, 0, 0], [0, 1, 1], [0, 0, 1]]"];
        let mut generator = Generator::new(squares.map(|json| json.parse().unwrap()).into(), 1);
        let sizes = (0..2000).map(|_| Size::of(&generator.next(1.0, false, Ceiling::NONE)).items);
        let largest = sizes.max().unwrap();
        assert!((400..=7 * 400).contains(&largest), "{largest}");
    }
}
