//! Lines of plain text that know their place in the file.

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
