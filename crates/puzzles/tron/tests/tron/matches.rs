//! Matches and tournaments, and what their summaries count.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::scratch::{BOTS, LOPSIDED, Scratch, TRON};

fn count(games: &[Value], key: &str, value: impl Into<Value>) -> u64 {
    let value = value.into();
    games.iter().filter(|game| game[key] == value).count() as u64
}

#[test]
fn the_summary_agrees_with_the_games() {
    let scratch = Scratch::new();
    let summary = scratch.summary("match wall-hugger fixed:SENW --pairs 100 --log log");
    let games = scratch.games(&["log"]);
    let [wins, ties, losses] = ["win", "tie", "loss"].map(|result| count(&games, "result", result));
    assert_eq!(
        [&summary["wins"], &summary["ties"], &summary["losses"]],
        [wins, ties, losses]
    );
    assert_eq!(summary["points"], (wins as f64 + ties as f64 / 2.0) / 200.0);
    assert_eq!(
        summary["cody_score"],
        200.0 - wins as f64 - ties as f64 / 4.0
    );
    assert_eq!(
        summary["winnable"]["unwinnable"],
        count(&games, "winnable", false)
    );
    assert_eq!(
        summary["winnable"]["wins"], wins,
        "an unwinnable start was won"
    );
    let mut pentanomial = [0; 5];
    for pair in games.chunks(2) {
        let starts = &pair[0]["starts"];
        assert_eq!(pair[1]["starts"], json!([starts[1], starts[0]]));
        pentanomial[(2 * count(pair, "result", "win") + count(pair, "result", "tie")) as usize] +=
            1;
    }
    assert_eq!(summary["pentanomial"], json!(pentanomial));
}

#[test]
fn jobs_change_nothing_and_the_seed_does() {
    let scratch = Scratch::new();
    let play = |options| {
        scratch.summary(&format!(
            "match engine:nodes=20 random --size 14 --pairs 20 {options}"
        ))
    };
    assert_eq!(play("--jobs 1 --log one"), play("--jobs 5 --log five"));
    assert_eq!(scratch.games(&["one"]), scratch.games(&["five"]));
    play("--seed 2 --log other");
    assert_ne!(
        scratch.games(&["one"])[0]["moves"],
        scratch.games(&["other"])[0]["moves"]
    );
}

