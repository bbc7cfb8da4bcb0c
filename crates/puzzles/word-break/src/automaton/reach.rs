//! The recurrence: which positions of the text can be reached by whole words.

use std::hint::select_unpredictable;

use super::bits::{Bits, WINDOW};
use super::lengths::Ending;
use super::machine::Machine;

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
    /// The window after every 32nd byte, so `history.window(p)` ends at position `p`.
    history: Bits,
    /// No position after this one is in the history.
    last_alive: usize,
}

impl<'a> Reach<'a> {
    /// Starts on a text of `length` bytes, of which position 0 is reachable.
    pub(super) fn new(machine: &'a Machine, length: usize) -> Self {
        let mut history = Vec::with_capacity(length / WINDOW + 1);
        history.push(LATEST);
        Self {
            machine,
            position: 0,
            window: LATEST,
            history: Bits(history),
            last_alive: 0,
        }
    }

    /// Takes the endings of the next bytes. Gives up, and returns false, after a
    /// gap that no word could span.
    #[inline]
    pub(super) fn extend(&mut self, endings: impl Iterator<Item = Ending>) -> bool {
        let (mut window, mut position) = (self.window, self.position);
        let mut alive = true;
        for ending in endings {
            let mut starts = window & ending.short;
            if ending.has_long() && starts == 0 {
                starts = u32::from(self.long_word_fits(ending, position));
            }
            window = select_unpredictable(starts != 0, window >> 1 | LATEST, window >> 1);
            position += 1;
            if position.is_multiple_of(WINDOW) {
                self.history.0.push(window);
                if window != 0 {
                    self.last_alive = position;
                } else if position - self.last_alive >= self.machine.longest {
                    alive = false;
                    break;
                }
            }
        }
        (self.window, self.position) = (window, position);
        alive
    }

    /// Whether `position` has been found reachable.
    pub(super) fn contains(&self, position: usize) -> bool {
        match self.position.checked_sub(position) {
            None => false,
            Some(back @ ..WINDOW) => self.window << back & LATEST != 0,
            Some(_) => self.history.window(position) & LATEST != 0,
        }
    }

    /// Whether a long word that ends with the byte at `position` starts at a reachable one.
    #[cold]
    fn long_word_fits(&self, ending: Ending, position: usize) -> bool {
        (self.machine.long_words.masks(ending))
            .any(|mask| self.history.window(position - mask.skip) & mask.bits != 0)
    }
}
