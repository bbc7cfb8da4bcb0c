//! Resumes a log, and appends to it.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use puzzle_io::input;

use super::line::{Line, VERSION};
use super::reader::LogReader;
use crate::error::Error;
use crate::record::Game;
use crate::settings::Settings;
use crate::sources::Sources;

const CHANGED_BOT: &str = " changed since this log was written, so new games would be another \
    bot's. Start a new log, or go on with --allow-changed-bots";

/// A log that is open for more games.
pub struct Log {
    file: File,
    name: String,
    settings: Settings,
    files: Sources,
}

impl Log {
    /// Opens or creates the log, and gives the games already in it to `found`. The bots' `files`
    /// must be those of its last game, unless changes are allowed.
    pub fn resume(
        path: &Path,
        settings: &Settings,
        files: Sources,
        allow_changes: bool,
        found: impl FnMut(&Settings, Game),
    ) -> Result<Self, Error> {
        if input::is_stdin(path) {
            let cause = "a log must be a file, since it is read as well as written";
            return Err(file_error("-", cause));
        }
        let name = input::name(path);
        let error = |cause: io::Error| file_error(&name, cause);
        let mut options = File::options();
        options.read(true).append(true).create(true);
        let mut file = options.open(path).map_err(error)?;
        if file.metadata().map_err(error)?.is_file() {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(file_error(&name, "another match is writing to this log"));
            }
            let mut reader = LogReader::resuming(settings, settings.field()?);
            let torn = reader.read(path, found)?;
            if !allow_changes && let Some(changed) = reader.files.changed_in(&files) {
                return Err(file_error(&name, changed + CHANGED_BOT));
            }
            mend_ending(&mut file, torn.as_deref()).map_err(error)?;
        }
        let settings = settings.clone();
        Ok(Self {
            file,
            name,
            settings,
            files,
        })
    }

    pub fn append(&mut self, game: &Game) -> Result<(), Error> {
        let written = self.write(game);
        written.map_err(|cause| file_error(&self.name, cause))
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

fn file_error(name: &str, cause: impl Display) -> Error {
    input::Error::new(name, cause).into()
}

/// Cuts off a torn last line, and ends a whole one that lacks its newline.
fn mend_ending(file: &mut File, torn: Option<&str>) -> io::Result<()> {
    let reach = torn.map_or(0, str::len) as u64 + 1024;
    let offset = file.metadata()?.len().saturating_sub(reach);
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.read_to_end(&mut tail)?;
    if tail.contains(&0) {
        let cause = "games cannot be added to UTF-16; save the log as UTF-8";
        return Err(io::Error::other(cause));
    }
    let torn_at = |torn: &str| {
        tail.windows(torn.len())
            .rposition(|at| at == torn.as_bytes())
    };
    match torn.and_then(torn_at) {
        Some(start) => file.set_len(offset + start as u64),
        None if tail.last().is_some_and(|&last| last != b'\n') => file.write_all(b"\n"),
        None => Ok(()),
    }
}
