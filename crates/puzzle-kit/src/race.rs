//! Times contenders side by side, for the puzzles' benchmarks.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

/// The best time in seconds of each contender, over `rounds` in which they take
/// turns. Other work on the machine then slows them alike, and only ever adds time.
///
/// # Panics
///
/// If a contender returns anything but `expected`.
pub fn best_times<T: Debug + PartialEq, const N: usize>(
    rounds: usize,
    expected: T,
    contenders: [&dyn Fn() -> T; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (number, contender) in contenders.iter().enumerate() {
            let start = Instant::now();
            let answer = black_box(contender)();
            best[number] = best[number].min(start.elapsed().as_secs_f64());
            assert_eq!(answer, expected, "contender {number} is wrong");
        }
    }
    best
}
