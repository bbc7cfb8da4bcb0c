//! Statements as solution repositories keep them, and the tasks that have no answer to compare.

use puzzle_statement::WarningKind::{Interpreted, Skipped};
use puzzle_statement::{Error, read};

use crate::{examples, task, warnings};

const README: &str = include_str!("html-in-markdown.md");

/// Ways to write one example, in which `{n}`, `{in}` and `{out}` are its number and its HTML.
const LAYOUTS: [&str; 9] = [
    "<p><strong class=\"example\">Example {n}:</strong></p>\n\n<pre>\n<strong>Input:</strong> {in}\n\
     <strong>Output:</strong> {out}\n<strong>Explanation:</strong>\nIn [1,2], take 1.\nAnswer: 3\n</pre>\n\n",
    "<p><b>Example&nbsp;{n}: </b></p>\n<img alt=\"a > b\" src=\"a_b_c.png\" />\n\
     <pre><b>Input: </b>{in}\n\n<b>Output:&nbsp;</b>{out}</pre>\n",
    "<p><strong>Example {n}:</strong>\u{200b}</p>\n\n<div class=\"example-block\">\n\
     <p><strong>Input:</strong> <span class=\"example-io\">{in}</span></p>\n\n\
     <p><strong>Output:</strong><span class=\"example-io\" style=\"\n  color: red;\n\">{out}</span></p>\n\n\
     <p><strong>Explanation:</strong></p>\n\n<ol>\n\t<li>Take <code>[1]</code>.</li>\n\n\t<li>Stop.</li>\n</ol>\n</div>\n\n",
    "<div>\n    <p>Example {n}:</p>\n\n    <p><strong>Input</strong>: {in}</p>\n\n    <p><strong>Output</strong>: {out}</p>\n</div>\n\n",
    "**Example {n}:**\n<pre>\nInput: {in}\nOutput: {out}\n</pre>\n\n",
    "<p>Example {n}:</p>\n<pre>\nInput: {in}\n\nOutput: {out}\n</pre>\n",
    "<video controls>\n</video>\n<p>Example {n}:</p><pre><b>Input:</b> {in}\n<b>Output:</b> {out}</pre>\n\n",
    "<b>Example {n}:</b><pre>\nInput: {in}\n\nOutput: {out}\n</pre>\n\n",
    "### Example {n}\n\n![tree](https://example.org/a.png)\n\n> <b>Input:</b> {in} <br>\n> <b>Output:</b> {out}\n\n",
];

const HEADS: [&str; 2] = [
    "---\ntags:\n    - Array\n---\n\n<!-- problem:start -->\n\n\
     # [9002. Mean Marks](https://leetcode.com/problems/mean-marks)\n\n## Description\n\n",
    "<h2><a href=\"https://leetcode.com/problems/mean-marks/\">9002. Mean Marks</a></h2><h3>Easy</h3><hr>",
];

const PROSE: &str =
    "<p>Find <em>the means</em>. Answers within <code>10<sup>-5</sup></code> are right.</p>\n\n";

const CONSTRAINTS: &str = "<p>&nbsp;</p>\n<p><strong>Constraints:</strong></p>\n\n\
     <ul>\n\t<li><code>1 &lt;= k &lt;= 10<sup>4</sup></code></li>\n</ul>\n\n\
     <strong>Follow-up:</strong> Can you do it in one pass?\n\n";

const CODE: &str = "```rust\n// The means come in any order.\n// Example 1\nstruct Case {\n    input: Vec<i32>,\n    output: f64,\n}\n```\n";

#[test]
fn html_in_markdown_is_read_and_its_solutions_are_not() {
    let task = task(README);
    assert_eq!(
        examples(&task),
        r#"s="an ox" k=2 -> true ; s="a < bcd" k=2 -> false"#
    );
    assert_eq!(
        (task.title.as_deref(), &*task.source),
        (Some("Short Words"), "")
    );
    assert_eq!(task.warnings, []);
    assert!(task.text.contains("has length <= k.") && !task.text.contains("print"));
}

#[test]
fn every_layout_gives_the_same_examples() {
    let values = [
        (
            "marks = [&quot;a*b*c&quot;,&quot;&lt;b&gt;&amp;_x_&quot;],&nbsp;k = 2",
            "[1.50000,null]",
        ),
        ("marks = [], k = -1", "[]"),
    ];
    let tails = [
        String::new(),
        CODE.into(),
        format!("## Solutions\n\n### Solution 1\n\n{CODE}"),
    ];
    for layout in LAYOUTS {
        let example = |((input, output), n)| {
            layout
                .replace("{n}", n)
                .replace("{in}", input)
                .replace("{out}", output)
        };
        let body: String = values.into_iter().zip(["1", "2"]).map(example).collect();
        for (head, tail) in HEADS
            .iter()
            .flat_map(|head| tails.iter().map(move |tail| (head, tail)))
        {
            let text = format!("{head}{PROSE}{body}{CONSTRAINTS}{tail}");
            let task = task(&text);
            assert_eq!(
                examples(&task),
                r#"marks=["a*b*c", "<b>&_x_"] k=2 -> [1.5, null] ; marks=[] k=-1 -> []"#,
                "{text}"
            );
            assert_eq!(
                (
                    &*task.source,
                    task.tolerance,
                    task.any_order,
                    &task.warnings[..]
                ),
                ("LeetCode, Mean Marks", Some(1e-5), false, &[][..]),
                "{text}"
            );
        }
    }
}

