//! The replay page in headless Chromium, driven by a script that is appended to it.

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use serde_json::{Value, json};
use tron::{Board, Side};

use crate::replays::MARKUP_BOT;
use crate::scratch::{Scratch, succeeded};

/// Opens the page, runs the body of an async function in it, and returns what that returns.
fn drive(scratch: &Scratch, body: &str) -> Value {
    let script = include_str!("data/drive.js").replace("/* STEPS */", body);
    scratch.write(
        "driven.html",
        format!("{}<script>{script}</script>", scratch.read("page.html")),
    );
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    chromium.args([
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    chromium.args([
        "--window-size=1400,900",
        "--virtual-time-budget=20000",
        "--dump-dom",
    ]);
    chromium.arg(format!(
        "--user-data-dir={}",
        scratch.path("profile").display()
    ));
    if scratch.path("page.html").metadata().unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    let dom = succeeded(
        chromium
            .arg(scratch.path("driven.html"))
            .output()
            .expect("chromium is needed"),
    );
    let (_, result) = dom.rsplit_once("<!--").expect("the script did not finish");
    let result: Value = serde_json::from_str(result.split("-->").next().unwrap()).unwrap();
    assert_eq!(result["errors"], json!([]));
    result["value"].clone()
}

#[test]
#[ignore = "needs chromium"]
fn the_page_filters_plays_steps_scrubs_and_copies() {
    let scratch = Scratch::new();
    let summary = scratch.summary(
        "match spiral-ccw straight --size 40x30 --starts symmetric --pairs 10 --html page.html",
    );
    let seen = drive(
        &scratch,
        r##"seen.all = rows().length;
        press("l"); seen.losses = rows().length; seen.lost = text("#game");
        press("Home"); press("ArrowRight"); press("ArrowRight", true); click("#back"); seen.stepped = turn();
        const picture = () => find("#board").toDataURL() + find("#plot").toDataURL();
        const before = picture(); press("t"); seen.shades = picture() !== before;
        press("Home"); press(" "); await sleep(200); press(" "); seen.plays = turn() > 0;
        const paused = turn(); await sleep(200); seen.pauses = turn() === paused;
        find("#scrub").value = 7; find("#scrub").dispatchEvent(new Event("input")); seen.scrubbed = turn();
        seen.sizes = [...document.querySelectorAll("#sides b")].map((size) => Number(size.textContent));
        seen.matrices = ["#copy", "#copy-other"].map((button) => (click(button), find("#matrix").value));
        press("ArrowDown"); seen.next = text("#game");"##,
    );
    let lost = |index| format!("Game {}", summary["first_losses"][index]);
    assert_eq!(
        [&seen["all"], &seen["losses"]],
        [&json!(20), &summary["losses"]]
    );
    assert_eq!(
        [&seen["lost"], &seen["next"]],
        [&json!(lost(0)), &json!(lost(1))]
    );
    assert_eq!([&seen["stepped"], &seen["scrubbed"]], [10, 7]);
    assert_eq!(
        [&seen["shades"], &seen["plays"], &seen["pauses"]],
        [true; 3]
    );

    let [board, other]: [Board; 2] =
        [0, 1].map(|side| seen["matrices"][side].as_str().unwrap().parse().unwrap());
    assert_eq!(board.swapped(), other);
    assert_eq!((board.width(), board.height()), (40, 30));
    assert_eq!(board.to_string().matches(' ').count(), 38 * 28 - 2 * 8);
    assert_ne!(board.head(Side::Me), other.head(Side::Me));
    assert_eq!(
        seen["sizes"],
        json!(board.territories().map(|cells| cells.len()))
    );
}

#[test]
#[ignore = "needs chromium"]
fn markup_in_a_tournament_is_shown_as_text() {
    let scratch = Scratch::new();
    scratch.stdout(&format!(
        "tournament {MARKUP_BOT} random straight --pairs 1 --html page.html"
    ));
    let seen = drive(
        &scratch,
        r##"seen.stderr = text("#forfeits pre").trim().length; seen.images = document.images.length;
        seen.tables = document.querySelectorAll("#summary table").length;
        press("l"); seen.losses = rows().length;"##,
    );
    assert_eq!(
        seen,
        json!({"stderr": 38, "images": 0, "tables": 2, "losses": 4})
    );
}

#[test]
#[ignore = "needs chromium"]
fn the_page_gives_no_verdict_on_a_bot_that_never_moved() {
    let scratch = Scratch::new();
    scratch.stdout("match straight cmd:true --pairs 1 --html page.html");
    let seen = drive(&scratch, r#"seen.header = text("header").trim();"#);
    let header = seen["header"].as_str().unwrap();
    assert!(
        header.starts_with("B (cmd:true) never made a move") && !header.contains("passed"),
        "{header}"
    );
}
