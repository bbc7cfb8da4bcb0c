//! `--call` checks what the script itself runs, and lets it see what it would see by hand.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::calls::{ECHO, call, counts, each_shows, echoes, kept};
use crate::scratch::{RUNNER, Ran};
use crate::stress::jumps;

/// Each has `ANSWER` for the length of its list, beside a right function that it does not run.
const SOLUTIONS: &[(&str, &str)] = &[
    (
        "class Counter:\n def __call__(self, a): return ANSWER\nprint(Counter()([3, 1, 2]))",
        "Counter.__call__(value)",
    ),
    (
        "table = {'go': lambda a: ANSWER}\nprint(table['go']([3, 1, 2]))",
        "lambda@2(value)",
    ),
    (
        "def main():\n def inner(a): return ANSWER\n print(inner([3, 1, 2]))\nmain()",
        "inner(value)",
    ),
    (
        "def test(a, expected=None):\n ok = '{'\n return ANSWER\nassert test([3, 1, 2]) == 3",
        "test(value)",
    ),
    (
        "def solve(a): return ANSWER\ndef check(f, a, want): assert f(a) == want\n\
         check(solve, [3, 1, 2], 3)",
        "solve(value)",
    ),
    (
        "my %table = (go => sub { ANSWER }); print $table{go}->(3, 1, 2)",
        "sub@2(@value)",
    ),
    ("*count = sub { ANSWER }; print count(3, 1, 2)", "(@value)"),
    (
        "package Box; sub new { bless {}, shift } sub size { shift; my $ok = '}'; ANSWER }\n\
         package main; print Box->new->size(3, 1, 2)",
        "Box::size(@value)",
    ),
];

#[test]
fn the_function_that_the_script_runs_is_checked_however_it_is_made() {
    for (script, chosen) in SOLUTIONS {
        let (spare, right, wrong) = if script.contains("print(") || script.contains("def ") {
            ("def spare(a): return len(a)", "len(a)", "min(len(a), 2)")
        } else {
            ("sub spare { 0 + @_ }", "0 + @_", "@_ > 2 ? 2 : 0 + @_")
        };
        for (answer, status) in [(right, 0), (wrong, 1)] {
            let script = format!("{spare}\n{}", script.replace("ANSWER", answer));
            each_shows(&counts(), status, &[(&script, chosen)]);
        }
    }
}

#[test]
fn a_function_may_come_from_the_authors_module_and_the_script_through_a_link() {
    let scratch = counts();
    scratch.write("real/mine.py", "def count(a): return len(a)");
    scratch.write("real/a.py", "from mine import count\nprint(count([5]))");
    scratch.write("real/Mine.pm", "package Mine; sub count { 0 + @_ } 1");
    let perl = "use FindBin '$RealBin'; use lib $RealBin; use Mine; print Mine::count(5)";
    scratch.write("real/a.pl", perl);
    for file in ["a.py", "a.pl"] {
        let real = scratch.path("real").join(file);
        std::os::unix::fs::symlink(real, scratch.path(file)).unwrap();
        let ran = scratch.run(&["check", ECHO, "--call", file]);
        ran.shows(0, &["count(", "3 passed"]);
    }
}

#[test]
fn a_solution_that_crashes_or_returns_nothing_fails_above_a_right_helper() {
    let helped =
        |body| format!("def count(a): return len(a)\ndef solve(a): {body}\nprint(solve([5]))");
    let (crashing, silent) = (helped("return count(a) + a.size"), helped("count(a)"));
    let perl = "sub count { 0 + @_ } sub solve { count(@_); return } print scalar solve(5)";
    each_shows(
        &counts(),
        2,
        &[(perl, "it gives null, where 3 is expected")],
    );
    let scripts = [(&*crashing, "3 failed"), (&*silent, "3 failed")];
    each_shows(&counts(), 1, &scripts);
    for script in ["brace-in-a-regex.pl", "crash-above-a-right-helper.py"] {
        kept("word-break", script).shows(1, &["calling word_break("]);
    }
}

