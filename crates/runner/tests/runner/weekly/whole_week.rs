//! From a statement to a submission, in a copy of the workspace that Cargo really builds.
//!
//! The copy has no puzzles of its own, so the user's cannot affect it, and it stays in the target
//! folder, so only the first run builds the dependencies.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::{EMPTY_LIST, Ran, WEEK, build_export, read, run, write};

const LONG_WORDS: &str = "words.iter().filter(|word| word.len() as i64 >= n).cloned().collect()";
const ROW_MEANS: &str = "
    let mean = |row: &Vec<i64>| row.iter().sum::<i64>() as f64 / row.len() as f64;
    if type_.iter().any(Vec::is_empty) {
        return Answer::Int(-1);
    }
    Answer::List(type_.iter().map(mean).collect())";

/// One task with every unusual type, and a name that no crate can have.
const ODD: &str = "Input: %h = (a => 1), @ages = (['a', 1], ['b', 2]), $big = 9223372036854775808, \
                   $maybe = undef, @tree = (1, [2.5, ['x']])\nOutput: (1, [2.5, ['x']])";

#[test]
fn a_statement_becomes_a_checked_and_exported_solution() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("whole-week");
    fs::create_dir_all(&scratch).unwrap();
    let lock = File::open(&scratch).unwrap();
    lock.lock().unwrap();
    let root = &scratch.join("workspace");
    copy_workspace(root);
    let cargo = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .env("CARGO_TARGET_DIR", scratch.join("target"))
            .env("CARGO_NET_OFFLINE", "true");
        Ran::of(cargo.current_dir(root).args(arguments.split(' ')))
    };

    write(root, "week.md", WEEK);
    write(root, "odd.txt", ODD);
    run(root, "new --week 999999 --from week.md").success();
    run(root, "new match --from odd.txt").success();
    let unsolved = cargo("runner check 999999 --format json");
    assert_eq!(
        (
            unsolved.status,
            unsolved.out.matches("\"unsolved\"").count()
        ),
        (Some(1), 3),
        "{unsolved:?}"
    );
    assert!(!unsolved.err.contains("warning"), "{}", unsolved.err);

    solve(root, "pwc-999999-1-long-words", LONG_WORDS);
    solve(root, "pwc-999999-2-row-means", ROW_MEANS);
    solve(
        root,
        "match",
        "let _ = (h, ages, big, maybe);\n    tree.to_vec()",
    );
    let report = cargo("runner all").success();
    assert!(report.contains("4 passed"), "{report}");

    let list = cargo("runner list").success();
    assert!(
        list.contains("pwc-999999-2-row-means   solution      1      2"),
        "{list}"
    );

    // Building one package alone would build the dependencies again, with other features.
    cargo("build --workspace").success();
    let binary = |name: &str, arguments: &str| {
        Ran::of(Command::new(scratch.join("target/debug").join(name)).args(arguments.split(' ')))
    };
    let words = |arguments| binary("pwc-999999-1-long-words", arguments);
    assert_eq!(
        words("2 -1 a [] 007").success(),
        "[\"-1\", \"[]\", \"007\"]\n"
    );
    assert_eq!(words(r#"{"N":1,"words":["a"]}"#).success(), "[\"a\"]\n");
    words("two a").refused("\"two\" does not suit `N`");
    assert_eq!(
        binary("pwc-999999-2-row-means", "[[1,2]]").success(),
        "[1.5]\n"
    );

    let mut exported = build_export(root, "999999-1");
    assert_eq!(
        Ran::of(exported.args(["2", "a", "bc"])).success(),
        "[\"bc\"]\n"
    );
    build_export(root, "999999-2");
    build_export(root, "match");
}

/// Replaces the `todo!` of a puzzle, and nothing else.
fn solve(root: &Path, name: &str, body: &str) {
    let path = format!("crates/puzzles/{name}/src/solution.rs");
    let source = read(root, &path);
    let (before, _) = source.split_once("todo!(").unwrap();
    write(root, &path, format!("{before}{body}\n}}\n"));
}

fn copy_workspace(root: &Path) {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    _ = fs::remove_dir_all(root);
    for path in [
        ".cargo",
        "Cargo.lock",
        "crates/puzzle-kit",
        "crates/puzzle-statement",
        "crates/runner",
    ] {
        copy(&original.join(path), &root.join(path));
    }
    let manifest = read(&original, "Cargo.toml");
    let without_profiles = manifest.split("[profile").next().unwrap();
    write(
        root,
        "Cargo.toml",
        format!("{without_profiles}[profile.dev]\ndebug = false\n"),
    );
    let manifest = read(root, "crates/runner/Cargo.toml");
    let without_puzzles = manifest
        .split_inclusive('\n')
        .filter(|line| !line.contains("../puzzles/"));
    write(
        root,
        "crates/runner/Cargo.toml",
        without_puzzles.collect::<String>(),
    );
    write(root, "crates/runner/src/puzzles.rs", EMPTY_LIST);
}

/// Copies without links, and keeps each file's time, by which Cargo knows what it has built.
fn copy(from: &Path, to: &Path) {
    let metadata = from.symlink_metadata().unwrap();
    if metadata.is_dir() {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else if metadata.is_file() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
        File::open(to)
            .unwrap()
            .set_modified(metadata.modified().unwrap())
            .unwrap();
    }
}
