//! Many solvers at once: a user's own scripts, and those of a made-up club.

use std::fs;

use serde_json::{Value, json};

use crate::scratch::{RUNNER, Ran, Scratch, case};
use crate::stress::found;

/// The length of the longest rising run.
pub const RISE: &str = "sub rise { my ($best, $run) = (1, 1);
    for (1 .. $#_) { $run = $_[$_] > $_[$_ - 1] ? $run + 1 : 1; $best = $run if $run > $best }
    $best }";
pub const RISE_IN_PYTHON: &str = "def rise(ints):
    best = run = 1
    for a, b in zip(ints, ints[1:]):
        run = run + 1 if b > a else 1
        best = max(best, run)
    return best";
const LIMITS: &str = r#"{"properties": {"ints": {"minItems": 1, "items": {"minimum": 1}}}}"#;
const FIXTURES: &str = "fixtures/pwc-300-1-rise";

pub fn counts_ties() -> String {
    RISE.replace("] > $", "] >= $")
}

pub fn stops_at_three() -> String {
    RISE.replace("    $best }", "$best > 3 ? 3 : $best }")
}

/// A task that is only fixtures, and a club with so many right scripts, and then these.
pub fn club(right: usize, others: &[(&str, &str)]) -> Scratch {
    let cases = [
        case("up", json!({"ints": [4, 1, 5, 9, 2]}), json!(3)),
        case("down", json!({"ints": [7, 3]}), json!(1)),
        case("twice", json!({"ints": [2, 8, 2, 6]}), json!(2)),
    ];
    let scratch = Scratch::with("pwc-300-1-rise", &cases);
    scratch.write(&format!("{FIXTURES}/input.schema.json"), LIMITS);
    for member in 0..right {
        scratch.write(
            &format!("club/challenge-300/right{member}/perl/ch-1.pl"),
            RISE,
        );
    }
    for (member, script) in others {
        scratch.write(&format!("club/challenge-300/{member}/perl/ch-1.pl"), script);
    }
    scratch
}

pub fn run(scratch: &Scratch, arguments: &str) -> Ran {
    let mut arguments = arguments.split(' ').collect::<Vec<_>>();
    if ["stress", "review"].contains(&arguments[0]) {
        arguments.extend(["--seed", "1", "--runs", "100"]);
        if !arguments.contains(&"--timeout") {
            arguments.extend(["--timeout", "16"]);
        }
    }
    if arguments.contains(&"--club") {
        arguments.push("--trust-club");
    }
    scratch.run(&arguments)
}

/// Each finding's solvers and input.
fn findings(ran: &Ran) -> Vec<Value> {
    let report = ran.json();
    let all = report["results"][0]["findings"].as_array().unwrap();
    let brief = |one: &Value| json!([one["solvers"], one["input"]["ints"]]);
    let mut all: Vec<Value> = all.iter().map(brief).collect();
    all.sort_by_key(Value::to_string);
    all
}

#[test]
fn two_scripts_alone_have_no_majority_and_a_reference_decides() {
    let scratch = club(0, &[]);
    scratch.write("a.py", RISE_IN_PYTHON);
    scratch.write("b.pl", counts_ties());
    let split = run(&scratch, "stress 300-1 --call a.py --call b.pl --save");
    split.shows(1, &["at least one of the solvers that differ", "not saved"]);
    assert_eq!(found(&split), json!({"ints": [1, 1]}));
    assert_eq!(
        [split.details("a.py"), split.details("b.pl")],
        [["1"], ["2"]]
    );
    run(&scratch, "stress 300-1 --call b.pl --reference a.py").shows(
        1,
        &["disagreement pwc-300-1-rise b.pl", "1  (the reference)"],
    );
    run(&scratch, "stress 300-1 --call b.pl")
        .shows(2, &["nothing to compare with", "--reference or --club"]);
}

