//! Walks several stretches of a long text at once.
//!
//! A lone walk spends its time waiting: for the next node to come from memory, and
//! on wrong guesses about whether it will fall back. Here the walks, or *lanes*,
//! take turns to make one probe each, with no branch, so their waits overlap.
//!
//! A lane can start anywhere, since the state depends only on as many bytes as
//! the longest word has. It starts from the root that much early, as a *run-up*.
//! What it writes during the run-up may be wrong, but the lane before it gets
//! there later and writes over it: a run-up takes at most two probes a byte, and
//! lanes start further apart than that.

use std::hint::select_unpredictable;

use super::bits::WINDOW;
use super::lengths::Ending;
use super::machine::{Machine, ROOT, State};
use super::reach::Reach;

const LANES: usize = 16;

/// How many bytes are walked at a time. Their endings stay in the cache, and the
/// lanes do not fall on the same cache sets, as they would with a power of two.
const BLOCK: usize = LANES * 2000;
const _: () = assert!(BLOCK.is_multiple_of(WINDOW) && LANES.is_multiple_of(4));

#[derive(Clone, Copy)]
struct Lane {
    state: State,
    position: usize,
    end: usize,
}

/// Whether `text` is long enough, and the words short enough, for lanes to pay.
pub(super) fn are_faster(machine: &Machine, text: &[u8]) -> bool {
    text.len().min(BLOCK) / LANES > 4 * machine.longest
}

/// Gives `reach` all of `text`, or stops when it is stuck.
pub(super) fn walk(machine: &Machine, text: &[u8], reach: &mut Reach) {
    let mut buffer = Vec::new();
    for start in (0..text.len()).step_by(BLOCK) {
        reach.take_block(walk_block(machine, text, start, &mut buffer));
        if reach.is_stuck() {
            break;
        }
    }
}

/// The endings of the block of `text` that begins at `start`, put in `buffer`.
fn walk_block<'a>(
    machine: &Machine,
    text: &[u8],
    start: usize,
    buffer: &'a mut Vec<Ending>,
) -> &'a [Ending] {
    let run_up = machine.longest;
    let first = start.saturating_sub(run_up);
    let text = &text[first..text.len().min(start + BLOCK)];
    buffer.resize(text.len(), Ending::NONE);
    let endings = &mut buffer[..text.len()];

    // A short last block leaves the later lanes empty.
    let spacing = text
        .len()
        .saturating_sub(run_up)
        .div_ceil(LANES)
        .max(2 * run_up + 1);
    let mut lanes: [Lane; LANES] = std::array::from_fn(|lane| Lane {
        state: ROOT,
        position: text.len().min(lane * spacing),
        end: text.len().min((lane + 1) * spacing + run_up),
    });
    // A probe takes at most one byte, so no lane can overrun in this many turns.
    while let Some(turns @ 1..) = lanes.iter().map(|lane| lane.end - lane.position).min() {
        for _ in 0..turns {
            // The compiler unrolls a loop over four, but not one over all.
            for four in lanes.as_chunks_mut::<4>().0 {
                for lane in four {
                    lane.probe(machine, text, endings);
                }
            }
        }
    }
    // Last lane first, so that each run-up is still written over.
    for lane in lanes.iter_mut().rev() {
        for position in lane.position..lane.end {
            lane.state = machine.step(lane.state, text[position]);
            endings[position] = machine.ending(lane.state);
        }
    }
    &endings[start - first..]
}

impl Lane {
    /// Takes the next byte, or else falls back once. A miss writes a wrong ending,
    /// which the next hit replaces.
    #[inline(always)]
    fn probe(&mut self, machine: &Machine, text: &[u8], endings: &mut [Ending]) {
        let byte = text[self.position];
        let node = machine.node(self.state);
        let child = node.base + State::from(byte);
        let ending = machine.ending(child);
        let hit = ending.byte() == byte;
        endings[self.position] = ending;
        self.state = select_unpredictable(hit, child, node.fallback);
        self.position += usize::from(hit);
    }
}
