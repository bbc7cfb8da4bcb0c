//! The command, as a user runs it.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};

fn typed(args: &[&str]) -> Assert {
    cargo_bin_cmd!().args(args).assert()
}

fn piped(board: &str) -> Assert {
    let args = ["--file", "-"];
    cargo_bin_cmd!().args(args).write_stdin(board).assert()
}

#[test]
fn a_board_may_be_written_in_many_ways() {
    for board in [
        "..#\n...",
        "\u{feff}\r\n  ..# \r\n\r\n...\t\r\n\r\n",
        r#"{"..#", "..."}"#,
        "{\"..#\",\n \"...\"}\n",
        "['..#','...',];",
        "“..#”, “...”",
        "„..#“,\u{a0}«...»",
        "{..#, ...}",
    ] {
        piped(board).success().stdout("Win\n").stderr("");
        typed(&[board]).success().stdout("Win\n");
    }
    typed(&["...", "...", "--solver", "minimax"]).stdout("Lose\n");
}

#[test]
fn explains() {
    typed(&["..#", "...", "--explain"]).success().stdout(
        "Win\n\n*x#\n***\n\n\
         * is a turtle path. Cells to spare: 1.\n\
         That is odd, so the first player takes the last of them.\n\
         x is a winning move: row 1, column 2.\n",
    );
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (board, expected) in [
        ("\n", "input: the board has no rows"),
        ("\n...\n ..", "input:3:2: row 2 has length 2"),
        ("..\n.x", "input:2:2: 'x' in row 2, column 2"),
        (r#"{"..", ".x"}"#, "input:1:10: 'x' in row 2, column 2"),
        ("…\n.#.\n…", "an editor has turned three dots into"),
        (
            r##"{"#...", "#…"}"##,
            "column 2 is not a cell: use '.' and '#'; an editor has",
        ),
        (". . .\n. . .", "input:1:3: write each row on its own line"),
        (".,.\n.,.", "input:1:3: write each row on its own line"),
        (
            "\".\",\".\"\n\".\",\".\"",
            "input:2:1: write each row on its own line",
        ),
        ("{\"..\", \"..}", "input:1:8: this quote is never closed"),
        ("{\"..\"", "ends without its closing '}'"),
        ("{\"..\"} ..", "input:1:8: there is more after"),
        ("#.\n..", "its top left cell is missing"),
        (".#\n#.", "gets to row 2"),
        ("..\n.#", "gets to the last cell"),
    ] {
        let refusal = piped(board).code(2).stdout("");
        let error = String::from_utf8_lossy(&refusal.get_output().stderr);
        assert!(error.contains(expected), "{error}");
    }
    typed(&["..", ""]).code(2).stderr("error: row 2 is empty\n");
    typed(&[&".".repeat(21), "--solver", "minimax"]).code(2);
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_bad_input() {
    assert_cmd::Command::new("sh")
        .args(["-c", "ulimit -d 4096; exec \"$0\" --file - --explain"])
        .arg(assert_cmd::cargo::cargo_bin!())
        .write_stdin(".\n".repeat(1 << 20))
        .assert()
        .code(2)
        .stderr("error: the input is too large for the memory available\n");
}
