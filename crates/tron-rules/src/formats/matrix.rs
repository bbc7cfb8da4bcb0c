//! Cody's matrix, however it was saved: `disp`, `mat2str`, `save`, CSV or JSON.
//!
//! The text is cut into numbers, each with the punctuation before it. Which punctuation ends a row
//! is then decided once for the whole text. `disp` prints a wide matrix as blocks of columns, which
//! are set side by side. Octave saves a matrix of integers a column at a time.

use super::captions::Line;
use super::grid::{Entry, Grid, ParseBoardError, Place, StatedSize};
use crate::board::{Side, Square};

/// Cody's number for each square.
const NUMBERS: [(i8, Square); 6] = [
    (0, Square::Free),
    (1, Square::Head(Side::Me)),
    (2, Square::Head(Side::Opponent)),
    (-1, Square::Trail(Side::Me)),
    (-2, Square::Trail(Side::Opponent)),
    (-3, Square::Wall),
];

impl Square {
    /// This square's number in Cody's matrix, from -3 to 2.
    pub fn number(self) -> i8 {
        let found = NUMBERS.iter().find(|&&(_, square)| square == self);
        found.expect("every square has a number").0
    }
}

/// The strongest punctuation between two numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    Space,
    Semicolon,
    LineEnd,
    Bracket,
}

/// The numbers under one `Columns 1 through 20:`, or all of them if there is no such heading.
#[derive(Default)]
struct Block {
    /// The column that the heading names first, and the heading's place.
    heading: Option<(usize, Place)>,
    numbers: Vec<(Gap, Entry)>,
}

pub(super) fn parse(text: &str) -> Result<Grid, ParseBoardError> {
    let mut scanner = Scanner::default();
    for (number, line) in (1..).zip(text.lines()) {
        scanner.read(number, line)?;
    }
    scanner.blocks.push(scanner.block);
    let grid = match scanner.stated {
        Some(stated) if scanner.is_by_columns => by_columns(&scanner.blocks, stated)?,
        _ => side_by_side(&scanner.blocks)?,
    };
    let found @ [width, height] = [grid.width(), grid.height()];
    match scanner.stated {
        Some(stated) if stated.size != found => {
            Err(stated.mismatch(format!("{width} and {height}")))
        }
        _ => Ok(grid),
    }
}

fn by_columns(blocks: &[Block], stated: StatedSize) -> Result<Grid, ParseBoardError> {
    let [width, height] = stated.size;
    let numbers = blocks.iter().flat_map(|block| &block.numbers);
    let entries: Vec<Entry> = numbers.map(|&(_, entry)| entry).collect();
    if entries.is_empty() || width.checked_mul(height) != Some(entries.len()) {
        return Err(stated.mismatch(format!("{} numbers", entries.len())));
    }
    let row = |row| entries[row..].iter().step_by(height).copied().collect();
    Grid::new((0..height).map(row).collect())
}

fn side_by_side(blocks: &[Block]) -> Result<Grid, ParseBoardError> {
    let mut rows: Vec<Vec<Entry>> = Vec::new();
    for block in blocks.iter().filter(|block| !block.numbers.is_empty()) {
        let more = block.rows();
        let width = rows.first().map_or(0, Vec::len);
        if let Some((first, place)) = block.heading {
            if first != width + 1 {
                let cause = format!("column {} should come next, not {first}", width + 1);
                return Err(ParseBoardError::at(place, cause));
            }
            if width > 0 && more.len() != rows.len() {
                let (these, those) = (more.len(), rows.len());
                let cause = format!("these columns have {these} rows, but the first have {those}");
                return Err(ParseBoardError::at(place, cause));
            }
        }
        rows.resize(more.len(), Vec::new());
        for (row, more) in rows.iter_mut().zip(Grid::new(more)?.0) {
            row.extend(more);
        }
    }
    Grid::new(rows)
}

