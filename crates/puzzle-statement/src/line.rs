//! Lines of plain text that know their place in the file.

use regex::regex;

use crate::label::{self, Role};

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

/// The sentences, each with the line that it starts on. Examples' values are not prose.
pub(crate) fn sentences(lines: &[Line]) -> Vec<(usize, String)> {
    let mut sentences: Vec<(usize, String)> = Vec::new();
    let mut open = false;
    for line in lines {
        if line.is_blank()
            || matches!(label::opening(&line.text), Some(Role::Input | Role::Output))
            || regex!(r#"^\W*Returns:|^\s*([$@]\w+ *=|[{"].*[,}"]\s*$)"#).is_match(&line.text)
        {
            open = false;
            continue;
        }
        for word in line.text.split_whitespace() {
            let word = Some(word.trim_matches(['`', '*', '_']))
                .filter(|bare| bare.contains(char::is_alphanumeric))
                .unwrap_or(word);
            match sentences.last_mut().filter(|_| open) {
                Some((_, sentence)) => sentence.extend([" ", word]),
                None => sentences.push((line.number, word.into())),
            }
            open = !word.ends_with(['.', '!', '?']);
        }
    }
    sentences
}
