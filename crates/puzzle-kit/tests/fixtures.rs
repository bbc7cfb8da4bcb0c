//! The check that `test_fixtures!` makes.

use std::fs;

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

fn one_case(keys: &str) -> String {
    format!("{{\"cases\": [{{\"name\": \"a\",\n{keys}}}]}}")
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
    let unfit = check_case(r#""input": {}, "rejected": true"#).unwrap_err();
    let complaint = "f.json:2:11: the input does not fit the puzzle: missing field `n`";
    assert!(unfit.contains(complaint), "{unfit}");
    let skipped = check_case(&format!(
        r#""input": {{"n": {}}}, "expected": 0"#,
        u128::MAX
    ))
    .unwrap_err();
    assert!(skipped.ends_with("every solver skipped it"), "{skipped}");
}
