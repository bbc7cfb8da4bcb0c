//! The protocol of the 2010 Google AI Challenge, from both ends.
//!
//! Each turn the referee sends `WIDTH HEIGHT` and a text map, and the bot answers with a digit:
//! 1 for north, 2 for east, 3 for south or 4 for west.

use puzzle_io::input::{self, Error, Lines, MB, Position, Reader};
use puzzle_io::text::excerpt;
use tron_rules::{Board, Direction};

use super::program::{Limits, NoMove, Program};
use crate::boards::board_error;

/// The answer that stands for a move.
pub fn digit(direction: Direction) -> u8 {
    direction as u8 + 1
}

/// What the referee sends for a board.
pub(crate) fn message(board: &Board) -> String {
    format!("{} {}\n{board}", board.width(), board.height())
}

/// Asks a program for its move.
pub(super) fn ask(bot: &mut Program, board: &Board, limits: Limits) -> Result<Direction, NoMove> {
    let answer = bot.ask(message(board).as_bytes(), limits)?;
    match answer.as_bytes() {
        [digit @ b'1'..=b'4'] => Ok(Direction::ALL[usize::from(digit - b'1')]),
        _ => Err(bot.forfeit(format!("answered {}, not 1, 2, 3 or 4", excerpt(&answer)))),
    }
}

/// The boards that a referee sends to standard input.
pub struct Boards(Lines<'static>);

impl Boards {
    /// Starts to read standard input.
    pub fn from_stdin() -> Result<Self, Error> {
        Ok(Self(Lines::new(Reader::open("-", u64::MAX)?, MB)))
    }

    /// Waits for the next board, or for the end of the input.
    pub fn receive(&mut self) -> Result<Option<Board>, Error> {
        let (first, mut text) = loop {
            match self.0.next_line()? {
                Some(line) if input::trim(line.text).is_empty() => {}
                Some(line) => break (line.number, line.text.to_owned()),
                None => return Ok(None),
            }
        };
        let error = |cause| Error::new(input::name("-"), cause).at(Position::line_start(first));
        let size: Result<Vec<usize>, _> = text.split_whitespace().map(str::parse).collect();
        let Ok(&[3..=Board::MAX_SIDE, height @ 3..=Board::MAX_SIDE]) = size.as_deref() else {
            let expected = "expected WIDTH HEIGHT, each from 3 to 64";
            return Err(error(format!("{expected}, but found {}", excerpt(&text))));
        };
        text.push('\n');
        for row in 0..height {
            let Some(line) = self.0.next_line()? else {
                let cause = format!("the input ends after {row} of this board's {height} rows");
                return Err(error(cause));
            };
            text.extend([line.text, "\n"]);
        }
        let board = text.parse().map(Some);
        board.map_err(|error| board_error("-".as_ref(), first, error))
    }
}
