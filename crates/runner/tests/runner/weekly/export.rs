//! `runner export`, on solutions that have grown away from the scaffold.

use std::process::Command;

use tempfile::TempDir;

use super::{Ran, build_export, checkout, read, run, write};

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
    assert_eq!(Ran::of(binary.args(["7", "8", "9", "2"])).success(), "9\n");
}

#[test]
fn an_answer_of_two_forms_is_printed_without_its_variant() {
    let solution = "#[derive(Debug, PartialEq)]
        pub enum Answer { List(Vec<i64>), Int(i64) }
        pub fn solve(ints: &[i64]) -> Answer {
            if ints.len() > 1 { Answer::List(ints.to_vec()) } else { Answer::Int(-1) }
        }";
    let folder = solved("Input: @ints = (2, 3)\nOutput: (2, 3)", solution);
    let mut binary = build_export(folder.path(), run(folder.path(), "export mine"));
    assert_eq!(Ran::of(binary.arg("2")).success(), "-1\n");
    assert_eq!(Ran::of(binary.arg("3")).success(), "[2, 3]\n");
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

#[test]
fn a_week_goes_into_a_members_folder_and_over_no_edited_file() {
    let folder = checkout();
    let root = folder.path();
    let task = |number| format!("## Task {number}: Same\nInput: $n = 1\nOutput: 1\n");
    write(root, "week.md", task(1) + &task(2));
    run(root, "new --week 7 --from week.md").success();
    let export = || run(root, "export 7 --into me");
    assert_eq!(
        export().success(),
        "Wrote me/rust/ch-1.rs\nWrote me/rust/ch-2.rs\n"
    );

    let solve = |body| {
        write(
            root,
            "crates/puzzles/pwc-7-1-same/src/solution.rs",
            format!("pub fn solve(n: i64) -> i64 {{ {body} }}"),
        )
    };
    solve("n * n");
    write(
        root,
        "me/rust/ch-1.rs",
        read(root, "me/rust/ch-1.rs").replace('\n', "\r\n"),
    );
    export().success();
    let first = read(root, "me/rust/ch-1.rs");
    assert_eq!(first, run(root, "export 7-1").success());

    solve("n");
    let second = read(root, "me/rust/ch-2.rs");
    for edited in [
        format!("// Mine\n{second}"),
        format!("{second}// Mine\n"),
        "fn main() {}".into(),
    ] {
        write(root, "me/rust/ch-2.rs", &edited);
        export().refused("will not write me/rust/ch-2.rs");
        assert_eq!(
            [read(root, "me/rust/ch-1.rs"), read(root, "me/rust/ch-2.rs")],
            [first.clone(), edited]
        );
    }
}

#[test]
fn a_borrow_that_an_older_edition_holds_longer_needs_the_new_one() {
    let solution = "pub fn solve(n: i64) -> i64 {
        let memo = std::cell::RefCell::new(None);
        let answer = if let Some(known) = *memo.borrow() { known } else { *memo.borrow_mut().insert(n) };
        answer
    }";
    let export = run(
        solved("Input: $n = 1\nOutput: 1", solution).path(),
        "export mine",
    );
    export.shows(
        0,
        &[
            "needs newer Rust",
            "// Build with `rustc --edition 2024 FILE`",
        ],
    );
    let wrong = solved(
        "Input: $n = 1\nOutput: 2",
        "pub fn solve(n: i64) -> i64 { n }",
    );
    run(wrong.path(), "export mine").shows(0, &["fails its own tests"]);
}

#[test]
fn one_of_several_solvers_can_be_chosen() {
    let solution = "pub fn solve(n: i64) -> i64 { n }\npub fn fast(n: i64) -> i64 { n * n }";
    let folder = solved("Input: $n = 1\nOutput: 1", solution);
    let (root, library) = (folder.path(), "crates/puzzles/mine/src/lib.rs");
    let more =
        r#".solver("squares", |input| fast(input.n)).solver("inline", |input| input.n).build()"#;
    write(root, library, read(root, library).replace(".build()", more));
    run(root, "export mine").shows(
        0,
        &["the solver `solution`; --solver takes any of solution, squares"],
    );
    let mut binary = build_export(root, run(root, "export mine --solver squares"));
    assert_eq!(Ran::of(binary.arg("3")).success(), "9\n");
    run(root, "export mine --solver square").refused("did you mean `squares`?");
    run(root, "export mine --solver inline").refused("no more than call a function");
}
