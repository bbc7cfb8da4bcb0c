//! `runner new`: what it writes, and what it leaves alone.

use std::fs;
use std::process::Command;

use super::{RUNNER, Ran, checkout, contents, read, run, write};

#[test]
fn a_task_becomes_two_folders_and_no_other_file_changes() {
    let folder = checkout();
    let root = folder.path();
    let before = contents(root);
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
    let mut after = contents(root);
    after.retain(|path, _| {
        !["fixtures", "crates/puzzles"]
            .iter()
            .any(|own| path.starts_with(root.join(own)))
    });
    assert_eq!(after, before);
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
    let report = run(folder.path(), "new removed").success();
    assert!(!report.contains("puzzle-removed"), "{report}");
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
fn a_failed_write_adds_nothing() {
    let folder = checkout();
    let before = contents(folder.path());
    let mut full_disk = Command::new("sh");
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" new --week 7 --from week.md";
    full_disk.current_dir(&folder).args(["-c", script, RUNNER]);
    Ran::of(&mut full_disk).refused("nothing was added");
    assert_eq!(contents(folder.path()), before);
}

/// Each state that a killed `new` can leave is made by moving the folders of a finished one back.
#[test]
fn killed_at_any_point_it_leaves_whole_puzzles_or_none() {
    let folders = ["crates/puzzles", "fixtures"].map(|home| {
        ["pwc-7-2-row-means", "pwc-7-1-long-words"].map(|name| format!("{home}/{name}"))
    });
    for (stage, unmoved) in [
        (".draft", 4),
        (".arrival", 4),
        (".arrival", 2),
        (".arrival", 1),
    ] {
        let folder = checkout();
        let root = folder.path();
        run(root, "new --week 7 --from week.md").success();
        let whole = contents(root);
        for path in &folders.concat()[..unmoved] {
            let staged = root.join("crates").join(stage).join(path);
            fs::create_dir_all(staged.parent().unwrap()).unwrap();
            fs::rename(root.join(path), staged).unwrap();
        }
        if stage == ".draft" {
            run(root, "check 7").refused("no puzzle is called `7`");
            run(root, "new --week 7 --from week.md").success();
        } else {
            run(root, "export 7").refused("choose pwc-7-1-long-words or pwc-7-2-row-means");
        }
        assert_eq!(contents(root), whole);
    }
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

#[test]
fn limits_are_written_and_shown_and_one_that_an_example_breaks_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let statement = "Return any face.\n\nInput: faces = [3, 6]\nOutput: 3\n\n\
                     Constraints:\n- 1 <= faces[i] <= 6\n- 3 <= faces.length <= 9\n";
    write(root, "task.txt", statement);
    let new = run(root, "new --week 7 --task 2 --from task.txt");
    let pieces = [
        "from 1 to 6",
        "such as   {\"faces\": [",
        "not read  3 <= faces.length <= 9",
        "runner check 7-2 --call ch-2.pl",
    ];
    new.shows(0, &pieces);
    let schema = r#"{
  "properties": {
    "faces": {"items": {"minimum": 1, "maximum": 6}}
  },
  "unread": [
    "3 <= faces.length <= 9"
  ]
}
"#;
    assert_eq!(read(root, "fixtures/pwc-7-2/input.schema.json"), schema);
    assert_eq!(run(root, "import task.txt --schema").success(), schema);
    assert!(read(root, "fixtures/pwc-7-2/examples.json").contains(r#""several_answers": true"#));
}

#[test]
fn a_task_with_no_readable_example_gets_no_invented_one() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    write(
        root,
        "week.md",
        "## Task 1: Draw\nDraw a star.\n## Task 2: Add\nInput: $n = 1\nOutput: 1",
    );
    run(root, "new --week 7 --from week.md").shows(0, &["pwc-7-1-draw, with no examples"]);
    run(root, "check 7 --cmd echo").shows(2, &["pwc-7-1-draw has no cases", "1 passed, 0 failed"]);
}
