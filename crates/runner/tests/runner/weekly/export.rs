//! `runner export`, on solutions that have grown away from the scaffold.

use std::process::Command;

use tempfile::TempDir;

use super::{Ran, build_export, checkout, run, write};

/// A checkout with the puzzle `mine`, whose one example has this input and answer.
fn solved(example: &str, solution: &str) -> TempDir {
    let folder = checkout();
    write(folder.path(), "task.txt", example);
    run(folder.path(), "new mine --from task.txt").success();
    write(
        folder.path(),
        "crates/puzzles/mine/src/solution.rs",
        solution,
    );
    folder
}

#[test]
fn the_tests_follow_the_types_that_the_user_chose() {
    let folder = solved(
        "Input: @ints = (5, 6), $at = 1\nOutput: 6 or 7",
        "type Index = u8;
         // pub fn solve(old: bool) -> bool
         /* pub fn solve(older: bool) -> bool { older } */
         const _: &str = \"// pub fn solve() -> u8\"; pub fn solve(list: &[u32], at: Index) -> Option<usize> {
             list.get(usize::from(at)).and_then(|&n| n.try_into().ok())
         }",
    );
    let mut binary = build_export(folder.path(), run(folder.path(), "export mine"));
    assert_eq!(
        Ran::of(binary.args(["7", "8", "9", "2"])).success(),
        "Some(9)\n"
    );
}

#[test]
fn a_wrong_solution_fails_the_exported_tests() {
    let folder = solved(
        "Input: $n = 1\nOutput: 0.5",
        "pub fn solve(n: i64) -> f64 { n as f64 / 3.0 }",
    );
    write(
        folder.path(),
        "ch-1.rs",
        run(folder.path(), "export mine").success(),
    );
    Ran::of(
        Command::new("rustc")
            .current_dir(&folder)
            .args(["--test", "ch-1.rs"]),
    )
    .success();
    assert!(
        Ran::of(&mut Command::new(folder.path().join("ch-1")))
            .out
            .contains("example_1 ... FAILED")
    );
}

#[test]
fn what_cannot_stand_alone_is_refused() {
    let example = "Input: $n = 1\nOutput: 1";
    for (solution, cause) in [
        (
            "use regex::Regex;\npub fn solve(n: i64) -> i64 { n }",
            "needs another crate",
        ),
        ("pub fn solve(n: i64) -> i64 { itoa::f(n) }", "`itoa`"),
        (
            "pub fn solve(n: &str) -> i64 { 1 }",
            "cannot write 1 as a `&str`",
        ),
        (
            "pub fn answer(n: i64) -> i64 { n }",
            "found no `pub fn solve",
        ),
    ] {
        run(solved(example, solution).path(), "export mine").refused(cause);
    }
}

#[test]
fn newer_rust_is_exported_with_its_edition() {
    let solution = "pub fn solve(n: i64) -> i64 { if let 1 = n && true { 1 } else { 0 } }";
    let export = run(
        solved("Input: $n = 1\nOutput: 1", solution).path(),
        "export mine",
    );
    assert!(export.err.contains("rustc --edition 2024"), "{export:?}");
    assert!(
        export
            .success()
            .starts_with("// Build with `rustc --edition 2024 FILE`")
    );
}
