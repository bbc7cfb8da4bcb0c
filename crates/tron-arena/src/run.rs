//! Runs a match or a tournament: resumes its log, and plays what is missing.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use crate::error::Error;
use crate::log::Log;
use crate::part::Part;
use crate::pool::play_all;
use crate::record::Game;
use crate::referee::Referee;
use crate::results::Results;
use crate::settings::Settings;
use crate::sources::Sources;
use crate::totals::Totals;

/// A part of a match, ready to be played.
pub struct Run<'a> {
    settings: &'a Settings,
    referee: Referee<'a>,
    /// The bots' files before the first game.
    files: Sources,
    log: Option<Log>,
    /// The games so far. They know which part is wanted.
    pub results: Results,
}

impl<'a> Run<'a> {
    /// Checks that there are games to play, and that every bot starts.
    pub fn new(settings: &'a Settings, results: Results) -> Result<Self, Error> {
        let last = settings.games();
        if results.part.size(last) == 0 {
            return Err(Error::NotFound(match results.part {
                Part::Game(game) => format!("there is no game {game}: the last is {last}"),
                _ => "this shard has no game: there are more shards than pairs".to_owned(),
            }));
        }
        let referee = Referee::new(settings)?;
        referee.check_bots(&supervise::interrupted)?;
        Ok(Self {
            settings,
            files: referee.sources(),
            referee,
            log: None,
            results,
        })
    }

    /// Takes the games that this log has, and will append the others to it.
    pub fn resume(&mut self, path: &Path, allow_changes: bool) -> Result<(), Error> {
        let files = self.files.clone();
        let add = |settings: &_, game| self.results.add(settings, game);
        self.log = Some(Log::resume(path, self.settings, files, allow_changes, add)?);
        Ok(())
    }

    /// Whether a game that is played again is sure to be the same game.
    pub fn is_repeatable(&self) -> bool {
        self.referee.is_repeatable()
    }

    /// The names of the bots' files that were edited since the run began, if any were.
    pub fn changed_files(&self) -> Option<String> {
        self.files.changed_in(&self.referee.sources())
    }

    /// How many games there are, unless a sequential test ends the match early.
    pub fn games(&self) -> u64 {
        self.results.part.size(self.settings.games())
    }

    /// Plays `jobs` games at a time, up to the end or Ctrl-C, and shows each to `watch` once it is
    /// counted.
    pub fn play(
        &mut self,
        jobs: usize,
        mut watch: impl FnMut(&Game, &Totals),
    ) -> Result<(), Error> {
        let settings = self.settings;
        let jobs = jobs.min(self.games() as usize);
        let results = &mut self.results;
        if results.totals.is_settled(settings) {
            return Ok(());
        }
        let logged = results.numbers.clone();
        let wanted = results.part.games(settings.games());
        let missing = wanted.filter(|&game| !logged.contains(game));
        // A sequential test takes games in order, or it would favour the short ones, and where it
        // stopped would depend on the threads.
        let is_sequential = settings.sprt.is_some() && results.part == Part::WHOLE;
        let mut finished = BTreeMap::new();
        let mut next = 1;
        play_all(&self.referee, missing, jobs, |game| {
            finished.insert(game.number, game);
            while !results.totals.is_settled(settings) {
                while results.numbers.contains(next) {
                    next += 1;
                }
                let game = match finished.first_entry() {
                    Some(first) if !is_sequential || *first.key() == next => first.remove(),
                    _ => return Ok(ControlFlow::Continue(())),
                };
                if let Some(log) = &mut self.log {
                    log.append(&game)?;
                }
                results.add(settings, game.clone());
                watch(&game, &results.totals);
            }
            Ok(ControlFlow::Break(()))
        })
    }
}
