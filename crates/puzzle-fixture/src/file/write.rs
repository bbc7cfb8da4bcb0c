//! Writes fixture files in the house layout: one line for each key, and one for each case.

use std::path::Path;

use super::error::Error;
use super::load::read;
use crate::json::{Value, quote};

/// The text of a fixture file with these keys, such as `source` and `any_order`, and these cases.
///
/// ```
/// use puzzle_fixture::{file, json::Value};
///
/// let case = r#"{"name": "one", "input": {"n": 1}, "expected": 1}"#.parse()?;
/// let text = file::render(&[("source", Value::from("By hand"))], &[case]);
/// assert_eq!(text.lines().nth(1), Some(r#"  "source": "By hand","#));
/// # Ok::<(), puzzle_fixture::json::Fault>(())
/// ```
pub fn render(keys: &[(&str, Value)], cases: &[Value]) -> String {
    let keys: String = keys
        .iter()
        .map(|(key, value)| format!("  {}: {value},\n", quote(key)))
        .collect();
    let cases: Vec<String> = cases.iter().map(|case| format!("\n    {case}")).collect();
    format!("{{\n{keys}  \"cases\": [{}\n  ]\n}}\n", cases.join(","))
}

/// The text of the fixture file at `path` with one more case at its end.
pub fn append(path: &Path, case: Value) -> Result<String, Error> {
    let text = read(path)?;
    let file: Value = text
        .parse()
        .map_err(|fault| Error::in_text(path, &text, &fault))?;
    let (Value::Object(keys), Some(Value::List(cases))) = (&file, file.get("cases")) else {
        return Err(Error::at_path(path, "has no list of \"cases\""));
    };
    let keys = keys.iter().filter(|(key, _)| key != "cases");
    let keys: Vec<_> = keys
        .map(|(key, value)| (key.as_str(), value.clone()))
        .collect();
    Ok(render(&keys, &[cases.as_slice(), &[case]].concat()))
}
