//! A summary in words, for the terminal and for the replay page.

use std::fmt;

use anstyle::Style;
use puzzle_io::table::Table;
use puzzle_io::text::printable;
use tron_rules::StartSet;

use super::figures::{Contest, Summary};
use super::tables::{self, Rows};
use crate::words::{count, letter};

/// How many forfeits the terminal shows in full.
const FORFEITS_SHOWN: usize = 3;

impl Summary<'_> {
    /// What must be said before all else: that a bot never moved, so the games show nothing of it.
    pub(crate) fn alert(&self) -> Option<String> {
        let bots = self.never_moved.iter().map(|&bot| self.settings.label(bot));
        let bots = bots.reduce(|all, bot| format!("{all} and {bot}"))?;
        Some(format!("{bots} never made a move, so there is no verdict."))
    }

    /// What was played, as in `100 games on 50×50, Cody starts, seed 1`.
    pub(crate) fn heading(&self) -> String {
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
            StartSet::All => "Cody starts, none twice",
            StartSet::Fair => "fair starts",
            StartSet::Symmetric => "symmetric starts",
            StartSet::Map => "all from its one start",
        };
        format!("{games} on {map}{width}×{height}, {starts}, seed {seed}")
    }

    /// A match's figures, a label and a text a row; or a tournament's standings and cross table,
    /// whose first rows are headings.
    pub(crate) fn tables(&self) -> Vec<Rows> {
        let has_verdict = self.never_moved.is_empty();
        match &self.contest {
            _ if self.games == 0 => Vec::new(),
            Contest::Match(duel) => vec![tables::duel(duel, self.settings, has_verdict)],
            Contest::Tournament {
                standings,
                matches,
                rounds,
            } => {
                let has_moved = |bot| !self.never_moved.contains(bot);
                let played: Vec<_> = matches
                    .iter()
                    .filter(|duel| duel.players.iter().all(has_moved))
                    .collect();
                let rows = if self.settings.gauntlet {
                    rounds
                } else {
                    standings
                };
                let mut tables = vec![tables::standings(rows, self.settings, has_verdict)];
                if !self.settings.gauntlet {
                    tables.push(tables::cross(standings, &played, self.settings));
                }
                tables.push(tables::causes(rows, self.settings));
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

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = Style::new().bold();
        if let Some(alert) = self.alert() {
            writeln!(f, "{bold}{alert}{bold:#}\n")?;
        }
        for (bot, name) in self.settings.bots.iter().enumerate() {
            writeln!(f, "{bold}{}{bold:#}  {}", letter(bot), printable(name))?;
        }
        writeln!(f, "{}", self.heading())?;
        for rows in self.tables() {
            let mut table = Table::default();
            for row in rows {
                let styles = std::iter::once(bold).chain(std::iter::repeat(Style::new()));
                table.styled_row(styles.zip(row));
            }
            write!(f, "\n{table}")?;
        }
        let forfeits = (self.forfeited.iter()).flat_map(|game| game.forfeit_reports(self.settings));
        for report in forfeits.take(FORFEITS_SHOWN) {
            writeln!(f, "\n{report}")?;
        }
        Ok(())
    }
}
