//! Streams a list of whole numbers, however it is punctuated.

use super::error::Error;
use super::gap::Gap;
use super::plain::plain_numbers;
use super::reader::Reader;
use super::separators::{Separators, Step};
use crate::text::{excerpt, is_quote};

/// Far more bytes than any number has, so that a stray file is refused early.
const LONGEST_NUMBER: usize = 1000;

const NOT_WHOLE: &str = "is not a whole number";

/// What web pages and word processors write for `-`.
const MINUS_SIGNS: [char; 7] = [
    '\u{2212}', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{fe63}', '\u{ff0d}',
];

/// The whole numbers of an input, a batch at a time.
///
/// They may be separated by spaces, tabs, commas, semicolons or line ends, and
/// stand bare or in one pair of brackets. A comma or a space that could be part
/// of a number, as in `2 1,500 3` or `2, 1 500, 3`, is an error, which may come
/// after the last batch. Typeset spaces and minus signs count as the plain ones,
/// and a number may be in quotes, or be written as a float: `2.0`, `2e+00`, or `2.` if
/// all are. Empty fields after the last number are ignored.
///
/// ```
/// use puzzle_io::input::{MB, Numbers, Reader};
///
/// let mut numbers = Numbers::new(Reader::new("list", "(2, 3, -1)".as_bytes(), MB));
/// let mut sum = 0;
/// while let Some(batch) = numbers.next_batch()? {
///     sum += batch.iter().sum::<i64>();
/// }
/// assert_eq!(sum, 4);
/// # Ok::<(), puzzle_io::input::Error>(())
/// ```
pub struct Numbers<'a> {
    reader: Reader<'a>,
    batch: Vec<i64>,
    /// The last number before the batch.
    previous: i64,
    brackets: Brackets,
    /// What stands between the last number and the place reached.
    gap: Gap,
    separators: Separators,
    /// Set if the first number ends in a point. All may, as numpy writes `[2. 3.]`. If a later one
    /// does not, the first was a line's number, as in `1. 5`, and this is the error to give.
    numbering: Option<Error>,
}

#[derive(Clone, Copy, PartialEq)]
enum Brackets {
    None,
    Awaiting(char),
    Closed,
}

impl<'a> Numbers<'a> {
    /// Reads the numbers of `reader`.
    pub fn new(reader: Reader<'a>) -> Self {
        Self {
            reader,
            batch: Vec::new(),
            previous: 0,
            brackets: Brackets::None,
            gap: Gap::START,
            separators: Separators::default(),
            numbering: None,
        }
    }

    /// The next numbers, at least one, or `None` at the end of the list.
    pub fn next_batch(&mut self) -> Result<Option<&[i64]>, Error> {
        self.previous = self.batch.pop().unwrap_or(self.previous);
        self.batch.clear();
        while self.batch.is_empty() {
            let more = self.reader.extend()?;
            let window = self.reader.window();
            // A number at the end of the window may go on in the next piece.
            let tail = window.rsplit(ends_number).next().unwrap_or_default();
            let held_back = match tail.len() {
                length @ ..=LONGEST_NUMBER if more => length,
                _ => 0,
            };
            let end = window.len() - held_back;
            self.parse(end)?;
            self.reader.consume(end, self.reader.position(end));
            if !more && self.batch.is_empty() {
                return self.finish().map(|()| None);
            }
        }
        Ok(Some(&self.batch))
    }

