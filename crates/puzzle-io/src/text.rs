//! Pieces of messages about other people's text.

/// Whether a terminal obeys `character` rather than shows it: a control character, a line or
/// paragraph separator, or one that sets the direction or shape of the text after it.
pub fn is_terminal_control(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
        )
}

/// `text` with each [terminal control](is_terminal_control) escaped.
pub fn printable(text: &str) -> String {
    escape(text, |_, character| is_terminal_control(character))
}

/// The same JSON, with nothing that a terminal would obey or a filter of colours would drop. Its
/// writer has escaped the controls below U+007F already.
pub fn printable_json(json: String) -> String {
    let is_raw = |character| character >= '\x7f' && is_terminal_control(character);
    if !json.contains(is_raw) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_raw(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// `text` in double quotes, with its invisible characters escaped too. The marks and joiners of
/// any script, and of emoji, stay as they are.
pub fn quoted(text: &str) -> String {
    let is_unclear = |before: char, character| match character {
        ' ' | '\u{3000}' => false,
        '"' | '\\' | '\u{ad}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => true,
        // A joiner has nothing to join after ASCII.
        '\u{200c}' | '\u{200d}' => before.is_ascii(),
        _ => character.is_whitespace() || is_terminal_control(character),
    };
    format!("\"{}\"", escape(text, is_unclear))
}

/// The start of `text`, [`quoted`] for a message.
pub fn excerpt(text: &str) -> String {
    quoted(&clip(text, 30))
}

/// Escapes each character for which `picks(previous, character)` holds.
fn escape(text: &str, picks: fn(char, char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut before = ' ';
    for character in text.chars() {
        if picks(before, character) {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
        before = character;
    }
    shown
}

/// The double quote, and what editors turn it into.
pub const DOUBLE_QUOTES: &str = "\"“”„‟«»＂";

/// The single quote, and what editors turn it into.
const SINGLE_QUOTES: &str = "'‘’‚‛‹›";

/// Whether `character` is a quote of any kind.
pub fn is_quote(character: char) -> bool {
    DOUBLE_QUOTES.contains(character) || SINGLE_QUOTES.contains(character)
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
    let mut seen = std::collections::BTreeSet::new();
    let mut known: Vec<&str> = known.into_iter().collect();
    known.retain(|name| seen.insert(*name));
    let word = clip(word, 100).to_lowercase();
    let likeness = |name: &&&str| (strsim::jaro_winkler(&word, name) * 1000.0) as u32;
    match known.iter().max_by_key(likeness) {
        Some(nearest) if likeness(&nearest) >= 700 => format!("did you mean `{nearest}`?"),
        _ => format!("the choices are {}", clip(&known.join(", "), 200)),
    }
}

/// The error for a `name` that no `kind` of thing has, with a suggestion from the `known` ones.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let shown = clip(name, 100);
    let nearest = suggest(name, known);
    printable(&format!("no {kind} is called `{shown}`; {nearest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_peoples_text_cannot_drive_the_terminal() {
        assert_eq!(printable("é\x1b[2J\n"), r"é\u{1b}[2J\n");
        let direction = "\u{61c}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}";
        let isolates_and_lines = "\u{2066}\u{2067}\u{2068}\u{2069}\u{85}\u{2028}\u{2029}";
        for command in direction.chars().chain(isolates_and_lines.chars()) {
            let text = format!("א{command}b");
            let shown = format!("א{}b", command.escape_unicode());
            assert_eq!(printable(&text), shown);
            assert_eq!(excerpt(&text), format!("\"{shown}\""));
        }
    }

    #[test]
    fn ordinary_text_stays_readable() {
        for text in [
            "it's cafe\u{301}",
            "हिन्दी ภาษาไทย שָׁלוֹם",
            "می\u{200c}خواهم",
            "東京\u{3000}タワー",
            "👩\u{200d}💻 ❤\u{fe0f} 1\u{fe0f}\u{20e3} 👍🏽 🇬🇷",
            "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        ] {
            assert_eq!(printable(text), text);
            assert_eq!(excerpt(text), format!("\"{text}\""));
        }
    }

    #[test]
    fn each_choice_is_listed_once() {
        assert_eq!(suggest("zz", ["b", "a", "b"]), "the choices are b, a");
    }

    #[test]
    fn an_excerpt_is_short_and_hides_nothing() {
        assert_eq!(excerpt(&"é".repeat(31)), format!("\"{}…\"", "é".repeat(30)));
        assert_eq!(
            excerpt("\"\\\t\u{a0}\u{ad}\u{200b}\u{2060}\u{feff}1\u{200d}"),
            r#""\"\\\t\u{a0}\u{ad}\u{200b}\u{2060}\u{feff}1\u{200d}""#
        );
    }
}
