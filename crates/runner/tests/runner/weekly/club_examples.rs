//! The examples in the club's repository stand in for a statement.

use tempfile::TempDir;

use super::{contents, read, run, write};

const JSON: &str = "club/challenge-900/examples/json/ch-2.json";
const EXAMPLES: &str = r#"{"challenge": {"week": 900, "task": 2, "name": "Twice It"},
"input_vars": ["$n"], "examples": [
{"name": "Example 1", "in": [2], "out": [4]},
{"name": "Example 2", "in": [3], "out": [6]}]}"#;

/// A folder with a club of two right members, and the user's own scripts.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, answer) in [
        ("club/challenge-900/alpha/perl/ch-2.pl", "$n * 2"),
        ("club/challenge-900/beta/perl/ch-2.pl", "$n + $n"),
        ("right.pl", "2 * $n"),
        ("wrong.pl", "$n * $n"),
        ("capped.pl", "$n > 5 ? 10 : 2 * $n"),
    ] {
        let script = format!("sub twice {{ my ($n) = @_; {answer} }}");
        write(folder.path(), path, script);
    }
    write(folder.path(), JSON, EXAMPLES);
    folder
}

#[test]
fn an_empty_folder_needs_only_the_club_and_stays_empty() {
    let folder = folder();
    let before = contents(folder.path());
    let run = |command: &str| {
        run(
            folder.path(),
            &format!("{command} --club club --trust-club"),
        )
    };
    for name in ["900-2", "900", "pwc-900-2-twice-it"] {
        run(&format!("check {name} --call right.pl")).shows(0, &["the club's examples in", JSON]);
    }
    run("check 900-2 --call wrong.pl").shows(1, &["ch-2.json:4"]);
    run("stress 900-2 --call capped.pl --seed 1").shows(1, &[r#"{"n": 6}"#]);
    run("check 900-1 --call right.pl").refused("`runner new --week 900 --task 1`");
    assert_eq!(contents(folder.path()), before);

    write(folder.path(), JSON, EXAMPLES.replace("[3]", "[3, 4]"));
    run("check 900-2 --call right.pl").refused("ch-2.json:4:29: these values do not fit $n");
}

#[test]
fn the_users_own_fixtures_come_first() {
    let folder = folder();
    let root = folder.path();
    let fixture = run(root, &format!("import {JSON}")).success();
    run(root, &format!("new --from {JSON}")).shows(0, &["check 900-2 --call ch-2.pl"]);
    assert_eq!(
        read(root, "fixtures/pwc-900-2-twice-it/examples.json"),
        fixture
    );
    write(root, JSON, "broken");
    run(root, "check 900-2 --call right.pl --club club --trust-club").shows(0, &["your fixtures"]);
}

#[test]
fn saving_a_finding_keeps_the_examples_too() {
    let folder = folder();
    let root = folder.path();
    let stress = "stress 900-2 --call capped.pl --club club --trust-club --seed 1 --save";
    run(root, stress).shows(1, &["saved as stress-1"]);
    run(root, "check 900-2 --call capped.pl").shows(1, &["2 passed, 1 failed"]);
}
