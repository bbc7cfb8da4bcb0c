//! Solves Row Means (The Weekly Challenge 900, task 1). The task is in `statement.txt`.

mod solution;

use puzzle_kit::Puzzle;

pub use solution::*;

/// The input of a case.
#[derive(Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The statement's `type`.
    #[serde(rename = "type")]
    pub type_: Vec<Vec<i64>>,
    /// The statement's `N`.
    #[serde(rename = "N")]
    pub n: i64,
}

/// The answer to a case.
pub type Output = Answer;

/// The puzzle, with its solvers.
pub fn puzzle() -> Puzzle {
    Puzzle::builder::<Input, Output>("pwc-900-1-row-means")
        .check(check)
        .solver("solution", |input| solve(&input.type_, input.n))
        .build()
}

/// Refuses what the statement rules out, so that `runner stress` does not try it.
fn check(_input: &Input) -> Result<(), String> {
    Ok(())
}

puzzle_kit::test_fixtures!(puzzle());