#[test]
fn several_solutions_are_checked_under_their_own_names() {
    let script = "def slow(a): return len(a)\ndef fast(a): return min(len(a), 2)\n\
                  for f in slow, fast: print(f([5]))";
    let report = |format| call(&counts(), "a.py", script, &["--format", format]);
    let json = report("json");
    json.shows(1, &[]);
    assert_eq!(json.each("solver")[..2], ["call:slow", "call:fast"]);
    assert_eq!(json.each("verdict")[..2], ["pass", "wrong"]);
    assert_eq!(json.each("function")[1], "fast");
    assert_eq!(json.each("call")[0], "slow(value)");
    assert_eq!(json.each("answer")[0], "what it returns");
    report("junit").shows(1, &[r#"name="call" value="fast(value)""#]);
}

#[test]
fn a_right_function_does_not_excuse_what_the_script_does_with_it() {
    let (python, perl) = (
        "import sys\ndef count(a): return len(a)\n",
        "sub count { 0 + @_ } ",
    );
    let shown = "for e in [3, 1, 2], [5]: print('Input:', e); print('Output:', count([5]))";
    for (start, rest, status, piece) in [
        (
            python,
            "print('Output:', count([3, 1, 2]) + 1)",
            2,
            r#"then prints "Output: 4""#,
        ),
        (python, "print(count(sys.argv[2:]))", 2, "it is wrong, or"),
        (python, "print(count(sys.argv[1:]) + 1)", 1, "3 failed"),
        (
            python,
            "print(count([3, 1, 2][1:]))",
            2,
            "calls no function on an example",
        ),
        (
            python,
            "import atexit\natexit.register(lambda n: print(n + 1), count([5]))",
            2,
            r#"then prints "2""#,
        ),
        (python, shown, 2, "but calls no function on that"),
        (
            python,
            "def show(a): print(count(a))\nprint('Output:', show([5]))",
            2,
            "Output: None",
        ),
        (perl, "print count(@ARGV) ? 3 : 0", 1, "2 failed"),
        (
            perl,
            "print count($_) for @ARGV[9 .. $#ARGV]",
            2,
            "none of the usual arguments",
        ),
        (perl, "print count(3, 1, 2); END { die 'late' }", 2, "late"),
    ] {
        each_shows(&counts(), status, &[(&format!("{start}{rest}"), piece)]);
    }
}

#[test]
fn the_reports_say_whether_the_script_or_a_function_was_judged() {
    for (script, judged) in [
        ("print 0 + @ARGV", "script"),
        ("sub f { 0 + @_ }", "function"),
    ] {
        let report = |format| call(&counts(), "a.pl", script, &["--format", format]);
        assert_eq!(report("json").each("judged"), [judged; 3]);
        report("junit").shows(0, &[judged]);
    }
}

#[test]
fn only_a_file_of_definitions_gets_leetcodes_environment() {
    let solution = "class Solution:\n def deep(self, n): return n and self.deep(n - 1)\n \
                    def f(self, a): return len(deque(a)) + self.deep(50000)\n";
    each_shows(&counts(), 0, &[(solution, "LeetCode's imports")]);
    let running = format!("{solution}print(Solution().f([5]))");
    each_shows(&counts(), 1, &[(&running, "NameError")]);
}

#[test]
fn pythons_safe_path_keeps_its_first_entry() {
    let scratch = counts();
    scratch.write("lib/mine.py", "ONE = 1");
    scratch.write(
        "a.py",
        "from mine import ONE\ndef f(a): return len(a) * ONE\nprint(f([5]))",
    );
    let mut check = scratch.command(RUNNER, &["check", ECHO, "--call", "a.py"]);
    check
        .env("PYTHONSAFEPATH", "1")
        .env("PYTHONPATH", scratch.path("lib"));
    Ran::of(&mut check).shows(0, &["3 passed"]);
}

#[test]
fn a_class_of_perl_5_38_works_where_perl_has_it() {
    let script = "use v5.38; use experimental 'class';
        class Row { field $ints :param; method size { 0 + @$ints } }
        sub f (@ints) { Row->new(ints => \\@ints)->size } say f(3, 1, 2)";
    let has_classes = Command::new("perl").args(["-e", "use v5.38"]).output();
    let (status, piece) = if has_classes.unwrap().status.success() {
        (0, "3 passed")
    } else {
        (2, "5.38.0 required")
    };
    call(&counts(), "a.pl", script, &[]).shows(status, &[piece]);
}

#[test]
fn a_script_sees_what_it_would_see_by_hand() {
    let scripts = [
        "my $one; sub f { @_ * $one } unless (caller) { $one = 1; print f(5) }",
        "my $one; INIT { $one = 1 } sub f { @_ * $one }",
        "#!/usr/bin/perl -l\nsub f { print 'Length'; print 0 + @_ } f(5)",
        "#!/usr/bin/perl -T\nsub f { ${^TAINT} * @_ } print f(5)",
        "sub f { print 0 + @_; exit 0 } f(@ARGV)",
        "sub f { my $child = fork or exit 0 + @_; waitpid $child, 0; $? >> 8 } print f(5)",
        "package Mine; use List::Util qw(reduce uniq);\n\
         sub f { reduce { $a + $b } map 1, uniq @_ } print 'Output: ', f(3, 1, 2)",
        "import sys\ndef deep(n): return n and deep(n - 1)\ndef f(a): return len(a) + deep(3000)\n\
         if __name__ == '__main__':\n sys.setrecursionlimit(9000)\n print(f([5]))",
        "import sys\ndef f(a): print(len(a)); sys.exit(0)\nf(sys.argv[1:])",
        "import multiprocessing\ndef one(item): return 1\ndef f(a):\n \
         with multiprocessing.Pool(2) as pool: return sum(pool.map(one, a))\n\
         if __name__ == '__main__': print(f([3, 1, 2]))",
        "import sys\ndef f(a): sys.stdout.buffer.write(b'%d' % len(a))\nf([5])",
        "from sys import stdout\ndef f(a): stdout.write(str(len(a)))\nf([5])",
        "from functools import lru_cache\n@lru_cache(None)\n\
         def f(a): return 1 + f(a[1:]) if a else 0\nprint(f((3, 1, 2)))",
    ];
    each_shows(&counts(), 0, &scripts.map(|script| (script, "3 passed")));
    kept("jump-game", "method.pl").shows(0, &["Jumper::fewest(@ints)"]);
    kept("word-break", "leetcode-template.py").shows(0, &["Solution.wordBreak(str, words)"]);
}

#[test]
fn large_integers_and_long_escapes_reach_perl_whole() {
    let integers = [json!(9_007_199_254_740_993_u64), json!(u64::MAX)];
    let texts = [json!("\n\"".repeat(35_000)), json!("a")];
    for answers in [integers, texts] {
        each_shows(&echoes(&answers), 0, &[("sub f { qq($_[0]) }", "2 passed")]);
    }
}

#[test]
fn a_guard_holds_even_if_the_script_then_cannot_be_checked() {
    let scratch = jumps("no-bug");
    scratch.write("notes.txt", "mine");
    scratch.write("a.pl", include_str!("scripts/guard-before-a-write.pl"));
    let ran = scratch.run(&["check", "no-bug", "--call", "a.pl"]);
    ran.shows(2, &["usage: a.pl --overwrite"]);
    assert_eq!(fs::read(scratch.path("notes.txt")).unwrap(), b"mine");

    let scratch = counts();
    scratch.write("notes.txt", "mine");
    let python = "import sys\ndef f(a): return len(a)\nif '--force' not in sys.argv: sys.exit('no')\n\
                  open('notes.txt', 'w')";
    let unused = "sub f { 0 + @_ } sub wipe { my $why = shift; open my $file, '>', 'notes.txt' }";
    call(&scratch, "a.py:f", python, &[]).shows(0, &["3 passed"]);
    call(&scratch, "a.pl", unused, &[]).shows(2, &["--call a.pl:wipe"]);
    assert_eq!(fs::read(scratch.path("notes.txt")).unwrap(), b"mine");
}

#[test]
fn the_limits_hold_while_a_script_loads() {
    let asking = "def f(a): return len(a)\nwhile True:\n try: input(); int('x')\n except: pass";
    call(&counts(), "a.py", asking, &["--timeout", "1"]).shows(2, &["ran out of time"]);
    let hoarding = "my @hog; push @hog, 1 x 1e6 while 1; sub f { 0 + @_ }";
    call(&counts(), "a.pl", hoarding, &["--memory", "64"]).shows(2, &["memory"]);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_forks_share_counts_once() {
    let script = "import os, time\nheld = b'x' * 60_000_000\ndef f(a):\n for _ in range(4):\n  \
                  if os.fork() == 0: time.sleep(0.4); os._exit(0)\n for _ in range(4): os.wait()\n \
                  return len(a)\nprint(f([5]))";
    call(&counts(), "a.py", script, &["--memory", "150"]).shows(0, &["3 passed"]);
}

#[test]
fn a_script_that_calls_what_does_not_exist_does_not_pass() {
    for (file, script) in [
        ("a.pl", "sub count { 0 + @_ } print cuont(5)"),
        (
            "a.py",
            "def count(a): return len(a)\nprint(count([5]))\nprint(cuont([]))",
        ),
    ] {
        call(&counts(), file, script, &[])
            .shows(2, &["it fails when it is run by itself", "cuont"]);
    }
}
