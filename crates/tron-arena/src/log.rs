//! Game logs: one JSON line a finished game, each with its version and the match's settings.
//!
//! A line is ASCII and is written in one piece, so a kill can leave nothing worse than the first
//! part of the last line. That is skipped on reading, and cut off before the log grows again.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use puzzle_io::cli;
use puzzle_io::input::{self, Error, Lines, MB, Position, Reader};
use serde::{Deserialize, Serialize};
use tron_rules::Field;

use crate::record::Game;
use crate::settings::{MAX_BOTS, MAX_PAIRS, Settings};

const VERSION: u32 = 1;
const OPENING: &str = r#"{"version":1,"game":"#;
const LONGEST_LINE: u64 = 4 * MB;

#[derive(Serialize, Deserialize)]
struct Line<G, S> {
    version: u32,
    #[serde(flatten)]
    game: G,
    settings: S,
}

/// Reads logs, and holds them all to one match's settings. A longer match begins with the games of
/// a shorter one, so the number of pairs may differ, and the largest counts.
#[derive(Default)]
pub struct LogReader {
    known: Option<(Settings, Field)>,
    /// The settings are those of a match in hand, which a log cannot lengthen.
    is_resuming: bool,
}

impl LogReader {
    /// Gives each game of a log to `found`. Returns the last line if it is torn.
    pub fn read(
        &mut self,
        path: &Path,
        mut found: impl FnMut(Game),
    ) -> Result<Option<String>, Error> {
        let mut lines = Lines::new(Reader::open(path, u64::MAX)?, LONGEST_LINE);
        let error =
            |line, cause| Error::new(input::name(path), cause).at(Position::line_start(line));
        let (mut torn, mut is_a_log) = (None, false);
        while let Some(line) = lines.next_line()? {
            let text = input::trim(line.text);
            if text.is_empty() {
                continue;
            }
            if let Some((number, _)) = torn {
                return Err(error(
                    number,
                    "this line is cut short, and is not the last".to_owned(),
                ));
            }
            match self.parse(text) {
                Ok(game) => found(game),
                Err(_) if is_torn(text, is_a_log) => torn = Some((line.number, text.to_owned())),
                Err(cause) => return Err(error(line.number, cause)),
            }
            is_a_log = true;
        }
        Ok(torn.map(|(_, text)| text))
    }

    /// The settings of the games read so far.
    pub fn settings(&self) -> Option<&Settings> {
        self.known.as_ref().map(|(settings, _)| settings)
    }

    fn parse(&mut self, text: &str) -> Result<Game, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let not_a_game = |error: serde_json::Error| {
            // The parser sees one line at a time, so its own line number would mislead.
            let cause = error
                .to_string()
                .replace(" at line 1 column ", " at column ");
            format!(
                "this is not a game of a tron log: {}",
                cli::printable(&cause)
            )
        };
        let Versioned { version } = serde_json::from_str(text).map_err(not_a_game)?;
        if version != VERSION {
            return Err(format!(
                "this log has version {version}, and this tron reads {VERSION}"
            ));
        }
        let line: Line<Game, Settings> = serde_json::from_str(text).map_err(not_a_game)?;
        let (game, mut theirs) = (line.game, line.settings);
        if !(2..=MAX_BOTS).contains(&theirs.bots.len()) || theirs.pairs > MAX_PAIRS {
            return Err("these settings have too few bots, or too many bots or pairs".to_owned());
        }
        let (settings, field) = match &mut self.known {
            Some(known) => known,
            unknown => {
                let field = theirs.field().map_err(|error| error.to_string())?;
                unknown.insert((theirs.clone(), field))
            }
        };
        let games = theirs.games();
        theirs.pairs = theirs.pairs.max(settings.pairs);
        if !self.is_resuming {
            settings.pairs = theirs.pairs;
        }
        if let Some(difference) = theirs.difference(settings) {
            return Err(format!(
                "this game is from a match with other settings: {difference}"
            ));
        }
        let is_sound = (1..=games).contains(&game.number)
            && game.players == settings.slot(game.number).players
            && game.replay(field, |_| {}).is_some();
        if !is_sound {
            return Err(
                "this game is damaged: its number, players, moves and result do not agree".into(),
            );
        }
        Ok(game)
    }
}

/// Whether `text` is the first part of a line of ours. Someone else's file is never cut.
fn is_torn(text: &str, is_a_log: bool) -> bool {
    (is_a_log || OPENING.starts_with(text) || text.starts_with(OPENING))
        && serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof())
}

/// A log that is open for more games.
pub struct Log<'a> {
    file: File,
    path: PathBuf,
    settings: &'a Settings,
}

impl<'a> Log<'a> {
    /// Opens or creates the log, and gives the games already in it to `found`.
    pub fn resume(
        path: &Path,
        settings: &'a Settings,
        field: Field,
        found: impl FnMut(Game),
    ) -> Result<Self, Error> {
        let error = |cause: io::Error| Error::new(input::name(path), cause);
        if input::is_stdin(path) {
            return Err(Error::new(
                "-",
                "a log must be a file, since it is read as well as written",
            ));
        }
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(error)?;
        if file.metadata().map_err(error)?.is_file() {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(error(io::Error::other(
                    "another match is writing to this log",
                )));
            }
            let mut reader = LogReader {
                known: Some((settings.clone(), field)),
                is_resuming: true,
            };
            let torn = reader.read(path, found)?;
            mend_ending(&mut file, torn.as_deref()).map_err(error)?;
        }
        Ok(Self {
            file,
            path: path.to_owned(),
            settings,
        })
    }

    pub fn append(&mut self, game: &Game) -> Result<(), Error> {
        self.write(game)
            .map_err(|cause| Error::new(input::name(&self.path), cause))
    }

    fn write(&mut self, game: &Game) -> io::Result<()> {
        let json = serde_json::to_string(&Line {
            version: VERSION,
            game,
            settings: self.settings,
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
