//! The text map: `#` for a wall or a trail, a space for a free cell, `1` and `2` for the heads.
//!
//! A line `WIDTH HEIGHT` may come first, and `.` may stand for a space. Rows that make a walled
//! rectangle may be indented in any way. Otherwise the map is read as it stands on the page, and the
//! blanks outside its wall are wall too.

use std::collections::VecDeque;
use std::fmt;

use super::grid::{Entry, Grid, ParseBoardError, StatedSize};
use crate::bitboard::Bitboard;
use crate::board::{Board, BoardError, Side, Square, check_size, on_border};
use crate::geometry::cells;

/// Whether some line is a row of a map. A comment such as `# name: board` is not.
pub(super) fn is_map(text: &str) -> bool {
    text.lines().any(|line| {
        line.matches('#').count() >= 2 && line.trim().chars().all(|symbol| square(symbol).is_some())
    })
}

fn square(symbol: char) -> Option<Square> {
    match symbol {
        '#' => Some(Square::Wall),
        ' ' | '.' | '\u{a0}' => Some(Square::Free),
        '1' => Some(Square::Head(Side::Me)),
        '2' => Some(Square::Head(Side::Opponent)),
        _ => None,
    }
}

pub(super) fn parse(text: &str) -> Result<Grid, ParseBoardError> {
    let is_blank = |(_, line): &(usize, &str)| line.trim().is_empty();
    let mut lines: Vec<_> = (1..).zip(text.lines()).skip_while(is_blank).collect();
    let stated = lines.first().and_then(|&(number, line)| size(number, line));
    lines.drain(..usize::from(stated.is_some()));
    let rows = lines.iter().filter(|line| !is_blank(line));
    let rows: Vec<_> = rows
        .map(|&(number, line)| row(number, line))
        .collect::<Result<_, _>>()?;

    let mut grid = match Grid::new(rows.clone()) {
        Ok(grid) if stated.is_none_or(|stated| stated.size == [grid.width(), grid.height()]) => {
            grid
        }
        _ => as_on_the_page(&rows)?,
    };
    if let Some(stated) = stated {
        let [width, height] = stated.size;
        // Rows and columns that are all blank may make up the stated size.
        let longest = lines.iter().map(|(_, line)| line.chars().count()).max();
        if !(grid.width()..=longest.unwrap_or(0)).contains(&width)
            || !(grid.height()..=lines.len()).contains(&height)
        {
            return Err(stated.mismatch(format!("{} and {}", grid.width(), grid.height())));
        }
    }
    check_size(grid.width(), grid.height()).map_err(ParseBoardError::nowhere)?;
    wall_up_the_outside(&mut grid)?;
    Ok(grid)
}

/// Reads a line `WIDTH HEIGHT`.
fn size(line: usize, text: &str) -> Option<StatedSize> {
    let (width, height) = text.trim().split_once(char::is_whitespace)?;
    let size = [width.parse().ok()?, height.trim().parse().ok()?];
    Some(StatedSize { line, size })
}

/// The smallest rectangle that holds each square in its own column of the text.
fn as_on_the_page(rows: &[Vec<Entry>]) -> Result<Grid, ParseBoardError> {
    let columns = || rows.iter().flatten().map(|&(_, (_, column))| column);
    let (left, right) = (columns().min().unwrap_or(1), columns().max().unwrap_or(1));
    check_size(right + 1 - left, rows.len()).map_err(ParseBoardError::nowhere)?;
    let padded = |row: &Vec<Entry>| {
        let (_, (line, first)) = row[0];
        let entry = |column: usize| {
            let given = column.checked_sub(first).and_then(|index| row.get(index));
            given.copied().unwrap_or((Square::Free, (line, column)))
        };
        (left..=right).map(entry).collect()
    };
    Grid::new(rows.iter().map(padded).collect())
}

/// Floods in from the border, and turns the blanks that it meets into wall. It must not meet a head,
/// nor every blank of a map that has none: then the wall has a gap.
fn wall_up_the_outside(grid: &mut Grid) -> Result<(), ParseBoardError> {
    let (width, height) = (grid.width(), grid.height());
    let is_open = |&cell: &_| grid.square(cell) != Square::Wall;
    let mut inside: Bitboard = cells(width, height).filter(is_open).collect();
    // Each cell is queued with the cell of the border where the flood came in.
    let border = cells(width, height).filter(|&cell| on_border(cell, width, height));
    let mut queue: VecDeque<_> = border.map(|cell| (cell, cell)).collect();
    while let Some((cell, gap)) = queue.pop_front() {
        if !inside.contains(cell) {
            continue;
        }
        inside.remove(cell);
        if grid.square(cell) != Square::Free || inside.is_empty() {
            return Err(grid.locate(&BoardError::OpenBorder(gap)));
        }
        grid.0[cell.row()][cell.column()].0 = Square::Wall;
        queue.extend(cell.neighbours().map(|next| (next, gap)));
    }
    Ok(())
}

fn row(number: usize, line: &str) -> Result<Vec<Entry>, ParseBoardError> {
    let entry = |(column, symbol)| match square(symbol) {
        Some(square) => Ok((square, (number, column))),
        None => Err(ParseBoardError::at(
            (number, column),
            format!("{symbol:?} is not a cell of a map, which has '#', ' ' or '.', '1' and '2'"),
        )),
    };
    let symbols = (1..).zip(line.trim_end().chars());
    symbols
        .skip_while(|(_, symbol)| symbol.is_whitespace())
        .map(entry)
        .collect()
}

/// Writes the board as a text map, each row ended by a newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(|square| match square {
            Square::Free => ' ',
            Square::Head(Side::Me) => '1',
            Square::Head(Side::Opponent) => '2',
            Square::Wall | Square::Trail(_) => '#',
        }))
    }
}
