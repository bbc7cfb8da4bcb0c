//! A window of decoded text that slides over an input, within a size limit.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::Decoder;
use super::error::{Error, Position};
use super::size::show_size;
use crate::text::printable;

/// How many bytes are read at a time: few enough to stay in the cache.
const PIECE: usize = 32 << 10;

/// The error for a file that does not fit in memory, where Rust would abort the program.
const TOO_LARGE: &str = "too large for the memory available";

/// Reads the whole of a file, or of standard input, of at most `limit` bytes.
pub fn read_text(path: impl AsRef<Path>, limit: u64) -> Result<String, Error> {
    Reader::open(path, limit)?.into_text()
}

/// Whether `path` stands for standard input.
pub fn is_stdin(path: impl AsRef<Path>) -> bool {
    path.as_ref().as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn name(path: impl AsRef<Path>) -> String {
    if is_stdin(&path) {
        "standard input".into()
    } else {
        printable(&path.as_ref().to_string_lossy())
    }
}

/// An open input, to be read whole or by [`Lines`](super::Lines) or
/// [`Numbers`](super::Numbers).
pub struct Reader<'a> {
    name: String,
    source: Box<dyn Read + 'a>,
    limit: u64,
    /// The size of a file, or 0 if it is not known.
    size: u64,
    bytes_read: u64,
    ended: bool,
    bytes: Vec<u8>,
    decoder: Decoder,
    window: String,
    window_start: Position,
}

impl<'a> Reader<'a> {
    /// Opens a file of at most `limit` bytes, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>, limit: u64) -> Result<Self, Error> {
        let name = name(&path);
        if is_stdin(&path) {
            return Ok(Self::new(name, io::stdin(), limit));
        }
        let file = File::open(path).map_err(|error| Error::new(&name, error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let reader = Self::new(name, file, limit);
        reader.check_size(size)?;
        Ok(Self { size, ..reader })
    }

    /// Reads at most `limit` bytes from `source`, which messages call `name`.
    pub fn new(name: impl Into<String>, source: impl Read + 'a, limit: u64) -> Self {
        Self {
            name: name.into(),
            source: Box::new(source),
            limit,
            size: 0,
            bytes_read: 0,
            ended: false,
            bytes: vec![0; PIECE],
            decoder: Decoder::new(),
            window: String::new(),
            window_start: Position::START,
        }
    }

    /// Reads all of the text.
    pub fn into_text(mut self) -> Result<String, Error> {
        // Growing by doubling could ask for twice the memory.
        self.window
            .try_reserve(self.size as usize + 2 * PIECE)
            .map_err(|_| self.error(TOO_LARGE))?;
        while self.extend()? {}
        self.window.shrink_to_fit();
        Ok(self.window)
    }

    /// What messages call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::new(&self.name, cause)
    }

    /// An error at byte `offset` of the window.
    pub(super) fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        self.error(cause).at(self.position(offset))
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        self.window_start.after(&self.window[..offset])
    }

    pub(super) fn window(&self) -> &str {
        &self.window
    }

    /// Drops the first `length` bytes of the window, after which comes the place `next`.
    pub(super) fn consume(&mut self, length: usize, next: Position) {
        self.window_start = next;
        self.window.drain(..length);
    }

    /// Adds a piece to the end of the window. Returns false if the input has ended.
    pub(super) fn extend(&mut self) -> Result<bool, Error> {
        if self.ended {
            return Ok(false);
        }
        let count = self.read()?;
        self.ended = count == 0;
        let room = self.decoder.room_for(count);
        if self.window.try_reserve(room).is_err() {
            return Err(self.error(TOO_LARGE));
        }
        self.decoder
            .decode(&self.bytes[..count], &mut self.window)
            .map_err(|cause| self.error_at(self.window.len(), cause))?;
        Ok(!self.ended)
    }

    /// Reads the next piece, and returns its length.
    fn read(&mut self) -> Result<usize, Error> {
        let count = loop {
            match self.source.read(&mut self.bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| self.error(error))?,
            }
        };
        self.bytes_read += count as u64;
        self.check_size(self.bytes_read)?;
        Ok(count)
    }

    fn check_size(&self, size: u64) -> Result<(), Error> {
        if size > self.limit {
            let limit = show_size(self.limit);
            return Err(self.error(format!("larger than the limit of {limit}")));
        }
        Ok(())
    }
}