#[test]
fn each_dissenter_gets_its_smallest_input_and_saved_cases_expose_them_all() {
    let (ties, three) = (counts_ties(), stops_at_three());
    let scratch = club(10, &[("alpha", &ties), ("beta", &ties), ("gamma", &three)]);
    run(&scratch, "check 300 --club club").shows(0, &["13 of 13 solvers pass"]);
    let ran = run(&scratch, "stress 300 --club club --format json --save");
    assert_eq!(
        findings(ran.shows(1, &[])),
        [
            json!([["alpha/perl", "beta/perl"], [1, 1]]),
            json!([["gamma/perl"], [1, 2, 3, 4]])
        ]
    );
    run(&scratch, "check 300 --club club/challenge-300").shows(
        1,
        &[
            "10 of 13 solvers pass",
            "wrong alpha/perl",
            "wrong beta/perl",
            "wrong gamma/perl",
        ],
    );
}

#[test]
fn with_a_script_of_ones_own_the_club_only_votes() {
    let scratch = club(6, &[("alpha", &stops_at_three())]);
    scratch.write("right.py", RISE_IN_PYTHON);
    scratch.write("wrong.pl", counts_ties());
    let right = run(&scratch, "stress 300-1 --call right.py --club club");
    right.shows(0, &["right: right.py agreed on 100 inputs, of size up to"]);
    assert!(!right.out.contains("alpha"), "{}", right.out);
    let wrong = run(&scratch, "stress 300-1 --call wrong.pl --club club");
    wrong.shows(1, &["expected  1  (7 of 7 members)", "wrong.pl  2"]);
    let rerun = Ran::of(&mut scratch.command("sh", &["-c", wrong.details("rerun")[0]]));
    assert_eq!(found(&rerun), json!({"ints": [1, 1]}));
}

