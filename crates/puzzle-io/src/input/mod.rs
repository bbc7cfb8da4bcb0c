//! Reads files as people save them.
//!
//! A file means the same with a byte-order mark, as UTF-16, and with CRLF or CR
//! line ends: callers see UTF-8 and `\n` alone. The path `-` is standard input.
//! What cannot be read gets an [`Error`] that names the place and the cause.
//!
//! [`read_text`] returns a whole file. [`Lines`] and [`Numbers`] stream one from
//! a [`Reader`], in memory that does not grow with its length.

mod decode;
mod error;
mod lines;
mod numbers;
mod reader;
mod separators;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use error::{Error, Position};
pub use lines::{Line, Lines};
pub use numbers::Numbers;
pub use reader::Reader;

/// A megabyte, the unit of size limits.
pub const MB: u64 = 1 << 20;

/// Reads the whole of a file, or of standard input, of at most `limit` bytes.
pub fn read_text(path: impl AsRef<Path>, limit: u64) -> Result<String, Error> {
    Reader::open(path, limit)?.into_text()
}

/// Whether `path` stands for standard input.
#[doc(hidden)]
pub fn is_stdin(path: impl AsRef<Path>) -> bool {
    path.as_ref().as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn name(path: impl AsRef<Path>) -> String {
    if is_stdin(&path) {
        "standard input".into()
    } else {
        crate::cli::printable(&path.as_ref().to_string_lossy())
    }
}

/// `text` without the white space, zero-width spaces and byte-order marks around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Whether `character` is white space, a zero-width space or a stray byte-order mark.
#[doc(hidden)]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}
