//! Errors that name their place.

use std::fmt::{self, Display};

/// A place in a text. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    /// Where every text starts.
    pub const START: Self = Self::line_start(1);

    /// Where `line` starts.
    pub const fn line_start(line: usize) -> Self {
        Self { line, column: 1 }
    }

    /// The place reached by reading `text` from here.
    #[must_use]
    pub fn after(self, text: &str) -> Self {
        match memchr::memrchr(b'\n', text.as_bytes()) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text.as_bytes()).count(),
                column: text[last..].chars().count(),
            },
            None => Self {
                column: self.column + text.chars().count(),
                ..self
            },
        }
    }
}

/// Why an input cannot be read. It displays as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    name: String,
    position: Option<Position>,
    cause: String,
}

impl Error {
    /// An error in the input called `name`, as a whole.
    pub fn new(name: impl Into<String>, cause: impl Display) -> Self {
        Self {
            name: name.into(),
            position: None,
            cause: cause.to_string(),
        }
    }

    /// The same error, at `position`.
    #[must_use]
    pub fn at(mut self, position: Position) -> Self {
        self.position = Some(position);
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, cause, .. } = self;
        match self.position {
            Some(Position { line, column }) => write!(f, "{name}:{line}:{column}: {cause}"),
            None => write!(f, "{name}: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
