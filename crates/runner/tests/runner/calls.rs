//! `--call`, with scripts as people write them.

use serde_json::{Value, json};

use crate::raku::has_raku;
use crate::scratch::{RUNNER, Ran, Scratch, case};
use crate::stress::{found, jumps};

pub const ECHO: &str = "pwc-296-1-echo";

/// A puzzle whose answers are these, each for the input `{"value": answer}`.
pub fn echoes(answers: &[Value]) -> Scratch {
    let echo = |(at, value): (usize, &Value)| {
        case(&at.to_string(), json!({"value": value}), value.clone())
    };
    let cases: Vec<_> = answers.iter().enumerate().map(echo).collect();
    Scratch::with(ECHO, &cases)
}

pub fn call(scratch: &Scratch, file: &str, script: &str, more: &[&str]) -> Ran {
    scratch.write(file.split(':').next().unwrap(), script);
    scratch.run(&[&["check", ECHO, "--call", file], more].concat())
}

/// Checks one of the files in `scripts/`.
pub fn kept(puzzle: &str, script: &str) -> Ran {
    let script = format!("tests/runner/scripts/{script}");
    let mut check = Scratch::new().command(RUNNER, &["check", puzzle, "--call", &script]);
    Ran::of(check.current_dir(env!("CARGO_MANIFEST_DIR")))
}

#[test]
fn scripts_of_many_shapes_pass_unchanged() {
    for (puzzle, script, chosen) in [
        ("jump-game", "tests-then-exit.pl", "fewest(@ints)"),
        (
            "jump-game",
            "explains.pl",
            "value 1 of the 2 that it returns",
        ),
        (
            "jump-game",
            "reads-arguments-first.py",
            "the script with the arguments",
        ),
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
            "the script with the arguments ($str, @words)",
        ),
        (
            "word-break",
            "one-reference.pl",
            r"Words::split_up([$str, \@words])",
        ),
    ] {
        kept(puzzle, script).shows(0, &[chosen]);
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
    .shows(0, &["4 passed"]);
    call(
        &scratch,
        "a.pl",
        "sub same { '(' . join(', ', @_) . ')' }",
        &[],
    )
    .shows(2, &["in another type"]);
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
    call(&scratch, "a.py", halves, &[]).shows(2, &["--call a.py:high", "--call a.py:low"]);
    call(&scratch, "a.py:low", halves, &[]).shows(1, &["2 passed, 1 failed"]);
    let helper = "sub helper { $_[0] }\nsub solve {\n    helper($_[0]) % 3\n}\n";
    call(&scratch, "a.pl", helper, &[]).shows(1, &["solve($value)", "2 passed, 1 failed"]);
    call(&scratch, "a.pl:helper", helper, &[]).shows(0, &["3 passed"]);
    call(&scratch, "a.pl", helper, &["--case", "2"]).shows(1, &["--call a.pl"]);
}

/// A puzzle whose inputs are lists, with these answers.
pub fn on_lists(answers: [Value; 3]) -> Scratch {
    let inputs = [json!([3, 1, 2]), json!([5]), json!([4, 9])];
    let example =
        |(input, answer): (&Value, _)| case(&input.to_string(), json!({"value": input}), answer);
    let cases: Vec<_> = inputs.iter().zip(answers).map(example).collect();
    Scratch::with(ECHO, &cases)
}

pub fn counts() -> Scratch {
    on_lists([json!(3), json!(1), json!(2)])
}

/// Checks each script, of which those with `def` or `import` are Python, for the status and a piece of output.
#[track_caller]
pub fn each_shows(scratch: &Scratch, status: i32, scripts: &[(&str, &str)]) {
    let mut misses = String::new();
    for (script, piece) in scripts {
        let file = if script.contains("def ") || script.contains("import ") {
            "a.py"
        } else {
            "a.pl"
        };
        let ran = call(scratch, file, script, &[]);
        let printed = ran.err + &ran.out;
        if ran.status != Some(status) || !printed.contains(piece) {
            misses += &format!(
                "{script}\nstatus {:?}, with {piece:?} wanted\n{printed}\n",
                ran.status
            );
        }
    }
    assert!(misses.is_empty(), "{misses}");
}

