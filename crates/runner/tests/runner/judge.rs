//! Tasks with several right answers, and `--judge`.

use serde_json::json;

use crate::club::run;
use crate::scratch::{Ran, Scratch};

/// The task is to name any place of the largest item. The examples name the first.
const LAST: &str = "sub top { my $at = 0; $_[$_] >= $_[$at] and $at = $_ for 0 .. $#_; $at }";
const JUDGE: &str = r#"use JSON::PP; my $asked = decode_json(<STDIN>);
    my ($actual, $expected) = @{$asked->{input}{ints}}[@$asked{qw(actual expected)}];
    print $actual == $expected ? "accept" : "refuse: $actual is not the largest";"#;

fn task() -> Scratch {
    let cases = [("tie", json!([4, 7, 7, 2]), 1), ("lone", json!([9, 3]), 0)].map(|(name, ints, at)| {
        json!({"name": name, "input": {"ints": ints}, "expected": at, "several_answers": true})
    });
    let scratch = Scratch::with("top", &cases);
    let limits = json!({"properties": {"ints": {"minItems": 1, "items": {"minimum": 1}}}});
    scratch.write("fixtures/top/input.schema.json", limits.to_string());
    scratch.write("last.pl", LAST);
    scratch.write("first.pl", LAST.replace(">=", ">"));
    scratch.write("least.pl", LAST.replace(">=", "<"));
    scratch.write("near.pl", LAST.replace("0 .. $#_", "0, 1 % @_"));
    scratch.write("judge.pl", JUDGE);
    scratch
}

fn judged(scratch: &Scratch, arguments: &str, judge: &str) -> Ran {
    let mut arguments: Vec<&str> = arguments.split(' ').collect();
    arguments.extend(["--judge", judge]);
    scratch.run(&arguments)
}

#[test]
fn without_a_judge_another_answer_is_neither_right_nor_wrong() {
    let scratch = task();
    run(&scratch, "check top --call first.pl").shows(0, &[]);
    let ran = run(&scratch, "check top --call last.pl");
    assert!(!ran.shows(2, &["--judge"]).out.contains("any_order"));
    run(
        &scratch,
        "stress top --call near.pl --reference first.pl --save",
    )
    .shows(2, &["allows several answers", "--judge", "not saved"]);
}

#[test]
fn a_judge_accepts_or_refuses_with_its_reason() {
    let scratch = task();
    let with = |arguments| judged(&scratch, arguments, "perl judge.pl");
    with("check top --call last.pl").shows(0, &["2 passed"]);
    with("check top --call least.pl").shows(1, &["is not the largest", "--judge 'perl judge.pl'"]);
    with("stress top --call last.pl --reference first.pl --seed 1 --runs 30").shows(0, &[]);
    with("stress top --call near.pl --reference first.pl --seed 1")
        .shows(1, &["is not the largest"]);
}

#[test]
fn a_judge_that_fails_gives_no_verdict() {
    let scratch = task();
    for (judge, cause) in [
        ("sh -c 'exit 3'", "status 3"),
        ("echo maybe", "must print `accept` or `refuse: REASON`"),
        ("./absent", "cannot start"),
    ] {
        judged(&scratch, "check top --call last.pl", judge).shows(2, &[cause]);
        let stress = "stress top --call near.pl --reference first.pl --seed 1";
        judged(&scratch, stress, judge).shows(2, &[cause]);
    }
    scratch.write("two.sh", "echo 2");
    let hangs = [
        "check",
        "top",
        "--case",
        "tie",
        "--cmd",
        "sh two.sh",
        "--timeout",
        "5",
    ];
    let ran = scratch.run(&[&hangs[..], &["--judge", "sleep 600"]].concat());
    ran.shows(2, &["the judge `sleep 600` ended in timeout"]);
}
