//! Running counts of a match's games. They take no more room as games are added, and do not depend
//! on the order in which they come.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use serde::Serialize;
use tron_rules::{Ending, Field, Outcome, Score};

use crate::cause::Cause;
use crate::record::{Clock, Game};
use crate::settings::Settings;
use crate::statistics::{Pairs, Sprt};

/// How many lost games and forfeits are named.
const NAMED: usize = 10;

/// One bot's counts against one opponent, or against all.
#[derive(Default)]
pub(crate) struct Counts {
    pub score: Score,
    pub pairs: Pairs,
    pub has_moved: bool,
    pub forfeits: u64,
    pub blunders: u64,
    pub adjudicated: u64,
    pub time: Clock,
    /// The score from starts that could be won against a deterministic host.
    pub winnable: Score,
    pub unwinnable: u64,
    /// The first games that it lost.
    pub lost: BTreeSet<u64>,
    pub causes: Causes,
    pub wins_by_forfeit: u64,
}

/// A bot's losses and ties by what decided them.
#[derive(Serialize)]
pub(crate) struct Causes {
    pub losses: BTreeMap<Cause, u64>,
    pub ties: BTreeMap<Cause, u64>,
    /// The earliest and the latest turn at which it was walled into the smaller room.
    pub smaller_room_turns: Option<[usize; 2]>,
}

impl Default for Causes {
    fn default() -> Self {
        let none = BTreeMap::from(Cause::ALL.map(|(cause, _)| (cause, 0)));
        Self {
            losses: none.clone(),
            ties: none,
            smaller_room_turns: None,
        }
    }
}

impl Causes {
    fn add(&mut self, result: Outcome, cause: Cause, smaller_room_turn: Option<usize>) {
        let counts = match result {
            Outcome::Win => return,
            Outcome::Tie => &mut self.ties,
            Outcome::Loss => &mut self.losses,
        };
        *counts.entry(cause).or_default() += 1;
        if let Some(turn) = smaller_room_turn {
            let [first, last] = self.smaller_room_turns.unwrap_or([turn; 2]);
            self.smaller_room_turns = Some([first.min(turn), last.max(turn)]);
        }
    }
}

/// The counts of a match or a tournament.
#[derive(Default)]
pub struct Totals {
    /// By bot, and by opponent or `None` for all of them.
    counts: HashMap<(usize, Option<usize>), Counts>,
    /// The results of games whose pair is still half played.
    waiting: HashMap<u64, Outcome>,
    /// The first games with a forfeit.
    pub(crate) forfeited: BTreeMap<u64, Game>,
    /// How many games are counted.
    pub games: u64,
}

impl Totals {
    pub(crate) fn add(&mut self, game: &Game, field: &Field) {
        let (cause, smaller_room_turn) = Cause::of(game, field);
        self.games += 1;
        let pair = (game.number - 1) / 2;
        // The result of the pair's other game, if that is already counted.
        let partner = self.waiting.remove(&pair);
        if partner.is_none() {
            self.waiting.insert(pair, game.result);
        }
        for side in 0..2 {
            let seen = |outcome: Outcome| [outcome, outcome.swapped()][side];
            let result = seen(game.result);
            for opponent in [Some(game.players[1 - side]), None] {
                let key = (game.players[side], opponent);
                let counts = self.counts.entry(key).or_default();
                counts.add(game, side, result);
                counts.causes.add(result, cause, smaller_room_turn);
                if let Some(partner) = partner {
                    counts.pairs.0[half_points(result) + half_points(seen(partner))] += 1;
                }
            }
        }
        if game.ending == Ending::Forfeit {
            self.forfeited.insert(game.number, game.clone());
            if self.forfeited.len() > NAMED {
                self.forfeited.pop_last();
            }
        }
    }

    /// The first bot's results against all others.
    pub fn score(&self) -> Score {
        self.counts(0, None).score
    }

    /// A bot's place, from 1. Bots with equal points share a place.
    pub(crate) fn place(&self, bot: usize, settings: &Settings) -> usize {
        let points = |bot| self.counts(bot, None).score.points().max(0.0);
        let better = (0..settings.bots.len()).filter(|&other| points(other) > points(bot));
        1 + better.count()
    }

    /// Whether both games of some pair are counted.
    pub(crate) fn has_a_pair(&self) -> bool {
        self.games > self.waiting.len() as u64
    }

    /// The bots in the order of their places.
    pub(crate) fn ranking(&self, settings: &Settings) -> Vec<usize> {
        let mut bots: Vec<_> = (0..settings.bots.len()).collect();
        bots.sort_by_key(|&bot| self.place(bot, settings));
        bots
    }

    /// Whether this bot has been in games, and gave no move in any.
    pub(crate) fn never_moved(&self, bot: usize) -> bool {
        let counts = self.counts(bot, None);
        counts.score.games() > 0 && !counts.has_moved
    }

    /// Whether the settings' sequential test has its answer.
    pub(crate) fn is_settled(&self, settings: &Settings) -> bool {
        let accepted = |sprt: Sprt| sprt.accepted(self.counts(0, None).pairs);
        settings.sprt.and_then(accepted).is_some()
    }

    pub(crate) fn counts(&self, bot: usize, opponent: Option<usize>) -> &Counts {
        static NONE: LazyLock<Counts> = LazyLock::new(Counts::default);
        self.counts.get(&(bot, opponent)).unwrap_or(&NONE)
    }
}

impl Counts {
    fn add(&mut self, game: &Game, side: usize, result: Outcome) {
        self.score.add(result);
        self.has_moved |= game.has_moved(side);
        self.forfeits += u64::from(game.forfeits[side].is_some());
        self.blunders += u64::from(game.ending == Ending::Blunder && result == Outcome::Loss);
        self.adjudicated += u64::from(game.ending == Ending::Adjudicated);
        self.time.add(game.time[side]);
        match game.winnable.filter(|_| side == 0) {
            Some(true) => self.winnable.add(result),
            Some(false) => self.unwinnable += 1,
            None => {}
        }
        if result == Outcome::Loss && self.lost.insert(game.number) && self.lost.len() > NAMED {
            self.lost.pop_last();
        }
        self.wins_by_forfeit += u64::from(game.ending == Ending::Forfeit && result == Outcome::Win);
    }
}

fn half_points(outcome: Outcome) -> usize {
    match outcome {
        Outcome::Win => 2,
        Outcome::Tie => 1,
        Outcome::Loss => 0,
    }
}
