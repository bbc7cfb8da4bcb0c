//! Turns a statement, however it was saved, into numbered lines of plain text.

use crate::{Error, MAX_BYTES, html};

/// A line of text, and the line of the file that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

pub(crate) fn lines(text: &str) -> Result<Vec<Line>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    let text = text.replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    if text.starts_with("{\\rtf") {
        return Err(Error::Format("rich text (RTF)"));
    }
    if text.starts_with("%PDF") {
        return Err(Error::Format("a PDF"));
    }
    if text.contains("\nContent-Transfer-Encoding: quoted-printable") {
        return Err(Error::Format("a web archive (MHTML) or an email"));
    }
    if html::is_html(&text) {
        return Ok(html::lines(&text));
    }
    let quoted = text
        .lines()
        .all(|line| line.starts_with('>') || line.trim().is_empty());
    let line = |(text, number): (&str, usize)| {
        let text = text.strip_prefix('>').filter(|_| quoted).unwrap_or(text);
        Line {
            number,
            text: text.to_owned(),
        }
    };
    Ok(text.lines().zip(1..).map(line).collect())
}

/// The text of some lines, each ended by a line feed.
pub(crate) fn join(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
}

/// The text of some lines as a person would keep it: no runs of blank lines, none at either end.
pub(crate) fn tidy(lines: &[Line]) -> String {
    let paragraphs = lines
        .split(Line::is_blank)
        .filter(|lines| !lines.is_empty());
    paragraphs.map(join).collect::<Vec<_>>().join("\n")
}

/// The start of a text's first line, in backquotes, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default().trim_end();
    match line.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}
