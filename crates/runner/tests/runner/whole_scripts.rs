//! `--call` with scripts that take input, and so are judged from their first line to their last.

use std::fs;

use serde_json::json;

use crate::calls::{call, counts, each_shows, echoes};
use crate::scratch::{Scratch, case};

#[test]
fn a_script_that_takes_input_is_run_for_each_case() {
    let right = [
        ("print 0 + @ARGV", "the script with the arguments (@value)"),
        (
            "sub comma { ',' } my @all = split comma(), <STDIN>; print 0 + @all",
            r#"join(",", value)"#,
        ),
        (
            "print 'Numbers (up to 9): '; my @all = split ' ', <STDIN>; print 0 + @all",
            "with the lines",
        ),
        (
            "import sys\ndef main(): print(len(sys.argv) - 1)\nmain()",
            "3 passed",
        ),
        (
            "import json, sys\na = json.loads(sys.argv[1])\nprint(a, 'has', len(a), 'items')",
            "what varies",
        ),
        (
            "my $calls; sub f { @_ + $calls++ } print f(@ARGV), <DATA>\n__DATA__\n items",
            "3 passed",
        ),
    ];
    each_shows(&counts(), 0, &right);
    each_shows(&counts(), 1, &[("print @ARGV % 3", "2 passed, 1 failed")]);
    let prompting = "print qq(A word?\\n); chomp(my $word = <STDIN>); print qq($word\\n)";
    each_shows(
        &echoes(&[json!("a"), json!("")]),
        0,
        &[(prompting, "2 passed")],
    );
}

#[test]
fn output_that_is_not_one_answer_is_neither_right_nor_wrong() {
    let doubtful = [
        (
            "my @ints = (3, 1, 2); print 0 + @ints",
            "its input is written into it",
        ),
        (
            "print 9 - @ARGV, qq(\\n), 0 + @ARGV",
            "print `Output:` and then only the answer",
        ),
        (
            "print 'seen ', 0 + @ARGV, qq(\\nThe count is 1)",
            "could be its answer",
        ),
        (
            "print qq(The count is 1\\nseen ), 0 + @ARGV",
            "could be its answer",
        ),
        (
            "print 'Output: ', 0 + @ARGV, qq(\\nOutput: ), 1 + @ARGV",
            "2 of 2",
        ),
    ];
    each_shows(&counts(), 2, &doubtful);
}

#[test]
fn a_field_may_be_an_option_and_its_parsing_is_judged() {
    let example = |words: &[&str], n: usize| {
        case(
            &n.to_string(),
            json!({"words": words, "n": n}),
            json!(words[n]),
        )
    };
    let examples = [
        example(&["a", "b"], 1),
        example(&["c"], 0),
        example(&["d", "e", "f"], 2),
    ];
    let scratch = Scratch::with("nth-word", &examples);
    let check = |file: &str, script: &str| {
        scratch.write(file, script);
        scratch.run(&["check", "nth-word", "--call", file])
    };
    let python = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('-n', type=int, default=0)\n\
                  parser.add_argument('words', nargs='*')\ngiven = parser.parse_args()\nprint(given.words[given.n])";
    check("a.py", python).shows(0, &["(-n, *words)"]);
    let perl = "use Getopt::Long; my $n = 1; GetOptions('n=i' => sub { $n = $_[1] % 2 });
                sub pick { $_[1][$_[0]] } print pick($n, @ARGV ? \\@ARGV : ['a', 'b'])";
    check("a.pl", perl).shows(1, &["2 passed, 1 failed"]);
}

#[test]
fn a_guessed_argument_cannot_overwrite_a_file() {
    let scratch = echoes(&[json!("notes.txt"), json!("more.txt")]);
    scratch.write("notes.txt", "mine");
    let script = "exit unless @ARGV; open my $file, '>', $ARGV[0]; print $ARGV[0]";
    call(&scratch, "a.pl", script, &[]).shows(0, &["2 passed"]);
    assert_eq!(fs::read(scratch.path("notes.txt")).unwrap(), b"mine");
    assert!(!scratch.path("more.txt").exists());
}
