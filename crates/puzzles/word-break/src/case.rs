//! Matching without regard to case.

/// `text` in one case. Fold both the words and the text to ignore case.
///
/// Each character gives exactly one, so a cut in the folded text is a cut in the
/// original after as many characters. Hence `ß` does not match `ss`.
///
/// ```
/// assert_eq!(word_break::fold_case("ΟΔΌΣ"), word_break::fold_case("Οδός"));
/// ```
pub fn fold_case(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    folded.extend(text.chars().map(fold));
    folded
}

fn fold(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    // Going by way of the capital unites letters that share one, like σ and ς.
    let mut capitals = letter.to_uppercase();
    let capital = match (capitals.next(), capitals.next()) {
        (Some(capital), None) => capital,
        _ => letter,
    };
    capital.to_lowercase().next().unwrap_or(capital)
}
