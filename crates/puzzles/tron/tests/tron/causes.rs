//! What decided each game, and the way from a loss to a position.

use serde_json::{Value, json};
use tron::{Board, Cell, Direction};

use crate::scratch::Scratch;

/// Player 1 wins if it goes east, to the door of the larger room.
const DOOR: &str = "#########\n#  1    #\n####    #\n#2    ###\n#########";

/// A bot that plays these digits, and then quits.
fn scripted(scratch: &Scratch, name: &str, digits: &str) -> String {
    let script = format!(
        "for move in {digits}; do read w h; for row in $(seq $h); do read line; done; echo $move; done"
    );
    scratch.write(name, script);
    format!("'cmd:sh {name}'")
}

fn game(map: &str, [a, b]: [&str; 2]) -> (Value, String) {
    let scratch = Scratch::new();
    scratch.write("map", map);
    let bots = [scripted(&scratch, "a", a), scripted(&scratch, "b", b)].join(" ");
    let command = format!("match {bots} --map map --game 1 --log log");
    (
        scratch.summary(&command),
        scratch.stdout("report log --game 1"),
    )
}

#[test]
fn each_kind_of_loss_and_tie_is_told_from_the_others() {
    let rooms = "#######\n#1    #\n#     #\n#######\n#2    #\n#######";
    let lane = "######\n#1  2#\n######";
    for (map, moves, cause) in [
        (rooms, ["2 2 2 2 3", "2 2 2 2 2"], "smaller_room"),
        (
            "#######\n# 1   #\n#######\n#2  ###\n#######",
            ["4 4", "2 2"],
            "worse_fill",
        ),
        (rooms, ["1", "2"], "blunder"),
        (rooms, ["1", "1"], "blunder"),
        (lane, ["2 2", "4 4"], "head_on"),
        ("#####\n#1 2#\n#####", ["2", "4"], "head_on"),
        (lane, ["2 1", "4 1"], "both_boxed_in"),
        (lane, ["2", "4 4"], "forfeit"),
    ] {
        let (summary, _) = game(map, moves);
        assert_eq!(summary["cause"], cause, "{moves:?}");
        let counted =
            |side: usize, kind: &str| summary["causes"][side][kind][cause].as_u64().unwrap();
        assert_eq!(
            counted(0, "losses") + counted(1, "losses") + counted(0, "ties"),
            1
        );
    }
}

