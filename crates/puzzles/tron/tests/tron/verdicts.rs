//! A verdict is given only when the games are evidence for it.

use serde_json::json;

use crate::scratch::Scratch;

const DEAD: &str = "'cmd:sh typo.sh'";

#[test]
fn a_bot_that_never_moved_comes_first_and_gets_no_verdict() {
    let scratch = Scratch::new();
    for (arguments, bots) in [
        (
            format!("match straight {DEAD} --sprt 0,200 --log log"),
            "B (cmd:sh typo.sh)",
        ),
        ("report log".to_owned(), "B (cmd:sh typo.sh)"),
        (
            format!("match {DEAD} straight --pairs 2"),
            "A (cmd:sh typo.sh)",
        ),
        (
            format!("match {DEAD} cmd:true --pairs 1"),
            "A (cmd:sh typo.sh) and B (cmd:true)",
        ),
        (
            format!("tournament straight random {DEAD} --pairs 1"),
            "C (cmd:sh typo.sh)",
        ),
    ] {
        let text = scratch.stdout(&arguments);
        assert!(
            text.starts_with(&format!("{bots} never made a move")),
            "{text}"
        );
        for verdict in ["passed", "failed", "accepted", "Elo"] {
            assert!(!text.contains(verdict), "{text}");
        }
    }
    let summary = scratch.summary("report log");
    assert_eq!(summary["never_moved"], json!([1]));
    assert_eq!(
        [&summary["wins"], &summary["forfeits"][1]],
        [&summary["games"]; 2]
    );
}

#[test]
fn a_part_of_a_match_gets_no_verdict() {
    let scratch = Scratch::new();
    let whole = "match straight random --size 10 --pairs 4";
    assert!(
        scratch
            .stdout(&format!("{whole} --log log"))
            .contains(", passed")
    );
    scratch.stdout(&format!("{whole} --shard 1/2 --log half"));
    for part in [
        &format!("{whole} --shard 1/2"),
        "report half",
        "report log --shard 1/2",
    ] {
        let text = scratch.stdout(part);
        assert!(
            text.starts_with("These are only some of the games"),
            "{text}"
        );
        assert!(
            text.contains("4 of 8 games") && !text.contains("Cody score"),
            "{text}"
        );
        assert_eq!(scratch.summary(part), scratch.summary("report half"));
    }
    for part in ["report half", "report log --game 1"] {
        assert_eq!(scratch.summary(part).get("cody_passed"), Some(&json!(null)));
    }
    let tournament = "tournament straight random fixed-ccw --size 10 --pairs 2 --shard 1/2";
    assert!(!scratch.stdout(tournament).contains("Place"));
    assert!(scratch.summary(tournament)["standings"][0]["place"].is_null());

    scratch.refuses("report half --shard 2/2", "no game of this shard");
    scratch.stdout("match straight random --size 10 --sprt -100,100 --log test");
    scratch.refuses("report test --shard 1/2", "sequential test");
}

#[test]
fn a_game_comes_from_the_log_or_is_said_to_be_new() {
    let scratch = Scratch::new();
    scratch.write("east", "read size; echo 2");
    for bot in ["engine:time=0.1", "'cmd:sh east'"] {
        let command = format!("match {bot} random --size 10 --pairs 2");
        let alone = format!("{command} --game 3");
        assert!(
            scratch
                .stderr(&alone)
                .contains("new game from the same start")
        );
        assert!(scratch.summary(&alone)["note"].is_string());

        scratch
            .write("log", "")
            .stdout(&format!("{command} --log log"));
        let logged = format!("{alone} --log log");
        assert_eq!(scratch.stderr(&logged), "Game 3 is taken from the log.\n");
        assert_eq!(
            scratch.summary(&logged),
            scratch.summary("report log --game 3")
        );
    }
    assert_eq!(
        scratch.stderr("match engine:nodes=5 random --size 10 --game 3"),
        ""
    );
}

#[test]
fn one_move_is_enough_for_a_verdict() {
    let scratch = Scratch::new();
    scratch.write("map", "#######\n#1    #\n#######\n#  2  #\n#######");
    scratch.write("once.sh", "read size; echo 2");
    let text = scratch.stdout("match straight 'cmd:sh once.sh' --map map --pairs 1");
    assert!(
        text.starts_with("A  straight") && text.contains("Cody score"),
        "{text}"
    );
}

#[test]
fn a_sequential_test_with_far_bounds_plays_for_its_answer() {
    let scratch = Scratch::new();
    for (bounds, accepted) in [("500,1500", "H0"), ("-1500,-500", "H1")] {
        let summary = scratch.summary(&format!("match random random --size 10 --sprt {bounds}"));
        assert_eq!(summary["sprt"]["accepted"], accepted);
        assert!(summary["games"].as_u64().unwrap() >= 2, "{summary}");
    }
}

#[test]
fn a_shard_without_a_game_is_refused() {
    Scratch::new().refuses("match --pairs 2 --shard 3/3", "this shard has no game");
}
