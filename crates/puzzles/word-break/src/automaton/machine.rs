//! The automaton: a trie of the words, with a fallback from each node.
//!
//! Its state is the longest suffix of the text so far that starts some word. If
//! the next byte does not continue that suffix, it falls back to the next longest.
//!
//! The trie is a *double array*: the child of a node for `byte` is at
//! `base + byte`, if the node there has that byte. Nodes with different children
//! have different bases, so that test cannot be fooled, and their rows can
//! interlock to leave few gaps.

use super::lengths::{Ending, LongWords};

/// An index into the nodes.
pub(super) type State = u32;

/// The empty suffix. It has a child for every byte, so falling back ends here.
pub(super) const ROOT: State = 0;

#[derive(Clone, Copy, Debug)]
#[repr(align(16))] // So that none straddles two cache lines.
pub(super) struct Node {
    pub(super) base: State,
    pub(super) fallback: State,
    pub(super) ending: Ending,
}

#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) nodes: Vec<Node>,
    pub(super) long_words: LongWords,
    /// The length of the longest word.
    pub(super) longest: usize,
}

impl Machine {
    #[inline]
    pub(super) fn node(&self, state: State) -> &Node {
        &self.nodes[state as usize]
    }

    #[inline]
    pub(super) fn ending(&self, state: State) -> Ending {
        self.node(state).ending
    }

    /// The state after one more `byte` of UTF-8.
    #[inline]
    pub(super) fn step(&self, mut state: State, byte: u8) -> State {
        loop {
            let node = self.node(state);
            let child = node.base + State::from(byte);
            if self.ending(child).byte() == byte {
                return child;
            }
            state = node.fallback;
        }
    }
}
