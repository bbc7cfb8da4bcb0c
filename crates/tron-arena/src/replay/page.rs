//! The replay page: one file with its style, its script and its games.
//!
//! The games go in as JSON, and the script shows what users wrote only as text nodes.

use serde::Serialize;
use serde_json::json;
use tron_rules::Field;

use super::account::Account;
use super::selection::PageGames;
use crate::cause::Cause;
use crate::record::Game;
use crate::settings::Settings;
use crate::summary::{Summary, percent};
use crate::totals::Totals;
use crate::words::letter;

/// The parts of the script. Each uses only those before it.
const SCRIPT: [&str; 11] = [
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/game.js"),
    include_str!("page/draw.js"),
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

/// The command that wrote a page, from which the page makes those for the games that it lacks.
#[derive(Serialize)]
pub struct Origin {
    /// Without the options that choose games or outputs.
    pub command: String,
    /// Whether it plays games, and does not just read them.
    pub plays: bool,
}

pub fn page(
    settings: &Settings,
    field: &Field,
    totals: &Totals,
    kept: &PageGames,
    origin: &Origin,
) -> String {
    let games = kept.in_order();
    // The first bot's losses come first.
    let mut lost = Vec::from_iter(
        games
            .iter()
            .filter_map(|game| Some((game.players[game.loser()?] != 0, game.number))),
    );
    lost.sort_unstable();
    lost.truncate(OPINIONS);
    let bot = |bot: usize| {
        let counts = totals.counts(bot, None);
        json!({
            "letter": letter(bot),
            "name": settings.bots[bot],
            "short": settings.short_name(bot),
            "score": counts.score,
            "place": totals.place(bot, settings),
            "points": percent(counts.score.points()),
            "causes": counts.causes,
            "winsByForfeit": counts.wins_by_forfeit,
            "forfeits": counts.forfeits,
        })
    };
    let game = |game: &Game| {
        let account = Account::of(
            game,
            field,
            lost.iter().any(|&(_, number)| number == game.number),
        );
        json!({
            "number": game.number,
            "players": game.players,
            "starts": game.starts,
            "moves": game.moves,
            "turns": game.last_turn(),
            "loser": game.loser(),
            "ending": game.ending,
            "verdict": account.sentences[0],
            "remarks": account.sentences[1..],
            "account": account,
            "winnable": game.winnable,
            "forfeits": game.forfeit_notes(settings).collect::<Vec<_>>(),
        })
    };
    let summary = Summary::new(settings, totals);
    let data = json!({
        "summary": summary,
        "alert": summary.alert(),
        "heading": summary.heading(),
        "tables": summary.tables(),
        "field": field.rows(),
        "bots": (0..settings.bots.len()).map(bot).collect::<Vec<_>>(),
        "causes": Cause::ALL.map(|cause| (cause, cause.label())),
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
