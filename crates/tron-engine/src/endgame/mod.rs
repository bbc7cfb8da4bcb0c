//! The endgame: once the two are walled apart, the longer path wins, and nothing else matters.
//!
//! The engine plans one path through its whole region and follows it, so most moves cost nothing.
//! It goes on improving the plan only while the plan is shorter than the [`bound`].

mod bound;
mod exact;
mod path;

use oorandom::Rand32;
use tron_rules::{Bitboard, Cell};

pub(crate) use bound::{bound, parity_limit};
use path::Path;
#[cfg(test)]
pub(crate) use path::is_neck;

use crate::budget::{Budget, Meter, WORK_PER_NODE};

/// Regions of at most this many cells are solved exactly.
const SMALL_REGION: u32 = 32;

/// After this many attempts in a row that gain nothing, a plan is taken to be as good as it gets.
const PATIENCE: u32 = 40;

/// What the search spends on filling one room.
const TRIAL: Budget = Budget::Nodes(100);

/// How many moves a quick try at filling the region of `head` makes.
pub(crate) fn likely_moves(free: &Bitboard, head: Cell, meter: &mut Meter) -> u32 {
    let mut fill = Fill::new(free, head);
    let mut trial = Meter::start(TRIAL);
    let mut unlimited = Meter::start(Budget::Nodes(u64::MAX));
    fill.path.extend(&mut fill.rng, &mut unlimited);
    fill.improve(free, u32::MAX, &mut trial);
    meter.charge((unlimited.nodes() + trial.nodes()) * WORK_PER_NODE);
    fill.moves()
}

/// A plan for filling one region.
#[derive(Clone, Debug)]
pub(crate) struct Fill {
    path: Path,
    rng: Rand32,
    fruitless_attempts: u32,
}

impl Fill {
    pub(crate) fn new(free: &Bitboard, head: Cell) -> Self {
        Self {
            path: Path::new(free, head),
            rng: Rand32::new(0),
            fruitless_attempts: 0,
        }
    }

    /// The head, then the cells that the plan moves to.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.path.cells
    }

    pub(crate) fn moves(&self) -> u32 {
        self.path.moves()
    }

    /// Takes the plan's next move, if it has one.
    pub(crate) fn advance(&mut self) -> Option<Cell> {
        let next = *self.path.cells.get(1)?;
        self.path.cells.remove(0);
        if self.moves() < SMALL_REGION {
            // What is left may now be small enough to solve.
            self.fruitless_attempts = self.fruitless_attempts.min(PATIENCE - 1);
        }
        Some(next)
    }

    /// Lengthens the plan until it has `enough` moves, cannot be bettered, or the budget is spent.
    /// However small the budget, the plan then has a move if there is one.
    pub(crate) fn improve(&mut self, free: &Bitboard, enough: u32, meter: &mut Meter) {
        self.path.extend(&mut self.rng, meter);
        if self.fruitless_attempts >= PATIENCE || self.moves() >= enough || meter.is_spent() {
            return;
        }
        let head = self.path.cells[0];
        let limit = bound(free, head);
        meter.charge(limit.cells.into());
        if limit.cells <= SMALL_REGION {
            return self.solve(free, meter);
        }
        let region = free.reachable_from(head);
        while self.moves() < limit.moves.min(enough)
            && self.fruitless_attempts < PATIENCE
            && !meter.is_spent()
        {
            let attempt = self.attempt(&region, meter);
            self.fruitless_attempts = if attempt.moves() > self.moves() {
                0
            } else {
                self.fruitless_attempts + 1
            };
            if attempt.moves() >= self.moves() {
                self.path = attempt;
            }
        }
        if self.moves() == limit.moves {
            self.fruitless_attempts = PATIENCE;
        }
    }

    fn solve(&mut self, free: &Bitboard, meter: &mut Meter) {
        let head = self.path.cells[0];
        let mut best = self.path.cells[1..].to_vec();
        if exact::longest_path(free, head, &mut best, meter) {
            self.fruitless_attempts = PATIENCE;
        }
        self.path = Path::new(free, head);
        best.into_iter().for_each(|cell| self.path.push(cell));
    }

    /// A variation of the plan, which may be longer.
    fn attempt(&mut self, region: &Bitboard, meter: &mut Meter) -> Path {
        let mut path = self.path.clone();
        let rng = &mut self.rng;
        if self.fruitless_attempts % 4 == 3 {
            let kept = rng
                .rand_range(0..path.moves() * 5 / 4 + 1)
                .saturating_sub(path.moves() / 4);
            path.truncate(kept as usize);
            path.extend(rng, meter);
        }
        for _ in 0..4 {
            path.add_detours(rng, meter);
            let missed: Vec<_> = region
                .cells()
                .filter(|&cell| path.unused.contains(cell))
                .collect();
            if missed.is_empty() || meter.is_spent() {
                break;
            }
            let goal = missed[rng.rand_range(0..missed.len() as u32) as usize];
            path.steer_tail(goal, 64, rng, meter);
            path.extend(rng, meter);
        }
        path
    }
}
