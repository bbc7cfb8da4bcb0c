//! Standard output and standard error.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use puzzle_io::cli;
use puzzle_io::text::printable;

use crate::notice::Notice;
use crate::report::style::BOLD;

/// The bar of the stage in hand. It shows only if standard error is a terminal.
static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn progress() -> MutexGuard<'static, Option<ProgressBar>> {
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn clear_progress() {
    if let Some(bar) = progress().take() {
        bar.finish_and_clear();
    }
}

pub fn notify(notice: Notice) {
    if !matches!(notice, Notice::Step) {
        clear_progress();
    }
    let mut errors = anstream::stderr();
    match notice {
        Notice::Note(note) => _ = writeln!(errors, "{BOLD}note:{BOLD:#} {}", printable(&note)),
        Notice::Warning(warning) => cli::warn(printable(&warning), io::stderr()),
        Notice::Build(text) => _ = writeln!(errors, "{text}"),
        Notice::Stage(title, steps) => {
            let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
                .expect("the template is valid");
            *progress() = Some(
                ProgressBar::new(steps as u64)
                    .with_style(style)
                    .with_message(title),
            );
        }
        Notice::Step => progress().iter().for_each(|bar| bar.inc(1)),
    }
}

pub fn note_all(messages: impl IntoIterator<Item = String>) {
    messages.into_iter().map(Notice::Note).for_each(notify);
}

pub fn warn(message: &str) {
    notify(Notice::Warning(message.to_owned()));
}

/// Says why a run that was properly asked for has not passed.
pub fn fail(message: &str) {
    clear_progress();
    let lines: Vec<String> = message.lines().map(printable).collect();
    cli::fail(lines.join("\n"), io::stderr());
}

/// Writes a report to standard output, in colour if that is wanted. A closed pipe only cuts it
/// short, so that the exit status still tells whether the run passed.
pub fn print(report: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    clear_progress();
    let mut out = io::BufWriter::new(anstream::stdout().lock());
    match report(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
