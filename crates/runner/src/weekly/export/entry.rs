//! The `main` of an export.

use super::signature::{Signature, Type, is_number};
use crate::weekly::names;

/// A `main` that takes a flat input as arguments, or else prints what each of `calls` returns.
pub fn main(solve: &Signature, calls: &[String]) -> String {
    let body = main_of_arguments(solve)
        .unwrap_or_else(|| calls.iter().map(|call| print(solve, call)).collect());
    format!("fn main() {{\n{body}}}\n")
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
    // No variable may hide `args`.
    let parameters = solve.parameters.iter().map(|(name, _)| name.as_str());
    let variables = names::variables(["args"].into_iter().chain(parameters)).split_off(1);
    for (at, ((name, ty), variable)) in solve.parameters.iter().zip(variables).enumerate() {
        let scalar = ty.item().unwrap_or(ty).without_reference();
        let parse = match scalar.named().0 {
            "str" if ty.item().is_some() => return None,
            "str" | "String" => String::new(),
            scalar if is_number(scalar) || ["bool", "char"].contains(&scalar) => {
                format!(".parse::<{scalar}>().expect(USAGE)")
            }
            _ => return None,
        };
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
