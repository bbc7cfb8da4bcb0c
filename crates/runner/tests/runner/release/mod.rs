//! What release 0.1.0 wrote, which every later one must take as it is. Never edit the files here.
//!
//! `puzzle/` and its examples are from `runner new --week 900`, with `Cargo.toml` under another
//! name so that Cargo passes it by. `regressions.json` is from `stress --save`, and `report.json`
//! from `check --format json`.

use serde_json::Value;

use crate::scratch::{RUNNER, Ran, Scratch};

pub const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runner/release");

#[test]
fn version_1_fixtures_give_the_same_report() {
    let without_times = |mut report: Value| {
        for result in report["results"].as_array_mut().unwrap() {
            assert!(result["seconds"].take().is_number());
        }
        report
    };
    let fixtures = format!("{SAVED}/fixtures");
    let arguments = ["check", "jump-game", "word-break", "--format", "json"];
    let mut check = Scratch::new().command(RUNNER, &arguments);
    let ran = Ran::of(check.current_dir(SAVED).args(["--fixtures", &fixtures]));
    let released = serde_json::from_str(include_str!("report.json")).unwrap();
    assert_eq!(
        without_times(ran.shows(0, &[]).json()),
        without_times(released)
    );
}
