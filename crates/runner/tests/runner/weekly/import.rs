//! `runner import`.

use std::fs::File;

use super::{Ran, WEEK, checkout, run, runner, write};

const SECOND: &str = r#"{
  "source": "The Weekly Challenge, task 2",
  "tolerance": 1e-5,
  "cases": [
    {"name": "example-1", "input": {"type": [[1, 2], [0, 0, 1]]}, "expected": [1.5, 0.33333]},
    {"name": "example-2", "input": {"type": [[]]}, "expected": -1}
  ]
}
"#;

#[test]
fn the_fixture_goes_to_standard_output_and_warnings_beside_it() {
    let folder = checkout();
    let import = run(folder.path(), "import week.md --task 2");
    assert!(
        import
            .err
            .contains("warning: week.md:18: example 1: read `Ouput:`"),
        "{import:?}"
    );
    assert_eq!(import.success(), SECOND);
    assert!(
        run(folder.path(), "import week.md --task 1")
            .success()
            .contains(r#""any_order": true"#)
    );
}

#[test]
fn a_page_from_windows_reads_the_same_on_standard_input() {
    let folder = checkout();
    let text = format!("\u{feff}{}", WEEK.replace('\n', "\r\n"));
    write(
        folder.path(),
        "utf16",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    let page = File::open(folder.path().join("utf16")).unwrap();
    assert_eq!(
        Ran::of(runner(folder.path(), "import - --task 2").stdin(page)).success(),
        SECOND
    );
}

#[test]
fn no_task_is_guessed_and_no_empty_fixture_is_printed() {
    let folder = checkout();
    let folder = folder.path();
    run(folder, "import week.md").refused(r#"choose --task 1 ("Long Words") or --task 2"#);
    run(folder, "import week.md --task 3").refused("has no task 3");
    run(folder, "import Cargo.toml").refused("no example could be read");
    write(folder, "bad.md", "Input: $n = 1\nOutput: (1) \x1b[2J");
    run(folder, "import bad.md")
        .refused(r"bad.md:1: example 1 is skipped: in its output, `\u{1b}[2J`");
}
