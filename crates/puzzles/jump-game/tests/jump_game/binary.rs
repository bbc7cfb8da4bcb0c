//! The command, as a user runs it.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};

fn run(args: &str, stdin: &str) -> Assert {
    let args = args.split(' ');
    cargo_bin_cmd!().args(args).write_stdin(stdin).assert()
}

#[test]
fn answers() {
    for (args, stdin, output) in [
        ("2 3 1 1 4", "", "2\n"),
        ("-1 1", "", "-1\n"),
        ("2 -3 1 1 4 --solver recursive", "", "3\n"),
        ("(2, 3, 0, 4)", "", "2\n"),
        ("2, -3, 1, 1, 4", "", "3\n"),
        ("--path 2 3 1 1 4", "", "2\n0 1 4\n"),
        ("7 --path", "", "0\n0\n"),
        ("0 1 --path", "", "-1\n"),
        ("--file -", "\u{feff}[2,3,1,1,4]\r\n\r\n", "2\n"),
        ("2 3 −1 1 4", "", "2\n"),
        ("--file -", "2 3 \u{2212}1 1 4\n", "2\n"),
        ("--file -", "2\u{a0}3 1 1 4\n", "2\n"),
        ("--file -", &"1 ".repeat(100_000), "99999\n"),
    ] {
        run(args, stdin).success().stdout(output).stderr("");
    }
}

#[test]
fn refusals() {
    let too_long = "the recursive solver takes at most 2000 numbers; bfs takes any list";
    for (args, stdin, error) in [
        ("1 2.5", "", r#"arguments:1:3: "2.5" is not a whole number"#),
        (
            "--file -",
            "[]",
            "the list is empty: give at least one number",
        ),
        (
            "--file -",
            "1 500\n2\n3\n",
            "standard input:1:3: the space before these digits may mark thousands; \
             write whole numbers without spaces, and use one kind of separator",
        ),
        // The fault comes after the answer is known.
        (
            "--file -",
            "0 1\nx",
            r#"standard input:2:1: "x" is not a whole number"#,
        ),
        ("--file - --solver recursive", &"1 ".repeat(2001), too_long),
    ] {
        let error = format!("error: {error}\n");
        run(args, stdin).code(2).stdout("").stderr(error);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_bad_input() {
    assert_cmd::Command::new("sh")
        .args(["-c", "ulimit -d 4096; exec \"$0\" --file - --path"])
        .arg(assert_cmd::cargo::cargo_bin!())
        .write_stdin("1 ".repeat(1 << 20))
        .assert()
        .code(2)
        .stderr("error: the input is too large for the memory available\n");
}
