//! Reads logs, and checks that they tell of one match.

use std::collections::BTreeMap;
use std::path::Path;

use puzzle_io::input::{self, Error, Lines, MB, Position, Reader};
use puzzle_io::text::printable;
use serde::Deserialize;
use tron_rules::Field;

use super::line::{Line, OPENING, VERSION};
use crate::record::Game;
use crate::settings::{MAX_BOTS, MAX_PAIRS, Settings};
use crate::sources::Sources;

const LONGEST_LINE: u64 = 4 * MB;

/// Reads logs, and holds them all to one match's settings. A longer match begins with the games of
/// a shorter one, so the number of pairs may differ, and the largest counts.
#[derive(Default)]
pub struct LogReader {
    known: Option<(Settings, Field)>,
    /// The settings are those of a match in hand, which a log cannot lengthen.
    is_resuming: bool,
    /// The names of the logs read so far.
    logs: Vec<String>,
    /// For each game's number, its digest and the first log that had it.
    seen: BTreeMap<u64, (u32, u32)>,
    /// The bots' files for the latest game that names any.
    pub(super) files: Sources,
    first_change: Option<Error>,
    warnings: Vec<Error>,
}

/// Why a text is no game, and how many bytes into it that shows.
struct Fault {
    cause: String,
    offset: usize,
}

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self {
            cause: cause.into(),
            offset: 0,
        }
    }
}

impl LogReader {
    /// A reader for the log of a match in hand.
    pub(super) fn resuming(settings: &Settings, field: Field) -> Self {
        Self {
            known: Some((settings.clone(), field)),
            is_resuming: true,
            ..Self::default()
        }
    }

    /// Gives each game of a log to `found`, with its settings. Returns the last line if it is torn.
    pub fn read(
        &mut self,
        path: &Path,
        mut found: impl FnMut(&Settings, Game),
    ) -> Result<Option<String>, Error> {
        let mut lines = Lines::new(Reader::open(path, u64::MAX)?, LONGEST_LINE);
        let error =
            |line, cause| Error::new(input::name(path), cause).at(Position::line_start(line));
        self.logs.push(input::name(path));
        let mut torn = None;
        let mut is_a_log = false;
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
            // Logs that were joined with `cat` have a game on the same line as a torn one.
            let mut starts = Vec::from_iter(
                text.match_indices(OPENING)
                    .map(|(at, _)| at)
                    .filter(|&at| at > 0),
            );
            starts.insert(0, 0);
            for (at, &start) in starts.iter().enumerate() {
                let next = starts.get(at + 1);
                let piece = input::trim(&text[start..*next.unwrap_or(&text.len())]);
                match self.parse(piece) {
                    Ok((game, files)) => {
                        self.check_repeat(&game)
                            .map_err(|cause| error(line.number, cause))?;
                        self.note_files(files, |cause| error(line.number, cause));
                        found(self.settings().expect("a game has settings"), game);
                    }
                    Err(_) if is_torn(piece, is_a_log) => {
                        let which = if next.is_some() {
                            "a joined log's last"
                        } else {
                            "the last"
                        };
                        self.warnings.push(error(
                            line.number,
                            format!("{which} line is cut short, and left out"),
                        ));
                        torn = next.is_none().then(|| (line.number, piece.to_owned()));
                    }
                    Err(Fault { cause, offset }) => {
                        let before = line.text.find(text).unwrap_or(0) + start + offset;
                        let column = line
                            .text
                            .char_indices()
                            .take_while(|&(at, _)| at < before)
                            .count()
                            + 1;
                        return Err(Error::new(input::name(path), cause).at(Position {
                            line: line.number,
                            column,
                        }));
                    }
                }
            }
            is_a_log = true;
        }
        Ok(torn.map(|(_, text)| text))
    }

    /// The settings of the games read so far.
    pub fn settings(&self) -> Option<&Settings> {
        self.known.as_ref().map(|(settings, _)| settings)
    }

    /// Each line that was cut short, and the first place where a bot's files change.
    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        self.warnings.iter().chain(&self.first_change)
    }

    fn note_files(&mut self, files: Sources, place: impl Fn(String) -> Error) {
        if files.is_empty() {
            return;
        }
        if let Some(changed) = self.files.changed_in(&files) {
            let cause =
                format!("{changed} changed before this game, so the results mix versions of a bot");
            self.first_change.get_or_insert(place(cause));
        }
        self.files = files;
    }

    /// A game may come twice, but two games may not have one number.
    fn check_repeat(&mut self, game: &Game) -> Result<(), String> {
        let number = game.number;
        let here = (game.digest(), self.logs.len() as u32 - 1);
        let (digest, log) = *self.seen.entry(number).or_insert(here);
        if digest == here.0 {
            return Ok(());
        }
        let other = &self.logs[log as usize];
        Err(format!(
            "this game {number} differs from game {number} in {other}, and only one can count"
        ))
    }

    fn parse(&mut self, text: &str) -> Result<(Game, Sources), Fault> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let not_a_game = |error: serde_json::Error| {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let cause = printable(&error.to_string().replace(&place, ""));
            Fault {
                cause: format!("this is not a game of a tron log: {cause}"),
                offset: error.column().saturating_sub(1),
            }
        };
        let Versioned { version } = serde_json::from_str(text).map_err(not_a_game)?;
        if version != VERSION {
            return Err(
                format!("this log has version {version}, and this tron reads {VERSION}").into(),
            );
        }
        let line: Line = serde_json::from_str(text).map_err(not_a_game)?;
        let game = line.game;
        let mut theirs = line.settings;
        if !(2..=MAX_BOTS).contains(&theirs.bots.len()) || theirs.pairs > MAX_PAIRS {
            return Err("these settings have too few bots, or too many bots or pairs".into());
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
            return Err(
                format!("this game is from a match with other settings: {difference}").into(),
            );
        }
        let is_sound = (1..=games).contains(&game.number)
            && game.players == settings.slot(game.number).players
            && game.replay(field, |_| {}).is_some();
        if !is_sound {
            return Err(
                "this game is damaged: its number, players, moves and result do not agree".into(),
            );
        }
        Ok((game, line.files))
    }
}

/// Whether `text` is the first part of a line of ours. Someone else's file is never cut.
fn is_torn(text: &str, is_a_log: bool) -> bool {
    (is_a_log || OPENING.starts_with(text) || text.starts_with(OPENING))
        && serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof())
}
