//! One game as text.

use serde::{Deserialize, Serialize};
use tron_rules::{Board, Field, Side, Square};

use crate::account::Account;
use crate::bots::protocol;
use crate::error::Error;
use crate::record::Game;
use crate::settings::Settings;
use crate::words::letter;

/// One game, ready to be shown. As JSON it is the game's record and its account.
#[derive(Serialize)]
pub struct Replay<'a> {
    #[serde(rename = "replay")]
    pub(super) game: &'a Game,
    #[serde(flatten)]
    pub(super) account: Account,
    #[serde(skip)]
    pub(super) settings: &'a Settings,
    /// The first board, and the board after each turn.
    #[serde(skip)]
    pub(super) boards: Vec<Board>,
}

/// How a position is written.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// As a program gets it.
    Map,
    /// Cody's numbers.
    Matrix,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(settings: &'a Settings, field: &Field, game: &'a Game) -> Self {
        let mut account = Account::of(game, field);
        account.ask_engine(game, field);
        let boards = game.boards(field);
        Self {
            settings,
            game,
            account,
            boards,
        }
    }

    /// For the terminal: the last board, with each trail in its bot's letter, and the moves.
    pub fn text(&self) -> String {
        let Self { settings, game, .. } = self;
        let bot = |side: Side| letter(game.players[side as usize]);
        let board = self.boards[game.safe_turns()].render(|square| match square {
            Square::Free => '.',
            Square::Wall => '#',
            Square::Head(side) => bot(side),
            Square::Trail(side) => bot(side).to_ascii_lowercase(),
        });
        let mut lines = Vec::new();
        for side in 0..2 {
            let (bot, moves) = (settings.label(game.players[side]), runs(&game.moves[side]));
            let [row, column] = game.starts[side];
            lines.push(format!("{bot} from row {row}, column {column}: {moves}"));
        }
        lines.extend(game.forfeit_reports(settings));
        lines.extend(self.account.remarks(game));
        let (title, verdict) = (game.title(), self.account.verdict(game));
        format!("{board}{}\n{title}. {verdict}\n", lines.join("\n"))
    }

    /// The board after so many turns as a bot saw it: the game's first bot, unless `seat` has the
    /// other's letter. It is in the notation that the bot reads, unless another is given.
    pub fn position(
        &self,
        turn: usize,
        seat: Option<char>,
        notation: Option<Notation>,
    ) -> Result<String, Error> {
        let letters @ [a, b] = self.game.players.map(letter);
        let seat = seat.unwrap_or(a).to_ascii_uppercase();
        let Some(side) = letters.iter().position(|&letter| letter == seat) else {
            let cause = format!("{seat:?} has no seat in this game, which is between {a} and {b}");
            return Err(Error::NotFound(cause));
        };
        let Some(board) = self.boards.get(turn).map(|board| board.seen_by(side)) else {
            let last = self.boards.len() - 1;
            let cause = format!("there is no turn {turn}: the last is {last}");
            return Err(Error::NotFound(cause));
        };
        let is_program = self.settings.bots[self.game.players[side]].starts_with("cmd:");
        Ok(match notation {
            Some(Notation::Map) => protocol::message(&board),
            None if is_program => protocol::message(&board),
            _ => board
                .render(|square| format!("{:2} ", square.number()))
                .replace(" \n", "\n"),
        })
    }
}

/// Writes `SSSE` as `S3 E`.
fn runs(moves: &str) -> String {
    let run = |run: &[u8]| match run.len() {
        1 => char::from(run[0]).to_string(),
        length => format!("{}{length}", char::from(run[0])),
    };
    let runs: Vec<_> = moves.as_bytes().chunk_by(u8::eq).map(run).collect();
    runs.join(" ")
}
