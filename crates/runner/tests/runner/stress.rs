//! `runner stress` against planted bugs, given only examples that do not show them.

use std::fs;

use serde_json::{Value, json};

use crate::faults::interrupted;
use crate::reach::{lists, stress};
use crate::scratch::{Ran, Scratch, case};

fn words(puzzle: &str) -> Scratch {
    let cases = [
        case(
            "two",
            json!({"str": "weeklychallenge", "words": ["challenge", "weekly"]}),
            json!(true),
        ),
        case(
            "again",
            json!({"str": "perlrakuperl", "words": ["raku", "perl"]}),
            json!(true),
        ),
        case(
            "stuck",
            json!({"str": "sonsanddaughters", "words": ["sons", "sand", "daughters"]}),
            json!(false),
        ),
    ];
    Scratch::with(puzzle, &cases)
}

pub fn jumps(puzzle: &str) -> Scratch {
    let cases = [
        case("far", json!({"ints": [1, 3, 1, 1, 4]}), json!(2)),
        case("stuck", json!({"ints": [2, 0, 0, 4]}), json!(-1)),
    ];
    Scratch::with(puzzle, &cases)
}

pub fn found(ran: &Ran) -> Value {
    serde_json::from_str(ran.shows(1, &[]).details("input")[0]).unwrap()
}

fn on_ten_seeds(scratch: &Scratch, puzzle: &str, is_small: fn(&Value) -> bool) {
    scratch.run(&["check", puzzle]).shows(0, &[]);
    for seed in 1..=10 {
        let ran = scratch.run(&[
            "stress",
            puzzle,
            "--seed",
            &seed.to_string(),
            "--timeout",
            "60",
        ]);
        assert!(
            is_small(&found(ran.shows(1, &["disagreement"]))),
            "{}",
            ran.out
        );
    }
}

#[test]
fn word_break_bugs_shrink_to_six_characters() {
    for puzzle in ["longest-match", "every-word", "unescaped-regex"] {
        let scratch = words(puzzle);
        if puzzle == "unescaped-regex" {
            let any_letters =
                json!({"properties": {"words": {"items": {"pattern": "^[a-z.+]*$"}}}});
            scratch.write(
                &format!("fixtures/{puzzle}/input.schema.json"),
                any_letters.to_string(),
            );
        }
        on_ten_seeds(&scratch, puzzle, |input| {
            input["str"].as_str().unwrap().chars().count() <= 6
                && input["words"].as_array().unwrap().len() <= 3
        });
    }
}

#[test]
fn jump_game_bugs_shrink_to_six_numbers() {
    for puzzle in ["longest-jump", "single-element"] {
        on_ten_seeds(&jumps(puzzle), puzzle, |input| {
            input["ints"].as_array().unwrap().len() <= 6
        });
    }
}

#[test]
fn a_crash_is_shrunk_too_and_the_seed_repeats_the_run() {
    let scratch = jumps("index-slip");
    let ran = scratch.run(&["stress", "index-slip", "--seed", "1", "--timeout", "60"]);
    assert_eq!(
        found(ran.shows(1, &["crash index-slip planted"])),
        json!({"ints": [3]})
    );
    assert_eq!(
        Ran::of(&mut scratch.command("sh", &["-c", ran.details("rerun")[0]])).out,
        ran.out
    );
}

#[test]
fn a_program_is_held_against_the_reference() {
    let scratch = jumps("no-bug");
    let ran = scratch.run(&[
        "stress",
        "no-bug",
        "--seed",
        "1",
        "--timeout",
        "60",
        "--cmd",
        "sh -c 'echo 0'",
    ]);
    assert_eq!(found(&ran), json!({"ints": [0, 0]}));
    assert_eq!(
        [ran.details("right")[0], ran.details("sh -c 'echo 0'")[0]],
        ["-1  (the reference)", "0"]
    );
}

