//! One spelling for the many ways to write a limit: `$n ≤ 10⁵` becomes `n <= 10^5`.

use regex::{Captures, regex};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const SPELLINGS: &[(&str, &str)] = &[
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    (r"\leq", "<="),
    (r"\le", "<="),
    (r"\times", "*"),
    (r"\cdot", "*"),
    ("×", "*"),
    ("·", "*"),
    ("−", "-"),
    ("–", "-"),
    ("**", "^"),
    ("‘", "'"),
    ("’", "'"),
    (".size()", ".length"),
    (".length()", ".length"),
    (" that contains only ", " containing only "),
    (", inclusive", ""),
    (" (inclusive)", ""),
    (" inclusive", ""),
];

/// Whether a text has a power, so that its superscripts were not lost.
pub(super) fn has_power(text: &str) -> bool {
    regex!(r"[0-9](\^|\*\*[0-9]|[⁰¹²³⁴-⁹])").is_match(text)
}

/// The text with plain signs and single spaces, and with no sigils, code marks or full stop.
pub(super) fn plain(text: &str) -> String {
    let marks = regex!(r#"('.'|".")|[@$]([A-Za-z])|[`$\p{Cf}]"#);
    let text = marks.replace_all(text, "$1$2");
    let text = regex!("[⁰¹²³⁴-⁹]+").replace_all(&text, |found: &Captures| {
        let digit = |raised| SUPERSCRIPTS.chars().position(|c| c == raised);
        let digits = found[0].chars().filter_map(digit);
        digits.fold(String::from("^"), |power, digit| format!("{power}{digit}"))
    });
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (written, plain) in SPELLINGS {
        text = text.replace(written, plain);
    }
    let text = regex!(r"\^\{([0-9]+)\}").replace_all(&text, "^$1");
    let text = regex!(r"\(([0-9]+\^[0-9]+)\)").replace_all(&text, "$1");
    let text = regex!(r"\b([0-9]+)e([0-9]+)\b").replace_all(&text, "$1*10^$2");
    let text = regex!(r"\b(?:len|length)\(([^()]+)\)").replace_all(&text, "$1.length");
    let text = regex!(r"\((contains only [^()]+)\)").replace_all(&text, "$1");
    let text = regex!(r"(\[i\] ==? )\((\w+(, ?\w+)+)\)").replace_all(&text, "$1[$2]");
    // `[1,100]` is a range, and no number.
    let thousands = regex!(r"(?:^|[^\[({0-9-])-?[0-9]{1,3}(?:,[0-9]{3})+\b");
    let text = thousands.replace_all(&text, |found: &Captures| {
        let (before, number) = found[0].split_at(found[0].find(char::is_numeric).unwrap_or(0));
        format!("{before}{}", number.replace(',', ""))
    });
    text.trim_end_matches(['.', ';', ',', '。', ' ']).to_owned()
}
