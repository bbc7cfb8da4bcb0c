//! Jump Game: the fewest jumps from the first element of a list to the last.
//!
//! From index `i` one may jump forward by at most `ints[i]`. A negative number
//! is a dead end, like 0. This is task 2 of The Weekly Challenge 295.
//!
//! [`recursive`] follows the statement. [`bfs`] has the insight that makes it linear:
//! the indices that need the same number of jumps lie side by side.
//!
//! ```
//! use jump_game::bfs;
//!
//! assert_eq!(bfs::solve(&[2, 3, 1, 1, 4]), Some(2));
//! assert_eq!(bfs::solve(&[2, 0, 0, 4]), None);
//! ```

pub mod bfs;
mod reach;
pub mod recursive;
mod route;

use puzzle_kit::Puzzle;
pub use route::route;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    ints: Vec<i64>,
}

/// An empty list has no last element to reach, so it is bad input.
#[derive(Debug, thiserror::Error)]
#[error("the list is empty: give at least one number")]
pub struct EmptyList;

/// A solver's result as the puzzle writes it: the count, or -1.
pub fn answer(jumps: Option<usize>) -> i64 {
    jumps.map_or(-1, |jumps| jumps as i64)
}

/// The puzzle, for the runner.
pub fn puzzle() -> Puzzle {
    Puzzle::builder::<Input, i64>("jump-game")
        .check(|input| match input.ints[..] {
            [] => Err(EmptyList),
            _ => Ok(()),
        })
        .solver("bfs", |input| answer(bfs::solve(&input.ints)))
        .partial_solver("recursive", |input| {
            recursive::solve(&input.ints).map(answer)
        })
        .build()
}
