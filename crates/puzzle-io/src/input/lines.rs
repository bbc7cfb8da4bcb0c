//! Streams an input line by line.

use super::error::{Error, Position};
use super::reader::Reader;
use super::size::show_size;

/// One line of an input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// Its text, without the line end.
    pub text: &'a str,
}

/// The lines of an input, of which only the current one is held in memory.
pub struct Lines<'a> {
    reader: Reader<'a>,
    longest: u64,
    /// Where the next line starts in the reader's window.
    start: usize,
    count: usize,
}

impl<'a> Lines<'a> {
    /// Reads lines of at most `longest` bytes.
    pub fn new(reader: Reader<'a>, longest: u64) -> Self {
        Self {
            reader,
            longest,
            start: 0,
            count: 0,
        }
    }

    /// The next line. The last one needs no line end.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        let mut length = 0;
        let mut more = true;
        loop {
            let unseen = &self.reader.window().as_bytes()[self.start + length..];
            let line_end = memchr::memchr(b'\n', unseen);
            length += line_end.unwrap_or(unseen.len());
            if length as u64 > self.longest {
                let limit = show_size(self.longest);
                let cause = format!("this line is longer than the limit of {limit}");
                return Err(self.reader.error_at(self.start, cause));
            }
            if line_end.is_some() || (!more && length > 0) {
                let line = self.start..self.start + length;
                self.start = line.end + usize::from(line_end.is_some());
                self.count += 1;
                return Ok(Some(Line {
                    number: self.count,
                    text: &self.reader.window()[line],
                }));
            }
            if !more {
                return Ok(None);
            }
            let next = Position::line_start(self.count + 1);
            self.reader.consume(std::mem::take(&mut self.start), next);
            more = self.reader.extend()?;
        }
    }

    /// Whether the next line is in hand, so that asking for it cannot block.
    pub fn is_ready(&self) -> bool {
        self.reader.window()[self.start..].contains('\n')
    }
}
