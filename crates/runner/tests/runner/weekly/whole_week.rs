//! From a statement to a submission.

use super::workspace::Workspace;
use super::{Ran, WEEK, build_export, read, write};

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
    let workspace = Workspace::new();
    let (root, run) = (&workspace.root, |arguments| workspace.run(arguments));
    write(root, "week.md", WEEK);
    write(root, "odd.txt", ODD);
    run("new --week 999999 --from week.md").success();
    run("new match --from odd.txt").success();
    let unsolved = run("check 999999 --format json");
    assert_eq!(unsolved.shows(1, &[]).each("verdict"), ["unsolved"; 3]);
    assert!(!unsolved.err.contains("warning"), "{}", unsolved.err);

    workspace.solve("pwc-999999-1-long-words", LONG_WORDS);
    workspace.solve("pwc-999999-2-row-means", ROW_MEANS);
    workspace.solve("match", "let _ = (h, ages, big, maybe);\n    tree.to_vec()");
    run("check 999999 match").shows(0, &["4 passed"]);
    let list = run("list").success();
    let row = |line: &str| {
        line.split_whitespace()
            .eq(["pwc-999999-2-row-means", "solution", "1", "2"])
    };
    assert!(list.lines().any(row), "{list}");

    let binary = |name, arguments| workspace.binary(name, arguments);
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

    let mut exported = build_export(root, run("export 999999-1"));
    assert_eq!(
        Ran::of(exported.args(["2", "a", "bc"])).success(),
        "[\"bc\"]\n"
    );
    let mut exported = build_export(root, run("export 999999-2"));
    assert_eq!(
        Ran::of(&mut exported).success(),
        "[1.5, 0.3333333333333333]\n-1\n"
    );
    build_export(root, run("export match"));
}

#[test]
fn a_binary_an_export_and_a_program_take_the_same_arguments() {
    let workspace = Workspace::new();
    let root = &workspace.root;
    write(
        root,
        "task.txt",
        "Input: $add = 1, @ints = (2, 3), $times = 10\nOutput: 60",
    );
    workspace.run("new order --from task.txt").success();
    let library = read(root, "crates/puzzles/order/src/lib.rs");
    let library = library.replace(
        "input.add, &input.ints, input.times",
        "input.times, input.add, &input.ints",
    );
    write(root, "crates/puzzles/order/src/lib.rs", library);
    let solve = "/// Solves.\npub fn solve(times: i64, add: i64, ints: &[i64]) -> i64 {\n\
                 (add + ints.iter().sum::<i64>()) * times\n}";
    write(root, "crates/puzzles/order/src/solution.rs", solve);
    let shuffled = r#"{"cases": [{"name": "example-1", "input": {"times": 10, "ints": [2, 3], "add": 1}, "expected": 60}]}"#;
    write(root, "fixtures/order/examples.json", shuffled);

    let mut exported = build_export(root, workspace.run("export order"));
    assert_eq!(
        Ran::of(exported.args(["1", "2", "3", "10"])).success(),
        "60\n"
    );
    assert_eq!(workspace.binary("order", "1 2 3 10").success(), "60\n");
    workspace
        .run("check order --cmd ./ch-1")
        .shows(0, &["1 passed"]);
}
