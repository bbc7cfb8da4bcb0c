//! Programs that misbehave lose their game, and nothing else.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::scratch::{Scratch, TRON, succeeded, wait_until};

/// A shell function that reads one board.
const READ: &str =
    "board() { read width height || exit; for row in $(seq $height); do read line; done; }";

fn play(script: &str, options: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("bot", format!("{READ}\n{script}"));
    scratch.summary(&format!("match 'cmd:sh bot' straight --pairs 1 {options}"))
}

#[test]
fn each_fault_is_a_forfeit_with_its_reason() {
    for (script, options, reason) in [
        ("board; echo oops >&2; exit 3", "", "exited with status 3"),
        ("board; kill -9 $$", "", "was killed by SIGKILL"),
        (
            "board; echo north",
            "",
            "answered \"north\", not 1, 2, 3 or 4",
        ),
        ("board; printf '\\377\\n'", "", "not 1, 2, 3 or 4"),
        ("exec yes 1", "", "printed more than its move"),
        ("exec cat /dev/zero", "", "flooded its standard output"),
        ("exec yes >&2", "", "flooded its standard error"),
        (
            "board; head -c 9000000 /dev/zero >&2; echo 2",
            "",
            "flooded its standard error: over 8 MB in one move",
        ),
        (
            "sleep 600",
            "--move-limit 100",
            "ran out of time: no move in 2100 ms",
        ),
    ] {
        let summary = play(script, options);
        assert_eq!(
            [&summary["forfeits"], &summary["losses"]],
            [&json!([2, 0]), &json!(2)],
            "{script}"
        );
        let forfeit = &summary["first_forfeits"][0];
        assert!(
            forfeit["reason"].as_str().unwrap().contains(reason),
            "{script}: {forfeit}"
        );
        assert_eq!(forfeit["stderr"] == "oops\n", script.contains("oops"));
    }
}

#[test]
fn only_the_first_move_has_two_seconds_more() {
    let scratch = Scratch::new();
    scratch.write("map", "#######\n#1    #\n#######\n#    2#\n#######");
    let command = "match 'cmd:sh bot' straight --map map --game 1 --move-limit 150";
    // A busy machine can only make this wait longer.
    let silent = scratch.write("bot", "exec sleep 600");
    let summary = silent.stdout(&format!("{command} --format json"));
    let summary: Value = serde_json::from_str(&summary).unwrap();
    assert!(summary["move_ms"][0]["longest"].as_f64().unwrap() >= 2150.0);

    let one_move = scratch.write("bot", "read size; echo 2; exec sleep 600");
    let text = one_move.stdout(command);
    let forfeit = "on turn 2: ran out of time: no move in 150 ms";
    assert!(text.contains(forfeit), "{text}");
}

#[test]
fn a_bot_that_stops_reading_forfeits() {
    let scratch = Scratch::new();
    scratch.write("map", "#######\n#1    #\n#######\n#    2#\n#######");
    scratch.write("bot", format!("{READ}\nboard; exec <&-; echo 2; sleep 600"));
    let summary =
        scratch.summary("match 'cmd:sh bot' straight --map map --game 1 --move-limit 2000");
    assert_eq!(summary["forfeits"], json!([1, 0]));
}

#[test]
fn a_flood_from_another_process_cannot_hide_behind_quick_moves() {
    let summary = play(&format!("yes >&2 & exec '{TRON}' serve --nodes 20"), "");
    let reason = summary["first_forfeits"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("flooded its standard error"), "{reason}");
}

#[test]
fn chatter_is_no_fault_and_a_needless_crash_is_counted_apart() {
    let summary = play(
        "while board; do seq 50000 >&2; printf '1\\r\\n'; done",
        "--size 20",
    );
    assert_eq!(
        [&summary["forfeits"], &summary["blunders"]],
        [&json!([0, 0]), &json!([2, 0])]
    );
}

#[test]
fn a_command_that_cannot_start_is_an_error_before_any_game() {
    let scratch = Scratch::new();
    scratch.refuses(
        "tournament random straight cmd:./absent --log log",
        "cannot start ./absent",
    );
    assert!(!scratch.path("log").exists());
}

#[test]
fn a_signal_leaves_no_process_and_ctrl_c_gives_the_results_so_far() {
    for signal in ["-INT", "-KILL"] {
        let scratch = Scratch::new();
        // The bot is started once as a check. It dies in the first game and hangs in the second.
        scratch.write(
            "bot",
            "read size; [ -e played ] || exec touch played; sleep 600 & echo $! >pid; wait",
        );
        let mut command =
            scratch.command("match 'cmd:sh bot' random --jobs 1 --move-limit 600000 --format json");
        let child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| scratch.read("pid").ends_with('\n'));
        succeeded(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill {signal} {}", child.id()))
                .output()
                .unwrap(),
        );
        let output = child.wait_with_output().unwrap();
        if signal == "-INT" {
            let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(
                [&summary["games"], &summary["complete"]],
                [&json!(1), &json!(false)]
            );
            assert_eq!(output.status.code(), Some(130));
        }
        wait_until(|| {
            let state = Command::new("ps")
                .args(["-o", "stat=", "-p", scratch.read("pid").trim()])
                .output();
            matches!(state.unwrap().stdout.trim_ascii(), [] | [b'Z', ..])
        });
    }
}

#[test]
fn json_keeps_every_character_of_a_bots_name() {
    let (scratch, name) = (Scratch::new(), "cmd:true \u{7f}\u{202e}");
    let json = scratch.stdout(&format!("match '{name}' straight --pairs 1 --format json"));
    assert!(json.contains(r#""cmd:true \u007f\u202e""#), "{json}");
}
