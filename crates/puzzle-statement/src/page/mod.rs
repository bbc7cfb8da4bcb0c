//! Turns a statement, however it was saved, into numbered lines of plain text.
//!
//! Nothing says what format a text has, and an example may hold any character. So what stands in
//! quotes is data wherever the markup leaves a doubt.

mod html;
mod margin;
mod markdown;
mod strings;

use regex::regex;

use crate::error::{Error, MAX_BYTES};
use crate::line::Line;

pub(crate) fn lines(text: &str) -> Result<Vec<Line>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    refuse_other_formats(text.trim_start_matches('\u{feff}'))?;
    let text = text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    let text = margin::remove(&strings::plain_spaces(&text));

    let document =
        regex!(r"(?is)\A\s*(<(!--.*?--|\?xml[^>]*)>\s*)*<(!doctype|html|head|body)[\s>]");
    let markdown = regex!(
        r"(?mx) \A\s*(---\n|\#\ ) | ^\ {0,3}(\#{2,6}\ .*[A-Za-z]|```|~~~)
        | ^\W*(\*\*|__)(Example|Input) | ^\W*Input:[^\x22'\n]*\\\["
    );
    let tagged_label = regex!(r#"(?i)["a-z0-9]>\s*(example|input|method signature)"#);
    let is_markdown = markdown.is_match(&text);
    let mut page = html::Page::default();
    if document.is_match(&text) || !is_markdown && html::starts_with_tag(text.trim_start()) {
        page.html(&text);
    } else if is_markdown || tagged_label.is_match(&text) {
        markdown::render(&text, &mut page);
    } else {
        page.verbatim(&text);
    }
    // Entities may have stood for more of the odd spaces.
    let plain = |line: Line| Line {
        text: strings::plain_spaces(&line.text).into_owned(),
        ..line
    };
    Ok(page.finish().into_iter().map(plain).collect())
}

fn refuse_other_formats(text: &str) -> Result<(), Error> {
    if text.starts_with("{\\rtf") {
        Err(Error::Format("rich text (RTF)"))
    } else if text.starts_with("%PDF") {
        Err(Error::Format("a PDF"))
    } else if text.contains("\nContent-Transfer-Encoding: quoted-printable") {
        Err(Error::Format("a web archive (MHTML) or an email"))
    } else {
        Ok(())
    }
}
