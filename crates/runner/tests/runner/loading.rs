//! Finding and reading fixtures, and what is said when that fails.

use serde_json::json;

use crate::scratch::{Ran, Scratch, case};

const GOOD: &str =
    "{\"cases\": [\n{\"name\": \"é\", \"input\": {\"act\": \"-\"}, \"expected\": 1}\n]}\n";

#[test]
fn every_broken_file_is_reported_in_one_run_and_nothing_runs() {
    let scratch = Scratch::new();
    scratch.write("fixtures/faults/good.json", GOOD);
    scratch.write(
        "fixtures/faults/typo.json",
        GOOD.replace("expected", "expcted"),
    );
    scratch.write("fixtures/faults/type.json", GOOD.replace("\"-\"", "7"));
    scratch.write("fixtures/faults/latin.json", b"{\"note\": \"\xe9\"}");
    scratch.write("fixtures/any-divisor/cut.json", "{\"cases\": [");
    let ran = scratch.run(&["check", "faults", "any-divisor"]);
    let typo = r#"typo.json:2:38: unknown key "expcted"; did you mean `expected`?"#;
    ran.shows(
        2,
        &[
            typo,
            r#"2 | {"name": "é""#,
            "type.json:2:32: the input does not fit",
            "latin.json:1:11",
            "cut.json:1:12",
        ],
    );
    assert_eq!(ran.out, "");
}

#[test]
fn files_mean_the_same_however_they_were_saved() {
    let scratch = Scratch::new();
    let windows = format!("\u{feff}\r\n{}\r\n", GOOD.replace('\n', "\r\n"));
    scratch.write("fixtures/faults/notepad.JSON", &windows);
    scratch.write(
        "fixtures/faults/powershell.json",
        windows
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    scratch.write("fixtures/faults/._notepad.json", "left by macOS");
    scratch.write("fixtures/faults/README.md", "not a fixture");
    assert_eq!(
        scratch
            .run(&["check", "faults", "--format", "json"])
            .shows(0, &[])
            .each("case"),
        ["é", "é"]
    );
}

#[test]
fn folders_and_puzzles_must_pair_up() {
    let scratch = Scratch::with("faults", &[]);
    scratch.cases("pwc-300-1-new", &[case("one", json!(1), json!(1))]);
    scratch.run(&["all"]).shows(
        2,
        &[
            "fixtures/pwc-300-1-new belongs to no puzzle",
            "no-bug has no cases",
        ],
    );
    scratch
        .run(&["check", "faults"])
        .shows(2, &["faults has no cases"]);
    for name in ["pwc-300-1-new", "300"] {
        let cause = "pwc-300-1-new has no solver of its own; give it one with --call";
        scratch.run(&["check", name]).shows(2, &[cause]);
    }
    scratch
        .run(&["all", "--fixtures", "nowhere"])
        .shows(2, &["nowhere: "]);
}

#[test]
fn a_linked_puzzle_is_not_built_again_and_says_when_it_is_out_of_date() {
    let scratch = Scratch::new();
    scratch.write("fixtures/faults/good.json", GOOD);
    scratch.write("crates/runner/src/puzzles.rs", "");
    assert_eq!(scratch.run(&["check", "faults"]).err, "");
    scratch.write("crates/puzzles/faults/src/lib.rs", "");
    scratch
        .run(&["check", "faults"])
        .shows(0, &["faults has changed since this runner was built"]);
}

#[test]
fn what_is_not_read_is_named_unless_it_is_plainly_no_fixture() {
    let scratch = Scratch::new();
    let unread = ["more", "more.json.txt", "more.jsonc", "old/more.json"];
    let quiet = [
        "good.json",
        "README",
        "notes.md",
        "good.json~",
        "#good.json#",
        "good.json.bak",
    ];
    for name in unread.iter().chain(&quiet) {
        scratch.write(&format!("fixtures/faults/{name}"), GOOD);
    }
    let ran = scratch.run(&["check", "faults"]);
    let named = |line: &str| {
        Some(
            line.split(' ')
                .nth(1)?
                .strip_prefix("fixtures/faults/")?
                .to_owned(),
        )
    };
    let named: Vec<_> = ran
        .shows(0, &["1 passed"])
        .err
        .lines()
        .filter_map(named)
        .collect();
    assert_eq!(named, ["more", "more.json.txt", "more.jsonc", "old"]);

    Ran::of(&mut scratch.command("mkfifo", &["fixtures/faults/x.json"])).shows(0, &[]);
    scratch
        .run(&["check", "faults"])
        .shows(2, &["x.json: is not a regular file"]);
}
