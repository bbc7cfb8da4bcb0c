//! `runner new`: what it writes, and what it leaves alone.

use std::fs;

use super::{checkout, contents, read, run, write};

#[test]
fn a_task_becomes_a_registered_crate_from_any_folder() {
    let folder = checkout();
    let root = folder.path();
    let report = run(
        &root.join("crates"),
        "new LongWords --from ../week.md --task 1",
    )
    .success();
    assert!(
        report.contains("../crates/puzzles/long-words/src/solution.rs"),
        "{report}"
    );
    assert!(
        report.ends_with("cargo runner check long-words\n"),
        "{report}"
    );

    let solution = read(root, "crates/puzzles/long-words/src/solution.rs");
    assert!(
        solution.contains("pub fn solve(n: i64, words: &[String]) -> Vec<String> {"),
        "{solution}"
    );
    assert!(read(root, "crates/puzzles/long-words/statement.txt").contains("this is no doctest"));
    assert_eq!(
        read(root, "fixtures/long-words/examples.json"),
        run(root, "import week.md --task 1").success()
    );
    assert!(
        read(root, "crates/runner/src/puzzles.rs").contains("        long_words::puzzle(),\n    ]")
    );
    assert!(read(root, "crates/runner/Cargo.toml").contains("[dependencies]\nlong-words = {"));
}

#[test]
fn a_name_that_no_crate_can_have_still_names_the_puzzle() {
    let folder = checkout();
    for name in ["match", "3sum", "serde", "serde-core", "runner", "std"] {
        let report = run(folder.path(), &format!("new {name}")).success();
        assert!(report.contains(&format!("puzzle-{name}")), "{report}");
        let manifest = read(folder.path(), &format!("crates/puzzles/{name}/Cargo.toml"));
        assert!(
            manifest.contains(&format!("name = \"puzzle-{name}\"")),
            "{manifest}"
        );
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let folder = checkout();
    let root = folder.path();
    run(root, "new two-sum").success();
    write(root, "fixtures/pwc-7-2-row-means/mine.json", "mine");
    let before = contents(root);
    run(root, "new two-sum").refused("already exists");
    run(root, "new Two_Sum").refused("already exists");
    run(root, "new --week 7 --from week.md").refused("fixtures/pwc-7-2-row-means already exists");
    run(root, "new ../up").refused("cannot name a puzzle");
    run(root, "new other --from Cargo.toml").refused("no example could be read");
    run(root, "new other --task 1").refused("required");
    assert_eq!(contents(root), before);
}

#[test]
fn a_failure_at_the_last_step_undoes_the_others() {
    let folder = checkout();
    let list = folder.path().join("crates/runner/src/puzzles.rs");
    let mut permissions = fs::metadata(&list).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(list, permissions).unwrap();
    let before = contents(folder.path());
    run(folder.path(), "new --week 7 --from week.md").refused("read-only; nothing was added");
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn a_task_in_free_form_does_not_hold_back_the_other() {
    let folder = checkout();
    write(
        folder.path(),
        "week.md",
        "## Task 1: Draw\nDraw a star.\n## Task 2: Add\nInput: $n = 1\nOutput: 2",
    );
    let new = run(folder.path(), "new --week 7 --from week.md");
    assert!(new.err.contains("task 1 has no example"), "{new:?}");
    assert!(new.success().contains("Added pwc-7-2-add"));
    assert!(
        read(folder.path(), "crates/puzzles/pwc-7-1-draw/statement.txt").contains("Draw a star.")
    );
}
