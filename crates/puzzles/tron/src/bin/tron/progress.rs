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
    games: u64,
    /// When this run began, and how many games the log held then.
    began: (Instant, u64),
    last_line: Instant,
    forfeits: usize,
}

impl Progress {
    pub fn new(done: u64, games: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:24.cyan/dim} {pos}/{len} games{wide_msg}");
        let bar = ProgressBar::new(games)
            .with_style(style.expect("the template is sound").progress_chars("━╸─"))
            .with_position(done)
            .with_finish(ProgressFinish::AndClear);
        bar.tick();
        let now = Instant::now();
        Self {
            bar,
            games,
            began: (now, done),
            last_line: now,
            forfeits: 0,
        }
    }

    /// Tells of the first forfeits at once, since they often mean that the match is wasted.
    pub fn announce_forfeits(&mut self, settings: &Settings, game: &Game) {
        for (forfeit, _) in game.forfeit_notes(settings) {
            self.forfeits += 1;
            if self.forfeits <= FORFEITS_ANNOUNCED {
                self.bar.suspend(|| cli::warn(forfeit, io::stderr()));
            }
        }
    }

    pub fn advance(&mut self, settings: &Settings, totals: &Totals) {
        let done = totals.games();
        let games = self.games;
        let score = totals.score();
        let pace = self.began.0.elapsed().div_f64((done - self.began.1) as f64);
        let left = HumanDuration(pace.mul_f64((games - done) as f64));
        let at_most = if settings.sprt.is_some() {
            "at most "
        } else {
            ""
        };
        let state = format!(
            ", A {}-{}-{}, {at_most}{left} left",
            score.wins, score.ties, score.losses
        );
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
