//! The endgame: once the two are walled apart, the longer path wins, and nothing else matters.
//!
//! The engine plans one path through its whole region and follows it, so most moves cost nothing.
//! It goes on improving the plan only while the plan is shorter than the [`bound`].

mod bound;
mod path;

use oorandom::Rand32;
use tron_rules::{Bitboard, Cell, Direction};

pub(crate) use bound::{bound, parity_limit};
use path::Path;
#[cfg(test)]
pub(crate) use path::is_neck;

use crate::budget::{Budget, Meter, WORK_PER_NODE};

/// Regions of at most this many cells are solved exactly.
pub(crate) const SMALL_REGION: u32 = 32;

/// After this many attempts in a row that gain nothing, a plan is no longer improved.
const MAX_FAILURES: u32 = 40;

/// How many moves a quick attempt at filling the region of `head` makes.
pub(crate) fn likely_moves(free: &Bitboard, head: Cell, meter: &mut Meter) -> u32 {
    let mut fill = Fill::new(free, head);
    let mut laying = Meter::unlimited();
    let mut improving = Meter::start(Budget::Nodes(100));
    fill.path.extend(&mut fill.rng, &mut laying);
    fill.improve(free, u32::MAX, &mut improving);
    meter.charge((laying.nodes() + improving.nodes()) * WORK_PER_NODE);
    fill.moves()
}

/// A plan for filling one region.
#[derive(Clone, Debug)]
pub(crate) struct Fill {
    path: Path,
    rng: Rand32,
    /// How many attempts in a row have not lengthened the path.
    failures: u32,
}

impl Fill {
    pub(crate) fn new(free: &Bitboard, head: Cell) -> Self {
        Self {
            path: Path::new(free, head),
            rng: Rand32::new(0),
            failures: 0,
        }
    }

    /// The head, then the cells that the plan moves to.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.path.cells
    }

    pub(crate) fn moves(&self) -> u32 {
        self.path.moves()
    }

    pub(crate) fn next_move(&self) -> Option<Direction> {
        self.cells()[0].direction_to(*self.cells().get(1)?)
    }

    /// Takes the plan's next move, if it has one.
    pub(crate) fn advance(&mut self) -> Option<Direction> {
        let next = self.next_move()?;
        self.path.cells.remove(0);
        if self.moves() < SMALL_REGION {
            // What is left may now be small enough to solve.
            self.failures = self.failures.min(MAX_FAILURES - 1);
        }
        Some(next)
    }

    /// Lengthens the plan until it has `enough` moves, cannot be bettered, or the budget is spent.
    /// However small the budget, the plan then has a move if there is one.
    pub(crate) fn improve(&mut self, free: &Bitboard, enough: u32, meter: &mut Meter) {
        self.path.extend(&mut self.rng, meter);
        if self.failures >= MAX_FAILURES || self.moves() >= enough || meter.is_spent() {
            return;
        }
        let head = self.path.cells[0];
        let limit = bound(free, head);
        meter.charge(limit.cells.into());
        if limit.cells <= SMALL_REGION {
            if self.solve(&mut Path::new(free, head), meter) {
                self.failures = MAX_FAILURES;
            }
            return;
        }
        let region = free.reachable_from(head);
        let goal = limit.moves.min(enough);
        while self.moves() < goal && self.failures < MAX_FAILURES && !meter.is_spent() {
            let attempt = self.attempt(&region, meter);
            self.failures += 1;
            if attempt.moves() > self.moves() {
                self.failures = 0;
            }
            if attempt.moves() >= self.moves() {
                self.path = attempt;
            }
        }
        if self.moves() == limit.moves {
            self.failures = MAX_FAILURES;
        }
    }

    /// Tries every continuation of `path` that the bound cannot rule out, and keeps the longest as
    /// the plan. Returns false if the budget ran out first.
    fn solve(&mut self, path: &mut Path, meter: &mut Meter) -> bool {
        if path.moves() > self.moves() {
            self.path.clone_from(path);
        }
        let limit = bound(&path.unused, path.tail());
        meter.charge(u64::from(limit.cells) + 8);
        let moves = path.moves();
        for next in path.tail().neighbours() {
            if path.unused.contains(next) && moves + limit.moves > self.moves() {
                path.push(next);
                if meter.is_spent() || !self.solve(path, meter) {
                    return false;
                }
                path.truncate(moves);
            }
        }
        true
    }

    /// A variation of the plan, which may be longer.
    fn attempt(&mut self, region: &Bitboard, meter: &mut Meter) -> Path {
        let mut path = self.path.clone();
        let rng = &mut self.rng;
        if self.failures % 4 == 3 {
            let cut = rng.rand_range(0..path.moves() * 5 / 4 + 1);
            path.truncate(cut.saturating_sub(path.moves() / 4));
            path.extend(rng, meter);
        }
        for _ in 0..4 {
            path.add_detours(rng, meter);
            let missed: Vec<_> = (*region & path.unused).cells().collect();
            if missed.is_empty() || meter.is_spent() {
                break;
            }
            let goal = missed[rng.rand_range(0..missed.len() as u32) as usize];
            path.steer_tail(goal, rng, meter);
            path.extend(rng, meter);
        }
        path
    }
}
