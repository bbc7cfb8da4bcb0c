//! Standard output and standard error.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_io::cli;
use puzzle_io::text::printable;

use crate::notice::Notice;
use crate::report::style::BOLD;

pub fn notify(notice: Notice) {
    let mut errors = anstream::stderr();
    match notice {
        Notice::Note(note) => _ = writeln!(errors, "{BOLD}note:{BOLD:#} {}", printable(&note)),
        Notice::Warning(warning) => warn(&warning),
        Notice::Build(text) => _ = writeln!(errors, "{text}"),
    }
}

pub fn warn(message: &str) {
    cli::warn(printable(message), io::stderr());
}

/// Says why a run that was properly asked for has failed.
pub fn fail(message: &str) {
    cli::fail(printable(message), io::stderr());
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
