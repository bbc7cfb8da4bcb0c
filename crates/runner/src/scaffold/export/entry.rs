//! The `main` of an export.

use super::literal::wrappers;
use super::signature::{Parameter, Signature};
use crate::rust_names;
use crate::scaffold::rust_type::{RustType, is_primitive};

/// A `main` that takes a flat input as arguments, or else prints what each of `calls` returns.
pub fn main(solve: &Signature, calls: &[String]) -> String {
    let body = main_of_arguments(solve).unwrap_or_else(|| match calls {
        [] => String::new(),
        _ => {
            let calls = calls.join(", ");
            let print = print(solve, "answer");
            format!("    for answer in &[{calls}] {{\n{print}    }}\n")
        }
    });
    format!("fn main() {{\n{body}}}\n")
}

/// Code that prints `answer` as a statement would: without the name of its variant.
fn print(solve: &Signature, answer: &str) -> String {
    let line = |ty: &RustType, value: &str| match ty.without_reference().named().0 {
        "str" | "String" | "char" => format!("println!(\"{{}}\", {value})"),
        _ => format!("println!(\"{{:?}}\", {value})"),
    };
    let arm = |(variant, ty)| format!("        {variant}(value) => {},\n", line(ty, "value"));
    let arms: String = (wrappers(solve, &solve.output).into_iter().map(arm)).collect();
    if arms.is_empty() {
        return format!("    {};\n", line(&solve.output, answer));
    }
    let other = line(&solve.output, "other");
    format!(
        "    match {answer} {{\n{arms}        #[allow(unreachable_patterns)]\n        other => {other},\n    }}\n"
    )
}

/// The body of a `main` that reads a [flat](puzzle_fixture::flat) input, if the input is flat.
fn main_of_arguments(solve: &Signature) -> Option<String> {
    let parameters = &solve.parameters;
    let single = parameters.iter().filter(|p| p.ty.item().is_none()).count();
    let has_array = (parameters.iter()).any(|p| matches!(p.ty, RustType::Slice(_)));
    if parameters.is_empty() || parameters.len() > single + 1 || has_array {
        return None;
    }
    // No variable may hide `args`.
    let given = parameters.iter().map(|parameter| parameter.name.as_str());
    let variables = rust_names::variables(["args"].into_iter().chain(given)).split_off(1);
    let mut by_field: Vec<_> = parameters.iter().zip(&variables).collect();
    by_field.sort_by_key(|(parameter, _)| parameter.field);

    let (mut usage, mut lines) = (String::new(), String::new());
    let mut has_parsing = false;
    for (parameter, variable) in by_field {
        let ty = &parameter.ty;
        let name = parameter.name.to_uppercase();
        let parse = match ty.item().unwrap_or(ty).without_reference().named().0 {
            "str" if ty.item().is_some() => return None,
            "str" | "String" => String::new(),
            scalar if is_primitive(scalar) => format!(".parse::<{scalar}>().expect(USAGE)"),
            _ => return None,
        };
        has_parsing |= !parse.is_empty();
        if ty.item().is_none() {
            usage += &format!(" {name}");
            lines += &format!("    let {variable} = args.next().expect(USAGE){parse};\n");
            continue;
        }
        usage += &format!(" {name}...");
        lines += &format!("    let {variable}: Vec<_> = args");
        if parameter.field + 1 < parameters.len() {
            let spare = format!("std::env::args().len().saturating_sub({})", single + 1);
            lines += &format!(".by_ref().take({spare})");
        }
        if !parse.is_empty() {
            lines += &format!(".map(|arg| arg{parse})");
        }
        lines += ".collect();\n";
    }
    let argument = |(parameter, variable): (&Parameter, String)| match parameter.ty {
        RustType::Reference(_) => format!("&{variable}"),
        _ => variable,
    };
    let arguments: Vec<String> = parameters.iter().zip(variables).map(argument).collect();
    let mut body = String::new();
    if single > 0 || has_parsing {
        body += &format!("    const USAGE: &str = \"the arguments are{usage}\";\n");
    }
    let mutable = if single > 0 { "mut " } else { "" };
    body += &format!("    let {mutable}args = std::env::args().skip(1);\n{lines}");
    Some(body + &print(solve, &format!("{}({})", solve.name, arguments.join(", "))))
}
