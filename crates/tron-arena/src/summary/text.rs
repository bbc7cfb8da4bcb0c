//! A summary in words, for the terminal and for the replay page.

use std::fmt;

use anstyle::Style;
use puzzle_io::table::Table;
use puzzle_io::text::printable;
use tron_rules::StartSet;

use super::figures::Summary;
use crate::words::{count, letter};

/// How many forfeits the terminal shows in full.
const FORFEITS_SHOWN: usize = 3;

impl Summary<'_> {
    /// Why there is no verdict, if there is none. It comes before all else.
    pub(crate) fn alert(&self) -> Option<String> {
        let bots = self.never_moved.iter().map(|&bot| self.settings.label(bot));
        let reason = match bots.reduce(|all, bot| format!("{all} and {bot}")) {
            Some(bots) => format!("{bots} never made a move"),
            None if !self.complete => "These are only some of the games".to_owned(),
            None => return None,
        };
        Some(format!("{reason}, so there is no verdict."))
    }

    /// What was played, as in `100 games on 50×50, Cody starts, seed 1`.
    pub(crate) fn heading(&self) -> String {
        let ([width, height], seed) = (self.settings.size, self.settings.seed);
        let games = if self.complete {
            count(self.games, "game", "games")
        } else {
            format!("{} of {} games", self.games, self.settings.games())
        };
        let map = self.settings.map.as_ref().map_or("", |_| "a map of ");
        let starts = match self.settings.starts {
            StartSet::Cody => "Cody starts",
            StartSet::All => "Cody starts, none twice",
            StartSet::Fair => "fair starts",
            StartSet::Symmetric => "symmetric starts",
            StartSet::Map => "all from its one start",
        };
        format!("{games} on {map}{width}×{height}, {starts}, seed {seed}")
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
        let forfeited = self.totals.forfeited.values();
        let forfeits = forfeited.flat_map(|game| game.forfeit_reports(self.settings));
        for report in forfeits.take(FORFEITS_SHOWN) {
            writeln!(f, "\n{report}")?;
        }
        Ok(())
    }
}
