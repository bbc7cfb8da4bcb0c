//! The lengths of the words that end at one place, as bit masks.
//!
//! A mask covers 32 lengths, with the shortest in its top bit. That lines it up
//! with a window of positions in the text, whose top bit is the latest.
//!
//! Lengths up to 32, nearly always all there are, sit in the [`Ending`] itself.
//! Longer ones are a list of masks in [`LongWords`].

use std::iter::successors;

use super::bits::WINDOW;

/// A byte, and the lengths of the words that end with it.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(super) struct Ending {
    /// The mask of the lengths from 1 to 32.
    pub(super) short: u32,
    /// The byte, and above it the head of the list in [`LongWords`], or 0.
    byte_and_long: u32,
}

impl Ending {
    /// No word ends here, and the byte is one that UTF-8 never holds.
    pub(super) const NONE: Self = Self {
        short: 0,
        byte_and_long: 0xFF,
    };

    pub(super) fn byte(self) -> u8 {
        self.byte_and_long as u8
    }

    pub(super) fn with_byte(mut self, byte: u8) -> Self {
        self.byte_and_long = self.byte_and_long & !0xFF | u32::from(byte);
        self
    }

    pub(super) fn has_long(self) -> bool {
        self.long() != 0
    }

    fn long(self) -> usize {
        self.byte_and_long as usize >> 8
    }
}

/// A mask of the lengths from `skip + 1` to `skip + 32`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mask {
    pub(super) skip: usize,
    pub(super) bits: u32,
}

/// Linked lists of masks, longest lengths first. An ending has the lengths of its
/// suffix and at most one more, so the lists share their tails.
#[derive(Clone, Debug, Default)]
pub(super) struct LongWords {
    /// Each mask, and the number of the next. They are numbered from 1.
    links: Vec<(Mask, usize)>,
}

impl LongWords {
    /// `ending` with one more `length`, longer than any that it has.
    pub(super) fn add(&mut self, mut ending: Ending, length: usize) -> Ending {
        let skip = (length - 1) / WINDOW * WINDOW;
        let mut bits = 1 << (skip + WINDOW - length);
        if skip == 0 {
            ending.short |= bits;
            return ending;
        }
        let mut next = ending.long();
        if let Some((head, rest)) = self.link(next).filter(|(head, _)| head.skip == skip) {
            bits |= head.bits;
            next = rest;
        }
        self.links.push((Mask { skip, bits }, next));
        ending.byte_and_long = (self.links.len() as u32) << 8 | u32::from(ending.byte());
        ending
    }

    /// The masks of the lengths over 32.
    pub(super) fn masks(&self, ending: Ending) -> impl Iterator<Item = Mask> {
        successors(self.link(ending.long()), |&(_, next)| self.link(next)).map(|(mask, _)| mask)
    }

    /// All the lengths of `ending`, longest first.
    pub(super) fn lengths(&self, ending: Ending) -> impl Iterator<Item = usize> {
        let short = Mask {
            skip: 0,
            bits: ending.short,
        };
        self.masks(ending).chain([short]).flat_map(|mask| {
            successors(Some(mask.bits), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| mask.skip + WINDOW - bits.trailing_zeros() as usize)
        })
    }

    fn link(&self, number: usize) -> Option<(Mask, usize)> {
        Some(self.links[number.checked_sub(1)?])
    }
}
