//! Builds the automaton straight into its double array.
//!
//! Once the words are sorted, those that share a prefix are a slice, so no other
//! trie is needed. Prefixes are taken shortest first: a fallback is always
//! shorter than its node, and so is complete by the time it is wanted.

use std::collections::VecDeque;

use super::bits::{Bits, WINDOW};
use super::lengths::{Ending, LongWords};
use super::machine::{Machine, Node, ROOT, State};
use crate::TooLarge;

/// How far past its base a row can stretch.
const ROW: usize = 256;

/// The root's row comes right after the root.
const ROOT_BASE: State = 1;

/// An unused place. Given a byte, it is a child of the root that acts as the root.
const VACANT: Node = Node {
    base: ROOT_BASE,
    fallback: ROOT,
    ending: Ending::NONE,
};

/// A node whose children are still to be made, and the words that go on from it.
struct Prefix<'a> {
    state: State,
    length: usize,
    longer_words: &'a [&'a [u8]],
}

/// The automaton for `words`, none of them empty.
pub(super) fn machine(mut words: Vec<&[u8]>) -> Result<Machine, TooLarge> {
    words.sort_unstable();
    words.dedup();
    let mut machine = Machine {
        nodes: vec![VACANT; 1 + ROW],
        long_words: LongWords::default(),
        longest: words.iter().map(|word| word.len()).max().unwrap_or(0),
    };
    for (byte, node) in (0..=u8::MAX).zip(&mut machine.nodes[1..]) {
        node.ending = node.ending.with_byte(byte);
    }

    let mut layout = Layout::new();
    let mut groups = Vec::new();
    let mut queue = VecDeque::from([Prefix {
        state: ROOT,
        length: 0,
        longer_words: &words,
    }]);
    while let Some(prefix) = queue.pop_front() {
        let Prefix { state, length, .. } = prefix;
        let fallback = machine.node(state).fallback;
        if prefix.longer_words.is_empty() {
            // A leaf could only fall back, so it takes its fallback's place at once.
            let ending = machine.ending(state);
            machine.nodes[state as usize] = Node {
                ending,
                ..*machine.node(fallback)
            };
            continue;
        }

        let by_next_byte = prefix.longer_words.chunk_by(|a, b| a[length] == b[length]);
        groups.clear();
        groups.extend(by_next_byte.map(|group| (group[0][length], group)));
        let base = match state {
            ROOT => ROOT_BASE,
            _ => layout.place(groups.iter().map(|&(byte, _)| usize::from(byte))),
        };
        let missing = (base as usize + ROW).saturating_sub(machine.nodes.len());
        machine.nodes.try_reserve(missing)?;
        machine.nodes.extend(std::iter::repeat_n(VACANT, missing));
        machine.nodes[state as usize].base = base;

        queue.try_reserve(groups.len())?;
        for &(byte, group) in &groups {
            let child = base + State::from(byte);
            let mut node = VACANT;
            if state != ROOT {
                node.fallback = machine.step(fallback, byte);
            }
            node.ending = machine.ending(node.fallback).with_byte(byte);
            let is_word = group[0].len() == length + 1;
            if is_word {
                node.ending = machine.long_words.add(node.ending, length + 1);
            }
            machine.nodes[child as usize] = node;
            queue.push_back(Prefix {
                state: child,
                length: length + 1,
                longer_words: &group[usize::from(is_word)..],
            });
        }
    }
    machine.nodes.shrink_to_fit();
    Ok(machine)
}

/// Fits each node's row of children into the gaps that earlier rows left.
struct Layout {
    bases: Bits,
    taken: Bits,
    /// Where to start looking, for each number of children. These only move
    /// forward, which wastes a few gaps and keeps the whole search linear.
    cursors: [usize; ROW],
}

impl Layout {
    /// A layout that holds the root and its row.
    fn new() -> Self {
        let mut layout = Self {
            bases: Bits::default(),
            taken: Bits::default(),
            cursors: [0; ROW],
        };
        layout.bases.set(ROOT_BASE as usize);
        (0..=ROW).for_each(|place| layout.taken.set(place));
        layout
    }

    /// Takes an unused base at which all the `bytes` are free, trying 32 at a time.
    fn place(&mut self, bytes: impl ExactSizeIterator<Item = usize> + Clone) -> State {
        let cursor = &mut self.cursors[bytes.len()];
        let base = loop {
            let clashes = bytes.clone().map(|byte| self.taken.window(*cursor + byte));
            match clashes.fold(self.bases.window(*cursor), |all, clash| all | clash) {
                u32::MAX => *cursor += WINDOW,
                unfit => break *cursor + unfit.trailing_ones() as usize,
            }
        };
        self.bases.set(base);
        bytes.for_each(|byte| self.taken.set(base + byte));
        base as State
    }
}
