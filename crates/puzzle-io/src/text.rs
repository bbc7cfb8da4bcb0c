//! Pieces of messages about other people's text.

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
    crate::cli::printable(&format!("no {kind} is called `{shown}`; {nearest}"))
}
