//! Builds the automaton straight into its double array.
//!
//! First the trie, depth first, so that the nodes along a word share cache lines.
//! Sorted words that share a prefix are a slice, so no other trie is needed.
//! Then the fallbacks, shallowest first: a node's fallback is shallower than it
//! is, and so is complete by the time it is wanted.

use super::bits::{Bits, WINDOW};
use super::lengths::{Ending, LongWords};
use super::machine::{Machine, Node, ROOT, State};
use super::trie::Trie;

/// How far past its base a row can stretch.
const ROW: usize = 256;

/// The root's row comes right after the root.
const ROOT_BASE: State = 1;

/// An unused place. Given a byte, it is a node that acts as the root does.
const VACANT: Node = Node {
    base: ROOT_BASE,
    fallback: ROOT,
    ending: Ending::NONE,
};

/// The way into a node of the trie.
struct Edge {
    parent: State,
    child: State,
    depth: u32,
    ends_word: bool,
    is_leaf: bool,
}

/// A trie in its double array, with no fallbacks yet.
pub(super) struct Skeleton {
    /// They have only their bases and bytes.
    nodes: Vec<Node>,
    /// Each comes after its parent's.
    edges: Vec<Edge>,
    longest: usize,
}

impl Skeleton {
    /// Lays out `words`, which are sorted, distinct and not empty.
    pub(super) fn new(words: &[&[u8]]) -> Self {
        let mut nodes = vec![VACANT];
        nodes.extend((0..=u8::MAX).map(bare_node));
        let mut edges = Vec::new();
        let mut layout = Layout::new();
        let mut groups = Vec::new();
        let first_bytes: Vec<u8> = by_byte(words, 0).map(|(byte, _)| byte).collect();
        // Each node still to be given children, with its depth and the words that go on.
        let mut parents = vec![(ROOT, 0, words)];
        while let Some((parent, depth, words)) = parents.pop() {
            groups.clear();
            by_byte(words, depth).for_each(|group| groups.push(group));
            if depth == 1 {
                // Most misses would end at the root. Give its children leaves that
                // stand for its own, and they end a probe sooner.
                groups.extend(first_bytes.iter().map(|&byte| (byte, &words[..0])));
                groups.sort_by_key(|&(byte, _)| byte);
                groups.dedup_by_key(|&mut (byte, _)| byte);
            }
            let base = match parent {
                ROOT => ROOT_BASE,
                _ => layout.place(groups.iter().map(|&(byte, _)| usize::from(byte))),
            };
            if nodes.len() < base as usize + ROW {
                nodes.resize(base as usize + 2 * ROW, VACANT);
            }
            nodes[parent as usize].base = base;

            for &(byte, group) in &groups {
                let child = base + State::from(byte);
                let depth = depth + 1;
                nodes[child as usize] = bare_node(byte);
                let ends_word = group.first().is_some_and(|word| word.len() == depth);
                let longer_words = &group[usize::from(ends_word)..];
                let is_leaf = longer_words.is_empty();
                if !is_leaf {
                    parents.push((child, depth, longer_words));
                }
                edges.push(Edge {
                    parent,
                    child,
                    depth: depth as u32,
                    ends_word,
                    is_leaf,
                });
            }
        }
        nodes.shrink_to_fit();
        let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        Self {
            nodes,
            edges,
            longest,
        }
    }

    /// The compact form, if it fits. It omits the leaves that only stand for the root's children.
    pub(super) fn trie(&self) -> Option<Trie> {
        let mut trie = Trie::new(self.nodes.len())?;
        for edge in self
            .edges
            .iter()
            .filter(|edge| edge.ends_word || !edge.is_leaf)
        {
            let base = self.nodes[edge.parent as usize].base;
            trie.add(edge.parent, base, (edge.child - base) as u8, edge.ends_word);
        }
        Some(trie)
    }

    /// Gives each node its fallback and the lengths of its words.
    pub(super) fn into_machine(mut self) -> Machine {
        let mut machine = Machine {
            nodes: self.nodes,
            long_words: LongWords::default(),
            longest: self.longest,
        };
        self.edges.sort_unstable_by_key(|edge| edge.depth);
        for edge in self.edges {
            let mut node = *machine.node(edge.child);
            let byte = node.ending.byte();
            if edge.parent != ROOT {
                node.fallback = machine.step(machine.node(edge.parent).fallback, byte);
            }
            let mut ending = machine.ending(node.fallback).with_byte(byte);
            if edge.ends_word {
                ending = machine.long_words.add(ending, edge.depth as usize);
            }
            if edge.is_leaf {
                // A leaf could only fall back, so it does that in advance.
                node = *machine.node(node.fallback);
            }
            machine.nodes[edge.child as usize] = Node { ending, ..node };
        }
        machine
    }
}

/// Groups sorted `words` by their byte at `index`.
fn by_byte<'a>(words: &'a [&[u8]], index: usize) -> impl Iterator<Item = (u8, &'a [&'a [u8]])> {
    words
        .chunk_by(move |a, b| a[index] == b[index])
        .map(move |group| (group[0][index], group))
}

fn bare_node(byte: u8) -> Node {
    let ending = Ending::NONE.with_byte(byte);
    Node { ending, ..VACANT }
}

/// Fits each node's row of children into the gaps that earlier rows left.
struct Layout {
    bases: Bits,
    taken: Bits,
    /// Where to start looking for the first child's place, for each number of children. These only
    /// move forward, which wastes a few gaps and keeps the whole search linear.
    cursors: [usize; ROW],
}

impl Layout {
    /// A layout that holds the root and its row.
    fn new() -> Self {
        let mut layout = Self {
            bases: Bits::default(),
            taken: Bits::default(),
            cursors: [ROW; ROW],
        };
        layout.bases.set(ROOT_BASE as usize);
        (0..=ROW).for_each(|place| layout.taken.set(place));
        layout
    }

    /// Takes an unused base at which all the `bytes` are free, trying 32 at a time.
    fn place(&mut self, bytes: impl ExactSizeIterator<Item = usize> + Clone) -> State {
        let cursor = &mut self.cursors[bytes.len()];
        let first = bytes.clone().next().unwrap_or(0);
        let base = loop {
            let lowest = *cursor - first;
            let clashes = bytes.clone().map(|byte| self.taken.window(lowest + byte));
            match clashes.fold(self.bases.window(lowest), |all, clash| all | clash) {
                u32::MAX => *cursor += WINDOW,
                unfit => break lowest + unfit.trailing_ones() as usize,
            }
        };
        self.bases.set(base);
        bytes.for_each(|byte| self.taken.set(base + byte));
        base as State
    }
}
