//! `runner list`.

use std::process::ExitCode;

use puzzle_io::cli;
use puzzle_io::table::Table;
use puzzle_io::text::printable;

use super::options::Fixtures;
use super::terminal;
use crate::suite::Catalog;

pub fn run(fixtures: &Fixtures, catalog: &Catalog) -> cli::Result<ExitCode> {
    let selection = fixtures.load(catalog, &[], None)?;
    let mut table = Table::new(["puzzle", "solvers", "files", "cases"]).right_from(2);
    for suite in &selection.suites {
        table.row([
            suite.puzzle.name.clone(),
            suite.puzzle.solvers.join(", "),
            suite.files.len().to_string(),
            suite.cases().count().to_string(),
        ]);
    }
    for puzzle in &selection.unbuilt {
        table.row([&*printable(&puzzle.name), "(unbuilt; `check` says why)"]);
    }
    terminal::print(|out| write!(out, "{table}"))?;
    Ok(ExitCode::SUCCESS)
}
