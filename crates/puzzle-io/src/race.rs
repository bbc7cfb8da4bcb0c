//! Times contenders side by side, for the puzzles' benchmarks.

use std::fmt::Debug;
use std::hint::black_box;

/// The least processor time in seconds of each contender, with any programs that
/// it waits for. They take turns for `rounds`, so that other work on the machine
/// slows them alike, and run twice a turn, so that each gets a warm cache.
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
        for (number, contender) in contenders.iter().enumerate().flat_map(|turn| [turn; 2]) {
            let start = processor_seconds();
            let answer = black_box(contender)();
            best[number] = best[number].min(processor_seconds() - start);
            assert_eq!(answer, expected, "contender {number} is wrong");
        }
    }
    best
}

#[allow(unsafe_code)]
fn processor_seconds() -> f64 {
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let used_by = |who| {
        // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
        let usage = unsafe {
            let mut usage = std::mem::zeroed();
            libc::getrusage(who, &mut usage);
            usage
        };
        seconds(usage.ru_utime) + seconds(usage.ru_stime)
    };
    used_by(libc::RUSAGE_SELF) + used_by(libc::RUSAGE_CHILDREN)
}
