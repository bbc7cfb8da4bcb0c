//! Scripts that are easy to misjudge. Each one's name starts with that of its statement.

use std::path::Path;

use serde_json::Value;

use crate::raku::has_raku;
use crate::scratch::{Ran, Scratch};

fn kept(folder: &str, file: &str) -> String {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runner");
    tests.join(folder).join(file).display().to_string()
}

/// Runs `command` on a script, in a folder that has its statement's examples.
fn run(command: &str, puzzle: &str, script: &str, more: &[&str]) -> Ran {
    let scratch = Scratch::new();
    let imported = scratch.run(&["import", &kept("statements", &format!("{puzzle}.txt"))]);
    scratch.write(
        &format!("fixtures/{puzzle}/examples.json"),
        &imported.shows(0, &[]).out,
    );
    let script = kept("scripts", &format!("{puzzle}-{script}"));
    scratch.run(
        &[
            &[command, puzzle, "--call", &script, "--timeout", "60"],
            more,
        ]
        .concat(),
    )
}

/// The list on which `stress` finds a script wrong.
fn finding(script: &str) -> Vec<i64> {
    let reference = kept("scripts", "climb-right.py");
    let ran = run(
        "stress",
        "climb",
        script,
        &["--seed", "1", "--reference", &reference],
    );
    assert!(matches!(ran.status, Some(1 | 2)), "{ran:?}");
    let mut input: Value = serde_json::from_str(ran.details("input")[0]).unwrap();
    serde_json::from_value(input["ints"].take()).unwrap()
}

#[test]
fn a_wrong_script_does_not_pass_by_a_right_function_in_it() {
    for (puzzle, script, status, seen) in [
        ("climb", "prints-one-more.py", 2, "Longest climb: 4"),
        ("climb", "dies-printing.py", 2, "TypeError"),
        ("climb", "missing-import.py", 1, "NameError"),
        ("climb", "two-answers.pl", 2, r#"prints "4\n3""#),
        ("repeat", "false-is-true.pl", 2, "(5 4 3): true"),
        ("first-of-each", "prints-address.pl", 2, "ARRAY(0x"),
    ] {
        run("check", puzzle, script, &[]).shows(status, &[seen]);
    }
}

#[test]
fn a_right_script_is_not_called_wrong() {
    for (puzzle, script, status, seen) in [
        (
            "climb",
            "caller-adds-one.py",
            2,
            "gives 2, and the script then prints",
        ),
        (
            "repeat",
            "none-for-false.py",
            2,
            "gives null, and the script then prints",
        ),
        ("words", "each-line.py", 0, "with the lines"),
        ("words", "as-arguments.pl", 0, "with the arguments"),
    ] {
        run("check", puzzle, script, &[]).shows(status, &[seen]);
    }
}

#[test]
fn stress_runs_a_scripts_own_parsing() {
    assert!(finding("drops-negatives.pl").iter().any(|&n| n < 0));
}

#[test]
fn raku_may_flatten_an_example_but_not_refuse_an_input() {
    if has_raku("flattened examples and missing candidates") {
        run("check", "latin", "right.raku", &[]).shows(0, &["3 passed"]);
        assert_eq!(finding("missing-multi.raku").len(), 2);
    }
}
