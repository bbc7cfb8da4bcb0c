//! `--call` with scripts in Raku.

use std::io::Write;
use std::process::Command;

use serde_json::json;

use crate::calls::{ECHO, call, counts, kept};
use crate::scratch::{BROKEN, Ran, Scratch, case};
use crate::stress::{found, jumps};

/// Says what is left out if there is none, past the test harness's capture.
pub fn has_raku(test: &str) -> bool {
    let is_there = Command::new("raku").arg("--version").output().is_ok();
    if !is_there {
        let notice = format!("left out, for want of `raku` (Debian's rakudo): {test}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

#[test]
fn routines_main_and_tests_work_as_in_other_languages() {
    if !has_raku("check --call") {
        return;
    }
    kept("word-break", "multi-and-main.raku").shows(0, &["can-split($str, @words)"]);
    let tested =
        "use Test; sub spare(@a) { +@a }; sub f(@a) { ANSWER }; is f([5]), 1; done-testing";
    for (script, status, piece) in [
        (&*tested.replace("ANSWER", "+@a"), 0, "f(@value)"),
        (
            &*tested.replace("ANSWER", "@a % 3"),
            1,
            "2 passed, 1 failed",
        ),
        (
            "unit sub MAIN(*@a where @a > 0); say +@a",
            0,
            "the script with the arguments (|@value)",
        ),
        ("sub f(:$value) { +$value }", 0, "3 passed"),
    ] {
        call(&counts(), "a.raku", script, &["--timeout", "60"]).shows(status, &[piece]);
    }
}

#[test]
fn to_refuse_an_input_is_a_crash() {
    if !has_raku("where clauses") {
        return;
    }
    let echo = |n: i32| case(&n.to_string(), json!({"value": n}), json!(n));
    let scratch = Scratch::with(ECHO, &[1, 2, -1].map(echo));
    let script = "sub f($n where * > 0) { $n }; say f(1)";
    let ran = call(
        &scratch,
        "a.raku",
        script,
        &["--format", "json", "--timeout", "60"],
    );
    assert_eq!(ran.each("verdict"), ["pass", "pass", "crash"]);
    assert!(ran.each("message")[2].contains("Constraint"), "{ran:?}");
}

#[test]
fn stress_shrinks_a_bug() {
    if !has_raku("stress --call") {
        return;
    }
    let scratch = jumps("no-bug");
    let greedy = "sub greedy(@a) { my ($at, $n) = 0, 0;
        while $at < @a.end { return -1 if @a[$at] <= 0; $at += @a[$at]; $n++ }; $n }";
    scratch.write("a.raku", greedy);
    let ran = scratch.run(&[
        "stress",
        "no-bug",
        "--seed",
        "1",
        "--timeout",
        "60",
        "--call",
        "a.raku",
    ]);
    assert_eq!(found(ran.shows(1, &[])), json!({"ints": [2, 2, 0, 0]}));
}

#[test]
fn without_raku_the_message_names_the_package() {
    let scratch = counts();
    scratch.write("a.raku", "say 1");
    let mut check = scratch.command(BROKEN, &["check", ECHO, "--call", "a.raku"]);
    Ran::of(check.env("PATH", "")).shows(2, &["`raku` on the PATH", "rakudo"]);
}
