//! A puzzle is its two folders, and fails only itself.

use std::fs;
use std::path::Path;

use super::workspace::{Workspace, copy};
use super::{read, write};
use crate::release::SAVED;

#[test]
fn a_puzzle_that_does_not_compile_fails_only_itself() {
    let workspace = Workspace::new();
    let run = |arguments| workspace.run(arguments);
    for (name, body) in [
        ("half", "ints.iter().summ()"),
        ("whole", "ints.iter().sum()"),
    ] {
        workspace.run(&format!("new {name}")).success();
        workspace.solve(name, body);
    }
    let other = run("check whole");
    other.shows(0, &["Compiling whole", "1 passed"]);
    assert!(!other.err.contains("half"), "{other:?}");
    assert_eq!(run("check jump-game").shows(0, &[]).err, "");

    run("all").shows(
        1,
        &[
            "unbuilt half",
            "no method named `summ`",
            "9 passed, 1 failed",
        ],
    );
    let json = run("check half whole --format json");
    assert_eq!(json.shows(1, &[]).each("verdict"), ["pass", "unbuilt"]);
    assert!(json.each("message")[1].contains("solution.rs:"), "{json:?}");
    run("all --format junit").shows(1, &[r#"failures="1""#, r#"<failure type="unbuilt""#]);
    run("stress half").shows(1, &["unbuilt half"]);
    run("list").shows(0, &["(unbuilt", "whole"]);
    run("export whole").shows(0, &["fn example_1"]);
    run("new third").success();

    for folder in [
        "crates/puzzles/half",
        "fixtures/half",
        "crates/puzzles/third",
        "fixtures/third",
    ] {
        fs::remove_dir_all(workspace.root.join(folder)).unwrap();
    }
    run("all").shows(0, &["9 passed, 0 failed"]);
}

#[test]
fn what_is_no_puzzle_says_why() {
    let workspace = Workspace::new();
    workspace.run("new odd").success();
    let check = |cause| {
        _ = workspace
            .run("check odd jump-game")
            .shows(1, &[cause, "2 passed"])
    };
    let (root, main) = (&workspace.root, "crates/puzzles/odd/src/main.rs");
    write(root, main, "//! Not a puzzle.\nfn main() {}");
    check("must call `puzzle_kit::main`");
    fs::remove_file(root.join(main)).unwrap();
    check("it has no binary");
    write(root, "crates/puzzles/odd/Cargo.toml", "[package");
    check("odd/Cargo.toml");
}

#[test]
fn a_puzzle_from_the_first_release_works_unchanged() {
    let (workspace, name) = (Workspace::new(), "pwc-900-1-row-means");
    let (saved, folder) = (
        Path::new(SAVED),
        workspace.root.join("crates/puzzles").join(name),
    );
    copy(
        &saved.join("fixtures").join(name),
        &workspace.root.join("fixtures").join(name),
    );
    copy(&saved.join("puzzle"), &folder);
    fs::rename(folder.join("manifest.toml"), folder.join("Cargo.toml")).unwrap();
    // Written anew, so that Cargo does not take an earlier run's solution for this one.
    let solution = folder.join("src/solution.rs");
    fs::write(&solution, fs::read(&solution).unwrap()).unwrap();
    let unsolved = workspace.run("check 900 --format json");
    assert_eq!(unsolved.shows(1, &[]).each("verdict"), ["unsolved"; 2]);

    let body = "let rows = type_.iter().filter(|row| row.len() as i64 >= n);
        let means = Vec::from_iter(rows.map(|row| row.iter().sum::<i64>() as f64 / row.len() as f64));
        if means.is_empty() { Answer::Int(-1) } else { Answer::List(means) }";
    workspace.solve(name, body);
    workspace.run("check 900").shows(0, &["2 passed"]);
    assert_eq!(workspace.binary(name, "[[1,2]] 1").success(), "[1.5]\n");
    workspace.run("export 900-1").shows(0, &["fn example_2"]);
}

#[test]
fn stray_folders_features_and_a_progress_bar_break_nothing() {
    let workspace = Workspace::new();
    let root = &workspace.root;
    write(root, "crates/puzzles/.vscode/settings.json", "{}");
    write(root, "crates/puzzles/notes/ideas.txt", "");
    workspace.run("new gated").success();
    assert!(read(root, "Cargo.lock").contains("name = \"gated\""));
    workspace.solve("gated", "ints.iter().sum()");
    let manifest = "crates/puzzles/gated/Cargo.toml";
    let gate = "[features]\ncli = []\n[[bin]]\nname = \"gated\"\nrequired-features = [\"cli\"]";
    write(root, manifest, read(root, manifest) + gate);
    write(
        root,
        ".cargo/config.toml",
        "[term.progress]\nwhen = \"always\"\nwidth = 80",
    );
    workspace
        .run("all")
        .shows(0, &["gated", "9 passed, 0 failed"]);
}

/// Cargo builds a library again for each set of features, which would cost a new user half a minute.
#[test]
fn a_puzzle_alone_needs_no_library_that_the_runner_has_not_built() {
    let libraries = |package| {
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo.args(["tree", "--offline", "--no-dedupe", "--edges=no-dev"]);
        cargo.args(["--prefix=none", "--format={p} [{f}]", "--package", package]);
        super::Ran::of(&mut cargo).shows(0, &["serde"]).out.clone()
    };
    let built = libraries("runner");
    for library in libraries("puzzle-kit").lines() {
        assert!(built.lines().any(|line| line == library), "{library}");
    }
}
