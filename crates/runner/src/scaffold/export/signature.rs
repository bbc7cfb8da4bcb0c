//! Reads the types of a function from the solution's source, where the user may have changed them.

use syn::ext::IdentExt;
use syn::{Field, FnArg, GenericArgument, Item, Pat, PathArguments, ReturnType, Type};

use crate::rust_names;
use crate::scaffold::rust_type::RustType;

pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub output: RustType,
    /// The variants that hold one value, such as `Answer::Int`, of the source's enums.
    pub variants: Vec<(String, RustType)>,
}

pub struct Parameter {
    pub name: String,
    pub ty: RustType,
    /// The index of the input's field that it takes.
    pub field: usize,
}

impl Signature {
    /// A parameter takes the one of `fields` that has its name, or else the first that is left.
    pub fn read(source: &str, name: &str, fields: &[&str]) -> Result<Self, String> {
        let file = syn::parse_file(source).map_err(|error| format!("it is not Rust: {error}"))?;
        let mut solve = None;
        let mut variants = Vec::new();
        let convert = |ty| convert(ty, &file.items);
        for item in &file.items {
            match item {
                Item::Fn(function) if function.sig.ident == name => solve = Some(&function.sig),
                Item::Enum(declared) => {
                    variants.extend(declared.variants.iter().flat_map(|variant| {
                        let path = format!("{}::{}", declared.ident, variant.ident);
                        let is_only =
                            |field: &&Field| field.ident.is_none() && variant.fields.len() == 1;
                        let only = variant.fields.iter().find(is_only);
                        only.map(|field| (path, convert(&field.ty)))
                    }))
                }
                _ => {}
            }
        }
        let Some((inputs, ReturnType::Type(_, output))) = solve.map(|f| (&f.inputs, &f.output))
        else {
            return Err(format!("found no `pub fn {name}(…) -> …`"));
        };
        if inputs.len() != fields.len() {
            let fields = fields.join(", ");
            return Err(format!(
                "`{name}` needs one parameter for each field: {fields}"
            ));
        }
        let typed = inputs.iter().filter_map(|input| match input {
            FnArg::Typed(typed) => Some((name_of(&typed.pat), convert(&typed.ty))),
            FnArg::Receiver(_) => None,
        });
        let typed: Vec<_> = typed.collect();
        let variables = rust_names::variables(fields.to_vec());
        let mut left = (0..fields.len()).filter(|&at| typed.iter().all(|p| p.0 != variables[at]));
        let parameter = |(name, ty): &(String, RustType)| Parameter {
            name: name.clone(),
            ty: ty.clone(),
            field: (variables.iter().position(|variable| variable == name))
                .or_else(|| left.next())
                .unwrap_or_default(),
        };
        Ok(Self {
            name: name.into(),
            parameters: typed.iter().map(parameter).collect(),
            output: convert(output),
            variants,
        })
    }
}

fn name_of(pattern: &Pat) -> String {
    let Pat::Ident(named) = pattern else {
        return String::new();
    };
    let name = named.ident.unraw().to_string();
    name.trim_start_matches('_').into()
}

/// `ty`, with the aliases among `items` spelt out.
fn convert(ty: &Type, items: &[Item]) -> RustType {
    fn within(ty: &Type, aliases: &[&syn::ItemType]) -> RustType {
        let inner = |ty| within(ty, aliases);
        match ty {
            Type::Reference(reference) => RustType::Reference(inner(&reference.elem).into()),
            Type::Slice(slice) => RustType::Slice(inner(&slice.elem).into()),
            Type::Array(array) => RustType::Slice(inner(&array.elem).into()),
            Type::Tuple(tuple) => RustType::Tuple(tuple.elems.iter().map(inner).collect()),
            Type::Paren(parenthesised) => inner(&parenthesised.elem),
            Type::Path(syn::TypePath { path, .. }) => {
                // An alias is left out of its own meaning, so that a circle of them ends.
                let (named, others): (Vec<_>, Vec<_>) = aliases
                    .iter()
                    .copied()
                    .partition(|alias| path.is_ident(&alias.ident));
                if let [alias, ..] = named[..] {
                    return within(&alias.ty, &others);
                }
                let names = path.segments.iter().map(|part| part.ident.to_string());
                let arguments = path.segments.iter().flat_map(|part| match &part.arguments {
                    PathArguments::AngleBracketed(list) => list.args.iter().collect(),
                    _ => Vec::new(),
                });
                let types = arguments.filter_map(|argument| match argument {
                    GenericArgument::Type(ty) => Some(inner(ty)),
                    _ => None,
                });
                RustType::Named(names.collect::<Vec<_>>().join("::"), types.collect())
            }
            _ => RustType::Named("_".into(), Vec::new()),
        }
    }
    let aliases = items.iter().filter_map(|item| match item {
        Item::Type(alias) => Some(alias),
        _ => None,
    });
    within(ty, &aliases.collect::<Vec<_>>())
}
