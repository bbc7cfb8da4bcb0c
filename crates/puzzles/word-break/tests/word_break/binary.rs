//! The command, as a user runs it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;

/// The status, output and errors of a run.
fn run(args: &str, stdin: &str) -> (Option<i32>, String, String) {
    let mut command = cargo_bin_cmd!();
    let run = (command.args(args.split(' ')).write_stdin(stdin).output()).unwrap();
    let [output, errors] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (run.status.code(), output, errors)
}

#[test]
fn answers_with_every_solver() {
    let stuck = "stuck at character 4: no word starts \"Pot\"";
    for (args, stdin, output) in [
        ("perlrakuperl raku perl", "", "true"),
        ("Tea tea", "", "false"),
        ("tea", "", "false"),
        (
            "teapot pot --dict -",
            "\u{feff}\r\ncup\r\n tea \r\n",
            "true",
        ),
        ("--file - pot tea", "\r\n teapot\r\n\r\n", "true"),
        ("teapot tea pot --split", "", "true\ntea pot"),
        ("a\tb a\t b --split", "", "true\n\"a\\t\" b"),
        ("İKΣς ik σσ --ignore-case --split", "", "true\nİK Σς"),
        (
            "TÉAPot téa --ignore-case --split",
            "",
            &format!("false\n{stuck}"),
        ),
        ("cafénoir --dict -", "cafe\u{301}\nnoir\n", "true"),
        ("cafe\u{301}noir café noir --split", "", "true\ncafé noir"),
        (
            "--lines --file - É --ignore-case",
            "e\u{301}\né",
            "true\ntrue",
        ),
        (
            "--file - ệ",
            "e\u{302}\u{323}e\u{323}\u{302}ê\u{323}",
            "true",
        ),
        (
            "한が --dict -",
            "\u{1112}\u{1161}\u{11ab}\nか\u{3099}",
            "true",
        ),
        ("cafe\u{301} cafe \u{301}", "", "false"),
        ("tea don’t 'tis --dict -", "dogs’\no'clock\n", "false"),
        (
            "a\u{202e}b a\u{202e} b --split",
            "",
            "true\n\"a\\u{202e}\" b",
        ),
        ("aaa a aa --all", "", "a aa\naa a\na a a"),
        ("aaa a aa --all --limit 2", "", "a aa\naa a"),
        ("teaPot tea --all", "", &format!("false\n{stuck}")),
        ("--lines --file - a b", "ab\r\nc\r\nba", "true\nfalse\ntrue"),
        (
            "--lines --file - tea --split",
            "teatea\nteaPot\n",
            &format!("true\ttea tea\nfalse\t{stuck}"),
        ),
    ] {
        for solver in ["automaton", "regex", "dp"] {
            let expected = (Some(0), format!("{output}\n"), String::new());
            assert_eq!(run(&format!("{args} --solver {solver}"), stdin), expected);
        }
    }
}

#[test]
fn doubtful_input_is_never_passed_over_quietly() {
    for (args, stdin, status, message) in [
        (
            "ab --dict -",
            "c\na, b",
            0,
            "input:2:1: \"a, b\" is read as one word",
        ),
        ("ab a, b", "", 0, "arguments: \"a,\" is read as one word"),
        (
            "ab “a” “b”",
            "",
            0,
            "arguments: \"“a”\" is read as one word",
        ),
        ("ab ‘a’ ‘b’", "", 0, "with no commas or quotes"),
        (
            "ab --dict -",
            "a\n„b“",
            0,
            "input:2:1: \"„b“\" is read as one",
        ),
        ("ab --dict -", "‘a’\n‘b’", 0, "with no separators or quotes"),
        ("“ab” a b", "", 0, "the quotes around \"“ab”\" are part of"),
        ("AB a b —ignore-case", "", 0, "its two hyphens into a dash"),
        (
            "ab --dict -",
            "a:12\nb:7",
            0,
            "with no separators or quotes",
        ),
        (
            "teapot --dict -",
            "2\ntea/SM\npot/S\n",
            0,
            "input:2:1: \"tea/SM\" is read as one word; \"/SM\" looks like the flags",
        ),
        (
            "teapot --ignore-case --dict -",
            "2\n\tA comment\ntea/A1,2\tpo:noun\npot\n",
            0,
            "\"/A1,2\" looks like the flags",
        ),
        ("ab --dict -", "\n", 0, "input: the file has no words"),
        ("--file - a", "\n", 0, "input: the file has no text"),
        ("--lines --file - a", "a\n\na", 0, "input:2:1: a blank line"),
        (
            "--file - a",
            "\na\n\n a\n",
            2,
            "input:4:2: the text has a second line",
        ),
        (
            "--file - --dict -",
            "",
            2,
            "cannot both read standard input",
        ),
        ("a a --limit 1", "", 2, "--all"),
    ] {
        let (actual, _, errors) = run(args, stdin);
        assert_eq!(actual, Some(status));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn an_endless_listing_starts_at_once_and_ends_quietly_with_its_pipe() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_word-break"))
        .args([&"a".repeat(200), "a", "aa", "--all"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), ["aa"; 100].join(" "));
    let ending = child.wait_with_output().unwrap();
    assert!(ending.status.success() && ending.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_refused_and_never_aborts() {
    let text = "a".repeat(6 << 20);
    for options in ["--solver dp", "--split"] {
        let status = |megabytes: usize| {
            let script = format!(
                "ulimit -d {}; exec \"$0\" --file - a {options}",
                megabytes << 10
            );
            let mut command = assert_cmd::Command::new("sh");
            command.args(["-c", &script, env!("CARGO_BIN_EXE_word-break")]);
            let run = command.write_stdin(text.as_str()).output().unwrap();
            if !run.status.success() {
                let errors = String::from_utf8_lossy(&run.stderr);
                let message = "error: the input is too large for the memory available\n";
                assert_eq!(
                    (run.status.code(), &*errors),
                    (Some(2), message),
                    "{script}"
                );
            }
            run.status.success()
        };
        let least = (4..64).step_by(2).find(|&megabytes| status(megabytes));
        assert!(least > Some(4), "{options}: {least:?}");
    }
}
