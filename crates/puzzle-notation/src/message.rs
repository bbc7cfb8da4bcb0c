//! What the parser tells people.

/// The most notes that are kept.
const MAX_NOTES: usize = 8;

/// What was read, or the reason why nothing was.
pub type Result<T> = std::result::Result<T, String>;

/// What had to be repaired or interpreted, each thing once.
#[derive(Clone, Debug, Default)]
pub struct Notes(pub Vec<String>);

impl Notes {
    /// Adds a note, unless it is there already or there are many.
    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.0.len() < MAX_NOTES && !self.0.contains(&note) {
            self.0.push(note);
        }
    }
}

/// The start of a text's first line, in backquotes, for a message.
pub fn excerpt(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default().trim_end();
    match line.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}
