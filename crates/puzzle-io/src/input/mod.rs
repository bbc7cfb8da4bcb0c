//! Reads files as people save them.
//!
//! A file means the same as UTF-8, as UTF-16 with a byte-order mark, and with CRLF
//! or CR line ends: callers see UTF-8 and `\n` alone. The path `-` is standard input.
//! What cannot be read gets an [`Error`] that names the place and the cause.
//!
//! [`read_text`] returns a whole file. [`Lines`] and [`Numbers`] stream one from
//! a [`Reader`], in memory that does not grow with its length.

mod blank;
mod block;
mod decode;
mod error;
mod gap;
mod lines;
mod numbers;
mod plain;
mod reader;
mod separators;
mod size;
#[cfg(test)]
mod tests;

pub use blank::{is_blank, trim};
pub use error::{Error, Position};
pub use lines::{Line, Lines};
pub use numbers::Numbers;
pub use reader::{Reader, is_stdin, name, read_text};
pub use size::MB;
