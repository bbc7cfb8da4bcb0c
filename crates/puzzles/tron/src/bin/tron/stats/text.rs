//! A summary in words and tables, for the terminal and for the replay page.

use std::fmt;

use anstyle::Style;
use puzzle_kit::cli::printable;
use tron::arena::StartSet;

use super::pairs::Hypothesis;
use super::summary::{Duel, MoveTime, Results, Standing, Strength, Summary};
use crate::games::letter;

/// Rows of cells.
type Table = Vec<Vec<String>>;

/// How many forfeits the terminal shows in full.
const FORFEITS_SHOWN: usize = 3;

impl Summary<'_> {
    /// What was played, as in `100 games on 50×50, Cody starts, seed 1`.
    pub fn heading(&self) -> String {
        let ([width, height], seed) = (self.settings.size, self.settings.seed);
        let games = match self.complete {
            true => count(self.games, "game", "games"),
            false => format!("{} of {} games", self.games, self.settings.games()),
        };
        let map = if self.settings.map.is_some() {
            "a map of "
        } else {
            ""
        };
        let starts = match self.settings.starts {
            StartSet::Cody => "Cody starts",
            StartSet::Fair => "fair starts",
            StartSet::Symmetric => "symmetric starts",
            StartSet::Map => "all from its one start",
        };
        format!("{games} on {map}{width}×{height}, {starts}, seed {seed}")
    }

    /// A match's figures, a label and a text a row; or a tournament's standings and cross table,
    /// whose first rows are headings.
    pub fn tables(&self) -> Vec<Table> {
        match &self.results {
            _ if self.games == 0 => Vec::new(),
            Results::Match(duel) => vec![duel.table(self.settings.adjudicate)],
            Results::Tournament { standings, matches } => {
                let mut tables = vec![standings_table(standings), cross_table(standings, matches)];
                if self.settings.adjudicate {
                    let games = matches.iter().map(|duel| duel.adjudicated).sum();
                    tables.push(vec![vec![
                        "Adjudicated".into(),
                        count(games, "game", "games"),
                    ]]);
                }
                tables
            }
        }
    }
}

impl Duel<'_> {
    fn table(&self, adjudicates: bool) -> Table {
        let Strength {
            score,
            points,
            points_interval,
            ..
        } = self.strength;
        let Strength {
            pairs_won,
            pairs_split,
            pairs_lost,
            ..
        } = self.strength;
        let mut rows = Vec::new();
        let mut row = |label: &str, text| rows.push(vec![label.to_owned(), text]);
        let results = [
            count(score.wins, "win", "wins"),
            count(score.ties, "tie", "ties"),
            count(score.losses, "loss", "losses"),
        ];
        row("Result for A", results.join(", "));
        let verdict = if self.cody_passed { "passed" } else { "failed" };
        row(
            "Cody score",
            format!("{}, {verdict}", (self.cody_score * 100.0).round() / 100.0),
        );
        row("Points", with_interval(points, points_interval, percent));
        row(
            "Elo",
            with_interval(self.strength.elo, self.strength.elo_interval, signed),
        );
        row(
            "Pairs",
            format!("{pairs_won} won, {pairs_split} split, {pairs_lost} lost"),
        );
        if let Some(test) = &self.sprt {
            let (elo0, elo1) = (test.between.elo0, test.between.elo1);
            let verdict = match test.accepted {
                Some(Hypothesis::H0) => format!("H0 accepted: {elo0} Elo rather than {elo1}"),
                Some(Hypothesis::H1) => format!("H1 accepted: {elo1} Elo rather than {elo0}"),
                None => format!("undecided between {elo0} and {elo1} Elo"),
            };
            row(
                "SPRT",
                format!(
                    "{verdict} (LLR {:.2}, bounds ±{:.2})",
                    test.llr, test.bounds[1]
                ),
            );
        }
        if let Some(winnable) = &self.winnable {
            if winnable.games > 0 {
                let share = with_interval(winnable.share, winnable.interval, percent);
                row(
                    "Winnable",
                    format!("{} of {} won, {share}", winnable.wins, winnable.games),
                );
            }
            row("Unwinnable", count(winnable.unwinnable, "start", "starts"));
        }
        if adjudicates {
            row("Adjudicated", count(self.adjudicated, "game", "games"));
        }
        let both = |[a, b]: [u64; 2]| format!("A {a}, B {b}");
        row("Forfeits", both(self.forfeits));
        row(
            "Blunders",
            format!(
                "{} (lost by crashing beside a free cell)",
                both(self.blunders)
            ),
        );
        row(
            "Time a move",
            format!("A {}, B {}", self.move_ms[0], self.move_ms[1]),
        );
        if !self.first_losses.is_empty() {
            let games: Vec<_> = self.first_losses.iter().map(u64::to_string).collect();
            let more = if score.losses > games.len() as u64 {
                ", …"
            } else {
                ""
            };
            row("Lost games", games.join(", ") + more);
        }
        rows
    }
}

