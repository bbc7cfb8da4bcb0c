//! The board, which is valid once built, and the rule that plays a turn on it.

use std::fmt::{Display, Write};

use serde::{Deserialize, Serialize};

use crate::bitboard::Bitboard;
use crate::geometry::{Cell, Direction, MAX_SIDE, cells};

/// One of the two players, as the board's viewer sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The viewer: `1` on Cody's board.
    Me,
    /// The other player: `2` on Cody's board.
    Opponent,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Nothing: a player may enter it.
    Free,
    /// A wall, or a trail whose owner the board's source did not give.
    Wall,
    /// A player.
    Head(Side),
    /// A cell that this player has left.
    Trail(Side),
}

/// How a game ended for [`Side::Me`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Only the opponent crashed.
    Win,
    /// Both crashed, or both entered one cell.
    Tie,
    /// Only the viewer crashed.
    Loss,
}

impl Outcome {
    /// The same ending as the opponent sees it.
    pub fn swapped(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Tie => Self::Tie,
            Self::Loss => Self::Win,
        }
    }
}

/// Why some squares are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// A side is shorter than 3 cells or longer than 64.
    #[error(
        "the board has {height} rows and {width} columns; each must be from 3 to 64, border included"
    )]
    Size {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// This cell of the border is not a wall.
    #[error("{0} is on the border, which must be all wall")]
    OpenBorder(Cell),
    /// This player is nowhere inside the border.
    #[error("player {} has no head on the board", *.0 as usize + 1)]
    MissingHead(Side),
    /// This player has a second head, at this cell.
    #[error("player {} has a second head at {}", *.0 as usize + 1, .1)]
    SecondHead(Side, Cell),
}

/// A position: a walled rectangle with two heads on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    free: Bitboard,
    trails: [Bitboard; 2],
    heads: [Cell; 2],
}

impl Board {
    /// The side of Cody's board, border included.
    pub const CODY_SIDE: usize = 50;

    /// The longest side of any board, border included.
    pub const MAX_SIDE: usize = MAX_SIDE;

    /// Builds a board by asking what each cell holds.
    pub fn new(
        width: usize,
        height: usize,
        mut square: impl FnMut(Cell) -> Square,
    ) -> Result<Self, BoardError> {
        check_size(width, height)?;
        let mut free = Bitboard::EMPTY;
        let mut trails = [Bitboard::EMPTY; 2];
        let mut heads = [None; 2];
        for cell in cells(width, height) {
            match square(cell) {
                Square::Wall => {}
                _ if on_border(cell, width, height) => return Err(BoardError::OpenBorder(cell)),
                Square::Free => free.insert(cell),
                Square::Trail(side) => trails[side as usize].insert(cell),
                Square::Head(side) if heads[side as usize].is_some() => {
                    return Err(BoardError::SecondHead(side, cell));
                }
                Square::Head(side) => heads[side as usize] = Some(cell),
            }
        }
        let head = |side: Side| heads[side as usize].ok_or(BoardError::MissingHead(side));
        let heads = [head(Side::Me)?, head(Side::Opponent)?];
        Ok(Self {
            width,
            height,
            free,
            trails,
            heads,
        })
    }

    /// A board with no wall but its border. The viewer's head comes first.
    pub fn open(width: usize, height: usize, heads: [Cell; 2]) -> Result<Self, BoardError> {
        Self::new(width, height, |cell| {
            if cell == heads[0] {
                Square::Head(Side::Me)
            } else if cell == heads[1] {
                Square::Head(Side::Opponent)
            } else if on_border(cell, width, height) {
                Square::Wall
            } else {
                Square::Free
            }
        })
    }

    /// A board with no trails, if the heads are two of the `open` cells. Those lie inside the border.
    pub(crate) fn at_start(size: [usize; 2], open: Bitboard, heads: [Cell; 2]) -> Option<Self> {
        let free = open - heads.into_iter().collect();
        (free.len() + 2 == open.len()).then_some(Self {
            width: size[0],
            height: size[1],
            free,
            trails: [Bitboard::EMPTY; 2],
            heads,
        })
    }

    /// The number of columns, border included.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows, border included.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Where this player is.
    #[inline]
    pub fn head(&self, side: Side) -> Cell {
        self.heads[side as usize]
    }

