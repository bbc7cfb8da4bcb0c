//! The code that an export adds to a solution: a `main`, and the examples as tests.

use std::collections::BTreeSet;

use puzzle_fixture::case::Case;
use puzzle_fixture::json::Value;
use puzzle_io::cli;
use puzzle_io::text::printable;

use super::entry;
use super::literal::{typed, wrappers};
use super::signature::{Parameter, Signature};
use crate::rust_names;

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

pub fn code(solve: &Signature, fields: &[&str], cases: &[Case]) -> cli::Result<String> {
    let names = rust_names::variables(cases.iter().map(|case| case.name.as_str()));
    let (mut calls, mut tests) = (Vec::new(), String::new());
    let mut helpers = BTreeSet::new();
    for (case, mut name) in cases.iter().zip(names) {
        let at_case = |cause| printable(&format!("case {}: {cause}", case.name));
        let call = call(solve, fields, case).map_err(at_case)?;
        let body = assertion(solve, case, &call, &mut helpers).map_err(at_case)?;
        if !name.starts_with("example") {
            name.insert_str(0, "example_");
        }
        tests += &format!("\n    #[test]\n    fn {name}() {{\n        {body}\n    }}\n");
        calls.push(call);
    }
    let helpers: String = helpers.into_iter().collect();
    let main = entry::main(solve, &calls);
    Ok(format!(
        "{main}\n#[cfg(test)]\nmod examples {{\n    use super::*;\n{tests}{helpers}}}\n"
    ))
}

/// `solve(…)` for a case.
fn call(solve: &Signature, fields: &[&str], case: &Case) -> Result<String, String> {
    let input = case.input.parse().unwrap_or(Value::Null);
    let argument = |Parameter { ty, field, .. }: &Parameter| {
        typed(solve, input.get(fields[*field]).unwrap_or(&Value::Null), ty)
    };
    let arguments: Result<Vec<_>, _> = solve.parameters.iter().map(argument).collect();
    Ok(format!("{}({})", solve.name, arguments?.join(", ")))
}

/// Adds the `helpers` that it calls.
fn assertion(
    solve: &Signature,
    case: &Case,
    call: &str,
    helpers: &mut BTreeSet<&str>,
) -> Result<String, String> {
    let answers = case.expectation.answers();
    let mut ty = &solve.output;
    let mut actual = call.to_owned();
    let is_list = |answer: &Value| matches!(answer, Value::List(_));
    let any_order = case.options.any_order && answers.iter().all(is_list);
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
    let expected = answers.iter().map(|answer| typed(solve, answer, ty));
    let mut expected = expected.collect::<Result<Vec<_>, _>>()?;
    if sorts {
        helpers.insert(SORTED);
        for code in expected.iter_mut().chain([&mut actual]) {
            *code = format!("sorted({code})");
        }
    }
    let tolerance = case.options.tolerance;
    Ok(match &expected[..] {
        [only] if tolerance == 0.0 && sorts => {
            format!("let actual = {actual};\n        assert_eq!(actual, {only});")
        }
        [only] if tolerance == 0.0 => format!("assert_eq!({actual}, {only});"),
        _ => {
            let test = if tolerance == 0.0 {
                "right.contains(&actual)".into()
            } else {
                helpers.insert(CLOSE);
                format!("right.iter().any(|expected| close(&actual, expected, {tolerance:?}))")
            };
            format!(
                "let actual = {actual};\n        let right = [{}];\n        assert!({test}, \"{{:?}}\", actual);",
                expected.join(", ")
            )
        }
    })
}
