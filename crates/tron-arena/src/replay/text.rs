//! One game as text.

use tron_rules::{Cell, Field, Side, Square};

use crate::record::Game;
use crate::settings::Settings;
use crate::words::letter;

/// A game for the terminal: its last board, with each trail in its bot's letter, and its moves.
pub fn text(settings: &Settings, field: &Field, game: &Game) -> String {
    let board = game.boards(field).pop().expect("a game has a first board");
    let bot = |side: Side| letter(game.players[side as usize]);
    let symbol = |cell| match board.square(cell) {
        Square::Free => '.',
        Square::Wall => '#',
        Square::Head(side) => bot(side),
        Square::Trail(side) => bot(side).to_ascii_lowercase(),
    };
    let row = |row| {
        (0..board.width())
            .filter_map(|column| Cell::new(row, column))
            .map(symbol)
            .collect()
    };
    let mut lines: Vec<String> = (0..board.height()).map(row).collect();
    for side in 0..2 {
        let (bot, [row, column]) = (settings.label(game.players[side]), game.starts[side]);
        lines.push(format!(
            "{bot} from row {row}, column {column}: {}",
            runs(&game.moves[side])
        ));
    }
    lines.extend(game.forfeit_reports(settings));
    lines.push(format!("{}. {}", game.title(), game.verdict()));
    lines.join("\n") + "\n"
}

/// Writes `SSSE` as `S3 E`.
fn runs(moves: &str) -> String {
    let run = |run: &[u8]| match run.len() {
        1 => char::from(run[0]).to_string(),
        length => format!("{}{length}", char::from(run[0])),
    };
    moves
        .as_bytes()
        .chunk_by(u8::eq)
        .map(run)
        .collect::<Vec<_>>()
        .join(" ")
}
