//! Tells a separator between two numbers from a mark inside one.
//!
//! A comma with a digit on each side is in doubt: `1,500` and `2,5` are each one
//! number to many people. So is a lone space before three digits, as in `1 500`.
//! The rest of the list decides, and `docs/puzzles.md` has the outcomes.

use super::error::Error;
use super::gap::Gap;

/// A number, with what came before it.
pub(super) struct Step<'a> {
    pub(super) previous: i64,
    pub(super) gap: Gap,
    pub(super) written: &'a [u8],
    /// Makes an error at this number.
    pub(super) error: &'a dyn Fn(&str) -> Error,
}

impl Step<'_> {
    fn is_three_digits(&self) -> bool {
        self.written.len() == 3 && self.is_digits()
    }

    fn is_digits(&self) -> bool {
        self.written.iter().all(u8::is_ascii_digit)
    }
}

/// What the separators of a list have shown so far.
#[derive(Default)]
pub(super) struct Separators {
    last: Gap,
    /// The first number has a leading zero.
    padded: bool,
    /// The error to give if the tab before the first number proves to end an empty cell.
    indent: Option<Error>,
    commas: Commas,
    spaces: Spaces,
    typeset_spaces: Spaces,
}

impl Separators {
    /// Whether more of `gap` would show nothing new, and so need not be noted.
    pub(super) fn shows_nothing_new(&self, gap: Gap) -> bool {
        let is_repeat = gap == self.last;
        match gap {
            Gap::NONE | Gap::TYPESET_SPACE => false,
            Gap::COMMA => is_repeat && self.commas.not_thousands && self.commas.not_decimals,
            // Once spaces are known to separate numbers, only the gaps above can change a verdict.
            _ if self.spaces.not_thousands => true,
            Gap::SPACE => false,
            _ => is_repeat && self.spaces.uneven,
        }
    }

    #[inline]
    pub(super) fn note(&mut self, step: &Step) -> Result<(), Error> {
        if step.gap.has(Gap::START) {
            self.padded = matches!(step.written, [b'0', _, ..]) && step.is_digits();
            if step.gap == Gap::START.with(Gap::TAB) {
                self.indent = Some((step.error)("a number is missing before this one"));
            }
            return Ok(());
        }
        if let Some(error) = self.indent.take().filter(|_| step.gap == Gap::TAB) {
            return Err(error);
        }
        if step.gap == Gap::NONE {
            let cause = "only an invisible character separates these digits from those before them";
            return Err((step.error)(cause));
        }
        if step.is_three_digits()
            && step.written[0] == b'0'
            && !self.padded
            && !step.gap.has(Gap::LINE_END)
        {
            let cause = "these digits look like the thousands of the number before them; \
                         write 1000, not 1,000 or 1 000";
            return Err((step.error)(cause));
        }
        if self.shows_nothing_new(step.gap) {
            return Ok(());
        }
        self.last = step.gap;
        self.commas.note(step);
        self.spaces.note(Gap::SPACE, step, self.padded);
        self.typeset_spaces
            .note(Gap::TYPESET_SPACE, step, self.padded);
        Ok(())
    }

    /// Gives the verdict, once the whole list has been noted.
    pub(super) fn finish(&self) -> Result<(), Error> {
        let doubt = self
            .commas
            .verdict()
            .or(self.spaces.verdict_if_typed())
            .or(self.typeset_spaces.verdict_if_typeset());
        doubt.cloned().map_or(Ok(()), Err)
    }
}

/// The evidence on *tight* commas, which have a digit on each side.
#[derive(Default)]
struct Commas {
    /// The error to give if the first tight comma proves doubtful.
    doubt: Option<Error>,
    spaces_or_semicolons: bool,
    loose_commas: bool,
    line_ends: bool,
    /// How many tight commas have come in a row.
    run: usize,
    /// Some tight comma is not followed by exactly three digits.
    not_thousands: bool,
    /// Two tight commas have come in a row, as in `1,2,3`.
    not_decimals: bool,
}

impl Commas {
    fn note(&mut self, step: &Step) {
        let gap = step.gap;
        if gap != Gap::COMMA {
            self.run = 0;
            self.spaces_or_semicolons |= gap.is_only_spaces() || gap.has(Gap::SEMICOLON);
            self.loose_commas |= gap.has(Gap::COMMA);
            self.line_ends |= gap.has(Gap::LINE_END);
        } else if step.is_digits() {
            self.run += 1;
            self.not_thousands |= step.written.len() != 3;
            self.not_decimals |= self.run > 1;
            let cause = "the comma before these digits may be part of a number; write \
                         whole numbers without commas, and use one kind of separator";
            self.doubt.get_or_insert_with(|| (step.error)(cause));
        }
    }

    /// Tight commas are doubtful beside spaces or semicolons, as in `2 1,500 3`, and beside
    /// other separators if every run of them could be one number, as in `2, 1,500, 3`.
    fn verdict(&self) -> Option<&Error> {
        let thousands = !self.not_thousands && (self.loose_commas || self.line_ends);
        let decimals = !self.not_decimals && self.line_ends && !self.loose_commas;
        self.doubt
            .as_ref()
            .filter(|_| self.spaces_or_semicolons || thousands || decimals)
    }
}

/// The evidence on lone spaces of one kind.
#[derive(Default)]
struct Spaces {
    /// The error to give if the first space that may mark thousands proves doubtful.
    doubt: Option<Error>,
    /// Something else separates two numbers on a line.
    mixed: bool,
    line_ends: bool,
    /// How many such spaces have come in a row.
    run: usize,
    /// Some run of such spaces cannot be one number.
    not_thousands: bool,
    /// The list is no table of three-digit numbers: one is shorter, or stands alone.
    uneven: bool,
}

impl Spaces {
    /// The most thousands marks that a number of 64 bits can have.
    const LONGEST_RUN: usize = 6;

    fn note(&mut self, kind: Gap, step: &Step, padded: bool) {
        if step.gap != kind {
            self.mixed |= !step.gap.has(Gap::LINE_END);
            self.line_ends |= step.gap.has(Gap::LINE_END);
            self.uneven |= self.run == 0;
            self.run = 0;
            return;
        }
        let may_be_thousands =
            step.is_three_digits() && (1..1000).contains(&step.previous.unsigned_abs()) && !padded;
        self.run += 1;
        self.not_thousands |= !may_be_thousands || self.run > Self::LONGEST_RUN;
        self.uneven |= step.previous.unsigned_abs() < 100;
        if may_be_thousands {
            let cause = "the space before these digits may mark thousands; write whole \
                         numbers without spaces, and use one kind of separator";
            self.doubt.get_or_insert_with(|| (step.error)(cause));
        }
    }

    /// The space bar usually separates numbers. It is doubtful if every run could be one
    /// number and something else separates the runs, as in `2, 1 500, 3`.
    fn verdict_if_typed(&self) -> Option<&Error> {
        let uneven_lines = self.line_ends && (self.uneven || self.run == 0);
        self.doubt
            .as_ref()
            .filter(|_| !self.not_thousands && (self.mixed || uneven_lines))
    }

    /// A typeset space usually marks thousands. It is doubtful unless it is the only
    /// separator within lines, and some run cannot be one number.
    fn verdict_if_typeset(&self) -> Option<&Error> {
        self.doubt
            .as_ref()
            .filter(|_| !self.not_thousands || self.mixed)
    }
}
