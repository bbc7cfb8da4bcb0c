//! A Rust type, as far as writing it and its values requires.

use std::fmt;

use puzzle_statement::Type;

/// Values of no one type.
pub static MIXED: Type = Type::OneOf(Vec::new());

#[derive(Clone, Debug, PartialEq)]
pub enum RustType {
    Reference(Box<RustType>),
    /// A slice or an array.
    Slice(Box<RustType>),
    Tuple(Vec<RustType>),
    /// A path such as `i64` or `std::vec::Vec`, and its type arguments.
    Named(String, Vec<RustType>),
}

impl RustType {
    /// The type that holds a statement's value.
    pub fn owning(ty: &Type) -> Self {
        use Type::*;
        let (name, arguments) = match ty {
            Tuple(items) => return Self::Tuple(items.iter().map(Self::owning).collect()),
            Bool => ("bool", vec![]),
            // No example shows a value.
            Int | Any => ("i64", vec![]),
            WideInt => ("i128", vec![]),
            Float => ("f64", vec![]),
            Char => ("char", vec![]),
            Text => ("String", vec![]),
            List(item) => ("Vec", vec![&**item]),
            Map(item) => ("BTreeMap", vec![&Text, &**item]),
            Optional(item) => ("Option", vec![&**item]),
            Struct(_) => ("BTreeMap", vec![&Text, &MIXED]),
            OneOf(_) => ("Value", vec![]),
        };
        let arguments = arguments.into_iter().map(Self::owning);
        Self::Named(name.into(), arguments.collect())
    }

    /// The type that passes a value of this one to a function.
    pub fn borrowed(&self) -> Self {
        Self::Reference(Box::new(match self.named() {
            (name, []) if is_primitive(name) => return self.clone(),
            ("Option", [item]) if item.borrowed() == *item => return self.clone(),
            ("String", _) => Self::Named("str".into(), Vec::new()),
            ("Vec", [item]) => Self::Slice(Box::new(item.clone())),
            _ => self.clone(),
        }))
    }

    /// The last part of a named type's path, and its type arguments.
    pub fn named(&self) -> (&str, &[Self]) {
        match self {
            Self::Named(path, arguments) => (path.rsplit("::").next().unwrap_or(path), arguments),
            _ => ("", &[]),
        }
    }

    /// This type and all those within it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Reference(inner) | Self::Slice(inner) => std::slice::from_ref(&**inner),
            Self::Tuple(inner) | Self::Named(_, inner) => inner,
        };
        [vec![self], inner.iter().flat_map(Self::parts).collect()].concat()
    }

    pub fn without_reference(&self) -> &Self {
        match self {
            Self::Reference(inner) => inner.without_reference(),
            _ => self,
        }
    }

    /// The type of a list's items, if this is a list.
    pub fn item(&self) -> Option<&Self> {
        match (self.without_reference(), self.without_reference().named()) {
            (Self::Slice(item), _) => Some(item),
            (_, ("Vec", [item])) => Some(item),
            _ => None,
        }
    }
}

impl fmt::Display for RustType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |types: &[Self]| {
            let types: Vec<String> = types.iter().map(Self::to_string).collect();
            types.join(", ")
        };
        match self {
            Self::Reference(inner) => write!(f, "&{inner}"),
            Self::Slice(item) => write!(f, "[{item}]"),
            Self::Tuple(items) => write!(f, "({})", list(items)),
            Self::Named(path, arguments) if arguments.is_empty() => f.write_str(path),
            Self::Named(path, arguments) => write!(f, "{path}<{}>", list(arguments)),
        }
    }
}

/// Whether `name` is one of the primitive number types.
pub fn is_number(name: &str) -> bool {
    name.strip_prefix(['i', 'u', 'f'])
        .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
}

/// Whether `name` is a number, `bool` or `char`.
pub fn is_primitive(name: &str) -> bool {
    is_number(name) || ["bool", "char"].contains(&name)
}
