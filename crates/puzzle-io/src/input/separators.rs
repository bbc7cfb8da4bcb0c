//! Tells a comma between two numbers from a comma inside one.
//!
//! Only a *tight* comma, with a digit on each side, is in doubt: `1,500` and
//! `2,5` are each one number to many people. It counts as a separator unless:
//!
//! - spaces, tabs or semicolons separate other numbers, as in `2 1,500 3`; or
//! - the list has other separators, and every run of tight commas in it could be
//!   one number, as in `2, 1,500, 3`.
//!
//! `1,000` and `1 000` are refused in any list that does not pad with zeros.

use std::ops::Range;

use super::error::Error;
use super::reader::Reader;

/// The set of separators between two numbers.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Gap(u8);

impl Gap {
    pub(super) const NONE: Self = Self(0);
    /// No number has come yet.
    pub(super) const START: Self = Self(1);
    const BLANK: Self = Self(2);
    const LINE_END: Self = Self(4);
    const COMMA: Self = Self(8);
    const SEMICOLON: Self = Self(16);
    const MARKS: Self = Self::COMMA.with(Self::SEMICOLON);

    pub(super) fn of(byte: u8) -> Option<Self> {
        match byte {
            b' ' | b'\t' => Some(Self::BLANK),
            b'\n' => Some(Self::LINE_END),
            b',' => Some(Self::COMMA),
            b';' => Some(Self::SEMICOLON),
            _ => None,
        }
    }

    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn is_start(self) -> bool {
        self.has(Self::START)
    }

    /// Whether adding `next` would leave an empty field, as in `1,,2`.
    pub(super) fn clashes_with(self, next: Self) -> bool {
        next.has(Self::MARKS) && self.has(Self::MARKS.with(Self::START))
    }

    fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }
}

/// What the separators of a list have shown so far.
#[derive(Default)]
pub(super) struct Separators {
    /// The error to give if the first tight comma proves doubtful.
    doubt: Option<Error>,
    last: Gap,
    /// The first number has a leading zero.
    padded: bool,
    spaces_or_semicolons: bool,
    loose_commas: bool,
    line_ends: bool,
    /// How many tight commas the current run has.
    run: usize,
    /// Some tight comma is not followed by three digits, so marks no thousands.
    not_thousands: bool,
    /// Some run has two tight commas, so marks no decimals.
    not_decimals: bool,
}

impl Separators {
    /// Whether more of `gap` would show nothing new, and so need not be noted.
    pub(super) fn is_routine(&self, gap: Gap) -> bool {
        gap == self.last && (gap != Gap::COMMA || self.not_thousands && self.not_decimals)
    }

    /// Takes note of the `gap` before the `number` in the reader's window.
    pub(super) fn note(
        &mut self,
        gap: Gap,
        reader: &Reader,
        number: Range<usize>,
    ) -> Result<(), Error> {
        let digits = &reader.window().as_bytes()[number.clone()];
        self.last = gap;
        if gap.is_start() {
            self.padded = matches!(digits, [b'0', _, ..]);
            return Ok(());
        }
        if digits[0] == b'0' && digits.len() == 3 && !self.padded && !gap.has(Gap::LINE_END) {
            let cause = "these digits look like the thousands of the number before them; \
                         write 1000, not 1,000";
            return Err(reader.error_at(number.start, cause));
        }
        if gap == Gap::COMMA && digits[0].is_ascii_digit() {
            self.run += 1;
            self.not_thousands |= digits.len() != 3;
            self.not_decimals |= self.run > 1;
            self.doubt.get_or_insert_with(|| {
                let cause = "the comma before these digits may be part of a number; write \
                             whole numbers without commas, and use one kind of separator";
                reader.error_at(number.start, cause)
            });
        } else if gap != Gap::COMMA {
            self.run = 0;
            self.spaces_or_semicolons |= gap == Gap::BLANK || gap.has(Gap::SEMICOLON);
            self.loose_commas |= gap.has(Gap::COMMA);
            self.line_ends |= gap.has(Gap::LINE_END);
        }
        Ok(())
    }

    /// Gives the verdict, once the whole list has been noted.
    pub(super) fn finish(&self) -> Result<(), Error> {
        let thousands = !self.not_thousands && (self.loose_commas || self.line_ends);
        let decimals = !self.not_decimals && self.line_ends && !self.loose_commas;
        match &self.doubt {
            Some(doubt) if self.spaces_or_semicolons || thousands || decimals => Err(doubt.clone()),
            _ => Ok(()),
        }
    }
}
