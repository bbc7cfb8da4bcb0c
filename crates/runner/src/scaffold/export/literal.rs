//! Writes a JSON value as a Rust expression of a given type.

use puzzle_fixture::json::Value;
use puzzle_io::text::clip;

use super::signature::Signature;
use crate::scaffold::rust_type::{RustType, is_number};

/// The constructors that make a `ty` of one other value, each with that value's type.
pub fn wrappers<'a>(solve: &'a Signature, ty: &'a RustType) -> Vec<(&'a str, &'a RustType)> {
    if let ("Option", [inner]) = ty.named() {
        return vec![("Some", inner)];
    }
    let is_own = |(path, _): &&(String, RustType)| path.split("::").next() == Some(ty.named().0);
    let own = solve.variants.iter().filter(is_own);
    own.map(|(path, inner)| (path.as_str(), inner)).collect()
}

/// The Rust expression for `value` as a `ty`, or why there is none.
pub fn typed(solve: &Signature, value: &Value, ty: &RustType) -> Result<String, String> {
    literal(solve, value, ty)
        .ok_or_else(|| format!("cannot write {} as a `{ty}`", clip(&value.to_string(), 60)))
}

fn literal(solve: &Signature, value: &Value, ty: &RustType) -> Option<String> {
    let join = |parts: Vec<Option<String>>| {
        Some(parts.into_iter().collect::<Option<Vec<_>>>()?.join(", "))
    };
    let all =
        |items: &[Value], ty| join(items.iter().map(|item| literal(solve, item, ty)).collect());
    Some(match (value, ty, ty.named()) {
        (Value::String(text), RustType::Reference(inner), _) if inner.named().0 == "str" => {
            format!("{text:?}")
        }
        (_, RustType::Reference(inner), _) => format!("&{}", literal(solve, value, inner)?),
        (Value::List(items), RustType::Slice(item), _) => format!("[{}]", all(items, item)?),
        (Value::List(items), RustType::Tuple(types), _) if items.len() == types.len() => {
            let part = |(item, ty)| literal(solve, item, ty);
            let parts = join(items.iter().zip(types).map(part).collect())?;
            format!("({parts})")
        }
        (Value::List(items), _, ("Vec", [item])) if items.is_empty() => {
            format!("Vec::<{item}>::new()")
        }
        (Value::List(items), _, ("Vec", [item])) => format!("vec![{}]", all(items, item)?),
        (
            Value::Object(entries),
            RustType::Named(path, _),
            ("BTreeMap" | "HashMap", [key_type, value_type]),
        ) => {
            let entry = |(key, value): &(String, Value)| {
                let key = literal(solve, &key.as_str().into(), key_type)
                    .or_else(|| literal(solve, &key.parse().ok()?, key_type))?;
                Some(format!("({key}, {})", literal(solve, value, value_type)?))
            };
            let entries = join(entries.iter().map(entry).collect())?;
            format!("{path}::from([{entries}])")
        }
        (Value::String(text), _, ("String", _)) => format!("{text:?}.to_string()"),
        (Value::String(text), _, ("char", _)) => format!("{:?}", text.parse::<char>().ok()?),
        (Value::Number(number), _, ("f32" | "f64", _)) => format!("{:?}", number.to_f64()),
        (Value::Number(number), _, (name, _)) if is_number(name) => number.to_whole()?.to_string(),
        (Value::Bool(value), _, ("bool", _)) => value.to_string(),
        (Value::Null, _, ("Option", _)) => "None".into(),
        _ => {
            let wrap =
                |(variant, inner)| Some(format!("{variant}({})", literal(solve, value, inner)?));
            wrappers(solve, ty).into_iter().find_map(wrap)?
        }
    })
}