#[test]
fn saving_keeps_what_is_there_and_the_case_then_fails() {
    let scratch = jumps("single-element");
    let path = "fixtures/single-element/regressions.json";
    scratch.write(path, r#"{"note": "mine", "cases": [{"name": "stress-1", "input": {"ints": [9007199254740993, 0]}, "expected": 1}]}"#);
    let save = || {
        scratch.run(&[
            "stress",
            "single-element",
            "--seed",
            "1",
            "--timeout",
            "60",
            "--save",
        ])
    };
    save().shows(1, &["saved as stress-2", "reference solver, right"]);
    let saved = fs::read_to_string(scratch.path(path)).unwrap();
    assert!(
        saved.contains("mine") && saved.contains("9007199254740993"),
        "{saved}"
    );
    save().shows(1, &["already has this input"]);
    assert_eq!(fs::read_to_string(scratch.path(path)).unwrap(), saved);
    scratch
        .run(&["check", "single-element"])
        .shows(1, &["wrong single-element planted, stress-2", " 1 failed"]);
}

#[test]
fn it_says_how_much_it_really_did() {
    let stress = |scratch: &Scratch, puzzle| {
        scratch.run(&[
            "stress",
            puzzle,
            "--seed",
            "1",
            "--timeout",
            "60",
            "--runs",
            "1000",
        ])
    };
    let scratch = jumps("no-bug");
    stress(&scratch, "no-bug").shows(
        0,
        &[
            "1001 inputs tried, 1000 compared, 1 rejected",
            "right: planted agreed on 1000 inputs, of size up to",
        ],
    );
    scratch.cases(
        "pwc-296-1-echo",
        &[case(
            "one",
            json!({"value": [1, "a", {"b": [true]}]}),
            json!([1, "a", {"b": [true]}]),
        )],
    );
    stress(&scratch, "296-1").shows(2, &["0 compared", "only crashes and timeouts"]);
    scratch.cases("opted-out", &[case("one", json!({"n": 1}), json!(1))]);
    stress(&scratch, "opted-out").shows(2, &["opts out"]);
}

#[test]
fn it_says_why_it_stops_short() {
    let scratch = Scratch::with(
        "pwc-296-1-echo",
        &[case("one", json!({"value": true}), json!(true))],
    );
    let ran = scratch.run(&["stress", "296-1", "--seed", "1"]);
    ran.shows(
        2,
        &["2 inputs tried", "stopped short of 5000 inputs", "repeats"],
    );
}

#[test]
fn ctrl_c_reports_the_finding_as_far_as_it_is_shrunk() {
    let stress = [
        "stress",
        "no-bug",
        "--seed",
        "1",
        "--timeout",
        "600",
        "--cmd",
        "sh script.sh",
        "--gen",
        r#"sh -c 'echo "{\"ints\": [5, 5, 5]}"'"#,
    ];
    let hang = "touch pids; sleep 600";
    let scratch = jumps("no-bug");
    scratch.write("script.sh", hang);
    interrupted(&scratch, &stress).shows(130, &["0 compared", "interrupted"]);

    let scratch = jumps("no-bug");
    scratch.write(
        "script.sh",
        format!(
            r#"case "$*" in "1 3 1 1 4") echo 2; exit;; "2 0 0 4") echo -1; exit;; esac
            [ -e wrong ] && {{ {hang}; }}; touch wrong; echo 99"#
        ),
    );
    let ran = interrupted(&scratch, &stress);
    ran.shows(
        130,
        &["disagreement no-bug sh script.sh", "may not be minimal"],
    );
    assert_eq!(ran.details("sh script.sh"), ["99"]);
}

#[test]
fn a_failure_that_does_not_recur_is_a_question() {
    let scratch = lists("narrow-sum", &[&[3, 1, 3, 7], &[2, 5]]);
    scratch.write(
        "sum.sh",
        "[ $# = 3 ] && [ ! -e once ] && { touch once; sleep 600; }
        sum=0; for n; do sum=$((sum + n)); done; echo $sum",
    );
    let more = [
        "--solver",
        "right",
        "--cmd",
        "sh sum.sh",
        "--runs",
        "40",
        "--timeout",
        "3",
    ];
    stress(&scratch, "narrow-sum", 1, &more).shows(2, &["the machine may have been busy"]);
}

#[test]
fn too_few_comparisons_clear_nobody() {
    let scratch = Scratch::with("any-divisor", &[case("six", json!({"n": 6}), json!(2))]);
    let beyond = "echo {\\\"n\\\": $(($1 % 150 + 100))}";
    scratch.write("gen.sh", beyond);
    let more = ["--gen", "sh gen.sh", "--runs", "10"];
    stress(&scratch, "any-divisor", 1, &more).shows(2, &["compared on too few inputs"]);
}

#[test]
fn inputs_on_which_all_hang_end_the_search() {
    let scratch = Scratch::with("task", &[case("one", json!({"n": 77}), json!(1))]);
    let hangs = "[ $1 = 77 ] || sleep 600; echo 1";
    scratch.write("a.sh", hangs);
    scratch.write("b.sh", hangs);
    let more = ["--cmd", "sh a.sh", "--cmd", "sh b.sh", "--timeout", "1"];
    stress(&scratch, "task", 1, &more).shows(2, &["stopped after 10 inputs on which"]);
}
