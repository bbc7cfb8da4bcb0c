//! Game logs: one JSON line a finished game, each with its version, the match's settings and
//! the checksums of the bots' files.
//!
//! A line is ASCII and is written in one piece, so a kill can leave nothing worse than the first
//! part of the last line. That is skipped on reading, and cut off before the log grows again.

mod line;
mod reader;
mod writer;

pub use line::OPENING;
pub use reader::LogReader;
pub use writer::Log;
