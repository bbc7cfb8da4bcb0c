//! `--call`, with scripts as people write them.

use serde_json::{Value, json};

use crate::scratch::{RUNNER, Ran, Scratch, case};
use crate::stress::{found, jumps};

const ECHO: &str = "pwc-296-1-echo";

/// A puzzle whose answers are these, each for the input `{"value": answer}`.
fn echoes(answers: &[Value]) -> Scratch {
    let echo = |(at, value): (usize, &Value)| {
        case(&at.to_string(), json!({"value": value}), value.clone())
    };
    Scratch::with(ECHO, &Vec::from_iter(answers.iter().enumerate().map(echo)))
}

fn call(scratch: &Scratch, file: &str, script: &str, more: &[&str]) -> Ran {
    scratch.write(file.split(':').next().unwrap(), script);
    scratch.run(&[&["check", ECHO, "--call", file], more].concat())
}

#[test]
fn scripts_of_many_shapes_pass_unchanged() {
    for (puzzle, script, chosen) in [
        ("jump-game", "tests-then-exit.pl", "fewest(@ints)"),
        (
            "jump-game",
            "explains.pl",
            "the first value that it returns",
        ),
        ("jump-game", "reads-arguments-first.py", "fewest(*ints)"),
        (
            "word-break",
            "prints-its-answer.pl",
            r"splits(\@words, $str)",
        ),
        (
            "word-break",
            "class-and-unittest.py",
            "Solution.can_split(str, words)",
        ),
        (
            "word-break",
            "usage-and-table.pl",
            "can_split($str, @words)",
        ),
        (
            "word-break",
            "one-reference.pl",
            r"Words::split_up([$str, \@words])",
        ),
    ] {
        let script = format!("tests/runner/scripts/{script}");
        let mut check = Scratch::new().command(RUNNER, &["check", puzzle, "--call", &script]);
        Ran::of(check.current_dir(env!("CARGO_MANIFEST_DIR"))).shows(0, &[chosen]);
    }
}

#[test]
fn values_go_there_and_back_as_data() {
    let code = "'\"; die; @{[ die ]} $x \\ \n\t\0\u{7f} é 東京 🦀";
    for answers in [
        vec![json!(code), json!("007"), json!(""), json!("1")],
        vec![json!([]), json!([code, "a b"]), json!(["1"])],
        vec![json!([[1, 2]]), json!([[], [-9_007_199_254_740_993_i64]])],
        vec![json!([7]), json!(-1), json!([0.5, 2])],
        vec![json!({"a": [true, false], "b": []}), json!(null)],
    ] {
        let scratch = echoes(&answers);
        call(&scratch, "a.pl", "sub same { $_[0] }", &[]).shows(0, &["what it returns"]);
        call(&scratch, "a.py", "def same(x): return x", &[]).shows(0, &["what it returns"]);
    }
    let scratch = echoes(&[json!([1, 2]), json!([7]), json!(-1), json!([])]);
    call(
        &scratch,
        "a.pl",
        "sub same { ref $_[0] ? @{$_[0]} : @_ }",
        &[],
    )
    .shows(0, &["the list that"]);
    call(
        &scratch,
        "a.pl",
        "sub same { '(' . join(', ', @_) . ')' }",
        &[],
    )
    .shows(1, &["3 passed"]);
    call(
        &scratch,
        "a.py",
        "def same(x): return x if x == -1 else iter(x)",
        &[],
    )
    .shows(0, &[]);
}

#[test]
fn the_search_never_turns_a_wrong_answer_into_a_pass() {
    let scratch = echoes(&[json!(1), json!(2), json!(3)]);
    let halves = "def low(n): return min(n, 2)\ndef high(n): return max(n, 2)";
    call(&scratch, "a.py", halves, &[])
        .shows(1, &["low(value)", "only 2 of 3", "2 passed, 1 failed"]);
    let helper = "sub helper { $_[0] }\nsub solve {\n    helper($_[0]) % 3\n}\n";
    call(&scratch, "a.pl", helper, &[]).shows(1, &["solve($value)", "2 passed, 1 failed"]);
    call(&scratch, "a.pl:helper", helper, &[]).shows(0, &["3 passed"]);
    call(&scratch, "a.pl", helper, &["--case", "2"]).shows(1, &["--call a.pl"]);
}

