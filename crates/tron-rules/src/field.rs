//! The ground that a match is played on.

use crate::bitboard::Bitboard;
use crate::board::{Board, BoardError, Side, Square, on_border};
use crate::formats::{self, ParseBoardError};
use crate::geometry::Cell;

/// The walls of a match, without the players.
#[derive(Clone, Debug)]
pub struct Field {
    width: usize,
    height: usize,
    pub(crate) free: Bitboard,
    pub(crate) marked: Option<[Cell; 2]>,
}

impl Field {
    /// A field with no wall but its border.
    pub fn open(width: usize, height: usize) -> Result<Self, BoardError> {
        Self::new(width, height, |cell| !on_border(cell, width, height))
    }

    /// Reads a map or a matrix, which may mark a start or not. Trails become walls.
    pub fn parse(text: &str) -> Result<Self, ParseBoardError> {
        let grid = formats::parse(text)?;
        let marked = grid.has_heads().then(|| grid.board()).transpose()?;
        let is_free = |cell| matches!(grid.square(cell), Square::Free | Square::Head(_));
        let field = Self::new(grid.width(), grid.height(), is_free);
        let field = field.map_err(|error| grid.locate(&error))?;
        Ok(Self {
            marked: marked.map(|board| board.heads()),
            ..field
        })
    }

    fn new(
        width: usize,
        height: usize,
        is_free: impl Fn(Cell) -> bool,
    ) -> Result<Self, BoardError> {
        let mut free = Bitboard::EMPTY;
        // A board checks the size and the border before it looks for the heads.
        let headless = Board::new(width, height, |cell| {
            if !is_free(cell) {
                return Square::Wall;
            }
            free.insert(cell);
            Square::Free
        });
        match headless {
            Ok(_) | Err(BoardError::MissingHead(_)) => Ok(Self {
                width,
                height,
                free,
                marked: None,
            }),
            Err(error) => Err(error),
        }
    }

    /// The width and the height, border included.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// The cells that are no wall.
    pub fn free(&self) -> &Bitboard {
        &self.free
    }

    /// Whether its map marks the cells 1 and 2.
    pub fn marks_a_start(&self) -> bool {
        self.marked.is_some()
    }

    /// The field as the rows of a text map.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |cell| match self.marked {
            Some([first, _]) if first == cell => '1',
            Some([_, second]) if second == cell => '2',
            _ if self.free.contains(cell) => '.',
            _ => '#',
        };
        let row = |row| {
            (0..self.width)
                .map(|column| symbol(Cell::at(row, column)))
                .collect()
        };
        (0..self.height).map(row).collect()
    }

    /// The first board of a game, if the heads are two of the free cells.
    pub fn board(&self, heads: [Cell; 2]) -> Option<Board> {
        let square = |cell| match cell {
            _ if !self.free.contains(cell) => Square::Wall,
            _ if cell == heads[0] => Square::Head(Side::Me),
            _ if cell == heads[1] => Square::Head(Side::Opponent),
            _ => Square::Free,
        };
        Board::new(self.width, self.height, square).ok()
    }
}
