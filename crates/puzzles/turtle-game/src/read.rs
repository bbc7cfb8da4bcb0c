//! Reads a board as it is typed or pasted: a row a line, or a list like `{"..", ".."}`.

use puzzle_io::text::is_quote;
use puzzle_kit::input::{self, Error, Line, Lines, MB, Position, Reader};

use crate::board::{BadBoard, Board, Builder};
use crate::row;

const LONGEST_LINE: u64 = 256 * MB;

impl Board {
    /// Reads a board with a row on each line, or as a list in brackets or quotes.
    ///
    /// ```
    /// use puzzle_kit::input::{MB, Reader};
    /// use turtle_game::Board;
    ///
    /// let pasted = Reader::new("pasted", &br#"{".#", ".."}"#[..], MB);
    /// assert_eq!(Board::read(pasted)?, Board::new([".#", ".."])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(reader: Reader) -> Result<Self, Error> {
        let name = reader.name().to_owned();
        let mut lines = Lines::new(reader, LONGEST_LINE);
        let mut parser = Parser {
            builder: Builder::new(),
            place: Place::Start,
            listed: false,
            after_comma: false,
        };
        while let Some(Line { number, text, .. }) = lines.next_line()? {
            let mut rest = text;
            parser.line(&mut rest).map_err(|cause| {
                let read = &text[..text.len() - rest.len()];
                Error::new(&name, cause).at(Position::line_start(number).after(read))
            })?;
        }
        if let Place::InList { closer } = parser.place {
            let cause = format!("the list of rows ends without its closing '{closer}'");
            return Err(Error::new(name, cause));
        }
        parser
            .builder
            .finish()
            .map_err(|cause| Error::new(name, cause))
    }
}

struct Parser {
    builder: Builder,
    place: Place,
    /// Two rows have shared a line.
    listed: bool,
    /// A comma has come since the last row.
    after_comma: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    InRows,
    InList { closer: char },
    AfterList,
}

impl Parser {
    /// Reads the line `rest`, which an error leaves at the fault.
    fn line(&mut self, rest: &mut &str) -> Result<(), String> {
        let mut first_on_line = true;
        loop {
            *rest = rest.trim_start_matches(input::is_blank);
            let Some(next) = rest.chars().next() else {
                return Ok(());
            };
            match (next, self.place) {
                (',' | ';', _) => self.after_comma = true,
                (_, Place::AfterList) => return Err("there is more after the list of rows".into()),
                ('{', Place::Start) => self.place = Place::InList { closer: '}' },
                ('[', Place::Start) => self.place = Place::InList { closer: ']' },
                ('(', Place::Start) => self.place = Place::InList { closer: ')' },
                (_, Place::InList { closer }) if next == closer => self.place = Place::AfterList,
                _ => {
                    self.listed |= !first_on_line;
                    self.check_is_row(next)?;
                    self.row(rest)?;
                    (first_on_line, self.after_comma) = (false, false);
                    continue;
                }
            }
            *rest = &rest[1..];
        }
    }

    /// Refuses a table of single cells, like `. . #`, which would read as one tall
    /// column: where rows share lines, they all need commas, and brackets or quotes.
    fn check_is_row(&self, first: char) -> Result<(), &'static str> {
        let is_enclosed = || is_quote(first) || matches!(self.place, Place::InList { .. });
        if self.listed && !(self.after_comma && is_enclosed()) {
            return Err(
                "write each row on its own line, with nothing between its cells, \
                        or list the rows as {\"..\", \"..\"}",
            );
        }
        Ok(())
    }

    /// Reads the row, bare or quoted, at the start of `rest`.
    fn row(&mut self, rest: &mut &str) -> Result<(), String> {
        let is_bare = rest.starts_with(['.', '#']);
        let quoted = if is_bare {
            None
        } else {
            rest.strip_prefix(is_quote)
        };
        let (cells, tail) = row::split_cells(quoted.unwrap_or(rest));
        let (stray, after) = match quoted {
            Some(_) => tail
                .split_once(is_quote)
                .ok_or("this quote is never closed")?,
            None if is_bare && tail.starts_with(ends_bare_row) => ("", tail),
            None => (tail, ""),
        };
        self.builder.push(cells, stray).map_err(|bad| {
            if let BadBoard::NotACell { .. } = bad {
                *rest = tail;
            }
            bad.to_string()
        })?;
        if self.place == Place::Start {
            self.place = Place::InRows;
        }
        *rest = after;
        Ok(())
    }
}

fn ends_bare_row(character: char) -> bool {
    input::is_blank(character) || ",;}])".contains(character)
}
