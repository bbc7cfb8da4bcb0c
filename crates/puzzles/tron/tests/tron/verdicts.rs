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