#[test]
fn no_helper_or_unused_function_stands_in_for_the_solution() {
    let wrong = [
        (
            "sub count { scalar @_ } sub solve { count(@_) + 1 }",
            "calling solve(",
        ),
        (
            "sub count { scalar @_ } sub solve { my @ints = @_; print count(@ints) + 1 }",
            "solve(@value)",
        ),
        (
            "sub count { scalar @_ } sub solve { count(@_) * 0 }",
            "calling solve(",
        ),
        (
            "def count(a): return len(a)\ndef solve(a): return count(a) + 1",
            "0 passed, 3 failed",
        ),
        (
            "def count(a): return len(a)\ndef main(ints): return count(ints) + 1",
            "calling main(",
        ),
        (
            "def old(a): return len(a)\ndef new(a): return len(a) + 1\n\
             if __name__ == '__main__': print(new([5]))",
            "calling new(",
        ),
        (
            "def count(a): return len(a)\ndef solve(a): return count(a) + 1\n\
             def test_both(): assert count([1]) == solve([1])",
            "calling solve(",
        ),
    ];
    each_shows(&counts(), 1, &wrong);
    let crashing = "def count(a): return len(a)\ndef solve(a): return count(a) + a.size";
    each_shows(&counts(), 2, &[(crashing, "it crashes: AttributeError")]);
    let with_class = "class Tally:\n def add(self, n): return n\n def spare(self, n): return 0\n\
                      def solve(a): return Tally().add(len(a))";
    each_shows(&counts(), 0, &[(with_class, "calling solve(")]);
}

#[test]
fn a_choice_that_is_in_doubt_is_no_pass() {
    let doubtful = [
        (
            "def one(a): return len(a) + 1\ndef two(a): return len(a)",
            "--call a.py:two",
        ),
        (
            "def _old(a): return len(a)\ndef solve(a): return len(a) + 1",
            "several functions",
        ),
        (
            "sub count { 0 + @_ } print count(7, 7)",
            "--call a.pl:count",
        ),
    ];
    each_shows(&counts(), 2, &doubtful);
    let tested = "use Test::More; sub count { scalar @_ } sub other { 1 }
        sub check { my $case = shift; is count(@$case), 1 } sub main { check([5]) } main(); other(8); done_testing";
    let notes = [
        "calling count(@value) in a.pl, and taking what it returns",
        "other, which is not checked",
    ];
    call(&counts(), "a.pl", tested, &[]).shows(0, &notes);
}

#[test]
fn a_wrong_answer_passes_through_no_other_channel() {
    let two_answers = [
        "sub f { print 'Output: ', @_ + 1; scalar @_ }",
        "sub f { print 'Input: a, Output: ', @_ + 1; scalar @_ }",
        "sub f { print 'n = ', scalar @_; return @_ + 1 }",
        "def f(a): print('Output:', len(a) + 1); return len(a)",
        "def f(a): print(len(a)); return len(a) + 1",
        "def f(a): print(len(a)); return a[0]",
    ];
    each_shows(
        &counts(),
        2,
        &two_answers.map(|script| (script, "it has several answers")),
    );
    let used = "def f(a): print(len(a)); return len(a) + 1\nprint('Output:', f([5]))";
    each_shows(&counts(), 1, &[(used, "what it returns")]);
    let least = on_lists([json!(1), json!(5), json!(4)]);
    each_shows(&least, 1, &[("def f(a): return sorted(a)", "3 failed")]);
    each_shows(
        &least,
        0,
        &[("def f(a): return min(a), 'why'", "value 1 of the 2")],
    );
    let truths = on_lists([json!(true), json!(false), json!(true)]);
    let opposite =
        "sub f { if (@_ > 1) { print 'Output: false' } else { print 'Output: true'; return } }";
    each_shows(&truths, 1, &[(opposite, "after `Output:`")]);
    let unlabelled = "sub f { return print 'false' if @_ == 1; print 'true'; return }";
    each_shows(&truths, 0, &[(unlabelled, "what it prints")]);
    let sorted = on_lists([json!([1, 2, 3]), json!([5]), json!([4, 9])]);
    each_shows(
        &sorted,
        1,
        &[("def f(a): a.sort(); return a[::-1]", "what it returns")],
    );
}

#[test]
fn a_parameter_gets_the_field_that_it_is_named_after() {
    let input = |x, y| json!({"x": x, "y": y});
    let cases = [
        case("a", input(5, 3), json!(2)),
        case("b", input(1, 4), json!(-3)),
    ];
    let scratch = Scratch::with("difference", &cases);
    for (file, script, status) in [
        ("a.py", "def f(x, y): return y - x", 1),
        ("a.py", "def f(y, x): return x - y", 0),
        ("a.py", "def f(x, other): return other - x", 1),
        ("a.py", "def f(a, b): return b - a", 0),
        ("a.py", "def f(y, *, x): return x - y", 0),
        ("a.pl", "sub f { my ($x, $y) = @_; $y - $x }", 1),
        ("a.pl", "sub f { my $x = shift; my $y = shift; $y - $x }", 1),
        ("a.pl", "use v5.36; sub f ($x, $y) { $y - $x }", 1),
        ("a.pl", "use v5.36; sub f ($y, $x) { $x - $y }", 0),
        (
            "a.pl",
            "use v5.36; sub f ($x, $y) { $y - $x } say f(@ARGV)",
            1,
        ),
        (
            "a.pl",
            "use v5.36; sub f ($x, $y) { $x - $y } say f(reverse @ARGV)",
            0,
        ),
        ("a.raku", "sub MAIN($x, $y) { say $y - $x }", 2),
        ("a.raku", "sub MAIN($y, $x) { say $x - $y }", 0),
    ] {
        if file == "a.raku" && !has_raku("the parameters of MAIN") {
            continue;
        }
        scratch.write(file, script);
        scratch
            .run(&["check", "difference", "--call", file, "--timeout", "60"])
            .shows(status, &["calling "]);
    }
}

