//! Turns a statement, however it was saved, into numbered lines of plain text.
//!
//! Nothing says what format a text has, and an example may hold any character. So what stands in
//! quotes is data wherever the markup leaves a doubt.

mod comment;
mod html;
mod markdown;
mod strings;

use regex::regex;

use crate::error::{Error, MAX_BYTES};
use crate::label::{self, Role};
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
    let text = strings::plain_spaces(&text);
    let comment = comment::unwrap(&text);
    let text = comment.as_deref().unwrap_or(&text);

    let document =
        regex!(r"(?is)\A\s*(<(!--.*?--|\?xml[^>]*)>\s*)*<(!doctype|html|head|body)[\s>]");
    let is_markdown = is_markdown(text);
    let mut page = html::Page::default();
    if document.is_match(text) || !is_markdown && html::starts_with_tag(text.trim_start()) {
        page.html(text);
    } else if is_markdown || has_label_after(regex!(r#"(?i)["a-z0-9]>\s*"#), text) {
        markdown::render(text, &mut page);
    } else {
        page.verbatim(text);
    }
    // Entities may have stood for more of the odd spaces.
    let mut lines = page.finish();
    for line in &mut lines {
        line.text = strings::plain_spaces(&line.text).into_owned();
    }
    if comment.is_some() {
        lines = comment::rejoin(lines);
    }
    Ok(lines)
}

/// By its front matter, headings or fences, a bold label, or an escaped bracket in an input.
fn is_markdown(text: &str) -> bool {
    let has_escape = |line: &str| {
        let unquoted = line.split(['"', '\'']).next().unwrap_or_default();
        unquoted.contains("\\[") && label::opening(line) == Some(Role::Input)
    };
    regex!(r"(?m)\A\s*(---\n|# )|^ {0,3}(#{2,6} .*\p{L}|```|~~~)").is_match(text)
        || has_label_after(regex!(r"(?m)^[^\w\n]*(\*\*|__)"), text)
        || text.lines().any(has_escape)
}

/// Whether some example starts right after such markup.
fn has_label_after(markup: &regex::Regex, text: &str) -> bool {
    let mut labels = markup
        .find_iter(text)
        .filter_map(|found| label::at_start(&text[found.end()..]));
    labels.any(|(role, _)| matches!(role, Role::Example | Role::Input | Role::Signature))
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
