//! The times from `runner bench`, as a table.

use puzzle_io::table::Table;

use super::style::{DIM, GOOD, PLAIN, duration};
use crate::execute::bench::{Group, Timing};

pub fn table(groups: &[Group]) -> Table {
    let headings = ["puzzle", "solver", "cases", "median", "spread", "ratio"];
    let mut table = Table::new(headings).right_from(2);
    for group in groups {
        let mut row = |style, name: &str, timing: &Timing, ratio| {
            let spread = 100.0 * timing.spread_seconds / timing.median_seconds;
            let cells = [
                group.puzzle.to_owned(),
                name.to_owned(),
                group.cases.to_string(),
                duration(timing.median_seconds),
                format!("±{spread:.1}%"),
                ratio,
            ];
            table.styled_row(cells.map(|cell| (style, cell)));
        };
        for entry in &group.solvers {
            let style = if entry.ratio == 1.0 { GOOD } else { PLAIN };
            row(
                style,
                entry.solver,
                &entry.timing,
                format!("{:.2}×", entry.ratio),
            );
        }
        row(DIM, "(parsing)", &group.parsing, String::new());
    }
    table
}
