//! How things look in a report for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use puzzle_io::text::printable;

use crate::status::Status;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();
pub const PLAIN: Style = Style::new();

pub fn style_of(status: Status) -> Style {
    match status {
        Status::Right => GOOD,
        Status::CannotTell => CAUTION,
        Status::Wrong => BAD,
    }
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `names`, and a mark if there are more.
pub fn some_of(names: &[String], count: usize) -> String {
    let more = if names.len() > count { ", …" } else { "" };
    names[..count.min(names.len())].join(", ") + more
}

/// `names` on indented lines of about 100 characters.
pub fn wrapped<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut lines = Vec::<String>::new();
    for name in names.map(printable) {
        match lines
            .last_mut()
            .filter(|line| line.len() + name.len() < 100)
        {
            Some(line) => *line += &format!("  {name}"),
            None => lines.push(format!("  {name}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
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

/// Prints a labelled detail of a failure. The text may be anybody's, and of several lines.
pub fn detail(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    for (index, line) in text.lines().enumerate() {
        let label = if index == 0 { label } else { "" };
        writeln!(
            out,
            "  {DIM}{:<9}{DIM:#} {}",
            printable(label),
            printable(&line.replace('\t', "    "))
        )?;
    }
    Ok(())
}

/// As much of the end of a solver's printing as suits a report.
pub fn last_lines(printed: &str) -> String {
    const LINES: usize = 30;

    let printed = printed.trim_matches('\n');
    match printed.rmatch_indices('\n').nth(LINES - 1) {
        Some((cut, _)) => format!("…{}", &printed[cut..]),
        None => printed.to_owned(),
    }
}
