//! Games to look at: a page that plays them, a drawing of one, and one as text.

mod page;
mod svg;

use tron::arena::Field;
use tron::{Board, Cell, Side, Square};

pub use page::{Reel, page};
pub use svg::drawing;

use crate::games::{Game, Settings, letter};
use crate::stats::count;

/// Every board of a game that was just played, or was checked as its log was read.
fn boards(field: &Field, game: &Game) -> Vec<Board> {
    let mut boards = Vec::new();
    game.replay(field, |board| boards.push(board.clone()))
        .expect("the game is sound");
    boards
}

/// As in `Game 7, 512 turns. A won: B was boxed in`.
fn caption(game: &Game) -> String {
    let turns = count(game.moves[0].len() as u64, "turn", "turns");
    format!("Game {}, {turns}. {}", game.number, game.verdict())
}

/// A game for the terminal: its last board, with each trail in its bot's letter, and its moves.
pub fn text(settings: &Settings, field: &Field, game: &Game) -> String {
    let board = boards(field, game).pop().expect("a game has a first board");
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
    lines.push(caption(game));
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
