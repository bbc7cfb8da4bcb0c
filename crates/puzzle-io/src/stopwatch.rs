//! Times contenders side by side.
//!
//! A *pass* is one call of a contender. Quick passes are repeated until the clock can see them, and
//! the contenders take turns, so that a noisy moment falls on all of them alike.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

const WARM_UP: Duration = Duration::from_millis(30);
/// How long a contender's turn should last.
const TURN: Duration = Duration::from_millis(3);
/// There are this many rounds, unless `TIME` runs out first.
const MOST_ROUNDS: usize = 31;
const FEWEST_ROUNDS: usize = 5;
const TIME: Duration = Duration::from_secs(2);

/// For each contender, the seconds that a pass took in each round. All have as many rounds, which
/// is at least five. A contender should give its results to [`black_box`].
pub fn take_turns(contenders: &[impl Fn()]) -> Vec<Vec<f64>> {
    let passes: Vec<u32> = contenders.iter().map(|pass| warm_up(pass)).collect();
    let mut seconds = vec![Vec::new(); contenders.len()];
    let start = Instant::now();
    for _ in (0..MOST_ROUNDS).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < TIME) {
        for ((pass, &passes), seconds) in contenders.iter().zip(&passes).zip(&mut seconds) {
            seconds.push(seconds_a_pass(pass, passes));
        }
    }
    seconds
}

/// The least seconds that a pass of each contender took, for a benchmark.
///
/// # Panics
///
/// If any pass returns anything but `expected`.
pub fn best_times<T: Debug + PartialEq, const N: usize>(
    expected: &T,
    contenders: [&dyn Fn() -> T; N],
) -> [f64; N] {
    let checked = contenders.map(|pass| move || assert_eq!(&pass(), expected, "a wrong answer"));
    let seconds = take_turns(&checked);
    std::array::from_fn(|index| seconds[index].iter().copied().fold(f64::INFINITY, f64::min))
}

/// Returns how many passes fill a turn.
fn warm_up(pass: &dyn Fn()) -> u32 {
    let start = Instant::now();
    let mut passes = 0.0;
    while start.elapsed() < WARM_UP {
        black_box(pass)();
        passes += 1.0;
    }
    (passes * TURN.div_duration_f64(start.elapsed())).max(1.0) as u32
}

fn seconds_a_pass(pass: &dyn Fn(), passes: u32) -> f64 {
    let start = Instant::now();
    (0..passes).for_each(|_| black_box(pass)());
    start.elapsed().as_secs_f64() / f64::from(passes)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn each_contender_has_one_turn_a_round_after_its_warm_up() {
        let calls = &RefCell::new(Vec::new());
        let nap = Duration::from_millis(1);
        let contenders = ['a', 'b'].map(|name| {
            move || {
                calls.borrow_mut().push(name);
                std::thread::sleep(nap);
            }
        });
        let seconds = take_turns(&contenders);

        let rounds = seconds[0].len();
        assert!((FEWEST_ROUNDS..=MOST_ROUNDS).contains(&rounds));
        assert_eq!(seconds[1].len(), rounds);
        assert!(seconds.concat().iter().all(|&s| s >= nap.as_secs_f64()));
        let mut turns = calls.take();
        turns.dedup();
        assert_eq!(turns, ['a', 'b'].repeat(1 + rounds));
    }

    #[test]
    #[should_panic = "a wrong answer"]
    fn a_wrong_contender_gets_no_time() {
        best_times(&1, [&|| 1, &|| 2]);
    }
}
