//! A regex as the model of a text: inferred from examples, matched, and taken apart for sampling.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use puzzle_fixture::json::Value;
use regex::Regex;
use regex_syntax::hir::{Class, Hir, HirKind};

const CLASSES: [(RangeInclusive<char>, &str); 3] =
    [('a'..='z', "a-z"), ('A'..='Z', "A-Z"), ('0'..='9', "0-9")];
const TIME_OF_DAY: &str = "^([01][0-9]|2[0-3]):[0-5][0-9]$";
const NUMBER: &str = "0|[1-9][0-9]*";

#[derive(Clone)]
pub struct Pattern {
    regex: Regex,
    pub piece: Piece,
}

#[derive(Clone)]
pub enum Piece {
    Literal(String),
    /// The characters of a class, or of a large one those that are printable ASCII.
    Class(Vec<char>),
    Repeat(Box<Piece>, usize, Option<usize>),
    Sequence(Vec<Piece>),
    Choice(Vec<Piece>),
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let last_line = |error: String| {
            let line = error.lines().last().unwrap_or_default();
            line.trim_start_matches("error: ").to_owned()
        };
        let regex = Regex::new(text).map_err(|error| last_line(error.to_string()))?;
        let hir = regex_syntax::parse(text).map_err(|error| last_line(error.to_string()))?;
        Ok(Self {
            regex,
            piece: Piece::of(&hir),
        })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }
}

impl Piece {
    fn of(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Literal(bytes) => Self::Literal(String::from_utf8_lossy(&bytes.0).into()),
            HirKind::Class(Class::Unicode(class)) => {
                let all = class.iter().flat_map(|range| range.start()..=range.end());
                let first = Vec::from_iter(all.take(256));
                let printable =
                    Vec::from_iter(first.iter().copied().filter(|c| (' '..='~').contains(c)));
                let is_open = first.len() == 256 && !printable.is_empty();
                Self::Class(if is_open { printable } else { first })
            }
            HirKind::Repetition(repeat) => {
                let most = repeat.max.map(|most| most as usize);
                Self::Repeat(Box::new(Self::of(&repeat.sub)), repeat.min as usize, most)
            }
            HirKind::Capture(group) => Self::of(&group.sub),
            HirKind::Concat(all) => Self::Sequence(all.iter().map(Self::of).collect()),
            HirKind::Alternation(all) => Self::Choice(all.iter().map(Self::of).collect()),
            _ => Self::Literal(String::new()),
        }
    }

    /// How many of its parts can repeat without end.
    pub fn loops(&self) -> usize {
        match self {
            Self::Repeat(piece, _, most) => piece.loops() + usize::from(most.is_none()),
            Self::Sequence(all) | Self::Choice(all) => all.iter().map(Self::loops).sum(),
            _ => 0,
        }
    }
}

/// The patterns that `texts` may have, the narrowest first: a time of day; a format with digits in
/// it; words and numbers, or just words, with single spaces; any of their characters.
pub fn likely(texts: &[&str]) -> Vec<Value> {
    let mut patterns = vec![TIME_OF_DAY.to_owned()];
    let marks = Vec::from_iter(texts[0].chars().take(32).map(|c| {
        let class = CLASSES.iter().find(|(class, _)| class.contains(&c));
        class.map_or_else(|| escaped(c), |(_, name)| format!("[{name}]"))
    }));
    let runs = Vec::from_iter(marks.chunk_by(String::eq).map(|run| match run {
        [one] => one.clone(),
        _ => format!("{}{{{}}}", run[0], run.len()),
    }));
    if texts.len() > 1 && runs.len() > 1 && marks.iter().any(|mark| mark == "[0-9]") {
        patterns.push(format!("^{}$", runs.concat()));
    }
    let letters = alphabet(texts);
    let word = letters.replace(' ', "");
    if word != letters && !word.is_empty() {
        if let Some((before, after)) = word.split_once("0-9").filter(|_| word != "0-9") {
            let token = format!("([{before}{after}]+|{NUMBER})");
            patterns.push(format!("^{token}( {token})*$"));
        }
        patterns.push(format!("^[{word}]+( [{word}]+)*$"));
    }
    patterns.push(format!("^[{letters}]*$"));
    patterns.into_iter().map(Value::String).collect()
}

/// The inside of a class. One letter stands for all of its kind, unless a few come again and again,
/// as `0` and `1` or `L`, `R`, `U` and `D` do.
fn alphabet(texts: &[&str]) -> String {
    let all = || texts.iter().flat_map(|text| text.chars());
    let mut singles = BTreeSet::from_iter(all());
    let mut ranges = String::new();
    for (class, name) in CLASSES {
        let seen = Vec::from_iter(singles.iter().copied().filter(|c| class.contains(c)));
        let uses = all().filter(|c| class.contains(c)).count();
        let repeats = if seen == ['0', '1'] { 2 } else { 6 };
        if seen.len() > 4 || uses < repeats * seen.len().max(2) && !seen.is_empty() {
            singles.retain(|c| !class.contains(c));
            ranges += name;
        }
    }
    ranges + &String::from_iter(singles.into_iter().map(escaped))
}

fn escaped(character: char) -> String {
    regex::escape(character.encode_utf8(&mut [0; 4]))
}

pub fn in_words(pattern: &str) -> String {
    let class = pattern
        .split_inclusive(']')
        .next()
        .unwrap_or_default()
        .trim_start_matches(['^', '(']);
    match pattern.split_once(class).map(|(_, rest)| rest) {
        _ if pattern == TIME_OF_DAY => "a time of day".into(),
        Some("*$") => format!("of {class}"),
        Some(rest) if rest == format!("+( {class}+)*$") => {
            format!("words of {class} with single spaces")
        }
        Some(rest) if rest == format!("+|{NUMBER})( ({class}+|{NUMBER}))*$") => {
            format!("words of {class} and numbers with single spaces")
        }
        _ => format!("like {pattern}"),
    }
}
