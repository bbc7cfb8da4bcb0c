//! Logs: resuming, sharding and merging.

use std::process::Stdio;

use crate::scratch::{Scratch, wait_until};

const MATCH: &str = "match random straight --pairs 10 --size 12";

#[test]
fn a_killed_match_resumes_to_the_same_games() {
    let scratch = Scratch::new();
    let arguments = "match engine:nodes=20 random --pairs 150 --size 20";
    let mut child = scratch
        .command(&format!("{arguments} --log killed"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| scratch.read("killed").lines().count() > 3);
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = scratch.summary(&format!("{arguments} --log killed"));
    assert_eq!(
        resumed,
        scratch.summary(&format!("{arguments} --log whole"))
    );
    assert_eq!(scratch.games(&["killed"]), scratch.games(&["whole"]));
}

#[test]
fn a_log_torn_anywhere_resumes() {
    let scratch = Scratch::new();
    scratch.stdout(&format!("{MATCH} --log whole"));
    let whole = scratch.read("whole");
    let line = whole.find('\n').unwrap();
    let in_a_number = whole.find('.').unwrap() + 1;
    for length in (0..2 * line)
        .step_by(7)
        .chain([in_a_number, line, line + 1])
    {
        scratch
            .write("torn", &whole[..length])
            .stdout(&format!("{MATCH} --log torn"));
        assert_eq!(
            scratch.games(&["torn"]),
            scratch.games(&["whole"]),
            "{length}"
        );
    }
    assert_eq!(
        scratch
            .write("torn", &whole[..whole.len() - 9])
            .summary("report torn")["games"],
        19
    );
}

#[test]
fn shards_merge_to_the_whole_and_no_game_counts_twice() {
    let scratch = Scratch::new();
    let whole = scratch.summary(&format!("{MATCH} --log whole"));
    for shard in 1..=3 {
        scratch.stdout(&format!("{MATCH} --shard {shard}/3 --log {shard}"));
    }
    assert_eq!(scratch.games(&["1", "2", "3"]), scratch.games(&["whole"]));
    assert_eq!(scratch.summary("report 3 1 2 1 whole"), whole);
    assert_eq!(scratch.summary("report 1 2")["complete"], false);
}

#[test]
fn more_pairs_extend_a_log_and_fewer_are_refused() {
    let scratch = Scratch::new();
    let whole = scratch.summary(&format!("{MATCH} --log whole"));
    let shorter = format!("{} --log log", MATCH.replace("--pairs 10", "--pairs 4"));
    scratch.stdout(&shorter);
    let begun = scratch.read("log");
    assert_eq!(scratch.summary(&format!("{MATCH} --log log")), whole);
    assert!(scratch.read("log").starts_with(&begun));
    assert_eq!(scratch.read("log").lines().count(), 20);
    scratch.write("begun", begun);
    for logs in ["log", "log begun"] {
        assert_eq!(scratch.summary(&format!("report {logs}")), whole);
    }
    scratch.refuses(&shorter, "it has pairs 10, not 4");
}

#[test]
fn other_settings_and_other_files_are_refused_and_left_alone() {
    let scratch = Scratch::new();
    scratch.stdout(&format!("{MATCH} --log log"));
    scratch.stdout(&format!("{MATCH} --seed 2 --log other"));
    let log = scratch.read("log");
    scratch.refuses(
        &format!("{MATCH} --seed 2 --log log"),
        "it has seed 1, not 2",
    );
    scratch.refuses(
        "report log other",
        "other:1:1: this game is from a match with other settings",
    );
    scratch.refuses("report --svg log other", "this is a log");
    assert_eq!(scratch.read("log"), log);
    for (text, cause) in [
        ("my notes".to_owned(), "not a game of a tron log"),
        ("{\"notes\": [".to_owned(), "not a game of a tron log"),
        (
            log.replace("\"version\":1", "\"version\":2"),
            "has version 2",
        ),
        (
            log.replace("\"result\":\"loss\"", "\"result\":\"win\""),
            "this game is damaged",
        ),
        (
            format!("{}\n{log}", &log[..40]),
            "file:1:1: this line is cut short",
        ),
    ] {
        scratch
            .write("file", &text)
            .refuses(&format!("{MATCH} --log file"), cause);
        assert_eq!(scratch.read("file"), text);
    }
}

#[test]
fn a_log_of_version_1_still_opens() {
    let scratch = Scratch::new();
    let log = include_str!("data/release/adjudicated.jsonl");
    for text in [
        log.to_owned(),
        format!("\u{feff}\r\n{}\r\n", log.replace('\n', "\r\n")),
    ] {
        let summary = scratch.write("log", text).summary("report log");
        assert_eq!(summary["games"], 6);
        assert_eq!(summary["standings"][2]["forfeits"], 4);
    }
}

/// A bot that plays the move in the file `way.sh`, which it loads by name.
const BOT: &str = ". ./way.sh
while read width height; do for row in $(seq $height); do read line; done; echo $way; done\n";

#[test]
fn a_log_is_not_resumed_with_an_edited_bot() {
    for bot in ["'cmd:sh bot.sh'", "\"cmd:sh -c 'sh bot.sh 2> errors'\""] {
        let scratch = Scratch::new();
        scratch
            .write("bot.sh", BOT)
            .write("way.sh", "way=2")
            .write("errors", "old");
        let command = |pairs| format!("match {bot} random --size 8 --log log --pairs {pairs}");
        scratch.stdout(&command(1));
        scratch
            .write("unused.sh", "")
            .write("bot.sh", BOT)
            .stdout(&command(2));
        let log = scratch.read("log");

        scratch
            .write("way.sh", "way=3")
            .refuses(&command(3), "log: way.sh changed");
        scratch
            .write("way.sh", "way=2")
            .write("bot.sh", format!("{BOT}#"));
        scratch.refuses(&command(2), "log: bot.sh changed");
        scratch.refuses(&command(3), "--allow-changed-bots");
        assert_eq!(scratch.read("log"), log);

        scratch.stdout(&(command(3) + " --allow-changed-bots"));
        assert_eq!(scratch.summary(&command(4))["games"], 8);
        let warning = scratch.stderr("report log");
        assert!(warning.contains("log:5:1: bot.sh changed"), "{warning}");
    }
}

#[test]
fn an_edit_during_the_match_is_told() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", "read size; echo '#' >>$0; exit\n");
    let warnings = scratch.stderr("match 'cmd:sh bot.sh' random --pairs 1");
    assert!(
        warnings.contains("bot.sh changed during the match"),
        "{warnings}"
    );
}

