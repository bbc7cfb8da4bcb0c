//! The replay page: one file with its style, its script and its games.
//!
//! The games go in as JSON, and the script shows what users wrote only as text nodes.

use serde::Serialize;
use serde_json::json;
use tron_rules::Field;

use super::page_games::PageGames;
use crate::account::Account;
use crate::cause::Cause;
use crate::record::Game;
use crate::summary::{Summary, percent};
use crate::words::letter;

/// The parts of the script. Each uses only those before it.
const SCRIPT: [&str; 12] = [
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/game.js"),
    include_str!("page/draw.js"),
    include_str!("page/plot.js"),
    include_str!("page/summary.js"),
    include_str!("page/missing.js"),
    include_str!("page/list.js"),
    include_str!("page/player.js"),
    include_str!("page/address.js"),
    include_str!("page/keys.js"),
    include_str!("page/main.js"),
];

/// Whether a file that begins with this text is one of our pages, of any release.
pub fn is_page(start: &str) -> bool {
    start.starts_with("<!doctype html>") && start.contains("<title>TRON replays</title>")
}

/// How many lost games get the engine's opinion, so that a large page is quick to write too.
const OPINIONS: usize = 20;

/// Where a command's games come from, and how to get those that its page lacks.
#[derive(Serialize)]
pub struct Origin {
    /// A command for a shell, in two parts. The options that choose games and outputs go between them.
    pub command: [String; 2],
    /// What that command would show.
    pub source: Source,
    /// What the user must know about the games in hand.
    pub note: Option<&'static str>,
}

/// How a command comes by its games.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// It reads them from logs.
    Logs,
    /// It plays them again, with the same moves.
    SameGames,
    /// It plays new games from the same starts.
    NewGames,
}

pub fn page(summary: &Summary, field: &Field, kept: &PageGames, origin: &Origin) -> String {
    let (settings, totals) = (summary.settings, summary.totals);
    let games = kept.in_order();
    // The first bot's losses come first.
    let mut lost = games.clone();
    lost.retain(|game| game.outplayed().is_some());
    lost.sort_by_key(|game| game.loser().map(|side| game.players[side] != 0));
    lost.truncate(OPINIONS);
    let bot = |bot: usize| {
        let counts = totals.counts(bot, None);
        json!({
            "letter": letter(bot),
            "name": settings.bots[bot],
            "label": settings.short_label(bot),
            "score": counts.score,
            "place": totals.place(bot, settings),
            "points": percent(counts.score.points()),
            "causes": counts.causes,
            "winsByForfeit": counts.wins_by_forfeit,
            "forfeits": counts.forfeits,
        })
    };
    let game = |game: &Game| {
        let mut account = Account::of(game, field);
        let is_asked = lost.iter().any(|lost| lost.number == game.number);
        if is_asked {
            account.ask_engine(game, field);
        }
        json!({
            "number": game.number,
            "players": game.players,
            "starts": game.starts,
            "moves": game.moves,
            "turns": game.last_turn(),
            "loser": game.loser(),
            "ending": game.ending,
            "verdict": account.verdict(game),
            "remarks": account.remarks(game),
            "lacksOpinion": game.outplayed().is_some() && !is_asked,
            "account": account,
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
        "bots": (0..settings.bots.len()).map(bot).collect::<Vec<_>>(),
        "causes": Cause::ALL,
        "origin": origin,
        "lastGame": settings.games(),
        "games": games.into_iter().map(game).collect::<Vec<_>>(),
    });
    format!(
        include_str!("page/page.html"),
        style = include_str!("page/page.css"),
        // With no `<` in it, the data cannot end its element.
        data = data.to_string().replace('<', "\\u003c"),
        script = SCRIPT.concat(),
    )
}
