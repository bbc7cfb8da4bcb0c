//! Reads logs, and checks that they are all of one match.

use std::collections::BTreeMap;
use std::path::Path;

use puzzle_io::input::{self, Error, Lines, MB, Position, Reader};
use puzzle_io::text::printable;
use tron_rules::Field;

use super::line::{Line, OPENING};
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

impl LogReader {
    /// A reader for the log of a match in hand.
    pub(super) fn resuming(settings: &Settings, field: Field) -> Self {
        Self {
            known: Some((settings.clone(), field)),
            is_resuming: true,
            ..Self::default()
        }
    }

    /// Gives each game of a log to `found`, with its settings. Returns the last line if it is torn,
    /// which means that a kill cut it short.
    pub fn read(
        &mut self,
        path: &Path,
        mut found: impl FnMut(&Settings, Game),
    ) -> Result<Option<String>, Error> {
        let mut lines = Lines::new(Reader::open(path, u64::MAX)?, LONGEST_LINE);
        let error = |place, cause: &str| Error::new(input::name(path), cause).at(place);
        self.logs.push(input::name(path));
        let mut torn: Option<(Position, String)> = None;
        let mut is_a_log = false;
        while let Some(line) = lines.next_line()? {
            let mut place = Position::line_start(line.number);
            for text in split_games(line.text) {
                if let Some((torn_at, _)) = torn.take()
                    && torn_at.line < line.number
                {
                    return Err(error(
                        torn_at,
                        "this line is cut short, and is not the last",
                    ));
                }
                match serde_json::from_str::<Line>(text) {
                    Ok(Line {
                        game,
                        settings,
                        files,
                        ..
                    }) => {
                        let checked = self.check_game(&game, settings);
                        checked.map_err(|cause| error(place, &cause))?;
                        self.note_files(files, |cause| error(place, cause));
                        found(self.settings().expect("a game has settings"), game);
                    }
                    Err(_) if is_torn(text, is_a_log) => {
                        let warning = "a log's last line is cut short, and left out";
                        self.warnings.push(error(place, warning));
                        torn = Some((place, text.to_owned()));
                    }
                    Err(json) => {
                        let end = line.text.find(text).unwrap_or(0) + json.column().max(1);
                        place.column = line.text.char_indices().filter(|(at, _)| *at < end).count();
                        return Err(error(place, &not_a_game(&json)));
                    }
                }
                is_a_log = true;
            }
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

    fn note_files(&mut self, files: Sources, warning: impl Fn(&str) -> Error) {
        if files.is_empty() {
            return;
        }
        if let Some(changed) = self.files.changed_in(&files) {
            let cause = changed + " changed before this game, so the results mix versions of a bot";
            self.first_change.get_or_insert(warning(&cause));
        }
        self.files = files;
    }

    /// Checks that a game is of this match, is undamaged, and has no other game's number.
    fn check_game(&mut self, game: &Game, mut theirs: Settings) -> Result<(), String> {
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
        let (number, games) = (game.number, theirs.games());
        theirs.pairs = theirs.pairs.max(settings.pairs);
        if !self.is_resuming {
            settings.pairs = theirs.pairs;
        }
        if let Some(how) = theirs.difference(settings) {
            return Err(format!(
                "this game is from a match with other settings: {how}"
            ));
        }
        let is_undamaged = (1..=games).contains(&number)
            && game.players == settings.slot(number).players
            && game.replay(field, |_| {}).is_some();
        if !is_undamaged {
            let cause = "this game is damaged: its number, players, moves and result do not agree";
            return Err(cause.into());
        }
        let this = (game.digest(), self.logs.len() as u32 - 1);
        let (digest, log) = *self.seen.entry(number).or_insert(this);
        if digest != this.0 {
            let other = format!("game {number} in {}", self.logs[log as usize]);
            return Err(format!(
                "this game {number} differs from {other}, and only one can count"
            ));
        }
        Ok(())
    }
}

/// The games of a line. There are two if `cat` has joined a log to the torn last line of another.
fn split_games(line: &str) -> impl Iterator<Item = &str> {
    let ends = line
        .match_indices(OPENING)
        .map(|(at, _)| at)
        .chain([line.len()]);
    let mut start = 0;
    let pieces = ends.map(move |end| input::trim(&line[std::mem::replace(&mut start, end)..end]));
    pieces.filter(|piece| !piece.is_empty())
}

fn not_a_game(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = printable(&error.to_string().replace(&place, ""));
    format!("this is not a game of a tron log: {cause}")
}

/// Whether `text` is the first part of a line of ours. Someone else's file is never cut.
fn is_torn(text: &str, is_a_log: bool) -> bool {
    (is_a_log || OPENING.starts_with(text) || text.starts_with(OPENING))
        && serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof())
}
