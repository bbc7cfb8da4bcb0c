//! Infers the narrowest type that holds a value from every example.

use puzzle_fixture::json::Value;

/// The longest row of unlike values that counts as a tuple.
const MAX_TUPLE: usize = 6;

/// The type of an argument or an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// `true` or `false`.
    Bool,
    /// A whole number that fits 64 bits. Also stands in where no example shows a value.
    #[default]
    Int,
    /// A whole number that needs 128 bits.
    WideInt,
    /// A number with a fraction.
    Float,
    /// A string of one character, where a signature says so.
    Char,
    /// A string.
    Text,
    /// Any number of like values.
    List(Box<Type>),
    /// A fixed number of unlike values, such as a name and an age.
    Tuple(Vec<Type>),
    /// Like values under string keys.
    Map(Box<Type>),
    /// A value or null.
    Optional(Box<Type>),
    /// An answer that takes one of several forms, such as a list or `-1`.
    OneOf(Vec<Type>),
    /// Values with no common shape.
    Any,
}

impl Type {
    /// The type of a task's answers, which alone may be [`Type::OneOf`].
    pub(crate) fn of_answers(values: &[&Value]) -> Self {
        let forms = forms(values);
        if forms.len() > 1 && !values.contains(&&Value::Null) {
            Self::OneOf(forms.iter().map(|form| Self::of(form)).collect())
        } else {
            Self::of(values)
        }
    }

    pub(crate) fn of(values: &[&Value]) -> Self {
        let forms = forms(values);
        let ty = match &forms[..] {
            [] => Self::default(),
            [form] => Self::of_one_form(form),
            _ => Self::Any,
        };
        if values.contains(&&Value::Null) {
            Self::Optional(Box::new(ty))
        } else {
            ty
        }
    }

    fn of_one_form(values: &[&Value]) -> Self {
        let wide = |value: &&Value| matches!(value, Value::Number(n) if n.to_i64().is_none());
        match values[0] {
            Value::Bool(_) => Self::Bool,
            Value::String(_) => Self::Text,
            Value::List(_) => Self::of_lists(values),
            Value::Object(_) => Self::Map(Box::new(Self::of(&children(values)))),
            _ if values
                .iter()
                .any(|value| matches!(value, Value::Number(n) if n.to_i128().is_none())) =>
            {
                Self::Float
            }
            _ if values.iter().any(wide) => Self::WideInt,
            _ => Self::Int,
        }
    }

    fn of_lists(lists: &[&Value]) -> Self {
        let items = children(lists);
        let width = items.len() / lists.len();
        let fits = |list: &&Value| matches!(list, Value::List(row) if row.len() == width);
        if forms(&items).len() > 1 && (2..=MAX_TUPLE).contains(&width) && lists.iter().all(fits) {
            let column = |at| items.iter().copied().skip(at).step_by(width).collect();
            let columns: Vec<Vec<_>> = (0..width).map(column).collect();
            // One row alone shows no pattern.
            if lists.len() > 1 && columns.iter().all(|column| forms(column).len() == 1) {
                return Self::Tuple(columns.iter().map(|column| Self::of(column)).collect());
            }
        }
        Self::List(Box::new(Self::of(&items)))
    }

    /// Whether this type or a part of it is `part`.
    pub fn contains(&self, part: &Self) -> bool {
        self == part
            || match self {
                Self::List(inner) | Self::Map(inner) | Self::Optional(inner) => {
                    inner.contains(part)
                }
                Self::Tuple(types) | Self::OneOf(types) => types.iter().any(|ty| ty.contains(part)),
                _ => false,
            }
    }
}

/// Groups the values that are not null into booleans, numbers, strings, lists and hashes.
fn forms<'a>(values: &[&'a Value]) -> Vec<Vec<&'a Value>> {
    let mut forms = vec![Vec::new(); 5];
    for &value in values {
        let form = match value {
            Value::Null => continue,
            Value::List(_) => 0,
            Value::Object(_) => 1,
            Value::String(_) => 2,
            Value::Number(_) => 3,
            Value::Bool(_) => 4,
        };
        forms[form].push(value);
    }
    forms.retain(|form| !form.is_empty());
    forms
}

fn children<'a>(values: &[&'a Value]) -> Vec<&'a Value> {
    let mut children = Vec::new();
    for value in values {
        match value {
            Value::List(items) => children.extend(items),
            Value::Object(entries) => children.extend(entries.iter().map(|(_, value)| value)),
            _ => {}
        }
    }
    children
}