#[test]
fn a_split_is_reported_once_and_not_saved() {
    let ties = counts_ties();
    let scratch = club(4, &[("alpha", &ties), ("beta", &ties), ("gamma", &ties)]);
    let ran = run(&scratch, "stress 300 --club club --save");
    assert_eq!(
        ran.shows(2, &["nobody is blamed", "not saved"])
            .details("input"),
        [r#"{"ints": [1, 1]}"#]
    );
    assert_eq!(ran.details("side").len(), 2);
    assert!(!scratch.path(FIXTURES).join("regressions.json").exists());
}

#[test]
fn a_copy_of_the_judged_script_has_no_vote() {
    let ties = counts_ties();
    let scratch = club(1, &[("me", &format!("# As submitted.\r\n{ties}\r\n"))]);
    scratch.write("mine.pl", &ties);
    let ran = run(&scratch, "stress 300-1 --call mine.pl --club club");
    ran.shows(2, &["1 member passes the fixtures", "split"]);
    assert_eq!(ran.details("input"), [r#"{"ints": [1, 1]}"#]);
}

#[test]
fn an_even_split_is_a_question_which_the_offered_case_settles() {
    let ties = counts_ties();
    let scratch = club(2, &[("alpha", &ties), ("beta", &ties)]);
    scratch.write("mine.py", RISE_IN_PYTHON.replace("b > a", "b >= a"));
    let ran = run(
        &scratch,
        "stress 300-1 --call mine.py --club club --format json",
    );
    let report = ran.shows(2, &[]).json();
    let [split] = &report["results"][0]["findings"].as_array().unwrap()[..] else {
        panic!("{report}");
    };
    assert_eq!(
        [&report["verdict"], &split["verdict"]],
        ["cannot tell", "split"]
    );

    let line = split["settle"][1]["line"].as_str().unwrap();
    let mut settled: Value = serde_json::from_str(line).unwrap();
    for (answer, status) in [(1, 1), (2, 0)] {
        settled["expected"] = json!(answer);
        let cases = json!({"cases": [settled]}).to_string();
        scratch.write(&format!("{FIXTURES}/more.json"), cases);
        run(&scratch, "stress 300-1 --call mine.py --club club").shows(status, &["2 members pass"]);
    }
}

#[test]
fn a_member_with_three_files_is_no_majority() {
    let scratch = club(1, &[]);
    for file in ["ch-1.pl", "ch-1a.pl", "ch-1b.pl"] {
        scratch.write(
            &format!("club/challenge-300/alpha/perl/{file}"),
            counts_ties(),
        );
    }
    run(&scratch, "stress 300-1 --club club --save").shows(2, &["split", "not saved"]);
    assert!(!scratch.path(FIXTURES).join("regressions.json").exists());
}

#[test]
fn two_members_who_fail_an_example_cannot_outvote_it() {
    let two = RISE.replace("    $best }", "$best > 2 ? 2 : $best }");
    let scratch = club(0, &[("alpha", &two), ("beta", &two)]);
    scratch.write("mine.py", RISE_IN_PYTHON);
    run(&scratch, "stress 300-1 --call mine.py --club club --save")
        .shows(2, &["there are no voters"]);
    assert!(!scratch.path(FIXTURES).join("regressions.json").exists());
}

#[test]
fn a_hang_on_a_small_input_is_wrong() {
    let scratch = club(3, &[]);
    let hangs = RISE_IN_PYTHON.replace("    return", "    while max(ints) >= 10: pass\n    return");
    scratch.write("mine.py", hangs);
    let ran = run(
        &scratch,
        "stress 300-1 --call mine.py --club club --timeout 4",
    );
    ran.shows(1, &["timeout pwc-300-1-rise mine.py"]);
}

#[test]
fn an_input_on_which_most_members_crash_is_outside_the_task() {
    let picky = RISE.replace("{ my", "{ die 'too short' if @_ == 1; my");
    let scratch = club(1, &[("alpha", &picky), ("beta", &picky)]);
    scratch.write(
        "mine.py",
        RISE_IN_PYTHON.replace("(ints):", "(ints):\n    assert len(ints) > 1"),
    );
    run(&scratch, "stress 300-1 --call mine.py --club club")
        .shows(0, &["left out since most solvers fail"]);
}

#[test]
fn a_script_that_checks_its_input_as_two_members_do_is_not_blamed() {
    let picky = RISE.replace("{ my", "{ die 'too short' if @_ == 1; my");
    let scratch = club(4, &[("alpha", &picky), ("beta", &picky)]);
    let checks = "(ints):\n    assert 1 < len(ints) < 40";
    scratch.write("mine.py", RISE_IN_PYTHON.replace("(ints):", checks));
    run(&scratch, "stress 300-1 --call mine.py --club club")
        .shows(2, &["several members give no answer"]);
}

#[test]
fn an_answer_that_cannot_be_read_is_neither_right_nor_wrong() {
    let scratch = club(3, &[]);
    let prints = r#"print @ARGV == 1 ? "1 or 2" : rise(@ARGV), "\n";"#;
    scratch.write("mine.pl", format!("{RISE}\n{prints}"));
    run(&scratch, "stress 300-1 --call mine.pl --club club")
        .shows(2, &["question", "does not read as one answer"]);
}

#[test]
fn other_languages_are_counted_and_old_raku_folders_are_found() {
    let scratch = club(1, &[]);
    for file in [
        "alpha/ruby/ch-1.rb",
        "beta/ruby/ch-1.rb",
        "beta/rust/src/bin/ch-1.rs",
        "beta/c/ch-2.c",
        "gamma/perl6/ch-1.p6",
    ] {
        scratch.write(&format!("club/challenge-300/{file}"), "");
    }
    let line = "not run: 3 solutions in other languages (ruby 2, rust 1)";
    run(&scratch, "check 300 --club club").shows(2, &["1 of 2 solvers pass", "gamma/raku", line]);
}

#[test]
fn a_majority_can_be_against_the_puzzles_own_solver() {
    let example = |value| case(&format!("{value}"), json!({"value": value}), json!(value));
    let scratch = Scratch::with("pwc-296-1-echo", &[1, 2].map(example));
    for member in ["alpha", "beta", "gamma"] {
        let path = format!("challenge-296/{member}/perl/ch-1.pl");
        scratch.write(&path, "sub f { $_[0] == 3 ? 4 : $_[0] }");
    }
    let ran = run(&scratch, "stress 296-1 --club challenge-296");
    assert_eq!(
        found(ran.shows(1, &["wrong: echo", "3 of 3 members"])),
        json!({"value": 3})
    );
}

#[test]
fn an_example_that_nearly_all_fail_alike_costs_no_vote() {
    let scratch = club(
        3,
        &[("alpha", &counts_ties()), ("beta", "sub rise { $_[0] }")],
    );
    let misprint = case("misprint", json!({"ints": [1, 2]}), json!(7));
    scratch.write(
        &format!("{FIXTURES}/more.json"),
        json!({"cases": [misprint]}).to_string(),
    );
    let doubt = "4 of 5 members answer misprint with 2, so that example may be wrong";
    run(&scratch, "check 300 --club club").shows(1, &[doubt]);
    run(&scratch, "stress 300 --club club").shows(
        1,
        &[
            doubt,
            "4 members pass the fixtures",
            "disagreement pwc-300-1-rise alpha/perl",
        ],
    );
}

#[test]
fn an_order_that_two_members_do_not_keep_is_in_doubt() {
    let cases = [
        case("two", json!({"n": 2}), json!([1, 2])),
        case("one", json!({"n": 1}), json!([1])),
    ];
    let scratch = Scratch::with("pwc-300-1-count", &cases);
    for (member, status, text) in [
        ("alpha", 1, "wrong alpha"),
        ("beta", 2, "2 members answer two in another order"),
    ] {
        let script = "def count(n): return list(range(n, 0, -1))\nprint(count(2))";
        scratch.write(
            &format!("club/challenge-300/{member}/python/ch-1.py"),
            script,
        );
        run(&scratch, "check 300 --club club").shows(status, &[text]);
    }
}

#[test]
fn scripts_that_cannot_run_or_are_slow_stop_nobody() {
    let slow = RISE.replace("{ my", "{ sleep 600 if @_ > 30; my");
    let scratch = club(
        4,
        &[
            ("alpha", "use No::Such; use Nor::This; sub f { 1 }"),
            ("beta", "use v5.98; sub f { 1 }"),
            ("gamma", &slow),
        ],
    );
    let needs = ["cpan No::Such Nor::This", "Perl 5.98.0"];
    run(&scratch, "check 300 --club club")
        .shows(2, &needs)
        .shows(2, &["5 of 7 solvers pass"]);
    run(&scratch, "stress 300 --club club")
        .shows(2, &needs)
        .shows(2, &["not every script could be judged"]);
    scratch.write("mine.py", RISE_IN_PYTHON);
    run(&scratch, "stress 300-1 --call mine.py --club club").shows(0, &needs);
    let timed = run(&scratch, "bench 300-1 --club club --format json");
    assert_eq!(
        timed.json()["results"][0]["solvers"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn two_commands_lead_from_a_statement_to_a_finding_with_no_cargo() {
    let scratch = club(3, &[]);
    fs::remove_dir_all(scratch.path("fixtures")).unwrap();
    scratch.write("mine.pl", counts_ties());
    scratch.write(
        "week.md",
        "## Task 1: Rise\n\nExample 1\nInput: @ints = (4, 1, 5, 9, 1)\nOutput: 3\n\n\
         Example 2\nInput: @ints = (7, 3)\nOutput: 1\n",
    );
    let run = |arguments: &str| {
        let mut runner = scratch.command(RUNNER, &arguments.split(' ').collect::<Vec<_>>());
        Ran::of(
            runner
                .env("PATH", "/usr/bin:/bin")
                .env("CARGO", "/no/cargo"),
        )
    };
    run("new --week 300 --from week.md").shows(0, &["fixtures/pwc-300-1-rise/examples.json"]);
    let ran = run("stress 300-1 --call mine.pl --club club --trust-club --seed 1");
    assert_eq!(found(&ran), json!({"ints": [1, 1]}));
}
