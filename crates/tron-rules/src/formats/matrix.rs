//! Cody's matrix, however it was saved: `disp`, `mat2str`, `save`, CSV or JSON.
//!
//! The text is cut into numbers, each with the punctuation before it. Which punctuation ends a row
//! is then decided once for the whole text. `disp` prints a wide matrix as blocks of columns, which
//! are set side by side.

use super::grid::{Entry, Grid, ParseBoardError, Place};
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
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
    let mut rows: Vec<Vec<Entry>> = Vec::new();
    for block in blocks(text)?
        .iter()
        .filter(|block| !block.numbers.is_empty())
    {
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
        rows.iter_mut()
            .zip(Grid::new(more)?.0)
            .for_each(|(row, more)| row.extend(more));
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

fn blocks(text: &str) -> Result<Vec<Block>, ParseBoardError> {
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let mut gap = Gap::LineEnd;
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_comment(line);
        if let Some(first) = first_column(line) {
            blocks.push(block);
            block = Block {
                heading: Some((first, (number, 1))),
                numbers: Vec::new(),
            };
            continue;
        }
        let continued = line.trim_end().strip_suffix("...");
        let line = continued.unwrap_or(line);
        // A name may stand before the numbers: `board =`, `int8([`, `{"board": [`.
        let is_first = blocks.is_empty() && block.numbers.is_empty();
        let name = if is_first { name_length(line) } else { 0 };
        let mut column = line[..name].chars().count() + 1;
        let mut commas = 0;
        for piece in line[name..].split_inclusive(is_punctuation) {
            let word = piece.trim_end_matches(is_punctuation);
            if !word.is_empty() {
                let place = (number, column);
                if std::mem::take(&mut commas) > 1 {
                    let cause = "the field before this one is empty; a free cell is 0";
                    return Err(ParseBoardError::at(place, cause));
                }
                block.numbers.push((gap, (square(word, place)?, place)));
                gap = Gap::Space;
            }
            gap = gap.max(match piece.chars().last() {
                Some(';') => Gap::Semicolon,
                Some(']') => Gap::Bracket,
                _ => Gap::Space,
            });
            commas += usize::from(piece.ends_with(','));
            column += piece.chars().count();
        }
        if continued.is_none() {
            gap = gap.max(Gap::LineEnd);
        }
    }
    blocks.push(block);
    Ok(blocks)
}

/// A `#` opens a comment only as a word of its own: a spreadsheet's `#N/A` is a bad cell.
fn without_comment(line: &str) -> &str {
    let opens = |&(index, mark): &(usize, &str)| {
        mark == "%"
            || line[index + 1..]
                .chars()
                .next()
                .is_none_or(char::is_whitespace)
    };
    let comment = line.match_indices(['%', '#']).find(opens);
    comment.map_or(line, |(index, _)| &line[..index])
}

/// The bytes up to the first bracket, or else up to and with the `=`.
fn name_length(line: &str) -> usize {
    line.find('[')
        .or_else(|| Some(line.find('=')? + 1))
        .unwrap_or(0)
}

fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace() || ",;[](){}\"'".contains(symbol)
}

/// Reads 21 from `Columns 21 through 40:`, `Columns 21 and 22` or `Column 21:`.
fn first_column(line: &str) -> Option<usize> {
    let mut words = line.split_whitespace();
    words
        .next()
        .filter(|word| ["Column", "Columns"].contains(word))?;
    words.next()?.trim_end_matches(':').parse().ok()
}

fn square(word: &str, place: Place) -> Result<Square, ParseBoardError> {
    let value: Option<f64> = word.replace('\u{2212}', "-").parse().ok();
    let found = NUMBERS
        .iter()
        .find(|&&(number, _)| Some(f64::from(number)) == value);
    found.map(|&(_, square)| square).ok_or_else(|| {
        let word = format!("{word:.30}");
        let cause =
            format!("{word:?} is not a cell of Cody's matrix, which has -3, -2, -1, 0, 1 and 2");
        ParseBoardError::at(place, cause)
    })
}
