//! `runner list`: the puzzles, their solvers and how many cases they have.

use std::process::ExitCode;

use puzzle_io::cli;
use puzzle_kit::Puzzle;

use crate::suite::{Fixtures, Suite};
use crate::terminal::{self, PLAIN};

pub fn run(fixtures: &Fixtures, puzzles: &[Puzzle]) -> cli::Result<ExitCode> {
    let (_, suites) = fixtures.load(puzzles, &[])?;
    let row = |suite: &Suite| {
        let (name, solvers) = (
            suite.puzzle.name().to_owned(),
            suite.puzzle.solvers().join(", "),
        );
        let cells = [
            name,
            solvers,
            suite.files.len().to_string(),
            suite.cases().count().to_string(),
        ];
        cells.map(|cell| (PLAIN, cell)).to_vec()
    };
    let rows = suites.iter().map(row).collect();
    terminal::print(|out| terminal::table(out, &["puzzle", "solvers", "files", "cases"], 2, rows))?;
    Ok(ExitCode::SUCCESS)
}
