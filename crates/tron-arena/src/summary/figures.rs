//! The figures of a match or a tournament, as `--format json` prints them. A figure that is
//! infinite, or that no game has yet decided, is `null` there.

use serde::Serialize;
use tron_rules::Score;

use crate::record::{Forfeit, Game};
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
    pub(super) settings: &'a Settings,
    #[serde(skip)]
    pub(super) forfeited: Vec<&'a Game>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Contest<'a> {
    Match(Box<Duel<'a>>),
    Tournament {
        standings: Vec<Standing<'a>>,
        matches: Vec<Duel<'a>>,
        /// For a gauntlet, the first bot's results against each of the others.
        #[serde(skip)]
        rounds: Vec<Standing<'a>>,
    },
}

/// One bot's results against another. Arrays have its figure, then the other's.
#[derive(Serialize)]
pub(super) struct Duel<'a> {
    pub bots: [&'a str; 2],
    #[serde(skip)]
    pub players: [usize; 2],
    #[serde(flatten)]
    pub strength: Strength,
    pub cody_score: f64,
    pub cody_passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Test>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winnable: Option<Winnable>,
    pub adjudicated: u64,
    pub forfeits: [u64; 2],
    pub blunders: [u64; 2],
    pub move_ms: [MoveTime; 2],
    pub first_losses: Vec<u64>,
    pub causes: [Causes; 2],
}

/// One bot's results against all the others.
#[derive(Serialize)]
pub(super) struct Standing<'a> {
    pub bot: &'a str,
    pub place: usize,
    #[serde(skip)]
    pub player: usize,
    #[serde(flatten)]
    pub strength: Strength,
    pub forfeits: u64,
    pub blunders: u64,
    pub move_ms: MoveTime,
    pub causes: Causes,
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
    pub(crate) fn new(settings: &'a Settings, totals: &'a Totals) -> Self {
        let duel = |players| Duel::new(settings, totals, players);
        let contest = if settings.tournament {
            let bots = || 0..settings.bots.len();
            let standing = |player: usize, counts: &Counts| Standing {
                bot: &settings.bots[player],
                place: totals.place(player, settings),
                player,
                strength: Strength::new(counts),
                forfeits: counts.forfeits,
                blunders: counts.blunders,
                move_ms: MoveTime::new(counts),
                causes: counts.causes.clone(),
            };
            let mut standings =
                Vec::from_iter(bots().map(|bot| standing(bot, totals.counts(bot, None))));
            standings.sort_by_key(|standing| standing.place);
            let round = |bot| standing(bot, totals.counts(0, Some(bot).filter(|&bot| bot > 0)));
            Contest::Tournament {
                standings,
                rounds: bots()
                    .skip(1)
                    .chain([0])
                    .filter(|_| settings.gauntlet)
                    .map(round)
                    .collect(),
                matches: settings.pairings().map(duel).collect(),
            }
        } else {
            Contest::Match(Box::new(duel([0, 1])))
        };
        let named = |game: &'a Game| {
            game.players
                .into_iter()
                .zip(&game.forfeits)
                .filter_map(|(bot, forfeit)| {
                    Some(NamedForfeit {
                        game: game.number,
                        bot: &settings.bots[bot],
                        forfeit: forfeit.as_ref()?,
                    })
                })
        };
        Self {
            games: totals.games(),
            complete: totals.games() == settings.games() || totals.is_settled(settings),
            never_moved: (0..settings.bots.len())
                .filter(|&bot| totals.never_moved(bot))
                .collect(),
            contest,
            first_forfeits: totals.forfeited.values().flat_map(named).collect(),
            settings,
            forfeited: totals.forfeited.values().collect(),
        }
    }
}

impl<'a> Duel<'a> {
    fn new(settings: &'a Settings, totals: &Totals, players @ [a, b]: [usize; 2]) -> Self {
        let sides @ [ours, _] = [totals.counts(a, Some(b)), totals.counts(b, Some(a))];
        let (games, wins) = (ours.winnable.games(), ours.winnable.wins);
        Self {
            bots: players.map(|bot| settings.bots[bot].as_str()),
            players,
            strength: Strength::new(ours),
            cody_score: ours.score.cody_score(),
            cody_passed: ours.score.cody_passed(),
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
            causes: sides.map(|side| side.causes.clone()),
            first_losses: ours.lost.iter().copied().collect(),
        }
    }
}

impl Strength {
    fn new(&Counts { score, pairs, .. }: &Counts) -> Self {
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
    fn new(Counts { time, .. }: &Counts) -> Self {
        Self {
            mean: time.total_ns as f64 / time.moves.max(1) as f64 / 1e6,
            longest: time.longest_ns as f64 / 1e6,
        }
    }
}
