//! Rows of text in columns, for a terminal or as Markdown.

use std::fmt;

use anstyle::Style;

use crate::text::printable;

/// A table. It displays with its columns lined up.
///
/// ```
/// use puzzle_io::table::Table;
///
/// let mut table = Table::new(["solver", "cases"]).right_from(1);
/// table.row(["bfs", "15"]);
/// assert_eq!(table.markdown(), "| solver | cases |\n|---|--:|\n| bfs | 15 |\n");
/// ```
#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<(Style, String)>>,
    first_right: Option<usize>,
}

impl Table {
    /// A table under these headings. The default table has none.
    pub fn new(headings: impl IntoIterator<Item: Into<String>>) -> Self {
        let mut table = Self::default();
        let bold = Style::new().bold();
        table.styled_row(headings.into_iter().map(|heading| (bold, heading)));
        table
    }

    /// Aligns this column, counted from 0, and all later ones to the right.
    #[must_use]
    pub fn right_from(mut self, column: usize) -> Self {
        self.first_right = Some(column);
        self
    }

    /// Adds a row of plain cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item: Into<String>>) {
        self.styled_row(cells.into_iter().map(|cell| (Style::new(), cell)));
    }

    /// Adds a row in which each cell has a style of its own.
    pub fn styled_row(&mut self, cells: impl IntoIterator<Item = (Style, impl Into<String>)>) {
        let cells = cells
            .into_iter()
            .map(|(style, text)| (style, printable(&text.into())));
        self.rows.push(cells.collect());
    }

    /// The table in Markdown, with its first row as the headings.
    pub fn markdown(&self) -> String {
        let mut text = String::new();
        for (index, row) in self.rows.iter().enumerate() {
            for (_, cell) in row {
                text += &format!("| {} ", cell.replace('|', "\\|"));
            }
            text += "|\n";
            if index == 0 {
                for column in 0..row.len() {
                    text += if self.is_right(column) {
                        "|--:"
                    } else {
                        "|---"
                    };
                }
                text += "|\n";
            }
        }
        text
    }

    fn is_right(&self, column: usize) -> bool {
        self.first_right.is_some_and(|first| column >= first)
    }

    fn width(&self, column: usize) -> Option<usize> {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|(_, text)| text.chars().count()).max()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..).map_while(|column| self.width(column)).collect();
        for row in &self.rows {
            let last = row.iter().rposition(|(_, text)| !text.is_empty());
            let last = last.unwrap_or(0);
            for (column, (style, text)) in row.iter().enumerate().take(last + 1) {
                let gap = if column == 0 { "" } else { "  " };
                let ends_line = column == last && !self.is_right(column);
                let width = if ends_line { 0 } else { widths[column] };
                if self.is_right(column) {
                    write!(f, "{gap}{style}{text:>width$}{style:#}")?;
                } else {
                    write!(f, "{gap}{style}{text:<width$}{style:#}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_and_no_line_ends_in_a_space() {
        let mut table = Table::default().right_from(2);
        table.row(["é", "left", "1"]);
        table.row(["longer", "a", "100"]);
        table.row(["x", "b", ""]);
        assert_eq!(
            table.to_string(),
            "é       left    1\nlonger  a     100\nx       b\n"
        );
    }
}
