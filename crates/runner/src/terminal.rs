//! How things look: colours, tables, times, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_io::cli::{self, printable};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const PLAIN: Style = Style::new();

pub fn note(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{BOLD}note:{BOLD:#} {message}");
}

pub fn warn(message: impl Display) {
    cli::warn(message, io::stderr());
}

/// Says why a run that was properly asked for has failed.
pub fn fail(message: impl Display) {
    cli::fail(message, io::stderr());
}

/// Writes a report to standard output, in colour if that is wanted. A closed pipe only cuts it
/// short, so that the exit status still tells whether the run passed.
pub fn print(report: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = io::BufWriter::new(anstream::stdout().lock());
    match report(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A bar on standard error, if that is a terminal. It vanishes when dropped.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A time to three figures, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
    let (scale, unit) = units
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 0.9995)
        .unwrap_or((1e9, "ns"));
    let amount = seconds * scale;
    let decimals = usize::from(amount < 99.95) + usize::from(amount < 9.995);
    format!("{amount:.decimals$} {unit}")
}

/// Prints rows under a heading, with the first `names` columns to the left and the rest to the right.
pub fn table(
    out: &mut dyn Write,
    heading: &[&str],
    names: usize,
    rows: Vec<Vec<(Style, String)>>,
) -> io::Result<()> {
    let heading = heading
        .iter()
        .map(|title| (BOLD, title.to_string()))
        .collect();
    let rows = [vec![heading], rows].concat();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].1.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        let cell =
            |(column, ((style, text), width)): (usize, (&(Style, String), &usize))| match column
                < names
            {
                true => format!("{style}{text:<width$}{style:#}"),
                false => format!("{style}{text:>width$}{style:#}"),
            };
        let filled = row
            .iter()
            .rposition(|(_, text)| !text.is_empty())
            .map_or(0, |last| last + 1);
        let cells: Vec<String> = row[..filled]
            .iter()
            .zip(&widths)
            .enumerate()
            .map(cell)
            .collect();
        writeln!(out, "{}", cells.join("  "))?;
    }
    Ok(())
}

/// Prints a labelled detail of a failure. The text may be anybody's, and of several lines.
pub fn detail(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    for (index, line) in text.lines().enumerate() {
        let label = if index == 0 { label } else { "" };
        writeln!(
            out,
            "  {DIM}{label:<9}{DIM:#} {}",
            printable(&line.replace('\t', "    "))
        )?;
    }
    Ok(())
}
