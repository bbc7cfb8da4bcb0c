//! Pieces of messages about other people's text.

/// Escapes the control characters of `text`, so that a terminal shows them
/// rather than obeys them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Quotes the start of `text` for a message, with invisible characters escaped.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", clip(text, 30))
}

/// At most `width` characters of `text`, with `…` where the rest was.
pub fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// What to tell someone whose `word` is not among `known`: the nearest, or else all of them.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let word = clip(word, 100).to_lowercase();
    let likeness = |name: &&&str| (strsim::jaro_winkler(&word, name) * 1000.0) as u32;
    match known.iter().max_by_key(likeness) {
        Some(nearest) if likeness(&nearest) >= 700 => format!("did you mean `{nearest}`?"),
        _ => format!("the choices are {}", clip(&known.join(", "), 200)),
    }
}

/// The error for a `name` that no `kind` of thing has, with a suggestion from the `known` ones.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let (shown, nearest) = (clip(name, 100), suggest(name, known));
    printable(&format!("no {kind} is called `{shown}`; {nearest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_cannot_drive_the_terminal() {
        assert_eq!(printable("é\x1b[2J\n"), r"é\u{1b}[2J\n");
        assert_eq!(excerpt(&"é".repeat(31)), format!("\"{}…\"", "é".repeat(30)));
    }
}
