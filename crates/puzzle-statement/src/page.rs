//! Turns a statement, however it was saved, into numbered lines of plain text.

use crate::error::{Error, MAX_BYTES};
use crate::html;
use crate::line::Line;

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