#[test]
fn a_returned_value_gets_only_the_coercions_of_its_language() {
    let ones = echoes(&[json!(1), json!(0)]);
    let wrong = ["bool(n)", "float('-inf')", "float('nan')"]
        .map(|value| format!("def f(n): return {value}"));
    each_shows(
        &ones,
        1,
        &wrong.each_ref().map(|script| (&**script, "wrong ")),
    );
    each_shows(&ones, 1, &[("sub f { shift; -9**9**9 }", "wrong ")]);
    each_shows(&ones, 2, &[("def f(n): return str(n)", "in another type")]);
    each_shows(&ones, 0, &[("sub f { qq($_[0]) }", "2 passed")]);
}

#[test]
fn a_named_function_behind_a_guard_gets_an_example_to_pass_the_guard() {
    let late = "my %one = (of => 1);\nsub f { @_ * $one{of} }";
    for leaving in [
        "exit unless @ARGV;",
        "die \"usage\\n\" unless @ARGV;",
        "use Carp; sub usage { croak 'usage' } @ARGV or usage();",
    ] {
        call(&counts(), "a.pl:f", &format!("{leaving}\n{late}"), &[]).shows(0, &["3 passed"]);
    }
    let never = format!("while (1) {{ exit }}\n{late}");
    call(&counts(), "a.pl:f", &never, &[]).shows(2, &["before it has set %one"]);
}

#[test]
fn functions_are_found_and_called_however_they_are_written() {
    let counting = [
        (
            "my $count = sub { scalar @_ }; print $count->(3, 1, 2)",
            "$count(@value)",
        ),
        (
            "use v5.36; my sub count (@ints) { scalar @ints } say count(5); exit",
            "count(@value)",
        ),
        (
            "sub count { scalar @$_ } print count for [5]",
            "count(\\@value)",
        ),
        (
            "my $n; sub held :lvalue { $n } sub f { held() = @_; $n } print f(3, 1, 2)",
            "f(@value)",
        ),
        (
            "sub count { 0 + @_ } sub main { die 'no arguments, please' if @_; print count(5) } main(@ARGV)",
            "count(@value)",
        ),
        (
            "use Memoize; memoize 'count'; sub count { scalar @_ }",
            "count(@value)",
        ),
        ("def f(*, ints): return len(ints)", "f(value)"),
        (
            "from dataclasses import dataclass\n@dataclass\nclass Row:\n ints: list\n \
             def count(self): return len(self.ints)",
            "Row.count(value)",
        ),
        (
            "from __future__ import annotations\nfrom typing import TYPE_CHECKING\n\
             if TYPE_CHECKING: from collections.abc import Sized\ndef f(a: Sized) -> int: return len(a)",
            "f(value)",
        ),
    ];
    each_shows(&counts(), 0, &counting);
    let sorting = [
        ("def f(a): a.sort()", "leaves in its argument"),
        (
            "sub f { my $list = shift; @$list = sort @$list; return }",
            "leaves in its argument",
        ),
        (
            "use Data::Dumper; sub f { print Dumper [sort @_] }",
            "what it prints",
        ),
        ("sub f { print qq($_\\n) for sort @_ }", "what it prints"),
    ];
    each_shows(
        &on_lists([json!([1, 2, 3]), json!([5]), json!([4, 9])]),
        0,
        &sorting,
    );
}

#[test]
fn perl_gets_and_gives_text_as_characters() {
    let example = |text: &str, answer| case(text, json!({"value": text}), json!(answer));
    let scratch = Scratch::with(
        ECHO,
        &[
            example("éé", "2é"),
            example("à東", "2é"),
            example("a", "1é"),
        ],
    );
    let scripts = [
        ("sub f { length(shift) . 'é' }", "3 passed"),
        (
            "use utf8; sub f { binmode STDOUT, ':utf8'; print length(shift), 'é' }",
            "3 passed",
        ),
        (
            "use Encode; sub f { print encode_utf8(length(shift) . chr 233) }",
            "3 passed",
        ),
    ];
    each_shows(&scratch, 0, &scripts);
}

