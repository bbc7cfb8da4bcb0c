//! What is kept of a finished game. Logs hold this, so a key may be added only with a default.

use std::hash::{DefaultHasher, Hash, Hasher};

use puzzle_io::text::printable;
use serde::{Deserialize, Serialize};
use tron_rules::{Board, Cell, Direction, Ending, Field, Outcome};

use crate::settings::Settings;
use crate::words::count;

const CHECKED: &str = "a game was just played, or was checked as its log was read";

/// A finished game. Each array has the first player's entry, then the second's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    #[serde(rename = "game")]
    pub(crate) number: u64,
    /// Places in the settings' list of bots, from 0.
    pub(crate) players: [usize; 2],
    /// Row and column, from 1.
    pub(crate) starts: [[usize; 2]; 2],
    /// A letter a turn.
    pub(crate) moves: [String; 2],
    /// For the first player.
    pub(crate) result: Outcome,
    pub(crate) ending: Ending,
    /// Whether the first player could win this start, if the second is a deterministic host.
    pub(crate) winnable: Option<bool>,
    pub(crate) forfeits: [Option<Forfeit>; 2],
    pub(crate) time: [Clock; 2],
}

/// Why a bot gave no move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    pub reason: String,
    /// The end of the bot's standard error.
    pub stderr: String,
}

/// The time that a bot took over its moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub moves: u64,
    pub total_ns: u64,
    pub longest_ns: u64,
}

impl Clock {
    pub fn add_move(&mut self, nanoseconds: u64) {
        self.moves += 1;
        self.total_ns += nanoseconds;
        self.longest_ns = self.longest_ns.max(nanoseconds);
    }

    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_ns = self.total_ns.saturating_add(other.total_ns);
        self.longest_ns = self.longest_ns.max(other.longest_ns);
    }
}

impl Game {
    /// The board before the first turn, unless the starts are not two free cells.
    pub(crate) fn first_board(&self, field: &Field) -> Option<Board> {
        let cell = |[row, col]: [usize; 2]| Cell::new(row.checked_sub(1)?, col.checked_sub(1)?);
        field.board([cell(self.starts[0])?, cell(self.starts[1])?])
    }

    /// Plays the game again, showing each board to `visit`, and returns the last. `None` means
    /// that the moves do not lead to the recorded result.
    pub(crate) fn replay(&self, field: &Field, mut visit: impl FnMut(&Board)) -> Option<Board> {
        let mut board = self.first_board(field)?;
        visit(&board);
        let mut outcome = None;
        for (first, second) in self.moves[0].chars().zip(self.moves[1].chars()) {
            if outcome.is_some() {
                return None;
            }
            let [first, second] = [first, second].map(Direction::from_letter);
            outcome = board.play([first?, second?]);
            visit(&board);
        }
        let expected = self.ends_in_a_crash().then_some(self.result);
        (outcome == expected && self.moves[0].len() == self.moves[1].len()).then_some(board)
    }

    pub(crate) fn last_board(&self, field: &Field) -> Board {
        self.replay(field, |_| {}).expect(CHECKED)
    }

    /// The first board, and the board after each turn.
    pub(crate) fn boards(&self, field: &Field) -> Vec<Board> {
        let mut boards = Vec::new();
        self.replay(field, |board| boards.push(board.clone()));
        boards
    }

    /// As in `Game 7, 512 turns`.
    pub(crate) fn title(&self) -> String {
        let turns = count(self.moves[0].len() as u64, "turn", "turns");
        format!("Game {}, {turns}", self.number)
    }

    /// The turn on which the game ended. A forfeit's is the one after the last moves.
    pub(crate) fn last_turn(&self) -> usize {
        self.moves[0].len() + usize::from(self.ending == Ending::Forfeit)
    }

    /// Whether this side gave a move. If the other forfeited on turn 1, only the clock shows that.
    pub(crate) fn has_moved(&self, side: usize) -> bool {
        !self.moves[side].is_empty()
            || self.time[side].moves > u64::from(self.forfeits[side].is_some())
    }

    /// A digest of what was played, which the times and a forfeit's wording do not change.
    pub(crate) fn digest(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.starts, &self.moves).hash(&mut hasher);
        (self.result as u8, self.ending as u8).hash(&mut hasher);
        hasher.finish() as u32
    }

    /// The side that lost, unless it was a tie.
    pub(crate) fn loser(&self) -> Option<usize> {
        match self.result {
            Outcome::Win => Some(1),
            Outcome::Tie => None,
            Outcome::Loss => Some(0),
        }
    }

    /// The side that lost on the board, and not by a forfeit.
    pub(crate) fn outplayed(&self) -> Option<usize> {
        self.loser().filter(|_| self.ending != Ending::Forfeit)
    }

    /// The two moves from the position after so many turns.
    pub(crate) fn turn(&self, turn: usize) -> [Direction; 2] {
        let letter = |side: usize| self.moves[side].as_bytes()[turn].into();
        [0, 1].map(|side| Direction::from_letter(letter(side)).expect(CHECKED))
    }

    pub(crate) fn ends_in_a_crash(&self) -> bool {
        !matches!(self.ending, Ending::Adjudicated | Ending::Forfeit)
    }

    /// How many turns changed the board. A crash leaves it as it stood.
    pub(crate) fn safe_turns(&self) -> usize {
        self.moves[0].len() - usize::from(self.ends_in_a_crash())
    }

    /// The [notes](Self::forfeit_notes) for a terminal, each with its standard error under it.
    pub(crate) fn forfeit_reports(&self, settings: &Settings) -> impl Iterator<Item = String> {
        self.forfeit_notes(settings).map(|(note, stderr)| {
            let lines = stderr.lines().map(printable);
            lines.fold(note, |report, line| report + "\n  | " + &line)
        })
    }

    /// Each bot that forfeited, by its place in the settings.
    pub(crate) fn forfeits(&self) -> impl Iterator<Item = (usize, &Forfeit)> {
        (0..2).filter_map(|side| Some((self.players[side], self.forfeits[side].as_ref()?)))
    }

    /// A line for each bot that forfeited, with what it last wrote to standard error.
    pub fn forfeit_notes(&self, settings: &Settings) -> impl Iterator<Item = (String, &str)> {
        self.forfeits().map(|(bot, Forfeit { reason, stderr })| {
            let (bot, reason) = (settings.label(bot), printable(reason));
            let (game, turn) = (self.number, self.last_turn());
            let note = format!("{bot} forfeited game {game} on turn {turn}: {reason}");
            (note, stderr.as_str())
        })
    }
}
