//! Runs a match or a tournament: resumes its log, and plays what is missing.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use crate::error::Error;
use crate::log::Log;
use crate::pool::play_all;
use crate::record::Game;
use crate::referee::Referee;
use crate::results::Results;
use crate::settings::Settings;
use crate::shard::Shard;
use crate::sources::Sources;
use crate::totals::Totals;

/// A share of a match, or the one game that its results ask for, ready to be played.
pub struct Run<'a> {
    settings: &'a Settings,
    shard: Shard,
    referee: Referee<'a>,
    /// The bots' files before the first game.
    files: Sources,
    log: Option<Log<'a>>,
    results: Results,
}

impl<'a> Run<'a> {
    /// Checks that there are starts to play, and that every bot starts.
    pub fn new(settings: &'a Settings, shard: Shard, results: Results) -> Result<Self, Error> {
        let last = settings.games();
        if let Some(game) = results.only.filter(|&game| game > last) {
            return Err(Error::NoSuchGame { game, last });
        }
        if shard.size(last) == 0 {
            return Err(Error::EmptyShard);
        }
        let referee = Referee::new(settings)?;
        referee.check_bots(&supervise::interrupted)?;
        Ok(Self {
            settings,
            shard,
            files: referee.sources(),
            referee,
            log: None,
            results,
        })
    }

    /// Takes the games that this log has, and will append the others to it.
    pub fn resume(&mut self, path: &Path, allow_changed_bots: bool) -> Result<(), Error> {
        let log = Log::resume(
            path,
            self.settings,
            self.files.clone(),
            allow_changed_bots,
            |settings, game| {
                if self.shard.holds(game.number) {
                    self.results.add(settings, game);
                }
            },
        );
        self.log = Some(log?);
        Ok(())
    }

    /// The games so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// The names of the bots' files that were edited since the run began, if any were.
    pub fn changed_files(&self) -> Option<String> {
        self.files.changed_in(&self.referee.sources())
    }

    /// How many games there are, unless a sequential test ends the match early.
    pub fn games(&self) -> u64 {
        match self.results.only {
            Some(_) => 1,
            None => self.shard.size(self.settings.games()),
        }
    }

    /// Plays `jobs` games at a time, up to the end or Ctrl-C, and shows each to `watch` once it is
    /// counted.
    pub fn play(
        &mut self,
        jobs: usize,
        watch: &mut dyn FnMut(&Game, &Totals),
    ) -> Result<(), Error> {
        let settings = self.settings;
        let jobs = jobs.min(self.games() as usize);
        let results = &mut self.results;
        if results.totals().is_settled(settings) {
            return Ok(());
        }
        let wanted: Box<dyn Iterator<Item = u64> + Send> = match results.only {
            Some(game) => Box::new(game..=game),
            None => Box::new(self.shard.games(settings.games())),
        };
        let logged = results.numbers.clone();
        let missing = wanted.filter(|&game| !logged.contains(game));
        // A sequential test takes games in order, or it would favour the short ones, and where it
        // stopped would depend on the threads.
        let is_sequential = settings.sprt.is_some() && results.only.is_none();
        let mut finished = BTreeMap::new();
        let mut next = 1;
        play_all(&self.referee, missing, jobs, |game| {
            finished.insert(game.number, game);
            while !results.totals().is_settled(settings) {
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
                watch(&game, results.totals());
            }
            Ok(ControlFlow::Break(()))
        })
    }
}
