//! The fixture format, and the check that `test_fixtures!` makes.

use std::fs;
use std::time::Duration;

use puzzle_kit::fixture::{Error, File};
use puzzle_kit::{Puzzle, check_fixtures};

#[derive(serde::Deserialize)]
struct Input {
    n: u128,
}

fn double() -> Puzzle {
    Puzzle::builder("double")
        .partial_solver("add", |input: &Input| {
            input.n.checked_add(input.n).ok_or("too large")
        })
        .build()
}

fn parse(text: &str) -> Result<File, Error> {
    File::parse("f.json".as_ref(), text, &double())
}

fn one_case(keys: &str) -> String {
    format!("{{\"cases\": [{{\"name\": \"a\",\n{keys}}}]}}")
}

#[test]
fn a_case_takes_its_files_settings_unless_it_has_its_own() {
    let file = parse(
        r#"{"cases": [
            {"name": "a", "input": {"n":1}, "expected": null},
            {"name": "b", "input": {"n":1}, "any_of": [1, 2], "any_order": false, "timeout": 1e99}
        ], "timeout": 0.5, "any_order": true, "tolerance": 1e-9, "version": 1, "$schema": "s"}"#,
    );
    let [a, b] = &file.unwrap().cases[..] else {
        panic!("two cases")
    };
    assert_eq!(
        (a.line, a.input.as_str(), a.timeout),
        (2, r#"{"n": 1}"#, Duration::from_millis(500))
    );
    assert_eq!(
        (a.leeway.any_order, b.leeway.any_order, b.leeway.tolerance),
        (true, false, 1e-9)
    );
    assert_eq!(
        (a.expectation.answers().len(), b.expectation.answers().len()),
        (1, 2)
    );
}

#[test]
fn each_slip_is_named_with_its_place() {
    for (keys, complaint) in [
        (
            r#""input": {"n": 1}"#,
            "1:12: this case needs exactly one of",
        ),
        (r#""expected": 1"#, "1:12: this case needs an \"input\""),
        (
            r#""expected": null, "rejected": true"#,
            "2:19: a case has exactly one of",
        ),
        (
            r#""expected": 1, "expected": 1"#,
            "2:16: the key \"expected\" is given twice",
        ),
        (
            r#""input": {"n": 1, "n": 2}"#,
            "2:19: the key \"n\" is given twice",
        ),
        (r#""input": {"n": 1, "m": 2}"#, "2:19: unknown key \"m\""),
        (
            r#""input": [1]"#,
            "2:10: the input must be an object with n",
        ),
        (
            r#""input": {}, "rejected": true"#,
            "2:11: the input does not fit the puzzle: missing field `n`",
        ),
        (
            r#""anyOrder": true"#,
            "2:1: unknown key \"anyOrder\"; did you mean `any_order`?",
        ),
        (r#""rejected": false"#, "2:13: \"rejected\" must be"),
        (r#""any_of": []"#, "2:11: \"any_of\" must be"),
        (r#""timeout": 0"#, "2:12: \"timeout\" must be"),
        (r#""tolerance": -1"#, "2:14: \"tolerance\" must be"),
        (r#""expected": 1,"#, "2:14: JSON allows no comma"),
        (
            r#""expected": True"#,
            "2:13: expected a JSON value, found `True`",
        ),
        (
            r#""expected": 007"#,
            "2:13: expected a JSON value, found `007`",
        ),
        (
            r#""expected": “x”"#,
            "2:13: expected a JSON value, found `“`",
        ),
        (r#""expected": "é\q""#, "2:16: invalid escape"),
        (
            r#"// later"#,
            "2:1: expected text in double quotes, found a comment",
        ),
        (
            r#""input": {"n": 1}, "expected": 2}, {"name": "a", "input": {"n": 1}, "expected": 2"#,
            "2:36: the case on line 1 is also called",
        ),
    ] {
        let error = parse(&one_case(keys)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f.json:{complaint}")), "{error}");
    }
    for (text, complaint) in [
        ("", "list of \"cases\""),
        (r#"{"version": 2}"#, "only version 1"),
    ] {
        assert!(parse(text).unwrap_err().to_string().contains(complaint));
    }
}

#[test]
fn the_test_line_fails_as_the_runner_would() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("fixtures/double");
    let check = || check_fixtures(&double(), &root.path().join("crates/double"));
    let check_case = |keys: &str| {
        fs::write(folder.join("f.json"), one_case(keys)).unwrap();
        check()
    };
    fs::create_dir_all(&folder).unwrap();
    assert!(check().unwrap_err().contains("holds no cases"));
    assert_eq!(
        check_case(r#""input": {"n": 18446744073709551617}, "expected": 36893488147419103234"#),
        Ok(())
    );
    let wrong = check_case(r#""input": {"n": 2}, "expected": 5"#).unwrap_err();
    assert!(
        wrong.ends_with("f.json:1: a: add: wrong: expected 5; got 4"),
        "{wrong}"
    );
    let skipped = check_case(&format!(
        r#""input": {{"n": {}}}, "expected": 0"#,
        u128::MAX
    ))
    .unwrap_err();
    assert!(skipped.ends_with("every solver skipped it"), "{skipped}");
}
