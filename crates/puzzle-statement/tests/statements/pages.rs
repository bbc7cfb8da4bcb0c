//! A whole week means the same however it was saved.

use puzzle_statement::{Error, MAX_BYTES, WarningKind, read};

use crate::{examples, task, warnings};

const MARKDOWN: &str = include_str!("week.md");
const HTML: &str = include_str!("week.html");

const FIRST: &str = r#"str="aab" sizes=[1, 2] -> ["aa", "b"] ; str="" sizes=[] -> []"#;
const SECOND: &str = r#"html="<p>a &amp;  b</p>" -> 1 ; html="<br>" -> 0"#;

/// The text of the rendered page, as a browser copies it.
fn pasted() -> String {
    let markup =
        regex::Regex::new(r"(?m)^#+ (\d+\. )?|^    |\{#\w+\}|\*\*+|`|\[|\]\(.*\)").unwrap();
    markup.replace_all(MARKDOWN, "").into_owned()
}

#[test]
fn every_form_of_a_week_gives_the_same_two_tasks() {
    let forms = [
        MARKDOWN.into(),
        HTML.into(),
        pasted(),
        MARKDOWN.replace("## Task 1:", "## Task 1"),
        pasted().replace("Task 1:", "Task 1"),
        pasted().replace("Submitted by: A name", ""),
        pasted().replace("\n\n", "\n"),
        pasted().replace('\n', "\n\n"),
        format!("\u{feff}{}", MARKDOWN.replace('\n', " \r\n")),
        MARKDOWN.replace('\n', "\r").replace("    ", "\t"),
        MARKDOWN
            .lines()
            .flat_map(|line| ["> ", line, "\n"])
            .collect(),
    ];
    for text in forms {
        let tasks = read(&text).unwrap();
        let found: Vec<_> = tasks
            .iter()
            .map(|task| (task.title.as_deref(), examples(task)))
            .collect();
        assert_eq!(
            found,
            [
                (Some("Longest Run"), FIRST.into()),
                (Some("Tag Pairs"), SECOND.into())
            ],
            "{text}"
        );
        assert_eq!(tasks[1].source, "The Weekly Challenge 901, task 2");
        for task in tasks {
            assert_eq!(
                (&task.warnings[..], task.any_order),
                (&[][..], false),
                "{text}"
            );
            assert!(!task.text.contains("Last"), "{}", task.text);
        }
    }
}

#[test]
fn a_part_of_a_page_is_read_too() {
    let from = |start| &MARKDOWN[MARKDOWN.find(start).unwrap()..];
    let second = task(from("## TASK #2"));
    assert_eq!((second.number, examples(&second)), (Some(2), SECOND.into()));
    let bare = task(from("Count the pairs"));
    assert_eq!((bare.number, examples(&bare)), (None, SECOND.into()));
    let both: Vec<_> = read(from("You are given"))
        .unwrap()
        .iter()
        .map(examples)
        .collect();
    assert_eq!(both, [FIRST, SECOND]);
}

#[test]
fn warnings_give_the_line_of_the_saved_html() {
    let tasks = read(&HTML.replace("Output: 0", "Output: (0..1)")).unwrap();
    assert_eq!(warnings(&tasks[1]), [(20, WarningKind::Skipped)]);
}

#[test]
fn other_formats_and_huge_texts_are_refused() {
    assert!(matches!(
        read("{\\rtf1 Input: 1\\par}"),
        Err(Error::Format(_))
    ));
    assert_eq!(read(&" ".repeat(MAX_BYTES + 1)), Err(Error::TooLarge));
}
