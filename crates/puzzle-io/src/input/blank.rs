//! The characters that a reader cannot see.

/// `text` without the white space, zero-width spaces and byte-order marks around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Whether `character` is white space, a zero-width space or a stray byte-order mark.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}
