//! `tron move --explain` and `tron bench`.

use crate::scratch::{LOPSIDED, Scratch};

const OPEN: &str = "########\n#1     #\n#      #\n#      #\n#     2#\n########\n";

#[test]
fn explain_follows_the_move_with_values_depth_and_line() {
    let scratch = Scratch::new();
    scratch.write("open", OPEN).write(
        "apart",
        "########\n#   1 ##\n########\n#2 #####\n########\n",
    );
    let text = scratch.stdout("move open --explain");
    assert!(text.starts_with(&scratch.stdout("move open")), "{text}");
    for part in [
        "depth  ",
        "N    crashes",
        "W    crashes",
        "line   me  ",
        "opponent",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let text = scratch.stdout("move apart --explain");
    for part in [
        "a path of 3 moves, against at most 1",
        "E    1",
        "W    3",
        "line   WWW",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn bench_prints_rates_and_a_node_count_that_repeats() {
    let scratch = Scratch::new();
    scratch.write("open", OPEN).write("lopsided", LOPSIDED);
    let [first, second] = [0, 1].map(|_| scratch.stdout("bench open lopsided"));
    assert!(
        first.contains("2 positions") && first.contains("portable"),
        "{first}"
    );
    assert!(first.ends_with(" nodes to depth 6\n"), "{first}");
    assert_eq!(first.lines().last(), second.lines().last());
    scratch.refuses("bench missing", "missing");
}

/// A change that is meant to leave the engine's play alone leaves this count alone.
#[test]
fn the_node_count_is_as_recorded() {
    let text = Scratch::new().stdout("bench");
    assert_eq!(text.lines().last(), Some("30133 nodes to depth 6"));
}
