//! A value as it was written, before the other examples have had their say.

use crate::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Null,
    Bool(bool),
    /// A number with its spelling, since it may yet turn out to be a word: `101` beside `EE`.
    Number(Value, String),
    Quoted(String),
    /// Text with no quotes.
    Bare(String),
    List(Vec<Literal>),
    Map(Vec<(String, Literal)>),
}

/// A [`Literal`] with no contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Null,
    Bool,
    Number,
    Quoted,
    Bare,
    List,
    Map,
}

impl Literal {
    pub fn word(word: &str) -> Self {
        match word {
            "true" | "True" | "TRUE" => Self::Bool(true),
            "false" | "False" | "FALSE" => Self::Bool(false),
            "undef" | "null" | "Nil" => Self::Null,
            _ => number(word)
                .map_or_else(|| Self::Bare(word.into()), |n| Self::Number(n, word.into())),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Null => Kind::Null,
            Self::Bool(_) => Kind::Bool,
            Self::Number(..) => Kind::Number,
            Self::Quoted(_) => Kind::Quoted,
            Self::Bare(_) => Kind::Bare,
            Self::List(_) => Kind::List,
            Self::Map(_) => Kind::Map,
        }
    }

    /// How many lists deep the first scalar lies, and its kind; `List` if there is none.
    pub fn shape(&self) -> (usize, Kind) {
        match self {
            Self::List(items) => {
                let (depth, kind) = items.first().map_or((0, Kind::List), Self::shape);
                (depth + 1, kind)
            }
            _ => (0, self.kind()),
        }
    }

    /// Whether all items of each list are nested alike, and none is bare text.
    pub fn is_regular(&self) -> bool {
        match self {
            Self::List(items) => {
                items.iter().all(Self::is_regular)
                    && items
                        .windows(2)
                        .all(|pair| pair[0].shape().0 == pair[1].shape().0)
            }
            _ => self.kind() != Kind::Bare,
        }
    }

    /// Everything that is not a list or a hash, in order.
    pub fn scalars(&mut self) -> Vec<&mut Self> {
        match self {
            Self::List(items) => items.iter_mut().flat_map(Self::scalars).collect(),
            Self::Map(entries) => entries
                .iter_mut()
                .flat_map(|(_, value)| value.scalars())
                .collect(),
            _ => vec![self],
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => Value::Bool(*value),
            Self::Number(value, _) => value.clone(),
            Self::Quoted(text) | Self::Bare(text) => Value::Text(text.clone()),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
            Self::Map(entries) => Value::Map(
                entries
                    .iter()
                    .map(|(key, value)| (key.clone(), value.to_value()))
                    .collect(),
            ),
        }
    }
}

/// Reads a number, unless that would lose something: leading zeros, or digits past its precision.
fn number(word: &str) -> Option<Value> {
    let pattern = regex!(
        r"^[-+−–]?(?:(?:0|[1-9][0-9]*(?:_[0-9]+)*)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
    );
    if !pattern.is_match(word) {
        return None;
    }
    let plain = word.replace('_', "").replace(['−', '–'], "-");
    if !plain.contains(['.', 'e', 'E']) {
        return plain.parse().ok().map(Value::Int);
    }
    let mantissa = plain.split(['e', 'E']).next()?;
    let digits = mantissa.trim_matches(['-', '+', '0', '.']).len();
    plain
        .parse()
        .ok()
        .filter(|n: &f64| n.is_finite() && digits <= 20)
        .map(Value::Float)
}
