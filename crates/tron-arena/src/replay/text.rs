//! One game as text.

use tron_rules::{Cell, Field, Side, Square};

use super::account::Account;
use crate::bots::protocol;
use crate::error::Error;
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
        let bot = settings.label(game.players[side]);
        let [row, column] = game.starts[side];
        lines.push(format!(
            "{bot} from row {row}, column {column}: {}",
            runs(&game.moves[side])
        ));
    }
    lines.extend(game.forfeit_reports(settings));
    let account = Account::of(game, field, true).sentences;
    lines.extend(account[1..].iter().cloned());
    lines.push(format!("{}. {}", game.title(), account[0]));
    lines.join("\n") + "\n"
}

/// How a position is written.
#[derive(Clone, Copy)]
pub enum Notation {
    /// As a program gets it.
    Map,
    /// Cody's numbers.
    Matrix,
}

/// The board after so many turns as a bot saw it: the game's first, unless another has this `seat`'s
/// letter. It is in the notation that the bot reads, unless another is given.
pub fn position(
    settings: &Settings,
    game: &Game,
    (turn, seat, notation): (usize, Option<char>, Option<Notation>),
) -> Result<String, Error> {
    let letters = game.players.map(letter);
    let seat = seat.map_or(letters[0], |seat| seat.to_ascii_uppercase());
    let side = letters.iter().position(|&letter| letter == seat);
    let side = side.ok_or(Error::NoSuchSeat { seat, letters })?;
    let last = game.moves[0].len();
    let boards = game.boards(&settings.field()?);
    let board = boards.get(turn).ok_or(Error::NoSuchTurn { turn, last })?;
    let board = if side == 0 {
        board.clone()
    } else {
        board.swapped()
    };
    let is_program = settings.bots[game.players[side]].starts_with("cmd:");
    let row = |row| {
        let numbers = (0..board.width()).map(|column| board.square(Cell::at(row, column)).number());
        Vec::from_iter(numbers.map(|number| format!("{number:2}"))).join(" ") + "\n"
    };
    Ok(match (notation, is_program) {
        (Some(Notation::Map), _) | (None, true) => protocol::message(&board),
        _ => (0..board.height()).map(row).collect(),
    })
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