#[test]
fn two_different_games_with_one_number_are_refused() {
    let scratch = Scratch::new();
    let command = "match 'cmd:sh bot.sh' random --size 8 --pairs 2";
    for (log, way) in [("east", "way=2"), ("south", "way=3")] {
        scratch.write("bot.sh", BOT).write("way.sh", way);
        scratch.stdout(&format!("{command} --jobs 1 --log {log}"));
    }
    scratch.refuses(
        "report east south",
        "south:1:1: this game 1 differs from game 1 in east",
    );
    scratch.write("both", scratch.read("east") + &scratch.read("south"));
    for arguments in ["report both", &format!("{command} --log both")] {
        scratch.refuses(
            arguments,
            "both:5:1: this game 1 differs from game 1 in both",
        );
    }
}

#[test]
fn logs_that_were_joined_after_a_torn_line_give_their_whole_games() {
    let scratch = Scratch::new();
    for shard in [1, 2] {
        scratch.stdout(&format!(
            "match random straight --size 9 --pairs 4 --shard {shard}/2 --log {shard}"
        ));
    }
    let first = scratch.read("1");
    let last_line = first.trim_end().rfind('\n').unwrap() + 1;
    for cut in [last_line + 5, first.len() - 40] {
        scratch
            .write("1", &first[..cut])
            .write("both", format!("{}{}", &first[..cut], scratch.read("2")));
        assert_eq!(
            scratch.summary("report both"),
            scratch.summary("report 1 2")
        );
        assert!(
            scratch
                .stderr("report both")
                .contains("last line is cut short, and left out")
        );
    }
    scratch.write("both", first.replacen(r#""players":"#, r#""players";"#, 1));
    scratch.refuses(
        "report both",
        "both:1:32: this is not a game of a tron log: expected `:`\n",
    );
}
