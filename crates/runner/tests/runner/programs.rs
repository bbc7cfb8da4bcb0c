//! `--cmd`, with real Python, Perl and shell scripts.

use std::fs;

use serde_json::json;

use crate::faults::assert_ended;
use crate::scratch::{Scratch, case};

const PYTHON: &str = r#"
import json, re, sys
text, *words = sys.argv[1:] or (lambda i: [i["str"], *i["words"]])(json.load(sys.stdin))
print(bool(re.fullmatch("(?:%s)+" % "|".join(map(re.escape, words)), text)))
"#;

const PERL: &str = r#"
my ($text, @words) = @ARGV;
my $any = join "|", map quotemeta, @words;
print $text =~ /^(?:$any)+\z/ ? 1 : 0;
"#;

#[test]
fn scripts_get_arguments_in_the_order_of_the_fields_or_json() {
    let scratch = Scratch::new();
    scratch.write("ch 1.py", PYTHON);
    scratch.write("ch-1.pl", PERL);
    scratch.write(
        "fixtures/every-word/cases.json",
        r#"{"cases": [
            {"name": "keys-swapped", "input": {"words": ["$a b", "*"], "str": "*$a b"}, "expected": true},
            {"name": "stuck", "input": {"str": "abc", "words": ["ab"]}, "expected": false},
            {"name": "bad", "input": {"str": "", "words": []}, "rejected": true}
        ]}"#,
    );
    for how in [
        &["python3 'ch 1.py'"][..],
        &["python3 'ch 1.py'", "--stdin"],
        &["perl ch-1.pl"],
    ] {
        let ran =
            scratch.run(&[&["check", "every-word", "--format", "json", "--cmd"], how].concat());
        assert_eq!(
            ran.shows(0, &[]).each("verdict"),
            ["pass", "pass", "skipped"]
        );
    }
    let ran = scratch.run(&[
        "check",
        "every-word",
        "--cmd",
        "sh -c 'echo True'",
        "--stdin",
    ]);
    ran.shows(
        1,
        &[
            "1 passed, 1 failed",
            r"--cmd 'sh -c '\''echo True'\''' --stdin",
        ],
    );
}

#[test]
fn a_program_meets_the_same_limits_and_leaves_no_children() {
    let scratch = Scratch::with("no-bug", &[case("one", json!({"ints": [1]}), json!(0))]);
    let run = |script: &str, timeout| {
        scratch.write("script.sh", script);
        scratch.run(&[
            "check",
            "no-bug",
            "--cmd",
            "sh script.sh",
            "--memory",
            "100",
            "--timeout",
            timeout,
        ])
    };
    run("echo 0; echo oops >&2; exit 3", "60")
        .shows(1, &["crash no-bug cmd", "exited with status 3", "oops"]);
    run("sleep 600", "0.2").shows(1, &["timeout no-bug cmd"]);
    run("yes", "60").shows(1, &["crash no-bug cmd", "64 MB"]);
    run("perl -e '$x = 1 x 2e8; sleep 600'; echo 0", "60").shows(1, &["memory no-bug cmd"]);
    run("sleep 600 & echo $! > pid; echo 0", "60").shows(0, &["1 passed"]);
    assert_ended(&fs::read_to_string(scratch.path("pid")).unwrap());
}

#[test]
fn what_cannot_be_run_is_an_error_or_a_skip_that_says_why() {
    let puzzle = "pwc-296-1-echo";
    let scratch = Scratch::with(
        puzzle,
        &[case(
            "nested",
            json!({"value": [[1]]}),
            json!({"value": [[1]]}),
        )],
    );
    scratch
        .run(&["check", puzzle, "--cmd", "cat"])
        .shows(2, &["not flat", "--stdin"]);
    scratch
        .run(&["check", puzzle, "--cmd", "./absent", "--stdin"])
        .shows(2, &["cannot start `./absent`"]);
    scratch
        .run(&["check", puzzle, "--cmd", "cat 'open"])
        .shows(2, &["unclosed quote"]);
    scratch
        .run(&["check", puzzle, "--stdin"])
        .shows(2, &["--cmd"]);

    let huge = json!({"value": "x".repeat(3 << 20)});
    scratch.cases(puzzle, &[case("huge", huge.clone(), huge)]);
    scratch
        .run(&["check", puzzle, "--cmd", "cat"])
        .shows(2, &["too long for arguments"]);
    scratch
        .run(&["check", puzzle, "--cmd", "cat", "--stdin"])
        .shows(0, &["1 passed"]);
}

#[test]
fn output_is_read_in_one_way_whichever_cases_are_chosen() {
    let puzzle = "pwc-296-1-echo";
    let cases = [("two", json!(["a", "b"])), ("one", json!(["a b"]))];
    let scratch = Scratch::with(
        puzzle,
        &cases.map(|(name, list)| case(name, json!({"value": list}), list)),
    );
    let verdicts = |more: &[&str]| {
        let ran = scratch.run(&[&["check", puzzle, "--format", "json", "--cmd"], more].concat());
        ran.each("verdict")
    };
    assert_eq!(verdicts(&["echo"]), ["wrong", "pass"]);
    assert_eq!(verdicts(&["echo", "--case", "two"]), ["wrong"]);
    assert_eq!(verdicts(&[r"printf '%s\n'"]), ["pass", "pass"]);
}

#[test]
fn a_word_in_braces_stands_for_its_field() {
    let input = json!({"str": "x y", "words": ["{str}", "b"]});
    let scratch = Scratch::with(
        "every-word",
        &[case(
            "one",
            input,
            json!("<{str}><b><-s><x y><{}><a{str}><{print}>"),
        )],
    );
    let check = |cmd| scratch.run(&["check", "every-word", "--cmd", cmd]);
    check("printf <%s> {words} -s {str} {} a{str} '{print}'").shows(0, &["1 passed"]);
    check("echo {word}").shows(
        2,
        &["{word} is no field of every-word", "did you mean `words`?"],
    );
    check("echo ch-{task}").shows(2, &["{task} needs a puzzle named pwc-"]);
    check("{str}").shows(2, &["starts with a program"]);
}
