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
                Ok((game, files)) => {
                    self.check_repeat(&game)
                        .map_err(|cause| error(line.number, cause))?;
                    self.note_files(files, |cause| error(line.number, cause));
                    found(self.settings().expect("a game has settings"), game);
                }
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

    /// The first place where a bot's files differ from those of the game before.
    pub fn first_change(&self) -> Option<&Error> {
        self.first_change.as_ref()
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
        let (number, here) = (game.number, (game.digest(), self.logs.len() as u32 - 1));
        let (digest, log) = *self.seen.entry(number).or_insert(here);
        if digest == here.0 {
            return Ok(());
        }
        let other = &self.logs[log as usize];
        Err(format!(
            "this game {number} differs from game {number} in {other}, and only one can count"
        ))
    }

    fn parse(&mut self, text: &str) -> Result<(Game, Sources), String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let not_a_game = |error: serde_json::Error| {
            // The parser sees one line at a time, so its own line number would mislead.
            let cause = error
                .to_string()
                .replace(" at line 1 column ", " at column ");
            format!("this is not a game of a tron log: {}", printable(&cause))
        };
        let Versioned { version } = serde_json::from_str(text).map_err(not_a_game)?;
        if version != VERSION {
            return Err(format!(
                "this log has version {version}, and this tron reads {VERSION}"
            ));
        }
        let line: Line = serde_json::from_str(text).map_err(not_a_game)?;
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
        Ok((game, line.files))
    }
}

/// Whether `text` is the first part of a line of ours. Someone else's file is never cut.
fn is_torn(text: &str, is_a_log: bool) -> bool {
    (is_a_log || OPENING.starts_with(text) || text.starts_with(OPENING))
        && serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof())
}
