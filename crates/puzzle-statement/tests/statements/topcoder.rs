//! TopCoder's statements, in their several layouts.

use puzzle_statement::WarningKind::{SeveralAnswers, Skipped};
use puzzle_statement::{Error, Type, read};

use crate::{examples, task, warnings};

const STATEMENT: &str = r##"Problem Statement
Find the share of marked cells. The rules:
1. A mark is '#'.
2. Rows may be empty.
Definition
Class: Marks
Method: share
Parameters: String[], char, long
Returns: double
Method signature: double share(String[] rows, char mark, long scale)
(be sure your method is public)
Constraints
- scale is at least 1.
Examples
0)
{"#.",
 "\"}"}
'#'
10000000000
Returns: 2.5E9
There are two steps:
1) Count the marks: 1.
2) Divide by 4. The method then returns: a quarter.
1)
{}
'.'
1
Returns:
0.0
"##;

const EXAMPLES: &str = r##"rows=["#.", "\"}"] mark="#" scale=10000000000 -> 2500000000.0 ; rows=[] mark="." scale=1 -> 0.0"##;

#[test]
fn every_layout_gives_the_same_examples() {
    let java = "double share(String[] rows, char mark, long scale)";
    let cell = |line: &str| {
        format!(
            "<tr><td><pre>{}</pre></td></tr>",
            line.replace('"', "&quot;")
        )
    };
    let layouts = [
        STATEMENT.into(),
        STATEMENT.replace(
            java,
            "double share(vector <string> rows, char mark, long long scale)",
        ),
        STATEMENT.replace(java, "def share(self, rows, mark, scale):"),
        STATEMENT.replace(": ", ":\n"),
        STATEMENT.replace('\n', "\n\u{a0}\u{a0}\n\t"),
        STATEMENT
            .replace("\n0)\n", "\n  1. ")
            .replace("\n1)\n", "\n  2. "),
        STATEMENT
            .replace("\n0)\n", "\n0)")
            .replace("\n'#'\n", ", '#', ")
            .replace("\nReturns: 2", " Returns: 2"),
        STATEMENT.replace("Examples\n", ""),
        STATEMENT
            .lines()
            .flat_map(|line| ["// ", line, "\n"])
            .collect(),
        format!(
            "## Marks\n\n{}",
            STATEMENT.replace("String[] rows", "vector <string> rows")
        ),
        STATEMENT.replace("char mark, ", "char mark,\n    "),
        STATEMENT
            .replace("\n0)\n", "\nExample 0\n")
            .replace("\n1)\n", "\n**Example 1:**\n"),
        format!(
            "<table>{}</table>",
            STATEMENT.lines().map(cell).collect::<String>()
        ),
    ];
    for text in layouts {
        let task = task(&text);
        assert_eq!(
            (examples(&task), &task.warnings[..]),
            (EXAMPLES.into(), &[][..]),
            "{text}"
        );
        assert_eq!(
            (task.title.as_deref(), task.tolerance),
            (Some("Marks"), Some(1e-9))
        );
        assert_eq!(
            (&task.fields[1].ty, task.output),
            (&Type::Char, Type::Float)
        );
    }
}

#[test]
fn an_example_that_does_not_fit_the_signature_is_skipped() {
    for (from, to, line) in [
        ("'#'\n1", "1", 15),
        ("10000000000", "1\n2", 15),
        ("10000000000", "1.5", 15),
        ("Returns: 2.5E9", "", 15),
        ("Returns: 2.5E9", "Returns: 2 500", 15),
        ("\n0)\n", "\n\n", 20),
        ("Returns:\n0.0", "", 24),
        ("'.'\n1\nReturns:\n0.0", "", 24),
    ] {
        let task = task(&STATEMENT.replace(from, to));
        assert_eq!(
            (task.examples.len(), warnings(&task)),
            (1, vec![(line, Skipped)]),
            "{from}"
        );
    }
}

#[test]
fn several_answers_and_unknown_types_are_reported() {
    let text = STATEMENT.replace(
        "The rules:",
        "If there are many, you may return any of them.",
    );
    assert_eq!(warnings(&task(&text)), [(2, SeveralAnswers)]);
    let text = STATEMENT.replace("char mark", "Widget mark");
    assert!(matches!(
        read(&text),
        Err(Error::Signature { line: 10, .. })
    ));
}

#[test]
fn an_apostrophe_is_a_character_too() {
    let task = task("Method signature: char f(char c)\n0)\n'''\nReturns: '\\''");
    assert_eq!(examples(&task), r#"c="'" -> "'""#);
}

#[test]
fn a_huge_example_is_skipped() {
    let task = task(&STATEMENT.replace("{}", &format!("{{{}}}", "qw(a\n".repeat(20_000))));
    assert_eq!(warnings(&task), [(24, Skipped)]);
    assert!(task.warnings[0].message.contains("larger than 64 kB"));
}

#[test]
fn a_page_from_an_editors_plug_in_is_read() {
    let page = include_str!("topcoder-plugin.html");
    let unnumbered = page.replace("ol start=\"0\"", "ul").replace("/ol", "/ul");
    let on_one_line: String = page.lines().map(str::trim).collect();
    let unlabelled = page
        .replace("<div>input</div>", "")
        .replace("<div>output</div>", "");
    for text in [page, &unnumbered, &on_one_line, &unlabelled] {
        let task = task(text);
        assert_eq!(
            (examples(&task), &*task.source, &task.warnings[..]),
            (
                r#"fence="|--|" gap=2 -> 2"#.into(),
                "TopCoder, FenceCount",
                &[][..]
            ),
            "{text}"
        );
    }
    assert_eq!(
        warnings(&task(&unnumbered.replace("Returns", ""))),
        [(15, Skipped)]
    );
}
