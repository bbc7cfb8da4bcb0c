//! The longest path through a small region, by trying every path that the bound cannot rule out.

use tron_rules::{Bitboard, Cell};

use super::bound::bound;
use crate::budget::Meter;

/// Replaces `best` with the longest path from `head`. Returns false if the budget ran out first,
/// and `best` is then the longest seen.
pub(super) fn longest_path(
    free: &Bitboard,
    head: Cell,
    best: &mut Vec<Cell>,
    meter: &mut Meter,
) -> bool {
    Exhaustive {
        free: *free,
        path: Vec::new(),
        best,
        meter,
    }
    .extend(head)
}

struct Exhaustive<'a> {
    free: Bitboard,
    path: Vec<Cell>,
    best: &'a mut Vec<Cell>,
    meter: &'a mut Meter,
}

impl Exhaustive<'_> {
    fn extend(&mut self, tail: Cell) -> bool {
        if self.path.len() > self.best.len() {
            self.best.clone_from(&self.path);
        }
        let limit = bound(&self.free, tail);
        self.meter.charge(u64::from(limit.cells) + 8);
        for next in tail.neighbours() {
            if self.path.len() + limit.moves as usize <= self.best.len() {
                break;
            }
            if self.free.contains(next) {
                self.free.toggle(next);
                self.path.push(next);
                if self.meter.is_spent() || !self.extend(next) {
                    return false;
                }
                self.path.pop();
                self.free.toggle(next);
            }
        }
        true
    }
}
