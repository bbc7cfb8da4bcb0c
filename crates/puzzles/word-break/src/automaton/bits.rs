//! A growing set of bits that can be read 32 at a time from any place.

/// How many bits are read at a time.
pub(super) const WINDOW: usize = 32;

/// Bits past the end are clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits(pub(super) Vec<u32>);

impl Bits {
    /// The bits from `start` on, with that one lowest.
    pub(super) fn window(&self, start: usize) -> u32 {
        let word = |index| self.0.get(index).copied().map_or(0, u64::from);
        let pair = word(start / WINDOW) | word(start / WINDOW + 1) << WINDOW;
        (pair >> (start % WINDOW)) as u32
    }

    pub(super) fn set(&mut self, bit: usize) {
        if self.0.len() <= bit / WINDOW {
            self.0.resize(bit / WINDOW + 1, 0);
        }
        self.0[bit / WINDOW] |= 1 << (bit % WINDOW);
    }

    /// Clears a bit that is set.
    pub(super) fn clear(&mut self, bit: usize) {
        self.0[bit / WINDOW] &= !(1 << (bit % WINDOW));
    }

    /// The first set bit above `bit`.
    pub(super) fn next_after(&self, bit: usize) -> Option<usize> {
        let mut starts = (bit + 1..self.0.len() * WINDOW).step_by(WINDOW);
        let start = starts.find(|&start| self.window(start) != 0)?;
        Some(start + self.window(start).trailing_zeros() as usize)
    }
}
