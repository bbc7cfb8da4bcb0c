//! How much the engine may think, and the meter that counts it down.

use std::time::{Duration, Instant};

/// How much the engine may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// The work of evaluating this many positions. The moves are then the same on every machine.
    Nodes(u64),
    /// This long on the clock.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Nodes(1_000)
    }
}

/// The unit of work: about what it takes to look at one cell. Evaluating a position is a node.
pub(crate) const WORK_PER_NODE: u64 = 128;

/// How much of one move's budget has been used.
#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    started: Instant,
    work: u64,
    /// Reading the clock has a cost too, so it is read again only when `work` gets here.
    next_reading: u64,
    /// The share of a budget of time that had gone at the last reading.
    time_used: f64,
}

impl Meter {
    pub(crate) fn start(budget: Budget) -> Self {
        Self {
            budget,
            started: Instant::now(),
            work: 0,
            next_reading: 0,
            time_used: 0.0,
        }
    }

    /// A meter that only counts.
    pub(crate) fn unlimited() -> Self {
        Self::start(Budget::Nodes(u64::MAX))
    }

    pub(crate) fn charge(&mut self, work: u64) {
        self.work += work;
        if self.work >= self.next_reading
            && let Budget::Time(time) = self.budget
        {
            self.next_reading = self.work + 16 * WORK_PER_NODE;
            self.time_used = self.started.elapsed().as_secs_f64() / time.as_secs_f64().max(1e-9);
        }
    }

    /// Whether this share of the budget, from 0 to 1, has gone.
    pub(crate) fn has_used(&self, share: f64) -> bool {
        self.used() >= share
    }

    pub(crate) fn used(&self) -> f64 {
        match self.budget {
            Budget::Nodes(nodes) => self.work as f64 / (nodes.max(1) as f64 * WORK_PER_NODE as f64),
            Budget::Time(_) => self.time_used,
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.has_used(1.0)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.work / WORK_PER_NODE
    }
}
