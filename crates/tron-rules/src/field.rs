//! The walls that all the games of a match have in common.

use crate::bitboard::Bitboard;
use crate::board::{Board, BoardError, Square, check_size, on_border};
use crate::formats::{self, ParseBoardError};
use crate::geometry::{Cell, cells};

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
        let is_free = |cell| matches!(grid.square(cell), Square::Free | Square::Head(_));
        let field = Self::new(grid.width(), grid.height(), is_free);
        let mut field = field.map_err(|error| grid.locate(&error))?;
        let is_head = |cell| matches!(grid.square(cell), Square::Head(_));
        if field.free.cells().any(is_head) {
            field.marked = Some(grid.board()?.heads());
        }
        Ok(field)
    }

    fn new(
        width: usize,
        height: usize,
        is_free: impl Fn(Cell) -> bool,
    ) -> Result<Self, BoardError> {
        check_size(width, height)?;
        let free: Bitboard = cells(width, height).filter(|&cell| is_free(cell)).collect();
        if let Some(gap) = free.cells().find(|&cell| on_border(cell, width, height)) {
            return Err(BoardError::OpenBorder(gap));
        }
        Ok(Self {
            width,
            height,
            free,
            marked: None,
        })
    }

    /// The width and the height, border included.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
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
        let symbols: Vec<char> = cells(self.width, self.height).map(symbol).collect();
        let rows = symbols.chunks(self.width);
        rows.map(|row| row.iter().collect()).collect()
    }

    /// The first board of a game, if the heads are two of the free cells.
    pub fn board(&self, heads: [Cell; 2]) -> Option<Board> {
        Board::at_start(self.size(), self.free, heads)
    }
}
