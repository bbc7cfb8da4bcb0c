//! The recurrence: which positions of the text can be reached by whole words.

use std::hint::select_unpredictable;

use super::bits::{Bits, WINDOW};
use super::lengths::Ending;
use super::machine::{Machine, ROOT, State};

/// The bit of a window that stands for its latest position.
const LATEST: u32 = 1 << (WINDOW - 1);

/// The reachable positions in the text so far.
#[derive(Clone, Debug)]
pub(super) struct Reach<'a> {
    machine: &'a Machine,
    /// How many bytes have been taken.
    position: usize,
    /// The last 32 positions.
    window: u32,
    /// The window before every 32nd byte, so `history.window(p)` ends at position `p`.
    history: Bits,
    /// No later position is reachable so far.
    last_alive: usize,
    /// How many masks of long words are tried at a position. With a limit, some may be missed.
    pub(super) most_masks: usize,
}

impl<'a> Reach<'a> {
    /// Starts on a text of `length` bytes, of which position 0 is reachable.
    pub(super) fn new(machine: &'a Machine, length: usize) -> Self {
        // A text that fits in the window needs no history, and so no allocation.
        let windows = if length < WINDOW {
            0
        } else {
            length.div_ceil(WINDOW)
        };
        Self {
            machine,
            position: 0,
            window: LATEST,
            history: Bits(Vec::with_capacity(windows)),
            last_alive: 0,
            most_masks: usize::MAX,
        }
    }

    /// Takes the endings of the next whole windows of bytes, or of all that are left.
    pub(super) fn take_block(&mut self, endings: &[Ending]) {
        let (windows, rest) = endings.as_chunks::<WINDOW>();
        for endings in windows {
            self.take(endings.iter().copied());
        }
        if !rest.is_empty() {
            self.take(rest.iter().copied());
        }
    }

    /// Takes the endings of the next 32 bytes, or of the last few.
    #[inline]
    fn take(&mut self, endings: impl Iterator<Item = Ending>) {
        if self.history.0.capacity() > 0 {
            self.history.0.push(self.window);
        }
        let mut window = self.window;
        let mut position = self.position;
        // Asked once, this leaves most lists a loop with no branch.
        let has_long_words = self.machine.longest > WINDOW;
        for ending in endings {
            let mut starts = window & ending.short;
            if has_long_words && ending.has_long() {
                starts |= self.long_starts(ending, position);
            }
            window = select_unpredictable(starts != 0, window >> 1 | LATEST, window >> 1);
            position += 1;
        }
        (self.window, self.position) = (window, position);
        if window != 0 {
            self.last_alive = position;
        }
    }

    /// Whether the latest gap is too wide for any word to span.
    pub(super) fn is_stuck(&self) -> bool {
        self.position - self.last_alive > self.machine.longest
    }

    /// Takes `text` with a lone walk, until it is stuck, and shows `visit` each state.
    #[inline]
    pub(super) fn walk(&mut self, text: &[u8], mut visit: impl FnMut(State)) {
        let machine = self.machine;
        let mut state = ROOT;
        for bytes in text.chunks(WINDOW) {
            self.take(bytes.iter().map(|&byte| {
                state = machine.step(state, byte);
                visit(state);
                machine.ending(state)
            }));
            if self.is_stuck() {
                break;
            }
        }
    }

    /// Whether `position` has been found reachable.
    pub(super) fn contains(&self, position: usize) -> bool {
        match self.position.checked_sub(position) {
            None => false,
            Some(back @ ..WINDOW) => self.window << back & LATEST != 0,
            Some(_) => self.history.window(position) & LATEST != 0,
        }
    }

    /// The reachable starts of the words of the `ending` at `end`, earliest first.
    pub(super) fn starts(&self, ending: Ending, end: usize) -> impl Iterator<Item = usize> {
        (self.machine.long_words.lengths(ending))
            .map(move |length| end - length)
            .filter(|&start| self.contains(start))
    }

    /// Not 0 if a long word that ends with the byte at `position` starts at a reachable one.
    #[cold]
    fn long_starts(&self, ending: Ending, position: usize) -> u32 {
        (self.machine.long_words.masks(ending))
            .take(self.most_masks)
            .map(|mask| self.history.window(position - mask.skip) & mask.bits)
            .find(|&starts| starts != 0)
            .unwrap_or(0)
    }
}
