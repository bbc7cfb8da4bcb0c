//! The tables of a summary, and how their figures are written.

use std::fmt;

use super::figures::{Contest, Duel, MoveTime, Strength, Summary, Test};
use crate::cause::Cause;
use crate::statistics::Hypothesis;
use crate::totals::Counts;
use crate::words::{count, letter};

/// A table's cells, which both the terminal and the page show.
type Rows = Vec<Vec<String>>;

/// A table with a row for each of some bots, under a row of headings. It is built column by column.
struct BotTable<'a> {
    bots: &'a [usize],
    rows: Rows,
}

impl<'a> BotTable<'a> {
    fn new(bots: &'a [usize], heading: &str, label: impl Fn(usize) -> String) -> Self {
        let rows = vec![Vec::new(); 1 + bots.len()];
        let mut table = Self { bots, rows };
        table.column(heading, label);
        table
    }

    fn column<T: ToString>(&mut self, heading: impl ToString, cell: impl Fn(usize) -> T) {
        self.rows[0].push(heading.to_string());
        for (row, &bot) in self.rows[1..].iter_mut().zip(self.bots) {
            row.push(cell(bot).to_string());
        }
    }
}

impl Summary<'_> {
    /// A match's figures, a label and a text a row; or a tournament's tables, which have headings.
    pub(crate) fn tables(&self) -> Vec<Rows> {
        if self.games == 0 {
            return Vec::new();
        }
        match &self.contest {
            Contest::Match(duel) => vec![self.duel(duel)],
            Contest::Tournament { matches, .. } => {
                let mut tables = self.standings();
                if self.settings.adjudicate {
                    let games = matches.iter().map(|duel| duel.adjudicated).sum();
                    let games = count(games, "game", "games");
                    tables.push(vec![vec!["Adjudicated".to_owned(), games]]);
                }
                tables
            }
        }
    }

    /// Whether the games say anything of the bots' strength: all moved, and a whole pair was played.
    fn shows_strength(&self) -> bool {
        self.never_moved.is_empty() && self.totals.has_a_pair()
    }

    fn duel(&self, duel: &Duel) -> Rows {
        let score = duel.strength.score;
        let mut rows = Vec::new();
        let mut row = |label: &str, text: String| rows.push(vec![label.to_owned(), text]);
        let wins = count(score.wins, "win", "wins");
        let ties = count(score.ties, "tie", "ties");
        let losses = count(score.losses, "loss", "losses");
        row("Result for A", format!("{wins}, {ties}, {losses}"));
        if self.shows_strength() {
            strength(duel, &mut row);
        }
        if self.settings.adjudicate {
            row("Adjudicated", count(duel.adjudicated, "game", "games"));
        }
        row("Forfeits", both(&duel.forfeits));
        let blunders = both(&duel.blunders) + " (lost by crashing beside a free cell)";
        row("Blunders", blunders);
        let [ours, theirs] = duel.causes;
        for (mut label, counts, turns) in [
            ("Why A lost", &ours.losses, ours.smaller_room_turns),
            ("Why B lost", &theirs.losses, theirs.smaller_room_turns),
            ("Why they tied", &ours.ties, None),
        ] {
            for (&cause, games) in counts.iter().filter(|(_, games)| **games > 0) {
                let turns = match turns.filter(|_| cause == Cause::SmallerRoom) {
                    Some([first, last]) if first < last => format!(", at turns {first} to {last}"),
                    Some([only, _]) => format!(", at turn {only}"),
                    None => String::new(),
                };
                row(label, format!("{games} {}{turns}", cause.in_words()));
                label = "";
            }
        }
        row("Time a move", both(&duel.move_ms));
        let mut lost: Vec<_> = duel.first_losses.iter().map(u64::to_string).collect();
        if score.losses > lost.len() as u64 {
            lost.push("…".to_owned());
        }
        if !lost.is_empty() {
            row("Lost games", lost.join(", "));
        }
        rows
    }

    /// The tables of a tournament or a gauntlet. A row with a bot's name has that bot's own figures.
    fn standings(&self) -> Vec<Rows> {
        let Self {
            settings, totals, ..
        } = self;
        let label = |bot| settings.short_label(bot);
        let own = |bot| totals.counts(bot, None);
        let mut bots: Vec<_> = (0..settings.bots.len()).collect();
        let mut tables = Vec::new();
        if settings.gauntlet {
            tables.push(self.gauntlet());
        } else {
            bots = totals.ranking(settings);
        }

        let mut standings = BotTable::new(&bots, "Bot", label);
        if !settings.gauntlet {
            if self.complete && self.shows_strength() {
                standings.column("Place", |bot| totals.place(bot, settings));
            }
            self.add_results(&mut standings, own);
        }
        standings.column("Forfeits", |bot| own(bot).forfeits);
        standings.column("Blunders", |bot| own(bot).blunders);
        standings.column("Time a move", |bot| MoveTime::new(own(bot)));
        tables.push(standings.rows);

        if !settings.gauntlet && totals.has_a_pair() {
            let mut cross = BotTable::new(&bots, "Points against", label);
            for &other in &bots {
                cross.column(letter(other), |bot| self.points_against(bot, other));
            }
            tables.push(cross.rows);
        }

        let mut causes = BotTable::new(&bots, "Lost + tied by", label);
        for (cause, heading) in Cause::ALL {
            let games = |bot| (own(bot).causes.losses[&cause], own(bot).causes.ties[&cause]);
            causes.column(heading, |bot| match games(bot) {
                (losses, 0) => losses.to_string(),
                (losses, ties) => format!("{losses} + {ties}"),
            });
        }
        tables.push(causes.rows);
        tables
    }

    /// The first bot's results against each of the others, and last, under its own number, against all.
    fn gauntlet(&self) -> Rows {
        let opponents: Vec<_> = (1..self.settings.bots.len()).chain([0]).collect();
        let mut table = BotTable::new(&opponents, "A's results", |bot| match bot {
            0 => "A against all".to_owned(),
            _ => format!("A against {}", self.settings.short_label(bot)),
        });
        let against = |bot| self.totals.counts(0, (bot != 0).then_some(bot));
        self.add_results(&mut table, against);
        table.rows
    }

    fn add_results<'c>(&self, table: &mut BotTable, counts: impl Fn(usize) -> &'c Counts) {
        let strength = |bot| Strength::new(counts(bot));
        if self.shows_strength() {
            table.column("Points", |bot| percent(strength(bot).points));
            table.column("Elo (95%)", |bot| {
                let [low, high] = strength(bot).elo_interval.map(signed);
                format!("{} ({low} to {high})", signed(strength(bot).elo))
            });
        }
        table.column("W-T-L", |bot| counts(bot).score);
        table.column("Pairs W-S-L", |bot| {
            let its = strength(bot);
            format!("{}-{}-{}", its.pairs_won, its.pairs_split, its.pairs_lost)
        });
    }

    fn points_against(&self, bot: usize, other: usize) -> String {
        if self.never_moved.contains(&bot) || self.never_moved.contains(&other) {
            return "-".to_owned();
        }
        percent(self.totals.counts(bot, Some(other)).score.points())
    }
}

