//! The times from `runner bench`, as tables.

use puzzle_io::table::Table;

use super::style::{DIM, GOOD, PLAIN, duration};
use crate::bench::{Curve, Curves, Group, Outcome, Timing};

/// One table for all the cases, or one for each puzzle's growth.
pub fn tables(outcome: &Outcome) -> Vec<Table> {
    if !outcome.groups.is_empty() {
        return vec![table(&outcome.groups)];
    }
    let table = |curves: &Curves| {
        growth(
            &curves.puzzle,
            &curves.sizes,
            &curves.solvers,
            str::to_owned,
        )
    };
    let timed = outcome.curves.iter().filter(|curves| curves.has_times());
    timed.map(table).collect()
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

/// Each solver's time at each size. `label` writes a solver's name.
pub fn growth(
    title: &str,
    sizes: &[usize],
    curves: &[Curve],
    label: impl Fn(&str) -> String,
) -> Table {
    let mut headings = vec![title.to_owned()];
    headings.extend(sizes.iter().map(usize::to_string));
    headings.push("growth".to_owned());
    let mut table = Table::new(headings).right_from(1);
    let mut ranked: Vec<&Curve> = curves.iter().collect();
    ranked.sort_by_key(|curve| curve.rank());
    for curve in ranked {
        let mut cells = vec![label(&curve.solver)];
        if curve.is_whole_script {
            cells[0] += " (whole script)";
        }
        cells.extend(curve.seconds.iter().map(|&seconds| duration(seconds)));
        cells.extend(curve.dropped.map(String::from));
        cells.resize(1 + sizes.len(), String::new());
        cells.extend(
            curve
                .exponent
                .map(|power| format!("n^{:.1}", power.max(0.0))),
        );
        table.row(cells);
    }
    table
}
