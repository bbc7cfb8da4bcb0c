//! Derives new inputs from the fixtures' own, knowing nothing of the puzzle.
//!
//! A *miniature* has an input's shape, but short lists, small numbers and two or three letters.
//! That makes ties, repeats and overlaps common, and most bugs live there. A *mutant* is an input
//! with a few edits, and keeps whatever structure the puzzle's check insists on.
//!
//! One input in four is *wild*: it may hold what no fixture does, such as an empty list, a negative
//! number or punctuation.

use std::collections::BTreeMap;

use puzzle_fixture::json::{Number, Value};
use puzzle_io::cli;

use super::corpus::{Corpus, changed, edit_items, integer, length, parts, walk};
use super::random::Random;
use crate::load::Suite;

const STRANGERS: [char; 16] = [
    '.', '.', '*', '+', '?', '|', '(', '[', '\\', '^', '$', ' ', '-', '0', 'A', 'é',
];

pub struct Generator {
    corpus: Corpus,
    characters: Vec<char>,
    random: Random,
    drawn: usize,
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
    /// Old lengths to new ones, if what was equally long is to stay so.
    lengths: Option<BTreeMap<usize, usize>>,
    /// Failing that, the length of a grid's rows, once chosen.
    width: Option<usize>,
}

impl Generator {
    pub fn new(suite: &Suite, seed: u64) -> cli::Result<Self> {
        let mut corpus = Corpus::default();
        for case in suite
            .cases()
            .filter(|case| !case.expectation.answers().is_empty())
        {
            corpus.add(case.input.parse()?);
        }
        if corpus.at("").is_empty() {
            return Err("stress needs a case with an answer to start from".into());
        }
        Ok(Self {
            characters: corpus.characters(),
            corpus,
            random: Random::new(seed),
            drawn: 0,
        })
    }

    /// The next input. Miniatures come first, since their faults are quick to shrink, and each of
    /// the fixtures' inputs soon gets a turn as it is.
    pub fn next(&mut self) -> Value {
        const MINIATURES_FIRST: usize = 50;

        self.drawn += 1;
        let Some(turn) = self.drawn.checked_sub(MINIATURES_FIRST) else {
            return self.miniature();
        };
        let inputs = self.corpus.at("");
        match turn % 4 {
            0 if turn / 4 < inputs.len() => inputs[turn / 4].clone(),
            0 | 1 => {
                let input = self.random.pick(inputs).clone();
                self.mutant(&input)
            }
            _ => self.miniature(),
        }
    }

    pub fn miniature(&mut self) -> Value {
        let mut theme = self.theme();
        let mut input = self.random.pick(self.corpus.at("")).clone();
        walk(&mut input, "", &mut |place, value| {
            self.rebuild(place, value, &mut theme)
        });
        if self.random.below(2) == 0 {
            self.spelt_from_its_words(&input)
        } else {
            input
        }
    }

    /// `input` with each lone text made of the texts in its lists, so that they occur in it.
    fn spelt_from_its_words(&mut self, input: &Value) -> Value {
        let lists = parts(input).into_iter().filter_map(|part| match part {
            Value::List(items) => Some(items),
            _ => None,
        });
        let words: Vec<&str> = lists.flatten().filter_map(Value::as_str).collect();
        changed(input, |_, place, value| {
            if value.as_str().is_some() && !place.contains("[]") && !words.is_empty() {
                *value = Value::String(self.random.sentence(&words));
            }
        })
    }

    pub fn mutant(&mut self, input: &Value) -> Value {
        let theme = self.theme();
        (0..=self.random.below(3)).fold(input.clone(), |input, _| {
            let target = self.random.below(parts(&input).len());
            changed(&input, |index, place, value| {
                if index == target {
                    self.mutate(place, value, &input, &theme);
                }
            })
        })
    }

    fn theme(&mut self) -> Theme {
        let draws = if self.characters.is_empty() { 0 } else { 24 };
        let mut letters: Vec<char> = (0..draws)
            .map(|_| *self.random.pick(&self.characters))
            .collect();
        let wild = self.random.below(4) == 0;
        if wild {
            letters.insert(0, *self.random.pick(&STRANGERS));
        }
        Theme {
            wild,
            letters,
            alphabet_size: *self.random.pick(&[1, 2, 2, 2, 2, 3, 3, 6]),
            bias: *self.random.pick(&[0, 0, 4]),
            numbers: *self.random.pick(&[0, 2, 3, 4, 4, 5, 10]),
            lengths: (self.random.below(3) == 0).then(BTreeMap::new),
            width: None,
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
        let new = match self.random.below(8) {
            _ if self.corpus.is_fixed_length(place) && !theme.wild => old,
            0 if theme.wild => 0,
            _ => 1 + self.random.below(longest),
        };
        match &mut theme.lengths {
            Some(lengths) => *lengths.entry(old).or_insert(new),
            None if in_grid => *theme.width.get_or_insert(new),
            None => new,
        }
    }

    fn alphabet(&self, place: &str, theme: &Theme) -> Vec<char> {
        let mut alphabet = Vec::new();
        for &letter in &theme.letters {
            let welcome =
                || theme.wild || self.corpus.texts(place).any(|text| text.contains(letter));
            if alphabet.len() < theme.alphabet_size + usize::from(theme.wild)
                && !alphabet.contains(&letter)
                && welcome()
            {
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
        alphabet
    }

    fn number(&mut self, place: &str, theme: &Theme) -> Value {
        let seen = self
            .corpus
            .at(place)
            .iter()
            .filter_map(|value| match value {
                Value::Number(number) => Some(number.to_f64()),
                _ => None,
            });
        let (least, most) = seen
            .clone()
            .fold((1.0, 1.0), |(least, most), n| (n.min(least), n.max(most)));
        let fractions = seen.clone().any(|number| number.fract() != 0.0);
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
        match Number::parse(&format!("{small}.5")) {
            _ if theme.numbers == 0 => self.borrow(place).unwrap_or(integer(small)),
            Some(half) if fractions && self.random.below(2) == 0 => Value::Number(half),
            _ => integer(small),
        }
    }

    /// A value that some fixture has at `place`.
    fn borrow(&mut self, place: &str) -> Option<Value> {
        let pool = self.corpus.at(place);
        (!pool.is_empty()).then(|| self.random.pick(pool).clone())
    }

    /// Makes one edit to `value`, which is part of `input`.
    fn mutate(&mut self, place: &str, value: &mut Value, input: &Value, theme: &Theme) {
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
                *text = self.random.sentence(&texts);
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