/// The rows that say how good the first bot is.
fn strength(duel: &Duel, row: &mut impl FnMut(&str, String)) {
    let ours = &duel.strength;
    if let Some(passed) = duel.cody_passed {
        let cody_score = (duel.cody_score * 100.0).round() / 100.0;
        let verdict = if passed { "passed" } else { "failed" };
        row("Cody score", format!("{cody_score}, {verdict}"));
    }
    let points = with_interval(ours.points, ours.points_interval, percent);
    row("Points", points);
    row("Elo", with_interval(ours.elo, ours.elo_interval, signed));
    let (won, split, lost) = (ours.pairs_won, ours.pairs_split, ours.pairs_lost);
    row("Pairs", format!("{won} won, {split} split, {lost} lost"));
    if let Some(test) = &duel.sprt {
        row("SPRT", test.to_string());
    }
    if let Some(winnable) = &duel.winnable {
        if winnable.games > 0 {
            let (wins, games) = (winnable.wins, winnable.games);
            let share = with_interval(winnable.share, winnable.interval, percent);
            row("Winnable", format!("{wins} of {games} won, {share}"));
        }
        row("Unwinnable", count(winnable.unwinnable, "start", "starts"));
    }
}

fn both([a, b]: &[impl fmt::Display; 2]) -> String {
    format!("A {a}, B {b}")
}

fn with_interval(value: f64, [low, high]: [f64; 2], show: fn(f64) -> String) -> String {
    format!("{} (95%: {} to {})", show(value), show(low), show(high))
}

/// A share is never rounded up to 100% or down to 0%.
pub(crate) fn percent(share: f64) -> String {
    if share.is_nan() {
        return "-".to_owned();
    }
    match share {
        0.0 | 1.0 => format!("{:.1}%", 100.0 * share),
        _ => format!("{:.1}%", (100.0 * share).clamp(0.1, 99.9)),
    }
}

fn signed(elo: f64) -> String {
    match elo.round() {
        0.0 => "0".to_owned(),
        elo if elo.is_nan() => "-".to_owned(),
        elo => format!("{elo:+}"),
    }
}

impl fmt::Display for MoveTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |ms: f64| match ms {
            ..0.1 => format!("{:.1} µs", ms * 1e3),
            ..10.0 => format!("{ms:.2} ms"),
            _ => format!("{ms:.1} ms"),
        };
        write!(f, "{} (longest {})", show(self.mean), show(self.longest))
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (elo0, elo1) = (self.between.elo0, self.between.elo1);
        match self.accepted {
            Some(Hypothesis::H0) => write!(f, "H0 accepted: {elo0} Elo rather than {elo1}"),
            Some(Hypothesis::H1) => write!(f, "H1 accepted: {elo1} Elo rather than {elo0}"),
            None => write!(f, "undecided between {elo0} and {elo1} Elo"),
        }?;
        write!(f, " (LLR {:.2}, bounds ±{:.2})", self.llr, self.bounds[1])
    }
}