#[test]
fn warnings_give_the_line_of_the_file() {
    for layout in LAYOUTS {
        let example = layout
            .replace("{n}", "1")
            .replace("{in}", "k = [1..5]")
            .replace("{out}", "1");
        let text = format!("{}<p>a&#10;b<!--\n\n--></p>\n\n{example}", HEADS[0]);
        let line = text
            .lines()
            .position(|line| line.contains("Input"))
            .unwrap()
            + 1;
        assert_eq!(warnings(&task(&text)), [(line, Skipped)], "{text}");
    }
}

#[test]
fn an_example_among_the_solutions_is_left_out_aloud() {
    let task = task(&README.replace(
        "print(\"Input: none\")",
        "# Input: s = \"a\", k = 1\n# Output: true",
    ));
    assert_eq!(
        (task.examples.len(), warnings(&task)),
        (2, vec![(34, Interpreted)])
    );
    assert_eq!(task.title.as_deref(), Some("Short Words"));

    let text = "Example 1\nInput: n = 1\nOutput: 2\n### Solution\nAdd one.\nExample 2\nInput: n = 2\nOutput: 3";
    assert_eq!(examples(&crate::task(text)), "n=1 -> 2 ; n=2 -> 3");
}

#[test]
fn a_task_with_no_single_answer_is_skipped_with_the_reason() {
    for (text, reason) in [
        (
            "Input\n[\"Tally\", \"add\"]\n[[], [1]]\nOutput\n[null, 1]",
            "design a class",
        ),
        (
            "Input: calls = [\"Tally\",\"add\"], args = [[],[1]]\nOutput: [null,1]",
            "design a class",
        ),
        (
            "Implement the `Codec` class:\nInput: s = \"a\"\nOutput: \"a\"",
            "design a class",
        ),
        (
            "Input:\nPets table:\n+----+\n| id |\n+----+\nOutput:\n+---+\n| n |\n+---+",
            "query a table",
        ),
        ("Input: row = [7,7,9]\nOutput: 2, row = [7,9,_]", "in place"),
        ("Input: row = [7,9]\nOutput: 2, row = [7,9]", "in place"),
        ("Input: row = [7,7]\nOutput: [7,_]", "in place"),
        (
            "Input: s = [\"a\"]\nOutput: Return 1, and the first item should be: [\"a\"]",
            "in place",
        ),
    ] {
        let task = task(text);
        assert_eq!((task.examples.len(), task.warnings.len()), (0, 1), "{text}");
        assert_eq!(task.warnings[0].kind, Skipped);
        assert!(
            task.warnings[0].message.contains(reason),
            "{:?}",
            task.warnings
        );
    }
}

#[test]
fn a_changed_list_that_is_the_whole_output_is_the_answer() {
    let task = task("Reverse it in-place.\nInput: row = [1,2]\nOutput: [2,1]");
    assert_eq!(
        (examples(&task), warnings(&task)),
        ("row=[1, 2] -> [2, 1]".into(), vec![(1, Interpreted)])
    );
}

#[test]
fn a_task_judged_on_standard_input_is_refused() {
    for (text, line) in [
        (
            "Add them.\n\nSample Input 1\n\n3 4\n\nSample Output 1\n\n7",
            3,
        ),
        (
            "<h3>Sample Input 1</h3><pre>3 4</pre>\n<h3>Sample Output 1</h3><pre>7</pre>",
            1,
        ),
        (
            "Input\nThe first line contains n.\nOutput\nPrint it.\nExamples\ninput\n3\noutput\n3",
            2,
        ),
        (
            "The only input line has a string.\nInput:\n(())\nOutput:\n2",
            1,
        ),
        ("Read n from standard input.\nInput: 3\nOutput: 4", 1),
        (
            "Input\nTwo numbers, a and b.\nOutput\nPrint their sum.\nExample\nInput:\n3 4\nOutput:\n7",
            1,
        ),
        ("Sample Input 1\tSample Output 1\n3 4\n7", 1),
        ("Input 1\n3 4\nOutput 1\n7", 1),
        ("Input #1\n3 4\nOutput #1\n7", 1),
    ] {
        assert_eq!(read(text), Err(Error::StandardInput { line }), "{text}");
    }
    let named = task("Sample Input 1\nn = 3\nSample Output 1\n7");
    assert_eq!(examples(&named), "n=3 -> 7");
    let quoted = task("You may use STDIN.\nInput: 'a'\nOutput: 4");
    assert_eq!(examples(&quoted), r#"input="a" -> 4"#);
    let weekly = task("The Weekly Challenge 901\nYou may use STDIN.\nInput: 3\nOutput: 4");
    assert_eq!(examples(&weekly), "input=3 -> 4");
}

#[test]
fn the_source_is_named_only_when_it_is_known() {
    for (head, source) in [
        ("", ""),
        ("## Task 1: Sums", ""),
        ("## Task 1: Sums {#TASK1}", "The Weekly Challenge, task 1"),
        (
            "From https://theweeklychallenge.org",
            "The Weekly Challenge",
        ),
        ("https://leetcode.com/problems/sums", "LeetCode"),
    ] {
        let text = format!("{head}\nInput: $n = 1\nOutput: 2\nSee leetcode.com/problems/other");
        assert_eq!(task(&text).source, source, "{head}");
    }
}
