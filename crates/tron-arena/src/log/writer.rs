//! Resumes a log, and appends to it.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use puzzle_io::input;

use super::line::{Line, VERSION};
use super::reader::LogReader;
use crate::error::Error;
use crate::record::Game;
use crate::settings::Settings;
use crate::sources::Sources;

/// A log that is open for more games.
pub struct Log<'a> {
    file: File,
    path: PathBuf,
    settings: &'a Settings,
    files: Sources,
}

impl<'a> Log<'a> {
    /// Opens or creates the log, and gives the games already in it to `found`. The bots' `files`
    /// must be those of its last game, unless changes are allowed.
    pub fn resume(
        path: &Path,
        settings: &'a Settings,
        files: Sources,
        allow_changes: bool,
        found: impl FnMut(&Settings, Game),
    ) -> Result<Self, Error> {
        let error = |cause: io::Error| input::Error::new(input::name(path), cause);
        if input::is_stdin(path) {
            return Err(input::Error::new(
                "-",
                "a log must be a file, since it is read as well as written",
            )
            .into());
        }
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(error)?;
        if file.metadata().map_err(error)?.is_file() {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(error(io::Error::other("another match is writing to this log")).into());
            }
            let mut reader = LogReader::resuming(settings, settings.field()?);
            let torn = reader.read(path, found)?;
            if !allow_changes && let Some(files) = reader.files.changed_in(&files) {
                let log = input::name(path);
                return Err(Error::ChangedBot { log, files });
            }
            mend_ending(&mut file, torn.as_deref()).map_err(error)?;
        }
        Ok(Self {
            file,
            path: path.to_owned(),
            settings,
            files,
        })
    }

    pub fn append(&mut self, game: &Game) -> Result<(), Error> {
        self.write(game)
            .map_err(|cause| input::Error::new(input::name(&self.path), cause).into())
    }

    fn write(&mut self, game: &Game) -> io::Result<()> {
        let json = serde_json::to_string(&Line {
            version: VERSION,
            game: game.clone(),
            settings: self.settings.clone(),
            files: self.files.clone(),
        })?;
        let mut line = Vec::with_capacity(json.len() + 1);
        for unit in json.encode_utf16() {
            match unit {
                ..0x7f => line.push(unit as u8),
                _ => write!(line, "\\u{unit:04x}")?,
            }
        }
        line.push(b'\n');
        self.file.write_all(&line)
    }
}

/// Cuts off a torn last line, and ends a whole one that lacks its newline.
fn mend_ending(file: &mut File, torn: Option<&str>) -> io::Result<()> {
    let reach = torn.map_or(0, str::len) as u64 + 1024;
    let offset = file.metadata()?.len().saturating_sub(reach);
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.read_to_end(&mut tail)?;
    if tail.contains(&0) {
        return Err(io::Error::other(
            "games cannot be added to UTF-16; save the log as UTF-8",
        ));
    }
    let torn_at = |torn: &str| {
        tail.windows(torn.len())
            .rposition(|bytes| bytes == torn.as_bytes())
    };
    match torn.and_then(torn_at) {
        Some(start) => file.set_len(offset + start as u64),
        None if tail.last().is_some_and(|&last| last != b'\n') => file.write_all(b"\n"),
        None => Ok(()),
    }
}