#[test]
fn one_game_is_replayed_alone() {
    let scratch = Scratch::new();
    scratch.stdout("match random random --log log");
    let alone = scratch.summary("match random random --game 37");
    assert_eq!(
        alone["replay"]["moves"],
        scratch.games(&["log"])[36]["moves"]
    );
    assert_eq!(
        scratch.stdout("match random random --game 37"),
        scratch.stdout("report log --game 37")
    );
    scratch.refuses("match --game 101", "the last is 100");
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_threads() {
    let scratch = Scratch::new();
    let summary = scratch.summary("match straight random --sprt -10,10 --jobs 1");
    assert_eq!(summary["sprt"]["accepted"], "H1");
    assert!(summary["games"].as_u64().unwrap() < 400);
    for _resumed in [false, true] {
        assert_eq!(
            scratch.summary("match straight random --sprt -10,10 --jobs 6 --log log"),
            summary
        );
    }
    assert_eq!(scratch.summary("report log"), summary);
    assert_eq!(
        scratch.summary("match random straight --sprt 0,20")["sprt"]["accepted"],
        "H0"
    );
}

#[test]
fn adjudication_shortens_games_that_the_engine_would_win_anyway() {
    let scratch = Scratch::new();
    let arguments = "match engine:nodes=200 fixed-ccw --size 12 --pairs 10";
    scratch.stdout(&format!("{arguments} --log whole"));
    let summary = scratch.summary(&format!("{arguments} --adjudicate --log cut"));
    let (whole, cut) = (scratch.games(&["whole"]), scratch.games(&["cut"]));
    assert_eq!(summary["adjudicated"], count(&cut, "ending", "adjudicated"));
    assert_ne!(summary["adjudicated"], 0);
    for (whole, cut) in whole.iter().zip(&cut) {
        assert!(
            whole["moves"][0]
                .as_str()
                .unwrap()
                .starts_with(cut["moves"][0].as_str().unwrap())
        );
        assert!(cut["result"] != "win" || whole["result"] == "win");
    }
}

#[test]
fn a_map_gives_its_own_start_unless_a_set_is_named() {
    let scratch = Scratch::new();
    scratch
        .write("map", LOPSIDED)
        .write("bare", LOPSIDED.replace(['1', '2'], " "));
    let summary = scratch.summary("match straight straight --map map --pairs 1 --log own");
    assert_eq!(
        [
            &summary["wins"],
            &summary["losses"],
            &summary["pairs_split"]
        ],
        [1, 1, 1]
    );
    assert_eq!(
        scratch.games(&["own"])[0]["starts"],
        json!([[2, 2], [4, 7]])
    );
    assert_eq!(
        scratch.summary("match random random --map bare")["settings"]["starts"],
        "cody"
    );
    scratch.refuses(
        "match --map bare --starts map",
        "a map with the cells 1 and 2",
    );
}

#[test]
fn a_tournament_is_its_matches() {
    let scratch = Scratch::new();
    let tournament = scratch.summary("tournament random straight spiral-ccw --pairs 20");
    let duel = scratch.summary("match random spiral-ccw --pairs 20");
    assert_eq!(tournament["games"], 120);
    assert_eq!(tournament["matches"][1]["pentanomial"], duel["pentanomial"]);
    assert_eq!(tournament["standings"][2]["bot"], "random");
    assert!(
        scratch
            .stdout("tournament random straight spiral-ccw")
            .contains("Points against")
    );
}

#[test]
fn the_served_engine_plays_as_the_built_in_one() {
    let scratch = Scratch::new();
    let moves = |bot: &str, log| {
        scratch.stdout(&format!(
            "match \"{bot}\" spiral-ccw --size 13x9 --pairs 3 --log {log}"
        ));
        scratch
            .games(&[log])
            .iter()
            .map(|game| game["moves"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        moves(&format!("cmd:'{TRON}' serve --nodes 100"), "served"),
        moves("engine:nodes=100", "built-in")
    );
}

#[test]
fn the_example_bot_beats_chance() {
    let arguments =
        format!("match \"cmd:python3 '{BOTS}/roomy.py'\" random --size 20x12 --pairs 3");
    let summary = Scratch::new().summary(&arguments);
    assert_eq!(
        [&summary["forfeits"], &summary["blunders"]],
        [&json!([0, 0]); 2]
    );
    assert_eq!(summary["cody_passed"], true);
}

#[test]
fn all_starts_are_played_once_each() {
    let scratch = Scratch::new();
    scratch.stdout("match territory straight --starts all --size 6 --log log");
    let games = scratch.games(&["log"]);
    let starts: BTreeSet<_> = games
        .iter()
        .map(|game| game["starts"].to_string())
        .collect();
    assert_eq!([games.len(), starts.len()], [7 * 6; 2]);
}

#[test]
fn the_options_of_the_engine_combine_in_any_order() {
    let moves = |options: &str| -> Vec<_> {
        let scratch = Scratch::new();
        scratch.stdout(&format!(
            "match engine:{options} --size 16 --pairs 4 --log log"
        ));
        let games = scratch.games(&["log"]);
        games.iter().map(|game| game["moves"].clone()).collect()
    };
    let forgetful = moves("forgetful,nodes=50");
    assert_eq!(forgetful, moves("nodes=50,forgetful"));
    assert_ne!(forgetful, moves("nodes=50"));
    assert_ne!(forgetful, moves("forgetful,nodes=5"));
}

#[test]
fn bad_usage_names_the_cause() {
    let scratch = Scratch::new();
    for (arguments, cause) in [
        ("match enigne", "enigne: there is no such bot"),
        ("match engine:time=-1", "milliseconds"),
        ("match engine:depth=3", "engine:nodes=N"),
        ("match engine:nodes=5,time=5", "one budget"),
        ("match engine:forgetful,", "engine:forgetful,nodes=N"),
        ("match --starts all --pairs 4466", "only 4465 pairs"),
        ("match cmd:", "the command is empty"),
        ("match octave:absent.m", "(octave:absent.m): No such file"),
        ("match --size 65", "from 3 to 64"),
        ("match --size 0", "from 3 to 64"),
        ("match --size 3", "no such start"),
        ("match --shard 0/3", "K from 1 to N"),
        ("match --sprt 5,5", "the lower first"),
        (
            "match --html absent/page.html",
            "absent/page.html: No such file",
        ),
    ] {
        scratch.refuses(arguments, cause);
    }
}
