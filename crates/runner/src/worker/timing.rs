//! The stopwatch behind `runner bench`, which runs inside a worker.
//!
//! A pass is one run over all the inputs. Quick passes are repeated until the clock can see them,
//! and the solvers take turns, so that a noisy moment falls on all of them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use puzzle_kit::Puzzle;
use serde::{Deserialize, Serialize};

const WARM_UP: Duration = Duration::from_millis(30);
const SAMPLE: Duration = Duration::from_millis(3);
/// Rounds stop at this many, or at the fewest once the time is spent.
const MOST_ROUNDS: usize = 31;
const FEWEST_ROUNDS: usize = 5;
const TIME: Duration = Duration::from_secs(2);

/// The seconds that a pass took, in each round.
#[derive(Serialize, Deserialize)]
pub struct Samples {
    pub parsing: Vec<f64>,
    pub solvers: Vec<Vec<f64>>,
}

pub fn measure(puzzle: &Puzzle, solvers: &[usize], inputs: &[&str]) -> serde_json::Result<Samples> {
    let solve = puzzle.code().prepare(inputs)?;
    let pass = |solver: Option<usize>| match solver {
        Some(solver) => solve(solver),
        None => inputs
            .iter()
            .for_each(|input| drop(black_box(puzzle.code().fits(input)))),
    };
    let seconds = |solver, passes: u32| {
        let start = Instant::now();
        (0..passes).for_each(|_| pass(solver));
        start.elapsed().as_secs_f64() / f64::from(passes)
    };
    let warm_up = |solver| {
        let (start, mut passes) = (Instant::now(), 0.0);
        while start.elapsed() < WARM_UP {
            pass(solver);
            passes += 1.0;
        }
        (
            solver,
            (passes * SAMPLE.div_duration_f64(start.elapsed())).max(1.0) as u32,
        )
    };

    let turns: Vec<_> = [None]
        .into_iter()
        .chain(solvers.iter().copied().map(Some))
        .map(warm_up)
        .collect();
    let mut samples = vec![Vec::new(); turns.len()];
    let start = Instant::now();
    for _ in (0..MOST_ROUNDS).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < TIME) {
        for (samples, &(solver, passes)) in samples.iter_mut().zip(&turns) {
            samples.push(seconds(solver, passes));
        }
    }
    Ok(Samples {
        parsing: samples.remove(0),
        solvers: samples,
    })
}
