//! What is kept of a finished game. Logs hold this, so a key may be added only with a default.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use puzzle_io::text::printable;
use serde::{Deserialize, Serialize};
use tron_rules::{Board, Cell, Direction, Ending, Field, Outcome, Side};

use crate::cause::Cause;
use crate::settings::Settings;
use crate::words::{count, letter};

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
    #[serde(with = "OutcomeName")]
    pub(crate) result: Outcome,
    pub(crate) ending: Ending,
    /// Whether the first player could win this start, if the second is a deterministic host.
    pub(crate) winnable: Option<bool>,
    pub(crate) forfeits: [Option<Forfeit>; 2],
    pub(crate) time: [Clock; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome", rename_all = "lowercase")]
enum OutcomeName {
    Win,
    Tie,
    Loss,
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
    pub fn one_move(time: Duration) -> Self {
        let nanoseconds = time.as_nanos() as u64;
        Self {
            moves: 1,
            total_ns: nanoseconds,
            longest_ns: nanoseconds,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_ns = self.total_ns.saturating_add(other.total_ns);
        self.longest_ns = self.longest_ns.max(other.longest_ns);
    }
}

impl Game {
    /// A board's heads as [`Game::starts`] holds them.
    pub(crate) fn starts_of(board: &Board) -> [[usize; 2]; 2] {
        [Side::Me, Side::Opponent]
            .map(|side| [board.head(side).row() + 1, board.head(side).column() + 1])
    }

    /// Plays the game again, showing each board to `visit`, and returns the last. `None` means
    /// that the moves do not lead to the recorded result.
    pub(crate) fn replay(&self, field: &Field, mut visit: impl FnMut(&Board)) -> Option<Board> {
        let cell =
            |[row, column]: [usize; 2]| Cell::new(row.checked_sub(1)?, column.checked_sub(1)?);
        let mut board = field.board([cell(self.starts[0])?, cell(self.starts[1])?])?;
        visit(&board);
        let mut outcome = None;
        for (first, second) in self.moves[0].chars().zip(self.moves[1].chars()) {
            if outcome.is_some() {
                return None;
            }
            outcome = board.play([
                Direction::from_letter(first)?,
                Direction::from_letter(second)?,
            ]);
            visit(&board);
        }
        let is_cut_short = matches!(self.ending, Ending::Adjudicated | Ending::Forfeit);
        let is_whole = self.moves[0].len() == self.moves[1].len();
        (is_whole && outcome == (!is_cut_short).then_some(self.result)).then_some(board)
    }

    /// Every board of a game that was just played, or was checked as its log was read.
    pub(crate) fn boards(&self, field: &Field) -> Vec<Board> {
        let mut boards = Vec::new();
        self.replay(field, |board| boards.push(board.clone()))
            .expect("the game is sound");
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

    /// Whether this side gave a move. One that the other's forfeit cut off is only on its clock.
    pub(crate) fn has_moved(&self, side: usize) -> bool {
        !self.moves[side].is_empty()
            || self.time[side].moves > u64::from(self.forfeits[side].is_some())
    }

    /// A digest of what was played, which the times and a forfeit's wording do not change.
    pub(crate) fn digest(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        (
            self.starts,
            &self.moves,
            self.result as u8,
            self.ending as u8,
        )
            .hash(&mut hasher);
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

    /// The move that this side made from the position after so many turns.
    pub(crate) fn direction(&self, side: usize, turn: usize) -> Direction {
        Direction::from_letter(self.moves[side].as_bytes()[turn].into()).expect("the game is sound")
    }

    /// How many turns changed the board. A crash leaves it as it stood.
    pub(crate) fn safe_turns(&self) -> usize {
        let is_cut_short = matches!(self.ending, Ending::Adjudicated | Ending::Forfeit);
        self.moves[0].len() - usize::from(!is_cut_short)
    }

    /// Who won and how, as in `A won: B forfeited`.
    pub(crate) fn verdict(&self, cause: Cause) -> String {
        let Some(side) = self.loser() else {
            let both = if matches!(cause, Cause::Blunder | Cause::Forfeit) {
                "both"
            } else {
                "they"
            };
            return format!("Tie: {both} {cause}");
        };
        let [winner, loser] = [1 - side, side].map(|side| letter(self.players[side]));
        let was = if cause == Cause::SmallerRoom {
            "was "
        } else {
            ""
        };
        format!("{winner} won: {loser} {was}{cause}")
    }

    /// The [notes](Self::forfeit_notes) for a terminal, each with its standard error under it.
    pub(crate) fn forfeit_reports(&self, settings: &Settings) -> impl Iterator<Item = String> {
        self.forfeit_notes(settings).map(|(note, stderr)| {
            let lines = stderr.lines().map(printable);
            lines.fold(note, |report, line| report + "\n  | " + &line)
        })
    }

    /// A line for each side that forfeited, with what it last wrote to standard error.
    pub fn forfeit_notes(&self, settings: &Settings) -> impl Iterator<Item = (String, &str)> {
        self.players
            .into_iter()
            .zip(&self.forfeits)
            .filter_map(|(bot, forfeit)| {
                let Forfeit { reason, stderr } = forfeit.as_ref()?;
                let bot = settings.label(bot);
                let reason = printable(reason);
                let game = self.number;
                let turn = self.last_turn();
                Some((
                    format!("{bot} forfeited game {game} on turn {turn}: {reason}"),
                    stderr.as_str(),
                ))
            })
    }
}
