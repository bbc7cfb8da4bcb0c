//! Reads the types of `solve` from the solution's source, where the user may have changed them.

use std::fmt;

/// A Rust type, as far as writing values of it requires.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Reference(Box<Type>),
    /// A slice or an array.
    Slice(Box<Type>),
    Tuple(Vec<Type>),
    /// A path such as `i64` or `std::vec::Vec`, and its type arguments.
    Named(String, Vec<Type>),
}

impl Type {
    /// The last part of a named type's path, and its type arguments.
    pub fn named(&self) -> (&str, &[Self]) {
        match self {
            Self::Named(path, arguments) => (path.rsplit("::").next().unwrap_or(path), arguments),
            _ => ("", &[]),
        }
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

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |types: &[Self]| {
            types
                .iter()
                .map(Self::to_string)
                .collect::<Vec<_>>()
                .join(", ")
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

pub struct Signature {
    pub parameters: Vec<(String, Type)>,
    pub output: Type,
    /// The variants that hold one value, such as `Answer::Int`, of the source's enums.
    pub variants: Vec<(String, Type)>,
}

impl Signature {
    pub fn read(source: &str) -> Option<Self> {
        let code: Vec<_> = source
            .lines()
            .map(|line| line.split("//").next().unwrap_or(line))
            .collect();
        let code = code.join("\n");
        let token = regex::Regex::new(r"'\w+|->|\w+(?:::\w+)*|\S").expect("a valid pattern");
        let tokens = token.find_iter(&code).map(|token| token.as_str());
        let tokens: Vec<_> = tokens
            .filter(|token| !token.starts_with('\'') && *token != "mut")
            .collect();

        let tokens = without_aliases(&tokens);
        let mut variants = Vec::new();
        let mut solve = None;
        for at in 0..tokens.len() {
            match &tokens[at..] {
                ["pub", "fn", "solve", rest @ ..] | ["pub", "const", "fn", "solve", rest @ ..] => {
                    solve = solve.or_else(|| Tokens(rest).function());
                }
                ["enum", name, "{", rest @ ..] => variants.extend(Tokens(rest).variants(name)),
                _ => {}
            }
        }
        solve.map(|(parameters, output)| Self {
            parameters,
            output,
            variants,
        })
    }
}

/// Spells out each use of a `type Name = …;`.
fn without_aliases<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut expanded = tokens.to_vec();
    for at in (0..tokens.len()).rev() {
        if let ["type", name, "=", rest @ ..] = &tokens[at..] {
            let meaning = rest.split(|token| *token == ";").next().unwrap_or_default();
            let spell = |token: &&'a str| {
                if token == name {
                    meaning.to_vec()
                } else {
                    vec![*token]
                }
            };
            expanded = expanded.iter().flat_map(spell).collect();
        }
    }
    expanded
}

/// Types nest no deeper than this.
const MAX_DEPTH: usize = 100;

struct Tokens<'a>(&'a [&'a str]);

impl<'a> Tokens<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.0.split_off_first().copied()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.0.first() == Some(&token) && self.next().is_some()
    }

    fn function(&mut self) -> Option<(Vec<(String, Type)>, Type)> {
        while self.next()? != "(" {}
        let mut parameters = Vec::new();
        while !self.eat(")") {
            let name = self.next()?.trim_start_matches('_');
            self.eat(":").then_some(())?;
            parameters.push((name.to_owned(), self.ty(0)?));
            self.eat(",");
        }
        self.eat("->").then_some(())?;
        Some((parameters, self.ty(0)?))
    }

    fn variants(&mut self, name: &str) -> Vec<(String, Type)> {
        let mut variants = Vec::new();
        while let Some(variant) = self.next().filter(|token| *token != "}") {
            if self.eat("(") {
                variants.extend(self.ty(0).map(|ty| (format!("{name}::{variant}"), ty)));
            }
        }
        variants
    }

    fn ty(&mut self, depth: usize) -> Option<Type> {
        Some(match self.next().filter(|_| depth < MAX_DEPTH)? {
            "&" => Type::Reference(Box::new(self.ty(depth + 1)?)),
            "[" => {
                let item = self.ty(depth + 1)?;
                while self.next()? != "]" {}
                Type::Slice(Box::new(item))
            }
            "(" => Type::Tuple(self.types(")", depth)?),
            path if self.eat("<") => Type::Named(path.into(), self.types(">", depth)?),
            path => Type::Named(path.into(), Vec::new()),
        })
    }

    fn types(&mut self, closer: &str, depth: usize) -> Option<Vec<Type>> {
        let mut types = Vec::new();
        while !self.eat(closer) {
            types.push(self.ty(depth + 1)?);
            self.eat(",");
        }
        Some(types)
    }
}
