//! Text in a command that the user can paste.

use std::fmt::Write;

/// `word` as a shell reads it back, with no character that could steer a terminal.
pub fn shell_word(word: &str) -> String {
    if !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_./:+,@".contains(c))
    {
        return word.to_owned();
    }
    if !word.contains(char::is_control) {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    let mut quoted = "$'".to_owned();
    for byte in word.bytes() {
        match byte {
            b' '..=b'~' if !br"'\!".contains(&byte) => quoted.push(byte.into()),
            _ => _ = write!(quoted, "\\{byte:03o}"),
        }
    }
    quoted + "'"
}
