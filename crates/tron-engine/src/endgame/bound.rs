//! An upper bound on how many moves a player has left, from chambers and parity.
//!
//! A *cut cell* is one whose loss splits a region. Cut cells divide the region into *chambers*, and
//! a path that leaves a chamber can never come back, so it follows one chain of them. Inside each,
//! it alternates between the colours of a checkerboard, so the scarcer colour limits its length.
//!
//! One depth-first search finds the chambers (Hopcroft and Tarjan's method) and adds up the best
//! chain, in time linear in the size of the region.

use tron_rules::{Bitboard, Cell};

/// What [`bound`] found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    /// No path from the head is longer than this.
    pub(crate) moves: u32,
    /// The number of cells in the head's region.
    pub(crate) cells: u32,
}

pub(crate) fn bound(free: &Bitboard, head: Cell) -> Bound {
    let mut walk = Walk {
        free,
        order: [0; Cell::COUNT],
        visited: 0,
    };
    let moves = walk.visit(head).onward;
    Bound {
        moves: moves.into(),
        cells: u32::from(walk.visited) - 1,
    }
}

/// The most steps that a path can take over cells with these counts of each colour, coming from a
/// cell of the colour `entry`.
pub(crate) fn parity_limit(colours: [u32; 2], entry: usize) -> u32 {
    (2 * colours[1 - entry]).min(2 * colours[entry] + 1)
}

struct Walk<'a> {
    free: &'a Bitboard,
    /// When each cell was first visited, from 1.
    order: [u16; Cell::COUNT],
    visited: u16,
}

/// What lies under one cell in the search tree.
struct Subtree {
    /// The earliest visited cell that it touches.
    earliest: u16,
    /// Its cells of each colour that share a chamber with the top cell's parent.
    colours: [u16; 2],
    /// The most moves beyond any of those cells, for each colour.
    beyond: [u16; 2],
    /// The most moves into the chambers that hang from the top cell itself.
    onward: u16,
}

impl Walk<'_> {
    fn visit(&mut self, cell: Cell) -> Subtree {
        self.visited += 1;
        let order = self.visited;
        let colour = cell.colour();
        self.order[cell.index()] = order;
        let mut tree = Subtree {
            earliest: order,
            colours: [0; 2],
            beyond: [0; 2],
            onward: 0,
        };
        for next in cell.neighbours() {
            let seen = self.order[next.index()];
            if seen != 0 {
                tree.earliest = tree.earliest.min(seen);
            } else if self.free.contains(next) {
                let child = self.visit(next);
                if child.earliest >= order {
                    tree.onward = tree.onward.max(child.moves_as_chamber(colour));
                } else {
                    tree.earliest = tree.earliest.min(child.earliest);
                    for each in 0..2 {
                        tree.colours[each] += child.colours[each];
                        tree.beyond[each] = tree.beyond[each].max(child.beyond[each]);
                    }
                }
            }
        }
        tree.colours[colour] += 1;
        tree.beyond[colour] = tree.beyond[colour].max(tree.onward);
        tree
    }
}

impl Subtree {
    /// The most moves through this chamber and on, from a door of the colour `entry`.
    fn moves_as_chamber(&self, entry: usize) -> u16 {
        let (same, other) = (self.colours[entry], self.colours[1 - entry]);
        let leaving_by_same = 2 * same.min(other) + self.beyond[entry];
        let leaving_by_other = 2 * other.min(same + 1) - 1 + self.beyond[1 - entry];
        leaving_by_same.max(leaving_by_other)
    }
}