#[test]
fn a_backslash_between_plain_quotes_is_no_finding() {
    let example = |text: &str| case(text, json!({"str": text}), json!(text));
    let scratch = Scratch::with("same-text", &["ab", "c"].map(example));
    scratch.write("a.pl", r#"sub f { print qq(Output: "$_[0]"\n) }"#);
    scratch.write(
        "gen.sh",
        r#"echo "$1" | tr -dc 0-3 | sed 's/[01]/\\\\/g; s/[23]/n/g; s/.*/{"str": "&"}/'"#,
    );
    let stress = [
        "stress",
        "same-text",
        "--seed",
        "1",
        "--runs",
        "30",
        "--timeout",
        "60",
    ];
    let ran = scratch.run(&[&stress[..], &["--call", "a.pl", "--gen", "sh gen.sh"]].concat());
    ran.shows(0, &["taken by one solver only"]);
}

#[test]
fn a_named_function_is_judged_however_wrong_it_is() {
    let ran = call(
        &counts(),
        "a.py:f",
        "def f(a): return 42\ndef g(a): return len(a)",
        &[],
    );
    assert!(
        !ran.shows(1, &["wrong", "3 failed"])
            .err
            .contains("FUNCTION")
    );
}

#[test]
fn messages_show_nothing_of_the_drivers_and_no_needless_advice() {
    for (file, script) in [
        ("a.pl", "use No::Such;"),
        ("a.pl", "die 'early'; sub f { die 'late' }"),
        ("a.pl", "use Carp; sub f { croak 'no' }"),
        (
            "a.py",
            "class A:\n def __init__(self): pass\n def f(self, a): return a.size",
        ),
    ] {
        let ran = call(&counts(), file, script, &[]);
        for leak in ["<$", "(0x", "-e line", "__init__", "FUNCTION"] {
            assert!(!ran.shows(2, &[]).err.contains(leak), "{ran:?}");
        }
    }
}

#[test]
fn what_cannot_be_called_says_why() {
    let scratch = echoes(&[json!(1), json!(2)]);
    for (file, script, causes) in [
        (
            "a.pl",
            "sub f { shift; 42 } sub g { shift; 43 }",
            &["--call a.pl:f", "--call a.pl:g"][..],
        ),
        (
            "a.pl",
            "die qq(usage: -n N) unless @ARGV == 2",
            &["usage: -n N", "--cmd"],
        ),
        ("a.py", "def f(a, b, c): pass", &["do not fit"]),
        (
            "a.py:f",
            "def f(a, b, c): pass",
            &["f cannot take this puzzle's input"],
        ),
        ("a.pl:g", "sub f { 1 }", &["no function is called `g`"]),
        ("a.pl", "print 1", &["its input is written into it"]),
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
            &["run by itself", "no_such", "a.py:1"],
        ),
        ("a.rb", "", &["Perl (.pl), Python (.py), Raku (.raku)"]),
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
    let perl = "sub f { my $n = shift; die 'no' if $n == 1; exit 3 if $n == 2; 1 while $n == 3;
                my @hog; push @hog, 1 x 1e6 while $n == 4; print 'hello'; $n == 5 ? 0 : $n }";
    let python = "def f(n):\n if n == 1: 1 / 0\n if n == 2: exit(3)\n hog = []\n while n == 3: pass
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
            .shows(2, &["1 cannot tell", "state left by an earlier call"]);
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
            .shows(2, &["state left by an earlier call"]);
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
        found(ran.shows(1, &["disagreement no-bug greedy.pl\n"])),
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

#[test]
fn a_script_that_is_missing_or_unfit_leaves_only_its_own_task_unchecked() {
    let scratch = echoes(&[json!(1), json!(2)]);
    let other = [case("one", json!({"value": [[3]]}), json!(4))];
    scratch.cases("pwc-296-2-echo", &other);
    scratch.write("ch-1.pl", "sub f { shift } print f(@ARGV)");
    for (how, cause) in [
        (["--call", "ch-{task}.pl"], "ch-2.pl: No such file"),
        (["--cmd", "perl ch-1.pl"], "not flat"),
    ] {
        let check =
            |format| scratch.run(&[&["check", "296", "--format", format], &how[..]].concat());
        check("human").shows(2, &["unchecked pwc-296-2-echo", cause, "2 passed"]);
        check("junit").shows(2, &[r#"type="unchecked""#, cause]);
        assert_eq!(check("json").each("verdict"), ["pass", "pass", "unchecked"]);
    }
    scratch
        .run(&["check", "296", "--call", "gone-{task}.pl"])
        .shows(2, &["gone-1.pl", "gone-2.pl"]);
}
