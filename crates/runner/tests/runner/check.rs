//! What `all`, `check` and `list` select, and how they report it.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::scratch::{BROKEN, RUNNER, Ran, Scratch, case};

const ECHO: &str = "pwc-296-1-echo";

fn echo(name: &str, value: Value, expected: Value) -> Value {
    case(name, json!({"value": value}), expected)
}

#[test]
fn the_shipped_puzzles_are_found_from_any_folder_of_the_checkout() {
    let run = |arguments: &[&str]| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
        Ran::of(
            Scratch::new()
                .command(RUNNER, arguments)
                .current_dir(folder),
        )
    };
    // Not `list`, which would also load the fixtures of whichever puzzles the user has added.
    run(&["check", "?"]).shows(2, &["jump-game", "tron", "turtle-game"]);
    run(&["check", "word-break", "--solver", "?"]).shows(2, &["automaton, regex, dp"]);
    run(&["check", "word-break", "--case", "examples:example-?"]).shows(2, &["no case matches"]);
    run(&["check", "word-break", "--case", "examples:example-*"]).shows(0, &["9 passed, 0 failed"]);
    run(&["check", "no-bug"]).shows(2, &["no puzzle is called"]);
    run(&["completions", "bash"]).shows(0, &["--fixtures"]);
}

#[test]
fn a_failure_shows_its_place_its_values_and_where_they_part() {
    let long: Vec<u32> = (0..1000).collect();
    let mut other = long.clone();
    other[700] = 7;
    let cases = [
        echo("right", json!(2), json!(2.0)),
        echo("long", json!(long), json!(other)),
        echo("order", json!([1, 2]), json!([2, 1])),
    ];
    let ran = Scratch::with(ECHO, &cases).run(&["check", ECHO]);
    ran.shows(
        1,
        &[
            "1 passed, 2 failed",
            "at [700]: expected 7, got 700",
            "\"any_order\": true",
        ],
    );
    assert_eq!(
        ran.details("fixture"),
        [3, 4].map(|line| format!("fixtures/{ECHO}/cases.json:{line}"))
    );
    assert_eq!(
        [ran.details("expected")[1], ran.details("actual")[1]],
        ["[2, 1]", "[1, 2]"]
    );
    assert!(ran.out.len() < 2000, "long values are clipped");
}

#[test]
fn the_rerun_command_runs_just_that_case_whatever_its_name() {
    let names = [
        "a*",
        "ab",
        "it's $(touch x) `y` \"z\" !",
        "-x",
        "a:b",
        "line\nend\x1b",
        "東京",
    ];
    let scratch = Scratch::with(ECHO, &names.map(|name| echo(name, json!(1), json!(2))));
    std::fs::rename(scratch.path("fixtures"), scratch.path("my cases")).unwrap();
    let ran = scratch.run(&["check", ECHO, "--fixtures", "my cases"]);
    assert_eq!(ran.details("rerun").len(), names.len());
    for (rerun, name) in ran.details("rerun").iter().zip(names) {
        let again =
            Ran::of(&mut scratch.command("bash", &["-c", &format!("{rerun} --format json")]));
        assert_eq!(again.each("case"), [name]);
    }
}

