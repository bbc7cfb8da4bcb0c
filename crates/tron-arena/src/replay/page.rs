//! The replay page: one file with its style, its script and its games.
//!
//! The games go in as JSON, and the script shows what users wrote only through `textContent`.

use std::collections::BTreeMap;

use serde_json::json;
use tron_rules::{Ending, Field, Outcome};

use crate::record::Game;
use crate::settings::Settings;
use crate::summary::Summary;

const MOST_GAMES: usize = 5_000;

/// The games for a page. Of too many, it drops the first bot's plain wins before any others.
#[derive(Default)]
pub struct PageGames(BTreeMap<(bool, u64), Game>);

impl PageGames {
    pub fn add(&mut self, game: Game) {
        let is_plain_win = game.result == Outcome::Win && game.ending != Ending::Forfeit;
        self.0.insert((is_plain_win, game.number), game);
        if self.0.len() > MOST_GAMES {
            self.0.pop_last();
        }
    }
}

/// Whether a file that begins with this text is one of our pages.
pub fn is_page(start: &str) -> bool {
    start.starts_with("<!doctype html>") && start.contains("<title>TRON replays</title>")
}

pub fn page(settings: &Settings, field: &Field, summary: &Summary, kept: &PageGames) -> String {
    let mut games: Vec<_> = kept.0.values().collect();
    games.sort_by_key(|game| game.number);
    let entry = |game: &&Game| {
        json!({
            "number": game.number,
            "players": game.players,
            "starts": game.starts,
            "moves": game.moves,
            "loser": game.loser(),
            "ending": game.ending,
            "verdict": game.verdict(),
            "winnable": game.winnable,
            "forfeits": game.forfeit_notes(settings).collect::<Vec<_>>(),
        })
    };
    let data = json!({
        "summary": summary,
        "alert": summary.alert(),
        "heading": summary.heading(),
        "tables": summary.tables(),
        "field": field.rows(),
        "games": games.iter().map(entry).collect::<Vec<_>>(),
    });
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        // With no `<` in it, the data cannot end its element.
        data = data.to_string().replace('<', "\\u003c"),
        script = concat!(
            include_str!("game.js"),
            include_str!("draw.js"),
            include_str!("page.js")
        ),
    )
}