#[test]
fn what_cannot_be_called_says_why() {
    let scratch = echoes(&[json!(1), json!(2)]);
    for (file, script, causes) in [
        (
            "a.pl",
            "sub f { 42 }",
            &[
                "the nearest was f($value)",
                "expects 1, but it returned 42",
                "a.pl:FUNCTION",
            ][..],
        ),
        ("a.py", "def f(a, b, c): pass", &["missing 2 required"]),
        ("a.pl:g", "sub f { 1 }", &["no function is called `g`"]),
        ("a.pl", "print 1", &["defines no function", "--cmd"]),
        (
            "a.pl",
            "\nsub f { 1 + }",
            &["a.pl does not load", "syntax error at a.pl line 2"],
        ),
        ("a.pl", "use No::Such;", &["does not load", "No/Such.pm"]),
        ("a.py", "def f(:", &["a.py does not load", "SyntaxError"]),
        (
            "a.py",
            "import no_such",
            &["does not load", "no_such", "a.py:1"],
        ),
        ("a.rb", "", &["Perl (.pl) or Python (.py)"]),
    ] {
        call(&scratch, file, script, &[]).shows(2, causes);
    }
    scratch
        .run(&["check", ECHO, "--call", "gone.pl"])
        .shows(2, &["gone.pl: No such file"]);
    scratch
        .run(&["check", ECHO, "--call", "{weak}.pl"])
        .shows(2, &["{week} and {task}"]);
}

#[test]
fn a_function_meets_the_same_limits_and_verdicts() {
    let scratch = echoes(&[json!(1), json!(2), json!(3), json!(4), json!(5), json!(6)]);
    scratch.write(
        &format!("fixtures/{ECHO}/examples.json"),
        json!({"cases": [case("first", json!({"value": 9}), json!(9))]}).to_string(),
    );
    let perl = "sub f { my $n = shift; die 'no' if $n == 1; exit if $n == 2; 1 while $n == 3;
                my @hog; push @hog, 1 x 1e6 while $n == 4; print 'hello'; $n == 5 ? 0 : $n }";
    let python = "def f(n):\n if n == 1: 1 / 0\n if n == 2: exit()\n hog = []\n while n == 3: pass
 while n == 4: hog.append('x' * 10**6)\n print('hello')\n return 0 if n == 5 else n";
    for (file, script) in [("a.pl", perl), ("a.py", python)] {
        let ran = call(
            &scratch,
            file,
            script,
            &["--format", "json", "--memory", "64", "--timeout", "2"],
        );
        assert_eq!(
            ran.each("verdict"),
            [
                "crash", "crash", "timeout", "memory", "wrong", "pass", "pass"
            ]
        );
        assert!(
            ran.each("message")[0].contains(file) && ran.each("printed")[4].contains("hello"),
            "{ran:?}"
        );
    }
}

#[test]
fn state_left_by_an_earlier_call_is_reported_as_that() {
    let scratch = echoes(&[json!(1), json!(2)]);
    for (file, script) in [
        ("a.pl", "my $sum; sub f { $sum += shift }"),
        (
            "a.py",
            "def f(n, seen=[]): seen.append(n); return sum(seen)",
        ),
    ] {
        call(&scratch, file, script, &[])
            .shows(1, &["1 passed, 1 failed", "state left by an earlier call"]);
        let stress = [
            "stress",
            ECHO,
            "--seed",
            "1",
            "--timeout",
            "60",
            "--call",
            file,
        ];
        scratch
            .run(&stress)
            .shows(1, &["after other calls", "state left by an earlier call"]);
    }
}

#[test]
fn stress_shrinks_a_scripts_bug() {
    let scratch = jumps("no-bug");
    scratch.write(
        "greedy.pl",
        "sub greedy { my ($at, $n) = (0, 0);
        while ($at < $#_) { return -1 if $_[$at] <= 0; $at += $_[$at]; $n++ } $n }",
    );
    let ran = scratch.run(&[
        "stress",
        "no-bug",
        "--seed",
        "1",
        "--timeout",
        "60",
        "--call",
        "greedy.pl",
    ]);
    assert_eq!(
        found(ran.shows(1, &["disagreement no-bug call, shrunk\n"])),
        json!({"ints": [2, 2, 0, 0]})
    );
}

#[test]
fn one_command_checks_a_members_folder() {
    let scratch = echoes(&[json!(1), json!(2)]);
    scratch.cases(
        "pwc-296-2-echo",
        &[case("one", json!({"value": 3}), json!(4))],
    );
    scratch.write("challenge-296/ch-1.pl", "sub f { shift } print f(@ARGV)");
    scratch.write(
        "challenge-296/ch-2.pl",
        "sub f { 1 + shift } print f(@ARGV)",
    );
    for how in [
        ["--call", "challenge-{week}/ch-{task}.pl"],
        ["--cmd", "perl challenge-{week}/ch-{task}.pl"],
    ] {
        scratch
            .run(&[&["check", "296"], &how[..]].concat())
            .shows(0, &["3 passed"]);
    }
}