impl Block {
    fn rows(&self) -> Vec<Vec<Entry>> {
        let has = |gap| self.numbers[1..].iter().any(|&(other, _)| other == gap);
        let row_end = if has(Gap::Bracket) {
            Gap::Bracket
        } else if has(Gap::Space) {
            Gap::Semicolon
        } else {
            Gap::LineEnd
        };
        let rows = self.numbers.chunk_by(|_, &(gap, _)| gap < row_end);
        rows.map(|row| row.iter().map(|&(_, entry)| entry).collect())
            .collect()
    }
}

/// Cuts the text into numbers, a line at a time.
#[derive(Default)]
struct Scanner {
    blocks: Vec<Block>,
    block: Block,
    /// The strongest punctuation since the last number.
    gap: Gap,
    stated: Option<StatedSize>,
    is_by_columns: bool,
}

impl Scanner {
    fn read(&mut self, line: usize, text: &str) -> Result<(), ParseBoardError> {
        let error = |cause| Err(ParseBoardError::at((line, 1), cause));
        let is_first = self.blocks.is_empty() && self.block.numbers.is_empty();
        match Line::read(text, is_first) {
            Line::Columns(first) => {
                self.blocks.push(std::mem::take(&mut self.block));
                self.block.heading = Some((first, (line, 1)));
            }
            Line::Size(size) => self.stated = Some(StatedSize { line, size }),
            Line::Variable | Line::Dimensions if !is_first => {
                return error("a second variable starts here; save the board alone");
            }
            Line::Variable => {}
            Line::Dimensions => self.is_by_columns = true,
            Line::Numbers(text, _) if self.is_by_columns && self.stated.is_none() => {
                let size: Result<Vec<_>, _> = text.split_whitespace().map(str::parse).collect();
                match size.as_deref() {
                    Ok([]) => {}
                    Ok(&[height, width]) => {
                        let size = [width, height];
                        self.stated = Some(StatedSize { line, size });
                    }
                    _ => return error("after `# ndims: 2` come the board's rows and columns"),
                }
            }
            Line::Numbers(text, start) => self.scan(line, text, start)?,
        }
        Ok(())
    }

    /// Reads the numbers of a line's `text`, which begin at its byte `start`.
    fn scan(&mut self, line: usize, text: &str, start: usize) -> Result<(), ParseBoardError> {
        let Self { block, gap, .. } = self;
        let continued = text[start..].trim_end().strip_suffix("...");
        let numbers = continued.unwrap_or(&text[start..]);
        let mut column = text[..start].chars().count() + 1;
        let mut commas = 0;
        for piece in numbers.split_inclusive(is_punctuation) {
            let word = piece.trim_end_matches(is_punctuation);
            if !word.is_empty() {
                let place = (line, column);
                if std::mem::take(&mut commas) > 1 {
                    let cause = "the field before this one is empty; a free cell is 0";
                    return Err(ParseBoardError::at(place, cause));
                }
                block.numbers.push((*gap, (square(word, place)?, place)));
                *gap = Gap::Space;
            }
            *gap = (*gap).max(match piece.chars().last() {
                Some(';') => Gap::Semicolon,
                Some(']') => Gap::Bracket,
                _ => Gap::Space,
            });
            commas += usize::from(piece.ends_with(','));
            column += piece.chars().count();
        }
        if continued.is_none() {
            *gap = (*gap).max(Gap::LineEnd);
        }
        Ok(())
    }
}

fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace() || ",;[](){}\"'".contains(symbol)
}

fn square(word: &str, place: Place) -> Result<Square, ParseBoardError> {
    let value: Option<f64> = word.replace('\u{2212}', "-").parse().ok();
    for (number, square) in NUMBERS {
        if value == Some(number.into()) {
            return Ok(square);
        }
    }
    let word = format!("{word:.30}");
    let cause =
        format!("{word:?} is not a cell of Cody's matrix, which has -3, -2, -1, 0, 1 and 2");
    Err(ParseBoardError::at(place, cause))
}
