//! The figures of a match or a tournament, as `--format json` prints them. A figure that is
//! infinite, or that no game has yet decided, is `null` there.

use std::collections::BTreeSet;

use serde::Serialize;
use tron_rules::Score;

use crate::record::Forfeit;
use crate::settings::Settings;
use crate::statistics::{Hypothesis, Sprt, elo, wilson};
use crate::totals::{Causes, Counts, Totals};

/// What a match came to. It displays as the report for a terminal.
#[derive(Serialize)]
pub struct Summary<'a> {
    pub(super) games: u64,
    /// Whether every game was played, or a sequential test ended the match.
    pub(super) complete: bool,
    /// The bots that gave no move in any game, by their places in the settings.
    pub(super) never_moved: Vec<usize>,
    #[serde(flatten)]
    pub(super) contest: Contest<'a>,
    first_forfeits: Vec<NamedForfeit<'a>>,
    pub(crate) settings: &'a Settings,
    #[serde(skip)]
    pub(crate) totals: &'a Totals,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Contest<'a> {
    Match(Box<Duel<'a>>),
    Tournament {
        standings: Vec<Standing<'a>>,
        matches: Vec<Duel<'a>>,
    },
}

/// One bot's results against another. Arrays have its figure, then the other's.
#[derive(Serialize)]
pub(super) struct Duel<'a> {
    bots: [&'a str; 2],
    #[serde(flatten)]
    pub strength: Strength,
    pub cody_score: f64,
    /// A part of a match neither passes nor fails.
    pub cody_passed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Test>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winnable: Option<Winnable>,
    pub adjudicated: u64,
    pub forfeits: [u64; 2],
    pub blunders: [u64; 2],
    pub move_ms: [MoveTime; 2],
    pub first_losses: &'a BTreeSet<u64>,
    pub causes: [&'a Causes; 2],
}

/// One bot's results against all the others.
#[derive(Serialize)]
pub(super) struct Standing<'a> {
    bot: &'a str,
    /// A part of a tournament gives no places.
    place: Option<usize>,
    #[serde(flatten)]
    strength: Strength,
    forfeits: u64,
    blunders: u64,
    move_ms: MoveTime,
    causes: &'a Causes,
}

#[derive(Serialize)]
pub(super) struct Strength {
    #[serde(flatten)]
    pub score: Score,
    pub points: f64,
    pub points_interval: [f64; 2],
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub pairs_won: u64,
    pub pairs_split: u64,
    pub pairs_lost: u64,
    pub pentanomial: [u64; 5],
}

#[derive(Serialize)]
pub(super) struct Test {
    #[serde(flatten)]
    pub between: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub accepted: Option<Hypothesis>,
}

/// Results against a deterministic host, without the starts that cannot be won.
#[derive(Serialize)]
pub(super) struct Winnable {
    pub games: u64,
    pub wins: u64,
    pub share: f64,
    pub interval: [f64; 2],
    pub unwinnable: u64,
}

#[derive(Serialize)]
pub(super) struct MoveTime {
    pub mean: f64,
    pub longest: f64,
}

#[derive(Serialize)]
struct NamedForfeit<'a> {
    game: u64,
    bot: &'a str,
    #[serde(flatten)]
    forfeit: &'a Forfeit,
}

impl<'a> Summary<'a> {
    /// The figures of the games in `totals`.
    pub fn new(settings: &'a Settings, totals: &'a Totals) -> Self {
        let complete = totals.games == settings.games() || totals.is_settled(settings);
        let duel = |players| Duel::new(settings, totals, players, complete);
        let standing = |bot: usize| {
            let counts = totals.counts(bot, None);
            Standing {
                bot: &settings.bots[bot],
                place: complete.then(|| totals.place(bot, settings)),
                strength: Strength::new(counts),
                forfeits: counts.forfeits,
                blunders: counts.blunders,
                move_ms: MoveTime::new(counts),
                causes: &counts.causes,
            }
        };
        let contest = if settings.tournament {
            Contest::Tournament {
                standings: totals.ranking(settings).into_iter().map(standing).collect(),
                matches: settings.pairings().map(duel).collect(),
            }
        } else {
            Contest::Match(Box::new(duel([0, 1])))
        };
        let mut first_forfeits = Vec::new();
        for (&game, record) in &totals.forfeited {
            for (bot, forfeit) in record.forfeits() {
                let bot = &settings.bots[bot];
                first_forfeits.push(NamedForfeit { game, bot, forfeit });
            }
        }
        let bots = 0..settings.bots.len();
        Self {
            games: totals.games,
            complete,
            never_moved: bots.filter(|&bot| totals.never_moved(bot)).collect(),
            contest,
            first_forfeits,
            settings,
            totals,
        }
    }
}

impl<'a> Duel<'a> {
    fn new(settings: &'a Settings, totals: &'a Totals, [a, b]: [usize; 2], complete: bool) -> Self {
        let sides @ [ours, _] = [totals.counts(a, Some(b)), totals.counts(b, Some(a))];
        let (games, wins) = (ours.winnable.games(), ours.winnable.wins);
        Self {
            bots: [&settings.bots[a], &settings.bots[b]],
            strength: Strength::new(ours),
            cody_score: ours.score.cody_score(),
            cody_passed: complete.then(|| ours.score.cody_passed()),
            sprt: settings.sprt.map(|between| Test {
                between,
                llr: between.llr(ours.pairs),
                bounds: [-Sprt::BOUND, Sprt::BOUND],
                accepted: between.accepted(ours.pairs),
            }),
            winnable: (games + ours.unwinnable > 0).then(|| Winnable {
                games,
                wins,
                share: wins as f64 / games as f64,
                interval: wilson(wins, games),
                unwinnable: ours.unwinnable,
            }),
            adjudicated: ours.adjudicated,
            forfeits: sides.map(|side| side.forfeits),
            blunders: sides.map(|side| side.blunders),
            move_ms: sides.map(MoveTime::new),
            causes: sides.map(|side| &side.causes),
            first_losses: &ours.lost,
        }
    }
}

impl Strength {
    pub fn new(&Counts { score, pairs, .. }: &Counts) -> Self {
        let [lost_twice, lost, split, won, won_twice] = pairs.0;
        Self {
            score,
            points: score.points(),
            points_interval: pairs.interval(),
            elo: elo(score.points()),
            elo_interval: pairs.interval().map(elo),
            pairs_won: won + won_twice,
            pairs_split: split,
            pairs_lost: lost + lost_twice,
            pentanomial: pairs.0,
        }
    }
}

impl MoveTime {
    pub fn new(Counts { time, .. }: &Counts) -> Self {
        Self {
            mean: time.total_ns as f64 / time.moves.max(1) as f64 / 1e6,
            longest: time.longest_ns as f64 / 1e6,
        }
    }
}
