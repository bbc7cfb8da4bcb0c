//! A regex as the rule for a text: matched, and taken apart so that texts can be drawn from it.

use regex::Regex;
use regex_syntax::hir::{Class, Hir, HirKind};

/// A class of more characters than this, such as `[^,]`, is drawn from printable ASCII.
const LARGE_CLASS: usize = 256;

#[derive(Clone)]
pub struct Pattern {
    regex: Regex,
    pub piece: Piece,
}

#[derive(Clone)]
pub enum Piece {
    Literal(String),
    /// The characters of a class that are worth drawing.
    Class(Vec<char>),
    Repeat {
        piece: Box<Piece>,
        least: usize,
        most: Option<usize>,
    },
    Sequence(Vec<Piece>),
    Choice(Vec<Piece>),
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, String> {
        let last_line = |error: String| {
            let line = error.lines().last().unwrap_or_default();
            line.trim_start_matches("error: ").to_owned()
        };
        let text = from_ecmascript(text);
        let regex = Regex::new(&text).map_err(|error| last_line(error.to_string()))?;
        let hir = regex_syntax::parse(&text).map_err(|error| last_line(error.to_string()))?;
        let piece = Piece::of(&hir);
        Ok(Self { regex, piece })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    /// The characters of a pattern such as `^[a-z]+$`, which says nothing of their order or number.
    pub fn alphabet(&self) -> Option<&[char]> {
        let text = self.regex.as_str();
        match &self.piece {
            Piece::Repeat {
                piece,
                least: 0 | 1,
                most: None,
            } if text.starts_with('^') && text.ends_with('$') => match &**piece {
                Piece::Class(class) => Some(class),
                _ => None,
            },
            _ => None,
        }
    }
}

/// JSON Schema's regexes are JavaScript's, where `\d`, `\w` and `\b` know only ASCII, and `[` is an
/// ordinary character inside a class.
fn from_ecmascript(text: &str) -> String {
    let mut translated = String::new();
    let mut rest = text;
    let mut is_in_class = false;
    while let Some(first) = rest.chars().next() {
        let width = match first {
            '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            // A named class, such as `[:alpha:]`.
            '[' if is_in_class && rest.starts_with("[:") => {
                rest.find(":]").map_or(1, |end| end + 2)
            }
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(width);
        translated += match token {
            r"\d" => "[0-9]",
            r"\D" => "[^0-9]",
            r"\w" => "[0-9A-Za-z_]",
            r"\W" => "[^0-9A-Za-z_]",
            r"\s" => r"[\s\x{FEFF}--\x85]",
            r"\S" => r"[\S\x85--\x{FEFF}]",
            r"\b" if !is_in_class => r"(?-u:\b)",
            "[" if is_in_class => r"\[",
            _ => token,
        };
        is_in_class = token == "[" || is_in_class && token != "]";
        rest = after;
    }
    translated
}

impl Piece {
    fn of(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Literal(bytes) => Self::Literal(String::from_utf8_lossy(&bytes.0).into()),
            HirKind::Class(Class::Unicode(class)) => {
                let all = class.iter().flat_map(|range| range.start()..=range.end());
                Self::class(all.take(LARGE_CLASS).collect())
            }
            HirKind::Class(Class::Bytes(class)) => {
                let all = class.iter().flat_map(|range| range.start()..=range.end());
                Self::class(all.map(char::from).collect())
            }
            HirKind::Repetition(repeat) => Self::Repeat {
                piece: Box::new(Self::of(&repeat.sub)),
                least: repeat.min as usize,
                most: repeat.max.map(|most| most as usize),
            },
            HirKind::Capture(group) => Self::of(&group.sub),
            HirKind::Concat(all) => {
                let is_drawn = |hir: &&Hir| !matches!(hir.kind(), HirKind::Look(_));
                let mut pieces: Vec<_> = all.iter().filter(is_drawn).map(Self::of).collect();
                match pieces.len() {
                    1 => pieces.remove(0),
                    _ => Self::Sequence(pieces),
                }
            }
            HirKind::Alternation(all) => Self::Choice(all.iter().map(Self::of).collect()),
            HirKind::Empty | HirKind::Look(_) => Self::Literal(String::new()),
        }
    }

    /// Leaves out what nobody means by `\s` or `[^,]`, unless the class has nothing else.
    fn class(all: Vec<char>) -> Self {
        let is_ordinary = |c: &char| match c {
            ' '..='~' => true,
            _ if all.len() == LARGE_CLASS => false,
            '\t' | '\n' => true,
            _ => !c.is_whitespace() && *c != '\u{feff}',
        };
        let ordinary: Vec<char> = all.iter().copied().filter(is_ordinary).collect();
        Self::Class(if ordinary.is_empty() { all } else { ordinary })
    }

    /// How many of its parts can repeat without end.
    pub fn loops(&self) -> usize {
        match self {
            Self::Repeat { piece, most, .. } => piece.loops() + usize::from(most.is_none()),
            Self::Sequence(all) | Self::Choice(all) => all.iter().map(Self::loops).sum(),
            _ => 0,
        }
    }
}