#[test]
fn integers_of_any_size_survive_the_whole_way() {
    let big = "1".repeat(60);
    let scratch = Scratch::new();
    let case = |name, last| {
        format!(r#"{{"name": "{name}", "input": {{"value": {big}0}}, "expected": {big}{last}}}"#)
    };
    scratch.write(
        &format!("fixtures/{ECHO}/big.json"),
        format!(r#"{{"cases": [{}, {}]}}"#, case("same", 0), case("next", 1)),
    );
    let ran = scratch.run(&["check", ECHO, "--format", "json"]);
    ran.shows(1, &[&format!(r#""expected": {big}1, "actual": {big}0"#)]);
    assert_eq!(ran.each("verdict"), ["pass", "wrong"]);
}

#[test]
fn a_week_selects_both_of_its_tasks() {
    let scratch = Scratch::with(ECHO, &[echo("one", json!(1), json!(1))]);
    scratch.cases("pwc-296-2-echo", &[echo("two", json!(null), json!(null))]);
    assert_eq!(
        scratch
            .run(&["check", "296", "--format", "json"])
            .shows(0, &[])
            .each("case"),
        ["one", "two"]
    );
    assert_eq!(
        scratch
            .run(&["check", "296-2", "--format", "json"])
            .each("case"),
        ["two"]
    );
    scratch
        .run(&["check", "29"])
        .shows(2, &["no puzzle is called `29`"]);
}

#[test]
fn only_the_check_satisfies_rejected() {
    let rejected =
        |name, act, text: Value| json!({"name": name, "input": {"act": act}, "rejected": text});
    let cases = [
        rejected("any", "", json!(true)),
        rejected("worded", "", json!("no act")),
        rejected("misworded", "", json!("no way")),
        rejected("answered", "-", json!(true)),
        rejected("declined", "decline", json!(true)),
        rejected("panicked", "panic", json!(true)),
        case("unwanted", json!({"act": ""}), json!(1)),
    ];
    let ran = Scratch::with("faults", &cases).run(&["check", "faults", "--format", "json"]);
    assert_eq!(
        ran.each("verdict"),
        ["pass", "pass", "wrong", "wrong", "wrong", "crash", "wrong"]
    );
}

#[test]
fn a_skip_is_fine_only_while_something_else_checks() {
    let scratch = Scratch::with(
        "any-divisor",
        &[
            case("small", json!({"n": 6}), json!(2)),
            case("large", json!({"n": 200}), json!(2)),
        ],
    );
    scratch
        .run(&["check", "any-divisor"])
        .shows(0, &["3 passed, 0 failed, 1 skipped", "large: too large"]);
    scratch
        .run(&["check", "any-divisor", "--solver", "itself"])
        .shows(0, &["1 passed"]);
    scratch
        .run(&[
            "check",
            "any-divisor",
            "--solver",
            "itself",
            "--case",
            "large",
        ])
        .shows(2, &["nothing was checked"]);
    scratch
        .run(&["check", "any-divisor", "--solver", "itslef"])
        .shows(2, &["did you mean `itself`?"]);

    scratch.cases(
        "faults",
        &["fine", "decline"].map(|act| case(act, json!({"act": act}), json!(1))),
    );
    scratch
        .run(&["check", "faults"])
        .shows(2, &["cases.json:3: every solver skipped decline"]);
}

#[test]
fn a_judge_that_panics_says_nothing_of_the_solver() {
    let ran = Scratch::with("any-divisor", &[case("zero", json!({"n": 0}), json!(2))])
        .run(&["check", "any-divisor"]);
    ran.shows(
        2,
        &[
            "1 passed, 0 failed",
            "1 cannot tell",
            "the puzzle's judge failed",
        ],
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_hides_no_failure() {
    let scratch = Scratch::with(ECHO, &[echo("wrong", json!(1), json!(2))]);
    let (_, closed) = std::io::pipe().unwrap();
    let ran = Ran::of(
        scratch
            .command(BROKEN, &["check", ECHO])
            .stdout(Stdio::from(closed)),
    );
    assert_eq!((ran.status, ran.err.as_str()), (Some(1), ""));
}

#[test]
fn a_filter_may_not_leave_a_named_puzzle_empty() {
    let scratch = Scratch::with(ECHO, &[echo("one", json!(1), json!(1))]);
    scratch.cases("pwc-296-2-echo", &[echo("two", json!(2), json!(2))]);
    scratch.cases("any-divisor", &[case("six", json!({"n": 6}), json!(2))]);
    for command in ["check", "bench"] {
        for filter in [["--solver", "itself"], ["--case", "six"]] {
            let ran = scratch.run(&[&[command, "296", "any-divisor"], &filter[..]].concat());
            ran.shows(2, &["nothing of 296 would be checked", filter[0], ECHO]);
        }
    }
    scratch
        .run(&["check", "296", "--case", "two"])
        .shows(0, &["1 passed"]);
    scratch
        .run(&["check", "296-1", "296-2", "--case", "two"])
        .shows(2, &["nothing of 296-1"]);
}

#[test]
fn every_format_says_what_the_exit_status_says() {
    let scratch = Scratch::with("any-divisor", &[case("large", json!({"n": 200}), json!(2))]);
    scratch.cases(ECHO, &[echo("one", json!(1), json!(1))]);
    let check = |format| {
        let solvers = ["--solver", "itself", "--solver", "echo"];
        scratch.run(
            &[
                &["check", "any-divisor", ECHO, "--format", format],
                &solvers[..],
            ]
            .concat(),
        )
    };
    let gap = "nothing was checked of any-divisor";
    check("human").shows(2, &["1 passed, 0 failed, 1 skipped", gap]);
    assert_eq!(
        check("json").shows(2, &[]).json()["unchecked"],
        json!([gap])
    );
    let failure = format!(r#"<failure type="unchecked" message="{gap}">"#);
    check("junit").shows(
        2,
        &[
            r#"<testsuites name="runner" tests="3" failures="1""#,
            &failure,
        ],
    );
}

#[test]
fn junit_has_only_the_attributes_of_the_strict_schema() {
    let cases = [("large", 200, 2), ("odd", 9, 2)]
        .map(|(name, n, divisor)| case(name, json!({"n": n}), json!(divisor)));
    let scratch = Scratch::with("any-divisor", &cases);
    scratch.cases(ECHO, &[echo("one", json!(1), json!(2))]);
    let ran = scratch.run(&["check", "any-divisor", ECHO, "--format", "junit"]);
    ran.shows(1, &[&format!("fixture: fixtures/{ECHO}/cases.json:2")]);
    scratch.write("report.xml", &ran.out);
    let script = "import xml.etree.ElementTree as T
for tag in sorted({(e.tag, *sorted(e.attrib)) for e in T.parse('report.xml').iter()}): print(*tag)";
    let tags = Ran::of(&mut scratch.command("python3", &["-c", script])).out;
    assert_eq!(
        tags.lines().collect::<Vec<_>>(),
        [
            "failure message type",
            "skipped message",
            "testcase classname name time",
            "testsuite errors failures name skipped tests time",
            "testsuites errors failures name tests time",
        ]
    );
}

#[test]
fn a_junit_property_has_no_content_not_even_a_space() {
    let cases = [1, 2].map(|n| echo(&n.to_string(), json!(n), json!(n)));
    let scratch = Scratch::with(ECHO, &cases);
    scratch.write("same.py", "def same(value): return value");
    let ran = scratch.run(&["check", ECHO, "--call", "same.py", "--format", "junit"]);
    ran.shows(0, &[r#"<property name="function" value="same"/>"#]);
}

#[test]
fn no_report_drops_a_character_or_lets_one_steer_the_terminal() {
    let text = "a\u{7f}\u{9b}\u{202e}b";
    let scratch = Scratch::with(ECHO, &[echo(text, json!(text), json!(""))]);
    let json = scratch.run(&["check", ECHO, "--format", "json"]);
    assert_eq!([json.each("case"), json.each("actual")], [[text], [text]]);
    for format in ["human", "json", "junit"] {
        let report = scratch.run(&["check", ECHO, "--format", format]).out;
        assert!(
            report.contains("202e") && !report.contains(['\u{9b}', '\u{202e}']),
            "{report}"
        );
    }
}

#[test]
fn an_unsolved_puzzle_gets_one_line() {
    let todo = |name| case(name, json!({"act": "todo"}), json!(1));
    let ran = Scratch::with("faults", &["a", "b", "c"].map(todo)).run(&["check", "faults"]);
    let about = ran
        .out
        .lines()
        .filter(|line| line.contains("faults"))
        .collect::<Vec<_>>();
    assert_eq!(
        about,
        ["unsolved faults obey, 3 cases: it is still `todo!()`"]
    );
    ran.shows(1, &["0 passed, 3 failed"]);
}