#[test]
fn a_lost_game_gives_its_separation_and_the_engines_opinion() {
    let (summary, text) = game(DOOR, ["4 4 4", "2 2 2"]);
    let separation = json!({"turn": 1, "room": [1, 11], "most_moves": [1, 11], "filled": [1, 2]});
    assert_eq!(summary["separation"], separation);
    assert_eq!(summary["opinion"], json!({"turn": 0, "move": "E"}));
    for sentence in [
        "Walled apart at turn 1. A had room for at most 1 move, in 1 cell, and made 1.",
        "A could last have held the game at turn 0, by moving E.",
        "B won: A was walled into the smaller room",
    ] {
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn the_smaller_room_is_the_one_that_allows_fewer_moves() {
    // Player 1 stands on a crossing: it has four cells, and each is a dead end.
    let map = "######\n## ###\n# 1 ##\n## ###\n######\n#2   #\n######";
    let (summary, text) = game(map, ["1 1", "2 2"]);
    assert_eq!(summary["separation"]["most_moves"], json!([1, 3]));
    for words in [
        "A had room for at most 1 move, in 4 cells, and made 1.",
        "B had room for at most 3 moves, in 3 cells, and made 2.",
        "A was walled into the smaller room",
    ] {
        assert!(text.contains(words), "{text}");
    }
    // Here the loser has fewer cells, but could have lasted longer.
    let map = "########\n# 1    #\n########\n#  2   #\n### ####\n########";
    let (summary, _) = game(map, ["4 4", "2 2"]);
    let separation = &summary["separation"];
    assert_eq!(
        [&separation["room"], &separation["most_moves"]],
        [&json!([5, 6]), &json!([4, 3])]
    );
    assert_eq!(summary["cause"], "worse_fill");
}

#[test]
fn the_cause_of_every_loss_agrees_with_the_figures_beside_it() {
    let scratch = Scratch::new();
    scratch.stdout("match random straight --size 10 --pairs 300 --html page.html");
    let page = scratch.read("page.html");
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    let mut with_more_cells = 0;
    for game in data["games"].as_array().unwrap() {
        let Some(loser) = game["loser"].as_u64().map(|side| side as usize) else {
            continue;
        };
        let separation = &game["account"]["separation"];
        let has_less =
            |key: &str| separation[key][loser].as_u64() < separation[key][1 - loser].as_u64();
        let is_smaller = game["account"]["cause"] == "smaller_room";
        assert_eq!(is_smaller, has_less("most_moves"), "{game}");
        with_more_cells += usize::from(is_smaller && !has_less("room"));
    }
    assert!(with_more_cells > 0);
}

#[test]
fn a_forfeit_has_its_reason_and_no_opinion() {
    let (summary, text) = game(DOOR, ["4", "2 2 2"]);
    assert!(summary["opinion"].is_null());
    assert!(
        text.contains("forfeited game 1 on turn 2") && !text.contains("opinion"),
        "{text}"
    );
}

#[test]
fn a_gauntlet_gives_each_bot_its_own_forfeits_and_losses() {
    let scratch = Scratch::new();
    scratch.write("map", "########\n#1     #\n########\n#2     #\n########");
    let quitter = scripted(&scratch, "quitter", "2");
    let text = scratch.stdout(&format!(
        "gauntlet straight {quitter} random --map map --pairs 3"
    ));
    let rows = |label: &str| -> Vec<Vec<&str>> {
        let rows = text.lines().filter_map(|line| line.strip_prefix(label));
        rows.map(|row| row.split_whitespace().collect()).collect()
    };
    for (label, forfeits) in [
        ("A · straight", "0"),
        ("B · cmd:sh quitter", "6"),
        ("C · random", "0"),
    ] {
        let [conduct, causes] = &rows(label)[..] else {
            panic!("{text}")
        };
        assert_eq!(
            [conduct[0], causes[causes.len() - 1]],
            [forfeits; 2],
            "{text}"
        );
    }
    assert!(
        rows("A against B · cmd:sh quitter")[0].contains(&"6-0-0"),
        "{text}"
    );
    assert!(rows("A against all")[0].contains(&"6-6-0"), "{text}");
}

#[test]
fn the_separation_is_that_of_a_plain_replay() {
    let scratch = Scratch::new();
    scratch.stdout("match spiral-ccw wall-hugger --size 20x14 --pairs 6 --log log");
    let room = |board: &Board, side: usize| board.free().reachable_from(board.heads()[side]);
    for game in scratch.games(&["log"]) {
        let start = |side: usize| {
            let at = |part: usize| game["starts"][side][part].as_u64().unwrap() as usize - 1;
            Cell::new(at(0), at(1)).unwrap()
        };
        let mut board = Board::open(20, 14, [start(0), start(1)]).unwrap();
        let mut turn = 0;
        while !(room(&board, 0) & room(&board, 1)).is_empty() {
            let letter = |side: usize| game["moves"][side].as_str().unwrap().as_bytes()[turn];
            let moves = [0, 1].map(|side| Direction::from_letter(letter(side).into()).unwrap());
            if board.play(moves).is_some() {
                break;
            }
            turn += 1;
        }
        let found = &scratch.summary(&format!("report log --game {}", game["game"]))["separation"];
        if (room(&board, 0) & room(&board, 1)).is_empty() {
            assert_eq!(found["turn"], turn);
            assert_eq!(
                found["room"],
                json!([0, 1].map(|side| room(&board, side).len()))
            );
        } else {
            assert!(found.is_null());
        }
    }
}

#[test]
fn any_position_is_printed_as_either_bot_reads_it() {
    let scratch = Scratch::new();
    scratch.write("map", DOOR);
    let bot = scripted(&scratch, "a", "4 4 4");
    scratch.stdout(&format!(
        "match {bot} straight --map map --game 1 --log log"
    ));
    let position =
        |options: &str| scratch.stdout(&format!("report log --game 1 --turn 1 {options}"));
    assert_eq!(
        position(""),
        "9 5\n#########\n# 1#    #\n####    #\n##2   ###\n#########\n"
    );
    assert!(position("--seat B").contains("\n-3  0  2 -2  0"));
    let [first, second]: [Board; 2] =
        ["--as matrix", "--seat b"].map(|options| position(options).parse().unwrap());
    assert_eq!(first.swapped(), second);
    for options in ["", "--as matrix"] {
        assert_eq!(
            scratch
                .write("board", position(options))
                .stdout("move board"),
            "W\n"
        );
    }
    scratch.refuses("report log --game 1 --turn 4", "no turn 4: the last is 3");
    scratch.refuses("report log --game 1 --turn 1 --seat C", "between A and B");
}

#[test]
fn a_gauntlet_plays_only_its_first_bot_and_shards_and_resumes() {
    let scratch = Scratch::new();
    let gauntlet = "gauntlet spiral-ccw straight random fixed-ccw --size 12 --pairs 4";
    let whole = scratch.summary(gauntlet);
    assert_eq!(
        [&whole["games"], &whole["matches"][2]["bots"][0]],
        [&json!(24), &json!("spiral-ccw")]
    );
    for shard in [1, 2] {
        scratch.stdout(&format!("{gauntlet} --shard {shard}/2 --log {shard}"));
    }
    assert_eq!(scratch.summary("report 1 2"), whole);
    assert_eq!(scratch.summary(&format!("{gauntlet} --log 1")), whole);
    assert!(scratch.stdout("report 1").contains("A against"));
    scratch.refuses(
        &(gauntlet.replace("gauntlet", "tournament") + " --log 1"),
        "other settings",
    );
}

#[test]
fn equal_points_share_a_place_and_only_a_perfect_score_is_all() {
    let scratch = Scratch::new();
    scratch.write("map", "#####\n#1 2#\n#####");
    let summary = scratch.summary("tournament random straight random --map map --pairs 1");
    assert!((0..3).all(|bot| summary["standings"][bot]["place"] == 1));

    scratch.write("map", "######\n#1   #\n######\n#2####\n######");
    scratch.stdout("match straight straight --map map --pairs 2000 --log log");
    let log = scratch.read("log");
    let is_kept = |line: &&str| line.contains(r#""result":"win""#) || line.contains(r#""game":2,"#);
    scratch.write(
        "log",
        log.split_inclusive('\n')
            .filter(is_kept)
            .collect::<String>(),
    );
    let report = scratch.stdout("report log");
    assert!(
        report.contains("2000 wins, 0 ties, 1 loss") && report.contains(" 99.9% (95%"),
        "{report}"
    );
}
