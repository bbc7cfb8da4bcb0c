//! A long path through a large region: laid greedily, then bent to take in the cells it missed.

use oorandom::Rand32;
use tron_rules::{Bitboard, Cell, Direction};

use super::bound::bound;
use crate::budget::Meter;

/// How often the tail may be rotated on its way to an unused cell.
const MAX_ROTATIONS: u32 = 64;

/// A path from a head, and the free cells that it leaves over.
#[derive(Clone, Debug)]
pub(super) struct Path {
    /// The head, then each cell in the order of the moves.
    pub(super) cells: Vec<Cell>,
    pub(super) unused: Bitboard,
}

impl Path {
    pub(super) fn new(free: &Bitboard, head: Cell) -> Self {
        Self {
            cells: vec![head],
            unused: *free,
        }
    }

    pub(super) fn moves(&self) -> u32 {
        self.cells.len() as u32 - 1
    }

    pub(super) fn tail(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    pub(super) fn push(&mut self, cell: Cell) {
        self.unused.toggle(cell);
        self.cells.push(cell);
    }

    /// Keeps only the first `moves` moves.
    pub(super) fn truncate(&mut self, moves: u32) {
        for cell in self.cells.drain(moves as usize + 1..) {
            self.unused.toggle(cell);
        }
    }

    /// Lengthens the path until it is stuck or the budget is spent, by at least one move if there
    /// is one. It hugs walls, keeps off necks, and asks the bound wherever the region may split.
    pub(super) fn extend(&mut self, rng: &mut Rand32, meter: &mut Meter) {
        let first_choice = rng.rand_range(0..4) as usize;
        loop {
            let tail = self.tail();
            let may_split = is_neck(&self.unused, tail);
            let mut best = None;
            for turn in 0..4 {
                let next = tail.step(Direction::ALL[(first_choice + turn) % 4]);
                if !self.unused.contains(next) {
                    continue;
                }
                let mut room = 0;
                if may_split {
                    self.unused.toggle(next);
                    let limit = bound(&self.unused, next);
                    self.unused.toggle(next);
                    meter.charge(limit.cells.into());
                    room = limit.moves;
                }
                let walls = 4 - self.unused.exits(next).count();
                let merit = (room, walls == 3 || !is_neck(&self.unused, next), walls);
                if best.is_none_or(|(most, _)| merit > most) {
                    best = Some((merit, next));
                }
            }
            let Some((_, next)) = best else { return };
            self.push(next);
            meter.charge(4);
            if meter.is_spent() {
                return;
            }
        }
    }

    /// Takes in unused cells two at a time, by replacing a step with three sides of a square.
    /// It also flips some corners, which moves lone unused cells about so that they can pair up.
    pub(super) fn add_detours(&mut self, rng: &mut Rand32, meter: &mut Meter) {
        meter.charge(self.cells.len() as u64);
        let mut ahead = self.cells.split_off(1);
        ahead.reverse();
        while let Some(&to) = ahead.last() {
            let from = self.tail();
            let heading = from.direction_to(to).expect("they are neighbours");
            let sides = [heading.left(), heading.right()];
            let beside = sides.map(|side| [to.step(side), from.step(side)]);
            let is_unused = |pair: &&[Cell; 2]| pair.iter().all(|&cell| self.unused.contains(cell));
            if let Some(pair) = beside.iter().find(is_unused) {
                pair.iter().for_each(|&cell| self.unused.toggle(cell));
                ahead.extend(pair);
                continue;
            }
            ahead.pop();
            let corner = beside.iter().find(|[after, inside]| {
                ahead.last() == Some(after) && self.unused.contains(*inside)
            });
            match corner {
                Some(&[_, inside]) if rng.rand_u32().is_multiple_of(2) => {
                    self.unused.toggle(to);
                    self.push(inside);
                }
                _ => self.cells.push(to),
            }
        }
    }

    /// Walks the tail towards `goal`, an unused cell, without giving up a cell: the tail joins a
    /// neighbour on the path, and the stretch after that neighbour is run backwards (Pósa's
    /// rotation). Stops when the tail is next to any unused cell.
    pub(super) fn steer_tail(&mut self, goal: Cell, rng: &mut Rand32, meter: &mut Meter) {
        for _ in 0..MAX_ROTATIONS {
            if meter.is_spent() || self.unused.exits(self.tail()).next().is_some() {
                return;
            }
            let before_tail = &self.cells[..self.cells.len().saturating_sub(2)];
            let index_of = |cell| before_tail.iter().rposition(|&each| each == cell);
            let pivots = self.tail().neighbours().into_iter().filter_map(index_of);
            let distance = |pivot: usize| self.cells[pivot + 1].distance(goal) as u32;
            let Some(pivot) = pivots.min_by_key(|&at| distance(at) + rng.rand_range(0..6)) else {
                return;
            };
            self.cells[pivot + 1..].reverse();
            meter.charge(self.cells.len() as u64 / 16 + 4);
        }
    }
}

/// Whether `cell` is a *neck*, such as a corridor or a door: its free neighbours fall into two or more
/// groups that are not joined through the eight cells around it. Only such a cell can split a region.
pub(crate) fn is_neck(free: &Bitboard, cell: Cell) -> bool {
    let starts_a_group = |direction: &&Direction| {
        let next = cell.step(**direction);
        let left = direction.left();
        free.contains(next) && !(free.contains(cell.step(left)) && free.contains(next.step(left)))
    };
    Direction::ALL.iter().filter(starts_a_group).count() >= 2
}
