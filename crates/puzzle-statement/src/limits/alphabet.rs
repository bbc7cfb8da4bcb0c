//! Reads a list of characters, such as `lowercase English letters, digits and '_'`.

use std::collections::BTreeSet;

use regex::regex;

/// The characters that a list names, if every word of it is understood.
pub(super) fn read(list: &str) -> Option<BTreeSet<char>> {
    // Words that only describe the quoted characters after them, as in `digits '0' and '1'`.
    let description = regex!(
        r#"(?x) ^((lower|upper)[\ -]?case\ |English\ |square\ |special\ |exclamation\ |question\ )*
        (letter|digit|character|symbol|space|operator|parenthese|bracket|comma|plus|minus|dot|period|slash|dashe?|hyphen|mark)s?
        :?\ (from\ |in\ |between\ )?[(\[{]?(?<quote>['"])"#
    );
    let range = regex!(r#"^['"](.)['"] ?(?:-|to|through|\.\.) ?['"](.)['"]|^([0a])-([1-9z])\b"#);
    let single = regex!(r#"^'(.)'|^"(.)"|^([0-9])\b|^([?*#+_()])(?:$|,| and | or | only)"#);
    let filler =
        regex!(r"^(?:(?:and/or|and|or|only|the|either|an?|one of|characters?)\b|[ ,\[\]{}])");

    let mut characters = BTreeSet::new();
    let mut rest = list;
    // Whether a bracket has been opened that is no character of the list.
    let mut is_in_brackets = false;
    while !rest.is_empty() {
        let length = if let Some(found) = description.captures(rest) {
            is_in_brackets |= found[0].contains('(');
            found.name("quote")?.start()
        } else if is_in_brackets && rest.starts_with(')') {
            is_in_brackets = false;
            1
        } else if let Some(found) = range.captures(rest) {
            let (whole, [first, last]) = found.extract();
            characters.extend(first.chars().next()?..=last.chars().next()?);
            whole.len()
        } else if let Some((length, ranges)) = class(rest) {
            let ends: Vec<char> = ranges.chars().collect();
            characters.extend(ends.chunks(2).flat_map(|ends| ends[0]..=ends[1]));
            length
        } else if let Some(found) = single.captures(rest) {
            let (whole, [character]) = found.extract();
            characters.extend(character.chars());
            whole.len()
        } else {
            filler.find(rest)?.len()
        };
        rest = &rest[length..];
    }
    Some(characters).filter(|characters| (1..=256).contains(&characters.len()))
}

/// The length of the name of a class that opens `text`, and the first and last of each of its ranges.
fn class(text: &str) -> Option<(usize, &'static str)> {
    let letters = regex!(
        r"(?xi) ^(english\ )? (?<cases>(lower|upper)([\ -]?case)?(\ (and|or|and/or)\ (lower|upper)[\ -]?case)?\ )?
        (english\ |latin\ )? (?<noun>letter|alphabetic\ character|character)s?\b
        (\ \((both\ )?(lower|upper)-?case\ and\ (lower|upper)-?case\) | \ \('a'(-|\ to\ )'z'\) | \ \('A'-'Z'\))?"
    );
    if let Some(found) = letters.captures(text) {
        let cases = found.name("cases").map_or("", |cases| cases.as_str());
        let ranges = match (cases.contains("ower"), cases.contains("pper")) {
            (true, false) => "az",
            (false, true) => "AZ",
            (false, false) if &found["noun"] == "character" => return None,
            _ => "AZaz",
        };
        return Some((found[0].len(), ranges));
    }
    let others = [
        (regex!(r"^digits?\b( \(0-9\)| 0-9)?"), "09"),
        (regex!(r"^spaces?\b"), "  "),
        (regex!(r"^printable ASCII characters?\b"), " ~"),
        (regex!(r"^alphanumeric characters?\b"), "09AZaz"),
    ];
    (others.iter()).find_map(|(name, ranges)| Some((name.find(text)?.len(), *ranges)))
}

/// The characters as a class of a regular expression, such as `[0-9_a-z]`.
pub(super) fn to_class(characters: &BTreeSet<char>) -> String {
    let escaped = |c: char| {
        let escape = if r"\[]^-".contains(c) { "\\" } else { "" };
        format!("{escape}{c}")
    };
    let characters: Vec<char> = characters.iter().copied().collect();
    let runs = characters.chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b));
    let run = |run: &[char]| match *run {
        [first, _, .., last] => format!("{}-{}", escaped(first), escaped(last)),
        _ => run.iter().copied().map(escaped).collect(),
    };
    format!("[{}]", runs.map(run).collect::<String>())
}
