//! The code that an export adds to a solution: a `main`, and the examples as tests.

use puzzle_kit::cli;
use puzzle_kit::fixture::Case;
use puzzle_kit::json::Value;
use puzzle_kit::text::clip;

use super::signature::{Signature, Type};
use crate::weekly::names;

const SORTED: &str = r#"
    fn sorted<T: std::fmt::Debug>(mut items: Vec<T>) -> Vec<T> {
        items.sort_by_key(|item| format!("{:?}", item));
        items
    }
"#;

const CLOSE: &str = r#"
    /// Whether two values print alike, but for numbers within `tolerance` of each other.
    fn close<T: std::fmt::Debug>(actual: &T, expected: &T, tolerance: f64) -> bool {
        let words = |value| -> Vec<String> {
            let text = format!("{:#?}", value);
            text.split([',', ' ', '\n']).map(String::from).collect()
        };
        let (actual, expected) = (words(actual), words(expected));
        let alike = |(a, b): (&String, &String)| match (a.parse::<f64>(), b.parse::<f64>()) {
            (Ok(a), Ok(b)) => (a - b).abs() <= tolerance * b.abs().max(1.0),
            _ => a == b,
        };
        actual.len() == expected.len() && actual.iter().zip(&expected).all(alike)
    }
"#;

pub fn code(solve: &Signature, cases: &[&Case]) -> cli::Result<String> {
    let names = names::variables(cases.iter().map(|case| case.name.as_str()));
    let (mut calls, mut tests) = (Vec::new(), String::new());
    for (case, name) in cases.iter().zip(names) {
        let at_case = |cause| cli::printable(&format!("case {}: {cause}", case.name));
        let call = call(solve, case).map_err(at_case)?;
        let body = assertion(solve, case, &call).map_err(at_case)?;
        let prefix = if name.starts_with("example") {
            ""
        } else {
            "example_"
        };
        tests += &format!("\n    #[test]\n    fn {prefix}{name}() {{\n        {body}\n    }}\n");
        calls.push(call);
    }
    let sorted = if tests.contains("= sorted(") {
        SORTED
    } else {
        ""
    };
    let close = if tests.contains("|expected| close(") {
        CLOSE
    } else {
        ""
    };
    let main = main_of_arguments(solve)
        .unwrap_or_else(|| calls.iter().map(|call| print(solve, call)).collect());
    Ok(format!(
        "fn main() {{\n{main}}}\n\n#[cfg(test)]\nmod examples {{\n    use super::*;\n{tests}{sorted}{close}}}\n"
    ))
}

fn print(solve: &Signature, call: &str) -> String {
    let is_text = matches!(
        solve.output.without_reference().named().0,
        "str" | "String" | "char"
    );
    format!(
        "    println!(\"{}\", {call});\n",
        if is_text { "{}" } else { "{:?}" }
    )
}

/// The body of a `main` that takes a flat input as arguments, if the input is flat.
fn main_of_arguments(solve: &Signature) -> Option<String> {
    let lists = solve
        .parameters
        .iter()
        .filter(|(_, ty)| ty.item().is_some())
        .count();
    let single = solve.parameters.len() - lists;
    let (mut usage, mut arguments, mut lines) = (Vec::new(), Vec::new(), String::new());
    for (at, (name, ty)) in solve.parameters.iter().enumerate() {
        let scalar = ty.item().unwrap_or(ty).without_reference();
        let parse = match scalar.named().0 {
            "str" if ty.item().is_some() => return None,
            "str" | "String" => String::new(),
            scalar if is_number(scalar) || ["bool", "char"].contains(&scalar) => {
                format!(".parse::<{scalar}>().expect(USAGE)")
            }
            _ => return None,
        };
        let variable = names::variables(
            ["args"]
                .into_iter()
                .chain(solve.parameters.iter().map(|(name, _)| name.as_str())),
        )
        .remove(at + 1);
        lines += &if ty.item().is_some() {
            let after = solve.parameters.len() - at - 1;
            let take = if after == 0 {
                String::new()
            } else {
                format!(
                    ".by_ref().take(std::env::args().len().saturating_sub({}))",
                    single + 1
                )
            };
            let map = if parse.is_empty() {
                parse
            } else {
                format!(".map(|arg| arg{parse})")
            };
            format!("    let {variable}: Vec<_> = args{take}{map}.collect();\n")
        } else {
            format!("    let {variable} = args.next().expect(USAGE){parse};\n")
        };
        usage.push(name.to_uppercase() + if ty.item().is_some() { "..." } else { "" });
        arguments.push(if matches!(ty, Type::Reference(_)) {
            format!("&{variable}")
        } else {
            variable
        });
    }
    let is_array = solve
        .parameters
        .iter()
        .any(|(_, ty)| matches!(ty, Type::Slice(_)));
    if lists > 1 || is_array || arguments.is_empty() {
        return None;
    }
    let usage = format!(
        "    const USAGE: &str = \"the arguments are {}\";\n",
        usage.join(" ")
    );
    Some(format!(
        "{}    let {}args = std::env::args().skip(1);\n{lines}{}",
        if lines.contains("USAGE") { &usage } else { "" },
        if single > 0 { "mut " } else { "" },
        print(solve, &format!("solve({})", arguments.join(", ")))
    ))
}

