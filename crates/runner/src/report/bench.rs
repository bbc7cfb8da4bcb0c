//! The times from `runner bench`, as tables.

use puzzle_io::table::Table;

use super::style::{DIM, GOOD, PLAIN, duration};
use crate::bench::{Curves, Group, Outcome, Timing};

/// One table for all the cases, or one for each puzzle's growth.
pub fn tables(outcome: &Outcome) -> Vec<Table> {
    if !outcome.groups.is_empty() {
        return vec![table(&outcome.groups)];
    }
    let curves = outcome.curves.iter();
    curves
        .filter(|curves| curves.has_times())
        .map(growth)
        .collect()
}

fn table(groups: &[Group]) -> Table {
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
        if let Some(parsing) = &group.parsing {
            row(DIM, "(parsing)", parsing, String::new());
        }
    }
    table
}

/// Each solver's time at each size, the fastest at the largest first.
fn growth(curves: &Curves) -> Table {
    let sizes = curves.sizes.iter().map(usize::to_string);
    let headings = [curves.puzzle.to_owned()]
        .into_iter()
        .chain(sizes)
        .chain(["growth".into()]);
    let mut table = Table::new(headings).right_from(1);
    let mut solvers: Vec<_> = curves.solvers.iter().collect();
    solvers.sort_by_key(|curve| {
        (
            std::cmp::Reverse(curve.seconds.len()),
            curve.seconds.last().map(|last| last.to_bits()),
        )
    });
    for curve in solvers {
        let times = curve.seconds.iter().map(|&seconds| duration(seconds));
        let times = times
            .chain(curve.dropped.map(String::from))
            .chain(std::iter::repeat(String::new()));
        let growth = curve
            .exponent
            .map_or(String::new(), |power| format!("n^{:.1}", power.max(0.0)));
        table.row(
            [curve.solver.to_owned()]
                .into_iter()
                .chain(times.take(curves.sizes.len()))
                .chain([growth]),
        );
    }
    table
}
