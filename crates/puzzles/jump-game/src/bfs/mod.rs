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
//! **Cost.** One pass and four integers, so the list can be streamed. A wide
//! level is one maximum, taken with vector instructions. Narrow levels end too
//! often for the processor to guess where, so they are scanned without branches.

mod wide;

use std::hint::select_unpredictable;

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
                self.reach_end = self.reach_end.max(wide::reach_end(self.seen, piece));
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

/// The first index that a `jump` from `index` cannot reach.
#[inline]
pub(crate) fn past_jump(index: i64, jump: i64) -> i64 {
    // Longer than any list, and short enough not to overflow.
    const FAR: i64 = 1 << 62;
    index + 1 + jump.min(FAR)
}