    /// Whether a player may enter this cell.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.contains(cell)
    }

    /// What this cell holds. Everything beyond the border is wall.
    pub fn square(&self, cell: Cell) -> Square {
        if self.is_free(cell) {
            return Square::Free;
        }
        for side in [Side::Me, Side::Opponent] {
            if self.head(side) == cell {
                return Square::Head(side);
            }
            if self.trails[side as usize].contains(cell) {
                return Square::Trail(side);
            }
        }
        Square::Wall
    }

    /// The same position as the opponent sees it.
    pub fn swapped(&self) -> Self {
        Self {
            trails: [self.trails[1], self.trails[0]],
            heads: [self.heads[1], self.heads[0]],
            ..*self
        }
    }

    /// Plays one turn, the viewer's move first. If the turn ends the game, it returns the outcome
    /// and leaves the board as it stood before the crash.
    #[inline]
    pub fn play(&mut self, moves: [Direction; 2]) -> Option<Outcome> {
        let targets = [0, 1].map(|side| self.heads[side].step(moves[side]));
        let [i_crash, they_crash] = targets.map(|cell| !self.is_free(cell));
        if i_crash && they_crash || targets[0] == targets[1] {
            return Some(Outcome::Tie);
        }
        if i_crash || they_crash {
            return Some(if i_crash { Outcome::Loss } else { Outcome::Win });
        }
        for (side, target) in targets.into_iter().enumerate() {
            self.trails[side].insert(self.heads[side]);
            self.free.remove(target);
        }
        self.heads = targets;
        None
    }

    /// Moves the viewer while the opponent stands still, unless the way is blocked.
    pub(crate) fn advance_alone(&mut self, direction: Direction) -> bool {
        let target = self.heads[0].step(direction);
        let is_free = self.is_free(target);
        if is_free {
            self.trails[0].insert(self.heads[0]);
            self.free.remove(target);
            self.heads[0] = target;
        }
        is_free
    }
}

/// For the engine and the arena.
#[doc(hidden)]
impl Board {
    #[inline]
    pub fn free(&self) -> &Bitboard {
        &self.free
    }

    #[inline]
    pub fn heads(&self) -> [Cell; 2] {
        self.heads
    }

    #[inline]
    pub fn trails(&self) -> &[Bitboard; 2] {
        &self.trails
    }

    /// The board as side 0, the viewer, or side 1 sees it.
    pub fn seen_by(&self, side: usize) -> Self {
        if side == 0 {
            self.clone()
        } else {
            self.swapped()
        }
    }

    /// Whether side 0 or side 1 has a free cell beside its head.
    pub fn can_move(&self, side: usize) -> bool {
        self.free.exits(self.heads[side]).next().is_some()
    }

    /// Whether the two are walled apart: no free cell can be reached by both.
    pub fn is_separated(&self) -> bool {
        let my_region = self.free.reachable_from(self.heads[0]);
        my_region.exits(self.heads[1]).next().is_none()
    }

    /// A line for each row, in which `symbol` writes each square.
    pub fn render<T: Display>(&self, symbol: impl Fn(Square) -> T) -> String {
        let mut text = String::new();
        for cell in cells(self.width, self.height) {
            _ = write!(text, "{}", symbol(self.square(cell)));
            if cell.column() + 1 == self.width {
                text.push('\n');
            }
        }
        text
    }

    /// The cells that each side reaches strictly before the other, the viewer's first.
    pub fn territories(&self) -> [Bitboard; 2] {
        self.free.first_reach(self.heads)
    }

    /// By how many cells the two territories differ.
    pub fn territory_gap(&self) -> usize {
        let [mine, theirs] = self.territories();
        mine.len().abs_diff(theirs.len())
    }
}

/// A player for one game.
///
/// It is shown each board of that game in order, always as [`Side::Me`], and nothing else.
pub trait Bot {
    /// Picks the next move.
    fn choose(&mut self, board: &Board) -> Direction;
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), BoardError> {
    match (width, height) {
        (3..=MAX_SIDE, 3..=MAX_SIDE) => Ok(()),
        _ => Err(BoardError::Size { width, height }),
    }
}

pub(crate) fn on_border(cell: Cell, width: usize, height: usize) -> bool {
    [0, height - 1].contains(&cell.row()) || [0, width - 1].contains(&cell.column())
}
