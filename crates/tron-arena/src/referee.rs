//! Plays one numbered game of a match: seats the bots, times them, and writes the record.

use std::time::{Duration, Instant};

use puzzle_io::text::printable;
use tron_engine::adjudicate;
use tron_rules::{Starts, game_seed, is_winnable, play};

use crate::bots::{Entrant, Limits, NoMove};
use crate::error::Error;
use crate::record::{Clock, Game};
use crate::settings::Settings;
use crate::sources::Sources;

/// Added to the limit of the first move, for which a program may still be loading. The 2010 contest
/// gave one second a move, and three for the first.
const TIME_TO_LOAD: Duration = Duration::from_secs(2);

/// A match that is ready to be played.
pub struct Referee<'a> {
    settings: &'a Settings,
    starts: Starts,
    entrants: Vec<Entrant>,
}

impl<'a> Referee<'a> {
    /// Checks that there are starts to play, and that every bot is one.
    pub fn new(settings: &'a Settings) -> Result<Self, Error> {
        let starts = Starts::new(settings.field()?, settings.starts, settings.seed)?;
        let entrant = |name| Entrant::new(name).map_err(|cause| Error::Bot(printable(name), cause));
        let entrants = settings.bots.iter().map(String::as_str).map(entrant);
        Ok(Self {
            settings,
            starts,
            entrants: entrants.collect::<Result<_, _>>()?,
        })
    }

    /// Plays game `number`. It is given up, with `None`, once `is_stopped` says so. An error is a
    /// fault that every game would meet.
    pub fn play(&self, number: u64, is_stopped: &dyn Fn() -> bool) -> Result<Option<Game>, Error> {
        let slot = self.settings.slot(number);
        let start = &self.starts.pair(slot.pair)[slot.seat];
        let limits = Limits {
            wait: Duration::from_secs_f64(self.settings.move_limit / 1e3),
            is_stopped,
        };
        let mut players = [0, 1].map(|side| {
            let seed = game_seed(self.settings.seed, slot.pair, slot.seat, side);
            self.entrants[slot.players[side]].player(seed, limits)
        });

        let mut time = [Clock::default(); 2];
        let mut last = Instant::now();
        let adjudicator = self.settings.adjudicate.then_some(adjudicate as _);
        let played = play(start, adjudicator, |side, board| {
            if side == 0 && is_stopped() {
                return None;
            }
            // Reading the clock costs as much as a host's move, so one reading serves two moves,
            // unless a game may have been adjudicated between them.
            if side == 0 && self.settings.adjudicate {
                last = Instant::now();
            }
            let mut limits = limits;
            if time[side].moves == 0 {
                limits.wait += TIME_TO_LOAD;
            }
            let reply = players[side].as_mut().ok()?.reply(board, limits);
            let now = Instant::now();
            time[side].add_move((now - last).as_nanos() as u64);
            last = now;
            reply.map_err(|fault| players[side] = Err(fault)).ok()
        });

        let mut forfeits = [None, None];
        for (side, player) in players.into_iter().enumerate() {
            match player {
                Ok(player) => player.dismiss(),
                Err(NoMove::Forfeit(forfeit)) => forfeits[side] = Some(forfeit),
                Err(NoMove::Fatal(cause)) => return Err(self.error(slot.players[side], cause)),
            }
        }
        if is_stopped() {
            return Ok(None);
        }
        let host = self.entrants[slot.players[1]].host();
        let letters = |side: usize| played.turns.iter().map(move |turn| turn[side].letter());
        Ok(Some(Game {
            number,
            players: slot.players,
            starts: start.heads().map(|at| [at.row() + 1, at.column() + 1]),
            moves: [0, 1].map(|side| letters(side).collect()),
            result: played.outcome,
            ending: played.ending,
            winnable: host.and_then(|host| is_winnable(start, host)),
            forfeits,
            time,
        }))
    }

    /// The files of all the bots, as they are now.
    pub fn sources(&self) -> Sources {
        let mut sources = Sources::default();
        for entrant in &self.entrants {
            entrant.add_sources(&mut sources);
        }
        sources
    }

    /// Whether a game that is played again is sure to be the same game.
    pub fn is_repeatable(&self) -> bool {
        self.entrants.iter().all(Entrant::is_repeatable)
    }

    /// Starts each bot once, so that one that cannot start is an error before any game.
    pub fn check_bots(&self, is_stopped: &dyn Fn() -> bool) -> Result<(), Error> {
        let limits = Limits {
            wait: Duration::ZERO,
            is_stopped,
        };
        for (bot, entrant) in self.entrants.iter().enumerate() {
            let error = match entrant.player(0, limits) {
                Err(NoMove::Fatal(error)) => error,
                Err(NoMove::Forfeit(forfeit)) if !is_stopped() => {
                    let stderr = printable(&forfeit.stderr);
                    format!("{} as it started. {stderr}", forfeit.reason)
                }
                _ => continue,
            };
            return Err(self.error(bot, error));
        }
        Ok(())
    }

    fn error(&self, bot: usize, cause: String) -> Error {
        Error::Bot(self.settings.label(bot), cause)
    }
}
