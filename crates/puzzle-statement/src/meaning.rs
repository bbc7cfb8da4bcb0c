//! What a statement means by a literal. Its spelling is kept until the other examples have had
//! their say, since a number may yet turn out to be a word: `101` beside `EE`.

use puzzle_fixture::json::{Number, Value};
use puzzle_notation::{Cursor, Literal, Result, is_number};

/// What a literal is, apart from its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Null,
    Bool,
    Number,
    Quoted,
    /// Any other text with no quotes.
    Bare,
    List,
    Map,
}

pub(crate) trait Meaning {
    fn kind(&self) -> Kind;
    /// How many lists deep the first scalar lies, and its kind; `List` if there is none.
    fn shape(&self) -> (usize, Kind);
    /// Whether all items of each list are nested alike, and none is bare text.
    fn is_regular(&self) -> bool;
    /// Everything that is not a list or a hash, in order.
    fn scalars(&mut self) -> Vec<&mut Self>;
    fn to_value(&self) -> Value;
}

impl Meaning for Literal {
    fn kind(&self) -> Kind {
        match self {
            Self::Bare(word) => match keyword_or_number(word) {
                Some(Value::Null) => Kind::Null,
                Some(Value::Bool(_)) => Kind::Bool,
                Some(_) => Kind::Number,
                None => Kind::Bare,
            },
            Self::Quoted(_) => Kind::Quoted,
            Self::List(_) => Kind::List,
            Self::Map(_) => Kind::Map,
        }
    }

    fn shape(&self) -> (usize, Kind) {
        match self {
            Self::List(items) => {
                let (depth, kind) = items.first().map_or((0, Kind::List), Self::shape);
                (depth + 1, kind)
            }
            _ => (0, self.kind()),
        }
    }

    fn is_regular(&self) -> bool {
        match self {
            Self::List(items) => {
                let is_level = |item: &Self| item.shape().0 == items[0].shape().0;
                items.iter().all(|item| item.is_regular() && is_level(item))
            }
            _ => self.kind() != Kind::Bare,
        }
    }

    fn scalars(&mut self) -> Vec<&mut Self> {
        match self {
            Self::List(items) => items.iter_mut().flat_map(Self::scalars).collect(),
            Self::Map(all) => all.iter_mut().flat_map(|(_, one)| one.scalars()).collect(),
            _ => vec![self],
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Bare(word) => {
                keyword_or_number(word).unwrap_or_else(|| Value::String(word.clone()))
            }
            Self::Quoted(text) => Value::String(text.clone()),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect()),
            Self::Map(all) => Value::object(all.iter().map(|(key, one)| (&**key, one.to_value()))),
        }
    }
}

/// Reads a value in a sentence, which a full stop after a number or a keyword ends.
pub(crate) fn read_literal(cursor: &mut Cursor) -> Result<Literal> {
    let start = cursor.rest;
    let mut literal = cursor.value()?;
    if let Literal::Bare(word) = &mut literal
        && word.strip_suffix('.').and_then(keyword_or_number).is_some()
    {
        word.pop();
        cursor.rest = &start[word.len()..];
    }
    Ok(literal)
}

fn keyword_or_number(word: &str) -> Option<Value> {
    match word {
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        "undef" | "null" | "Nil" => Some(Value::Null),
        _ if is_number(word) => number(word),
        _ => None,
    }
}

/// Reads a number, unless that would lose digits.
fn number(word: &str) -> Option<Value> {
    let plain = word.replace('_', "").replace(['−', '–'], "-");
    if !plain.contains(['.', 'e', 'E']) {
        return Some(Value::Number(plain.parse::<i128>().ok()?.into()));
    }
    let mantissa = plain.split(['e', 'E']).next()?;
    let digits = mantissa.trim_matches(['-', '+', '0', '.']).len();
    let number: f64 = plain.parse().ok().filter(|_| digits <= 20)?;
    Number::parse(&format!("{number:?}")).map(Value::Number)
}
