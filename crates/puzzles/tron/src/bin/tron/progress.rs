//! How far a match is, and its time left: a bar on a terminal, and elsewhere a line now and then.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_io::cli;
use tron_arena::{Game, Settings, Totals};

const BETWEEN_LINES: Duration = Duration::from_secs(10);
const FORFEITS_ANNOUNCED: usize = 10;

pub struct Progress {
    bar: ProgressBar,
    /// How many games the log held when this run began.
    logged: u64,
    last_line: Instant,
    forfeits: usize,
}

impl Progress {
    pub fn new(logged: u64, games: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:24.cyan/dim} {pos}/{len} games{wide_msg}");
        let bar = ProgressBar::new(games)
            .with_style(style.expect("the template is valid").progress_chars("━╸─"))
            .with_position(logged)
            .with_finish(ProgressFinish::AndClear);
        bar.tick();
        Self {
            bar,
            logged,
            last_line: Instant::now(),
            forfeits: 0,
        }
    }

    /// Shows that a game has ended. The first forfeits are told at once, since they often mean that
    /// the match is wasted.
    pub fn advance(&mut self, settings: &Settings, game: &Game, totals: &Totals) {
        for (forfeit, _) in game.forfeit_notes(settings) {
            self.forfeits += 1;
            if self.forfeits <= FORFEITS_ANNOUNCED {
                self.bar.suspend(|| cli::warn(forfeit, io::stderr()));
            }
        }
        let (done, games) = (totals.games, self.bar.length().unwrap_or(0));
        let pace = self.bar.elapsed().div_f64((done - self.logged) as f64);
        let mut left = HumanDuration(pace.mul_f64((games - done) as f64)).to_string();
        if settings.sprt.is_some() {
            left.insert_str(0, "at most ");
        }
        let state = format!(", A {}, {left} left", totals.score());
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_LINES && done < games {
            self.last_line = Instant::now();
            note(format_args!("{done}/{games} games{state}"));
        }
        self.bar.set_position(done);
        self.bar.set_message(state);
    }
}

/// Writes a line to standard error. A match goes on even if nobody reads that.
pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}