fn standings_table(standings: &[Standing]) -> Table {
    let headings = [
        "Bot",
        "Points",
        "Elo (95%)",
        "W-T-L",
        "Pairs W-S-L",
        "Forfeits",
        "Blunders",
        "Time a move",
    ];
    let row = |standing: &Standing| {
        let Strength {
            score,
            points,
            elo,
            elo_interval: [low, high],
            ..
        } = standing.strength;
        let Strength {
            pairs_won,
            pairs_split,
            pairs_lost,
            ..
        } = standing.strength;
        vec![
            name(standing),
            percent(points),
            format!("{} ({} to {})", signed(elo), signed(low), signed(high)),
            format!("{}-{}-{}", score.wins, score.ties, score.losses),
            format!("{pairs_won}-{pairs_split}-{pairs_lost}"),
            standing.forfeits.to_string(),
            standing.blunders.to_string(),
            standing.move_ms.to_string(),
        ]
    };
    [headings.map(str::to_owned).to_vec()]
        .into_iter()
        .chain(standings.iter().map(row))
        .collect()
}

fn cross_table(standings: &[Standing], matches: &[Duel]) -> Table {
    let cell = |bot, opponent| {
        let points = matches.iter().find_map(|duel| match duel.players {
            players if players == [bot, opponent] => Some(duel.strength.points),
            players if players == [opponent, bot] => Some(1.0 - duel.strength.points),
            _ => None,
        });
        percent(points.unwrap_or(f64::NAN))
    };
    let row = |first: String, cell: &dyn Fn(usize) -> String| {
        let cells = standings.iter().map(|opponent| cell(opponent.player));
        [first].into_iter().chain(cells).collect()
    };
    let headings = row("Points against".to_owned(), &|bot| letter(bot).to_string());
    let rows = standings
        .iter()
        .map(|bot| row(name(bot), &|opponent| cell(bot.player, opponent)));
    [headings].into_iter().chain(rows).collect()
}

/// A bot's letter and the start of its name.
fn name(standing: &Standing) -> String {
    let name = printable(standing.bot);
    let end = name
        .char_indices()
        .nth(28)
        .map_or(name.len(), |(end, _)| end);
    format!(
        "{}  {}{}",
        letter(standing.player),
        &name[..end],
        if end < name.len() { "…" } else { "" }
    )
}

fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn with_interval(value: f64, [low, high]: [f64; 2], show: fn(f64) -> String) -> String {
    format!("{} (95%: {} to {})", show(value), show(low), show(high))
}

fn percent(share: f64) -> String {
    if share.is_nan() {
        "-".to_owned()
    } else {
        format!("{:.1}%", 100.0 * share)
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

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = Style::new().bold();
        for (bot, name) in self.settings.bots.iter().enumerate() {
            writeln!(f, "{bold}{}{bold:#}  {}", letter(bot), printable(name))?;
        }
        writeln!(f, "{}", self.heading())?;
        for table in self.tables() {
            writeln!(f)?;
            let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
            for row in &table {
                let cell = |(column, text)| format!("{text:0$}", width(column).unwrap_or(0) + 2);
                let cells: Vec<_> = row.iter().enumerate().map(cell).collect();
                writeln!(
                    f,
                    "{bold}{}{bold:#}{}",
                    cells[0],
                    cells[1..].concat().trim_end()
                )?;
            }
        }
        let forfeits = self
            .forfeited
            .iter()
            .flat_map(|game| game.forfeit_notes(self.settings));
        for (note, stderr) in forfeits.take(FORFEITS_SHOWN) {
            writeln!(f, "\n{note}")?;
            stderr
                .lines()
                .try_for_each(|line| writeln!(f, "  | {}", printable(line)))?;
        }
        Ok(())
    }
}
