//! One of a puzzle's own solvers, which runs in a worker.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::solver::{Instance, Limits, Origin, Participant, Solver};
use crate::suite::Puzzle;
use crate::worker::{Attempt, Worker};

struct OwnSolver {
    program: PathBuf,
    puzzle: String,
    index: usize,
}

struct OwnInstance {
    worker: Worker,
    index: usize,
}

pub fn participant(puzzle: &Puzzle, index: usize) -> Participant {
    Participant {
        name: puzzle.solvers[index].clone(),
        origin: Origin::Puzzle(index),
        solver: Box::new(OwnSolver {
            program: puzzle.program.clone(),
            puzzle: puzzle.name.clone(),
            index,
        }),
    }
}

impl Solver for OwnSolver {
    fn start(&self, limits: Limits) -> io::Result<Box<dyn Instance + '_>> {
        Ok(Box::new(OwnInstance {
            worker: Worker::new(&self.program, &self.puzzle, limits.megabytes()),
            index: self.index,
        }))
    }
}

impl Instance for OwnInstance {
    fn solve(&mut self, input: &str, timeout: Duration) -> io::Result<Attempt> {
        self.worker.solve(self.index, input, timeout)
    }
}
