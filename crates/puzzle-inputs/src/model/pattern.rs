//! A regex as the rule for a text: matched, and taken apart so that texts can be drawn from it.

use regex::{Captures, Regex, regex};
use regex_syntax::hir::{Class, Hir, HirKind};

/// A class of more characters than this, such as `[^,]`, is drawn from printable ASCII.
const LARGE_CLASS: usize = 256;

/// A month and a day, in any year.
const DAYS: &str = "(0[1-9]|1[0-2])/(0[1-9]|1[0-9]|2[0-8])\
    |(0[13-9]|1[0-2])/(29|30)\
    |(0[13578]|1[02])/31";
const LEAP_YEARS: &str = "[0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00";

pub struct Pattern {
    regex: Regex,
    pub piece: Piece,
}

pub enum Piece {
    Literal(String),
    /// The characters of a class that are worth drawing.
    Class(Vec<char>),
    /// A piece with the least and the most times that it may come.
    Repeat(Box<Piece>, usize, Option<usize>),
    Sequence(Vec<Piece>),
    Choice(Vec<Piece>),
}

impl Pattern {
    /// Fails with what `text` must be.
    pub fn new(text: &str) -> Result<Self, String> {
        let must_be = |error: String| {
            let cause = error.lines().last().unwrap_or_default();
            format!("a regex: {}", cause.trim_start_matches("error: "))
        };
        let text = from_ecmascript(text);
        let regex = Regex::new(&text).map_err(|error| must_be(error.to_string()))?;
        let piece = Piece::of(&regex_syntax::parse(&text).expect("it has just been parsed"));
        Ok(Self { regex, piece })
    }

    /// Any valid date with `mark` between its parts. Those of 1900 to 2099 are drawn, since not
    /// every language can hold the others.
    pub fn date(mark: &str) -> Self {
        let new = |text: String| Self::new(&text.replace('/', mark)).expect("it is a regex");
        Self {
            regex: new(format!("^([0-9]{{4}}/({DAYS})|({LEAP_YEARS})/02/29)$")).regex,
            piece: new(format!("(19|20)[0-9]{{2}}/({DAYS}|02/29|01/01)")).piece,
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    /// The characters of a pattern such as `^[a-z]+$`, which says nothing of their order or number.
    pub fn alphabet(&self) -> Option<&[char]> {
        let text = self.regex.as_str();
        if let Piece::Repeat(piece, 0 | 1, None) = &self.piece
            && let Piece::Class(class) = &**piece
        {
            return (text.starts_with('^') && text.ends_with('$')).then_some(class);
        }
        None
    }
}

/// JSON Schema's regexes are JavaScript's, where `\d`, `\w` and `\b` know only ASCII, and `[` is an
/// ordinary character inside a class.
fn from_ecmascript(text: &str) -> String {
    let mut is_in_class = false;
    // An escape, a named class such as `[:alpha:]`, or a bracket.
    let tokens = regex!(r"\\.|\[:[a-z]+:\]|[\[\]]");
    let translate = |token: &Captures| {
        let translated = match &token[0] {
            r"\d" => "[0-9]",
            r"\D" => "[^0-9]",
            r"\w" => "[0-9A-Za-z_]",
            r"\W" => "[^0-9A-Za-z_]",
            r"\s" => r"[\s\x{FEFF}--\x85]",
            r"\S" => r"[\S\x85--\x{FEFF}]",
            r"\b" if !is_in_class => r"(?-u:\b)",
            "[" if is_in_class => r"\[",
            other => other,
        };
        is_in_class = &token[0] == "[" || is_in_class && &token[0] != "]";
        translated.to_owned()
    };
    tokens.replace_all(text, translate).into()
}

impl Piece {
    fn of(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Literal(bytes) => Self::Literal(String::from_utf8_lossy(&bytes.0).into()),
            HirKind::Class(Class::Unicode(class)) => {
                let all = class.iter().flat_map(|range| range.start()..=range.end());
                Self::class(all.take(LARGE_CLASS).collect())
            }
            HirKind::Repetition(repeat) => {
                let most = repeat.max.map(|most| most as usize);
                Self::Repeat(Self::of(&repeat.sub).into(), repeat.min as usize, most)
            }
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
            HirKind::Empty | HirKind::Look(_) | HirKind::Class(_) => Self::Literal(String::new()),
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

    /// How many of its parts can repeat without end. With none, the pattern fixes the length.
    pub fn loops(&self) -> usize {
        match self {
            Self::Repeat(piece, _, most) => piece.loops() + usize::from(most.is_none()),
            Self::Sequence(all) | Self::Choice(all) => all.iter().map(Self::loops).sum(),
            _ => 0,
        }
    }
}