/// `solve(…)` for a case. A parameter takes the field of its name, or else the one in its place.
fn call(solve: &Signature, case: &Case) -> Result<String, String> {
    let fields = match case.input.parse() {
        Ok(Value::Object(fields)) if fields.len() == solve.parameters.len() => fields,
        _ => return Err("its input does not have one field for each parameter of `solve`".into()),
    };
    let variables = names::variables(fields.iter().map(|(key, _)| key.as_str()));
    let named = |name: &String| variables.iter().position(|variable| variable == name);
    let mut unnamed = (0..fields.len()).filter(|&at| {
        solve
            .parameters
            .iter()
            .all(|(name, _)| *name != variables[at])
    });
    let argument = |(name, ty): &(String, Type)| {
        let at = named(name).or_else(|| unnamed.next()).unwrap_or_default();
        typed(solve, &fields[at].1, ty)
    };
    let arguments: Result<Vec<_>, _> = solve.parameters.iter().map(argument).collect();
    Ok(format!("solve({})", arguments?.join(", ")))
}

fn assertion(solve: &Signature, case: &Case, call: &str) -> Result<String, String> {
    let answers = case.expectation.answers();
    let (mut ty, mut actual) = (&solve.output, call.to_owned());
    let any_order = case.leeway.any_order
        && answers
            .iter()
            .all(|answer| matches!(answer, Value::List(_)));
    if any_order
        && let Some((variant, list)) = wrappers(solve, ty)
            .into_iter()
            .find(|(_, ty)| ty.item().is_some())
    {
        actual = format!(
            "match {call} {{ {variant}(list) => list, other => panic!(\"{{:?}}\", other) }}"
        );
        ty = list;
    }
    let sorts = any_order && ty.named().0 == "Vec";
    let sort = |code: String| {
        if sorts {
            format!("sorted({code})")
        } else {
            code
        }
    };
    let expected = answers
        .iter()
        .map(|answer| typed(solve, answer, ty).map(sort));
    let expected = expected.collect::<Result<Vec<_>, _>>()?;
    let (actual, tolerance) = (sort(actual), case.leeway.tolerance);
    Ok(match &expected[..] {
        [only] if tolerance == 0.0 && sorts => {
            format!("let actual = {actual};\n        assert_eq!(actual, {only});")
        }
        [only] if tolerance == 0.0 => format!("assert_eq!({actual}, {only});"),
        _ => {
            let test = if tolerance == 0.0 {
                "right.contains(&actual)".into()
            } else {
                format!("right.iter().any(|expected| close(&actual, expected, {tolerance:?}))")
            };
            format!(
                "let actual = {actual};\n        let right = [{}];\n        assert!({test}, \"{{:?}}\", actual);",
                expected.join(", ")
            )
        }
    })
}

/// The constructors that make a `ty` of one other value, each with that value's type.
fn wrappers<'a>(solve: &'a Signature, ty: &'a Type) -> Vec<(&'a str, &'a Type)> {
    if let ("Option", [inner]) = ty.named() {
        return vec![("Some", inner)];
    }
    let is_own = |(path, _): &&(String, Type)| path.split("::").next() == Some(ty.named().0);
    solve
        .variants
        .iter()
        .filter(is_own)
        .map(|(path, inner)| (path.as_str(), inner))
        .collect()
}

fn typed(solve: &Signature, value: &Value, ty: &Type) -> Result<String, String> {
    literal(solve, value, ty)
        .ok_or_else(|| format!("cannot write {} as a `{ty}`", clip(&value.to_string(), 60)))
}

/// The Rust expression for `value` as a `ty`, if there is one.
fn literal(solve: &Signature, value: &Value, ty: &Type) -> Option<String> {
    let join = |parts: Vec<Option<String>>| {
        Some(parts.into_iter().collect::<Option<Vec<_>>>()?.join(", "))
    };
    let all =
        |items: &[Value], ty| join(items.iter().map(|item| literal(solve, item, ty)).collect());
    Some(match (value, ty, ty.named()) {
        (Value::String(text), Type::Reference(inner), _) if inner.named().0 == "str" => {
            format!("{text:?}")
        }
        (_, Type::Reference(inner), _) => format!("&{}", literal(solve, value, inner)?),
        (Value::List(items), Type::Slice(item), _) => format!("[{}]", all(items, item)?),
        (Value::List(items), Type::Tuple(types), _) if items.len() == types.len() => {
            format!(
                "({})",
                join(
                    items
                        .iter()
                        .zip(types)
                        .map(|(item, ty)| literal(solve, item, ty))
                        .collect()
                )?
            )
        }
        (Value::List(items), _, ("Vec", [item])) if items.is_empty() => {
            format!("Vec::<{item}>::new()")
        }
        (Value::List(items), _, ("Vec", [item])) => format!("vec![{}]", all(items, item)?),
        (
            Value::Object(entries),
            Type::Named(path, _),
            ("BTreeMap" | "HashMap", [key_type, value_type]),
        ) => {
            let entry = |(key, value): &(String, Value)| {
                let key = literal(solve, &key.as_str().into(), key_type)
                    .or_else(|| literal(solve, &key.parse().ok()?, key_type))?;
                Some(format!("({key}, {})", literal(solve, value, value_type)?))
            };
            format!(
                "{path}::from([{}])",
                join(entries.iter().map(entry).collect())?
            )
        }
        (Value::String(text), _, ("String", _)) => format!("{text:?}.to_string()"),
        (Value::String(text), _, ("char", _)) => format!("{:?}", text.parse::<char>().ok()?),
        (Value::Number(number), _, ("f32" | "f64", _)) => format!("{:?}", number.to_f64()),
        (Value::Number(number), _, (name, _)) if is_number(name) => number.to_i128()?.to_string(),
        (Value::Bool(value), _, ("bool", _)) => value.to_string(),
        (Value::Null, _, ("Option", _)) => "None".into(),
        _ => {
            let wrap =
                |(variant, inner)| Some(format!("{variant}({})", literal(solve, value, inner)?));
            wrappers(solve, ty).into_iter().find_map(wrap)?
        }
    })
}

fn is_number(name: &str) -> bool {
    name.strip_prefix(['i', 'u', 'f'])
        .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
}
