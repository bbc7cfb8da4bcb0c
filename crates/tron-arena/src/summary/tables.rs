//! The tables of a summary, and how their figures are written.

use std::{fmt, iter};

use super::figures::{Duel, MoveTime, Standing, Test};
use crate::cause::Cause;
use crate::settings::Settings;
use crate::statistics::Hypothesis;
use crate::words::{count, letter};

/// A table's cells, which both the terminal and the page show.
pub type Rows = Vec<Vec<String>>;

/// A match's figures, a label and a text a row.
pub(super) fn duel(duel: &Duel, settings: &Settings, has_verdict: bool) -> Rows {
    let score = duel.strength.score;
    let mut rows = Vec::new();
    let mut row = |label: &str, text: String| rows.push(vec![label.to_owned(), text]);
    let results = [
        count(score.wins, "win", "wins"),
        count(score.ties, "tie", "ties"),
        count(score.losses, "loss", "losses"),
    ];
    row("Result for A", results.join(", "));
    if has_verdict {
        verdict(duel, &mut row);
    }
    if settings.adjudicate {
        row("Adjudicated", count(duel.adjudicated, "game", "games"));
    }
    row("Forfeits", both(&duel.forfeits));
    let blunders = both(&duel.blunders) + " (lost by crashing beside a free cell)";
    row("Blunders", blunders);
    let [ours, theirs] = &duel.causes;
    for (label, causes, counts) in [
        ("Why A lost", ours, &ours.losses),
        ("Why B lost", theirs, &theirs.losses),
        ("Why they tied", ours, &ours.ties),
    ] {
        let found = counts.iter().filter(|(_, games)| **games > 0);
        for ((&cause, games), label) in found.zip(iter::once(label).chain(iter::repeat(""))) {
            let turns = match causes
                .smaller_room_turns
                .filter(|_| cause == Cause::SmallerRoom)
            {
                Some([first, last]) if first < last => format!(", at turns {first} to {last}"),
                Some([only, _]) => format!(", at turn {only}"),
                None => String::new(),
            };
            row(label, format!("{games} {cause}{turns}"));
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

/// The rows that say how good the first bot is.
fn verdict(duel: &Duel, row: &mut impl FnMut(&str, String)) {
    let ours = &duel.strength;
    let cody_score = (duel.cody_score * 100.0).round() / 100.0;
    let verdict = if duel.cody_passed { "passed" } else { "failed" };
    row("Cody score", format!("{cody_score}, {verdict}"));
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

/// Each bot of a tournament against all the others, under a row of headings. The place, the
/// points and the Elo are the verdict.
pub(super) fn standings(standings: &[Standing], settings: &Settings, has_verdict: bool) -> Rows {
    let headings = [
        if settings.gauntlet {
            "A against"
        } else {
            "Bot"
        },
        "Place",
        "Points",
        "Elo (95%)",
        "W-T-L",
        "Pairs W-S-L",
        "Forfeits",
        "Blunders",
        "Time a move",
    ];
    let row = |standing: &Standing| {
        let (its, score) = (&standing.strength, standing.strength.score);
        let [low, high] = its.elo_interval.map(signed);
        vec![
            label(standing, settings),
            standing.place.to_string(),
            percent(its.points),
            format!("{} ({low} to {high})", signed(its.elo)),
            format!("{}-{}-{}", score.wins, score.ties, score.losses),
            format!("{}-{}-{}", its.pairs_won, its.pairs_split, its.pairs_lost),
            standing.forfeits.to_string(),
            standing.blunders.to_string(),
            standing.move_ms.to_string(),
        ]
    };
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    rows.extend(standings.iter().map(row));
    let left_out = if has_verdict {
        usize::from(settings.gauntlet)
    } else {
        3
    };
    rows.iter_mut()
        .for_each(|row| _ = row.drain(1..1 + left_out));
    rows
}

/// Each bot's losses and ties by what decided them, under a row of headings.
pub(super) fn causes(standings: &[Standing], settings: &Settings) -> Rows {
    let headings = iter::once("Lost + tied by").chain(Cause::ALL.map(Cause::label));
    let row = |standing: &Standing| {
        let cell = |cause| match (standing.causes.losses[&cause], standing.causes.ties[&cause]) {
            (losses, 0) => losses.to_string(),
            (losses, ties) => format!("{losses} + {ties}"),
        };
        iter::once(label(standing, settings))
            .chain(Cause::ALL.map(cell))
            .collect()
    };
    iter::once(headings.map(String::from).collect())
        .chain(standings.iter().map(row))
        .collect()
}

fn label(standing: &Standing, settings: &Settings) -> String {
    match standing.player {
        0 if settings.gauntlet => "All".to_owned(),
        bot => settings.short_label(bot),
    }
}

/// Each bot's share of the points against each other bot, under a row of headings.
pub(super) fn cross(standings: &[Standing], matches: &[&Duel], settings: &Settings) -> Rows {
    let cell = |bot, opponent| {
        let points = matches.iter().find_map(|duel| match duel.players {
            players if players == [bot, opponent] => Some(duel.strength.points),
            players if players == [opponent, bot] => Some(1.0 - duel.strength.points),
            _ => None,
        });
        percent(points.unwrap_or(f64::NAN))
    };
    let bots = || standings.iter().map(|standing| standing.player);
    let row = |first: String, cell: &dyn Fn(usize) -> String| {
        [first].into_iter().chain(bots().map(cell)).collect()
    };
    let headings = row("Points against".to_owned(), &|bot| letter(bot).to_string());
    let rows = bots().map(|bot| row(settings.short_label(bot), &|opponent| cell(bot, opponent)));
    [headings].into_iter().chain(rows).collect()
}

fn both([a, b]: &[impl fmt::Display; 2]) -> String {
    format!("A {a}, B {b}")
}

fn with_interval(value: f64, [low, high]: [f64; 2], show: fn(f64) -> String) -> String {
    format!("{} (95%: {} to {})", show(value), show(low), show(high))
}

/// Only all is 100%, and only none is 0%.
pub(crate) fn percent(share: f64) -> String {
    match share {
        _ if share.is_nan() => "-".to_owned(),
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