    /// Adds the numbers in the first `end` bytes of the window to the batch.
    fn parse(&mut self, end: usize) -> Result<(), Error> {
        let reader = &self.reader;
        let text = &reader.window()[..end];
        let mut gap = self.gap;
        let mut at = 0;
        let mut last_end = None;
        while let Some(next) = text[at..].chars().next() {
            let fail = |cause: &str| Err(reader.error_at(at, cause));
            if !ends_number(next) {
                if self.brackets == Brackets::Closed {
                    return fail("there is more after the closing bracket");
                }
                if gap.has_empty_cell() {
                    return fail("a number is missing before this one");
                }
                if let Some(last_end) = last_end.take()
                    && self.separators.shows_nothing_new(gap)
                    && self.numbering.is_none()
                {
                    let (separator, rest) = text.as_bytes()[last_end..].split_at(at - last_end);
                    at += plain_numbers(rest, separator, &mut self.batch);
                    continue;
                }
                let (value, length) =
                    number(&text[at..]).map_err(|why| reader.error_at(at, why))?;
                let word = &text[at..at + length];
                let not_whole = || reader.error_at(at, format!("{} {NOT_WHOLE}", excerpt(word)));
                match (&self.numbering, word.ends_with('.')) {
                    (None, true) if gap.has(Gap::START) => self.numbering = Some(not_whole()),
                    (None, true) => return Err(not_whole()),
                    (Some(error), false) => return Err(error.clone()),
                    _ => {}
                }
                self.separators.note(&Step {
                    previous: self.batch.last().copied().unwrap_or(self.previous),
                    gap,
                    written: whole_part(word).as_bytes(),
                    error: &|cause| reader.error_at(at, cause),
                })?;
                self.batch.push(value);
                gap = Gap::NONE;
                at += length;
                last_end = Some(at);
                continue;
            }
            match (Gap::of(next), closer(next)) {
                (Some(separator), _) => gap = gap.with(separator),
                (_, Some(closer)) if gap.has(Gap::START) && self.brackets == Brackets::None => {
                    self.brackets = Brackets::Awaiting(closer);
                }
                _ if self.brackets == Brackets::Awaiting(next) => {
                    self.brackets = Brackets::Closed;
                    gap = Gap::NONE;
                }
                _ => return fail("unexpected bracket: give one flat list of numbers"),
            }
            at += next.len_utf8();
        }
        self.gap = gap;
        Ok(())
    }

    fn finish(&self) -> Result<(), Error> {
        if let Brackets::Awaiting(closer) = self.brackets {
            let cause = format!("the list ends without its closing '{closer}'");
            return Err(self.reader.error_at(0, cause));
        }
        self.separators.finish()
    }
}

fn closer(opener: char) -> Option<char> {
    match opener {
        '(' => Some(')'),
        '[' => Some(']'),
        '{' => Some('}'),
        _ => None,
    }
}

fn ends_number(character: char) -> bool {
    Gap::of(character).is_some() || matches!(character, '(' | ')' | '[' | ']' | '{' | '}')
}

/// The value and length of the number at the start of `text`.
fn number(text: &str) -> Result<(i64, usize), String> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};

    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &text[digits..];
    let word = &text[..digits + rest.find(ends_number).unwrap_or(rest.len())];
    let fault = match word.parse().or_else(|_| normalized(word).parse()) {
        _ if word.len() > LONGEST_NUMBER => "is too long for a number",
        Ok(value) => return Ok((value, word.len())),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
            "does not fit in 64 bits"
        }
        Err(_) => NOT_WHOLE,
    };
    Err(format!("{} {fault}", excerpt(word)))
}

/// `word` without the quotes, the point or the exponent that a spreadsheet or a script may add, and
/// with `-` for its minus sign.
#[cold]
fn normalized(word: &str) -> String {
    let unquoted = word
        .strip_prefix(is_quote)
        .and_then(|rest| rest.strip_suffix(is_quote));
    let plain = whole_part(unquoted.unwrap_or(word)).replace(MINUS_SIGNS, "-");
    without_exponent(&plain).unwrap_or(plain)
}

/// The digits of a float such as `2.50e+01` or `2.`, if it is whole.
fn without_exponent(word: &str) -> Option<String> {
    let (mantissa, exponent) = match word.split_once(['e', 'E']) {
        Some(parts) => parts,
        None => (word.strip_suffix('.')?, "0"),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - fraction.len() as i32;
    let zeros = "0".repeat(exponent.unsigned_abs() as usize);
    match exponent {
        _ if !whole.ends_with(|c: char| c.is_ascii_digit()) => None,
        0.. => Some(digits + &zeros),
        _ => digits.strip_suffix(&zeros).map(String::from),
    }
}

/// `word` without a fraction of zeros. `1.000` may be a thousand, so that stays.
fn whole_part(word: &str) -> &str {
    let trimmed = word.trim_end_matches('0');
    match word.len() - trimmed.len() {
        0 | 3 => word,
        _ => trimmed.strip_suffix('.').unwrap_or(word),
    }
}
