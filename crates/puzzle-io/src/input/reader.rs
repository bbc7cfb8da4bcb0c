//! A window of decoded text that slides over an input, within a size limit.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::Decoder;
use super::{Error, MB, Position};

/// How many bytes are read at a time: few enough to stay in the cache.
const PIECE: usize = 64 << 10;

/// An open input, to be read whole or by [`Lines`](super::Lines) or
/// [`Numbers`](super::Numbers).
pub struct Reader<'a> {
    name: String,
    source: Box<dyn Read + 'a>,
    limit: u64,
    bytes_read: u64,
    ended: bool,
    /// Its first `pending` bytes are read, but not yet decoded.
    bytes: Vec<u8>,
    pending: usize,
    decoder: Decoder,
    window: String,
    window_start: Position,
}

impl<'a> Reader<'a> {
    /// Opens a file of at most `limit` bytes, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>, limit: u64) -> Result<Self, Error> {
        let name = super::name(&path);
        if super::is_stdin(&path) {
            return Ok(Self::new(name, io::stdin(), limit));
        }
        let file = File::open(path).map_err(|error| Error::new(&name, error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let reader = Self::new(name, file, limit);
        reader.check_size(size)?;
        Ok(reader)
    }

    /// Reads at most `limit` bytes from `source`, which messages call `name`.
    pub fn new(name: impl Into<String>, source: impl Read + 'a, limit: u64) -> Self {
        Self {
            name: name.into(),
            source: Box::new(source),
            limit,
            bytes_read: 0,
            ended: false,
            bytes: vec![0; PIECE],
            pending: 0,
            decoder: Decoder::default(),
            window: String::new(),
            window_start: Position::START,
        }
    }

    /// Reads all of the text.
    pub fn into_text(mut self) -> Result<String, Error> {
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

    /// Drops the first `length` bytes of the window.
    pub(super) fn consume(&mut self, length: usize) {
        self.window_start = self.position(length);
        self.window.drain(..length);
    }

    /// Adds a piece to the end of the window. Returns false if the input has ended.
    pub(super) fn extend(&mut self) -> Result<bool, Error> {
        if self.ended {
            return Ok(false);
        }
        let count = loop {
            match self.source.read(&mut self.bytes[self.pending..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| self.error(error))?,
            }
        };
        self.ended = count == 0;
        self.bytes_read += count as u64;
        self.check_size(self.bytes_read)?;

        let filled = self.pending + count;
        // Two bytes of UTF-16 can become three of UTF-8.
        self.reserve(filled / 2 * 3 + 1)?;
        let used = (self.decoder)
            .decode(&self.bytes[..filled], self.ended, &mut self.window)
            .map_err(|cause| self.error_at(self.window.len(), cause))?;
        self.bytes.copy_within(used..filled, 0);
        self.pending = filled - used;
        Ok(!self.ended)
    }

    /// Makes room in the window: by doubling, or exactly where memory is short.
    fn reserve(&mut self, room: usize) -> Result<(), Error> {
        (self.window.try_reserve(room))
            .or_else(|_| self.window.try_reserve_exact(room))
            .map_err(|_| self.error("too large for the memory available"))
    }

    fn check_size(&self, size: u64) -> Result<(), Error> {
        if size > self.limit {
            let limit = show_size(self.limit);
            return Err(self.error(format!("larger than the limit of {limit}")));
        }
        Ok(())
    }
}

/// A number of bytes in the largest unit that divides it.
pub(super) fn show_size(bytes: u64) -> String {
    [(MB << 10, "GB"), (MB, "MB"), (MB >> 10, "kB")]
        .into_iter()
        .find(|(unit, _)| bytes.is_multiple_of(*unit))
        .map_or(format!("{bytes} bytes"), |(unit, name)| {
            format!("{} {name}", bytes / unit)
        })
}
