//! Breadth-first search, a level at a time, with no queue.
//!
//! **Idea.** A jump may fall short, so the indices that need exactly `k` jumps
//! form one range, a *level*. The next level starts where it ends, and stretches
//! as far as the best jump from it.
//!
//! **Why it is right.** By induction, the indices within `k` jumps are a prefix
//! of the list. If no jump from a level passes its end, the prefix stops growing
//! and the rest is out of reach.
//!
//! **Cost.** One pass and a few integers. `plain` is the whole algorithm, and
//! [`Search`] is the same made fast, for a list that may be streamed. It takes a
//! wide level's best jump with vector instructions. Narrow levels end too often
//! for the processor to guess where, so it scans them without branches.

use std::hint::select_unpredictable;

use crate::reach::{past_jump, reach_end};

/// The same answer as [`solve`], by the search as it is first written.
#[doc(hidden)]
pub fn plain(ints: &[i64]) -> Option<usize> {
    let mut level = 0..1;
    let mut jumps = 0;
    while level.end < ints.len() {
        // An empty level has no best jump, and the search is stuck.
        let reach = level
            .clone()
            .map(|index| past_jump(index as i64, ints[index]))
            .max()?;
        level = level.end..reach.clamp(0, ints.len() as i64) as usize;
        jumps += 1;
    }
    (!ints.is_empty()).then_some(jumps)
}

/// A level with this many elements to go is worth the vector instructions.
const WIDE: usize = 48;

/// How many elements are scanned before looking for a wide level again.
const NARROW_RUN: usize = 256;

/// The fewest jumps to the last element, or `None` if there is no way, or no element.
pub fn solve(ints: &[i64]) -> Option<usize> {
    let mut search = Search::new();
    search.feed(ints);
    search.jumps()
}

/// The same search, over a list that arrives in pieces.
///
/// ```
/// let mut search = jump_game::bfs::Search::new();
/// search.feed(&[2, 3]);
/// search.feed(&[1, 1, 4]);
/// assert_eq!(search.jumps(), Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    /// How many elements have been fed.
    seen: i64,
    /// The number of the current level.
    jumps: usize,
    /// The first index past the current level.
    level_end: i64,
    /// The first index past every jump seen.
    reach_end: i64,
}

impl Search {
    /// A search that has seen nothing yet.
    pub fn new() -> Self {
        Self {
            seen: 0,
            jumps: 0,
            level_end: 1,
            reach_end: 1,
        }
    }

    /// Takes the next elements of the list.
    pub fn feed(&mut self, mut ints: &[i64]) {
        while !ints.is_empty() && !self.is_stuck() {
            if self.seen == self.level_end {
                self.jumps += 1;
                self.level_end = self.reach_end;
            }
            let left_in_level = usize::try_from(self.level_end - self.seen).unwrap_or(usize::MAX);
            let piece;
            if left_in_level >= WIDE {
                (piece, ints) = ints.split_at(left_in_level.min(ints.len()));
                self.reach_end = self.reach_end.max(reach_end(self.seen, piece));
            } else {
                (piece, ints) = ints.split_at(NARROW_RUN.min(ints.len()));
                self.scan_narrow(piece);
            }
            self.seen += piece.len() as i64;
        }
    }

    /// The fewest jumps to the last element fed, as for [`solve`].
    pub fn jumps(&self) -> Option<usize> {
        (self.seen > 0 && !self.is_stuck()).then_some(self.jumps)
    }

    /// An empty level ends where it starts, so no later index opens another.
    fn is_stuck(&self) -> bool {
        self.level_end < self.seen
    }

    fn scan_narrow(&mut self, ints: &[i64]) {
        for (index, &jump) in (self.seen..).zip(ints) {
            let new_level = index == self.level_end;
            self.jumps += usize::from(new_level);
            self.level_end = select_unpredictable(new_level, self.reach_end, self.level_end);
            self.reach_end = self.reach_end.max(past_jump(index, jump));
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}
