//! A broken fixture, shown with its place and the offending line.

use std::fmt::Display;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use puzzle_io::input::{self, Position};
use puzzle_io::text::{clip, printable};

use crate::json::Fault;

/// Why a fixture file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<input::Error> for Error {
    fn from(error: input::Error) -> Self {
        Self(error.to_string())
    }
}

impl Error {
    pub(super) fn at_path(path: &Path, cause: impl Display) -> Self {
        Self(printable(&format!("{}: {cause}", path.display())))
    }

    /// A `fault` in the `text` of the file at `path`.
    pub fn in_text(path: &Path, text: &str, fault: &Fault) -> Self {
        /// How many characters are shown on each side of the place.
        const REACH: usize = 60;

        let offset = (0..=fault.offset)
            .rfind(|&offset| text.is_char_boundary(offset))
            .unwrap_or(0);
        let (before, after) = text.split_at(offset);
        let Position { line, column } = Position::START.after(before);
        let before = before.rsplit('\n').next().unwrap_or("");
        let after = after.lines().next().unwrap_or("");

        let show = |part: &str| printable(&part.replace('\t', " "));
        let before = match before.char_indices().nth_back(REACH) {
            Some((cut, _)) => format!("…{}", show(&before[cut..])),
            None => show(before),
        };
        let heading = format!(
            "{}:{line}:{column}: {}",
            path.display(),
            clip(&fault.message, 300)
        );
        let shown = format!("{before}{}", show(&clip(after, REACH)));
        let caret = AnnotationKind::Primary.span(before.len()..before.len());
        let snippet = Snippet::source(&shown).line_start(line).annotation(caret);
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        let drawing = Renderer::plain().render(&report);
        Self(format!("{}\n{drawing}", printable(&heading)))
    }
}
